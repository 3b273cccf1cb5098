//! What is set, and how it stands for one pupil.

use games::words::list;
use jiff::Timestamp;
use protocol::{Homework, TaskKind, Topic};

use super::{standing, standing_in_full, when_due};
use crate::class::marks::FULL_MARK;
use crate::class::{Assignment, Class, Task, due};
use crate::screens::{Ink, Output, Row};

/// What is due soonest comes first.
pub(crate) fn draw_homework(
    out: &mut Output,
    classes: &[Class],
    mut all: Vec<Homework>,
    is_host: bool,
) {
    all.sort_by_cached_key(|homework| {
        let due = homework.assignment.due.as_ref().and_then(|due| due.parse::<Timestamp>().ok());
        (homework.work.mark.is_some() || homework.assignment.closed, due.is_none(), due)
    });
    let names = Vec::from_iter(classes.iter().map(|class| class.name.clone()));
    let topic = Topic::Homework { classes: names.clone(), assignments: all.clone(), host: is_host };
    out.info(topic, |page| {
        let Some(first) = all.first() else {
            return page.say(match (names.is_empty(), is_host) {
                (false, _) => format!("No homework is set for {}.", list(&names, "or")),
                (true, false) => {
                    "You are in no class. If you have a slip, type 'login NAME'.".into()
                }
                (true, true) => "You are no pupil. 'classes' lists the classes.".into(),
            });
        };
        page.say_in(Ink::Strong, format!("Your homework in {}:", list(&names, "and")));
        let row = |homework: &Homework| {
            let Homework { assignment, work } = homework;
            let in_class =
                if names.len() > 1 { format!(" ({})", assignment.class) } else { String::new() };
            Row {
                sentence: sentence(homework, &in_class),
                cells: vec![
                    format!("{}{in_class}", assignment.name),
                    assignment.about.clone(),
                    assignment.due.as_deref().map(due::in_words).unwrap_or_default(),
                    standing(work, assignment),
                ],
            }
        };
        page.table(&["name", "task", "due", "mark"], all.iter().map(row));
        if first.work.mark.is_none() && !first.assignment.closed {
            page.say(format!("'homework {}' starts the first.", first.assignment.name));
        }
    });
}

fn sentence(Homework { assignment, work }: &Homework, in_class: &str) -> String {
    let protocol::Assignment { name, about, .. } = assignment;
    format!(
        "{name}{in_class}: {about}, {}. {}",
        when_due(assignment),
        standing_in_full(work, assignment)
    )
}

pub(crate) fn draw_progress(out: &mut Output, homework: Option<Homework>) {
    let Some(homework) = homework else { return };
    let Homework { assignment, work } = &homework;
    let advice = match (assignment.task, work.mark) {
        (_, None) if !assignment.closed => format!(" 'homework {}' starts it.", assignment.name),
        (TaskKind::Solve, Some(..FULL_MARK)) if !work.overruled => {
            format!(" 'homework {}' tries again, and your best counts.", assignment.name)
        }
        _ => String::new(),
    };
    let text = format!("Homework {}{advice}", sentence(&homework, ""));
    out.tell(Topic::Assignment(homework), text);
}

pub(crate) fn draw_how_to_hand_in(out: &mut Output, Assignment { name, task, .. }: &Assignment) {
    let text = format!("For {name}, {}. Then type 'submit {name}', and paste it.", task.in_words());
    out.tell(Topic::FileNote, text);
}

pub(crate) fn draw_assigned(
    out: &mut Output,
    assignment: &Assignment,
    shown: protocol::Assignment,
) {
    let Assignment { name, class, task, due, .. } = assignment;
    let zone = if due.is_some() { format!(", {} time", class.zone_name()) } else { String::new() };
    let remark = match task {
        _ if shown.past_due => " That has passed, so work from now on is late.",
        Task::SolveNew { .. } => " Each pupil gets a different one.",
        Task::Race(_) if !shown.closed => " Only its pupils can join that.",
        _ => "",
    };
    let text = format!(
        "{name} is set for {}: {}, {}{zone}.{remark}",
        class.name,
        shown.about,
        when_due(&shown)
    );
    out.tell(Topic::Assigned(shown), text);
}
