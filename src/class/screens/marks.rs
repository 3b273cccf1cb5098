//! The classes, the grid of one, a cell of that, and the gradebook.

use base64::prelude::{BASE64_STANDARD, Engine};
use games::words::count;
use protocol::{Assignment, ClassGrid, ClassRow, GridRow, Topic, Work};

use super::{standing, standing_in_full, when_due};
use crate::names::Name;
use crate::screens::{Ink, Output, Page, PageNumber, Row, Style, spreadsheet};

/// The bytes in one line of 76 characters, as other tools write base64.
const BYTES_IN_A_LINE: usize = 57;

pub(crate) fn draw_classes(out: &mut Output, classes: &[ClassRow]) {
    out.info(Topic::Classes { classes: classes.to_vec() }, |page| {
        let row = |ClassRow { name, pupils, assignments }: &ClassRow| Row {
            sentence: format!(
                "{name}: {} and {}.",
                count(*pupils, "pupil"),
                count(*assignments, "assignment")
            ),
            cells: vec![name.clone(), pupils.to_string(), assignments.to_string()],
        };
        page.table(&["class", "pupils", "assignments"], classes.iter().map(row));
        match classes.first() {
            Some(first) => page.say(format!("'class {}' shows its marks.", first.name)),
            None => page.say("There is no class yet. 'classlist CLASS' takes the list of one."),
        }
    });
}

/// A program gets every pupil, and a person a page of them.
pub(crate) fn draw_grid(out: &mut Output, grid: ClassGrid, number: PageNumber) {
    if out.style.json {
        // Drawn first, so that a large grid need not be copied.
        let text = Page::plain(Style::PLAIN, |page| describe_grid(page, &grid, number));
        out.tell(Topic::Class(grid), text);
    } else {
        out.prose(|page| describe_grid(page, &grid, number));
    }
}

fn describe_grid(page: &mut Page, grid: &ClassGrid, number: PageNumber) {
    let ClassGrid { class, zone, assignments, pupils } = grid;
    page.say_in(Ink::Strong, format!("{class}: {}, in {zone} time.", count(pupils.len(), "pupil")));
    for (column, assignment) in assignments.iter().enumerate() {
        let marked = pupils.iter().filter(|pupil| pupil.work[column].mark.is_some()).count();
        let Assignment { name, about, .. } = assignment;
        let text = format!(
            "{name}: {about}, {}. {marked} of {} done.",
            when_due(assignment),
            pupils.len()
        );
        page.wrap(Ink::Plain, "", "  ", &text);
    }
    let mut headings = vec!["pupil"];
    headings.extend(assignments.iter().map(|assignment| assignment.name.as_str()));
    headings.push("");
    let row = |&GridRow { name, slip_unused, work, .. }: &&GridRow| {
        let slip = if *slip_unused { "slip unused" } else { "" };
        let mut cells = vec![name.clone()];
        let mut parts = Vec::new();
        for (work, assignment) in work.iter().zip(assignments) {
            let standing = standing(work, assignment);
            parts.push(format!("{} {standing}", assignment.name));
            cells.push(standing);
        }
        cells.push(slip.into());
        if *slip_unused {
            parts.push(slip.into());
        }
        let sentence = if parts.is_empty() {
            format!("{name}.")
        } else {
            format!("{name}: {}.", parts.join("; "))
        };
        Row { cells, sentence }
    };
    number.of(pupils).draw(page, &format!("class {class}"), &headings, "It has no pupils.", row);
}

pub(crate) fn draw_work(
    out: &mut Output,
    pupil: &Name,
    assignment: &Assignment,
    work: &Work,
    source: Option<String>,
) {
    let topic = Topic::Work {
        pupil: pupil.to_string(),
        assignment: assignment.clone(),
        work: work.clone(),
        source: source.clone(),
    };
    out.info(topic, |page| {
        page.say(format!("{} by {pupil}. {}", assignment.name, standing_in_full(work, assignment)));
        source.iter().flat_map(|source| source.lines()).for_each(|line| page.line(line));
        if let Some(game) = work.game {
            page.say(format!("'replay {game}' shows their game."));
        }
        if let (Some(kind), Some(file)) = (assignment.kind, &work.file) {
            page.say(format!("'{kind} {file}' plays it."));
        }
    });
}

pub(crate) fn draw_gradebook_csv(out: &mut Output, class: String, csv: String) {
    let topic = Topic::Gradebook { class, csv: Some(csv.clone()), xlsx: None };
    out.info(topic, |page| spreadsheet::draw_csv(page, &csv));
}

pub(crate) fn draw_gradebook_xlsx(out: &mut Output, class: String, workbook: &[u8]) {
    let topic = Topic::Gradebook { class, csv: None, xlsx: Some(BASE64_STANDARD.encode(workbook)) };
    out.info(topic, |page| {
        workbook.chunks(BYTES_IN_A_LINE).for_each(|bytes| page.line(BASE64_STANDARD.encode(bytes)));
    });
}
