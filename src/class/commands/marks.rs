//! Seeing a class's marks, overruling one, and taking them away as a gradebook.

use games::files;
use protocol::{ClassGrid, Code, GridRow, Refusal};

use super::lookup::{assignment_called, class_called, pupil_called};
use crate::catalog;
use crate::class::marks::FULL_MARK;
use crate::class::{Assignment, Class, Pupil, gradebook, screens, sql};
use crate::db::{self, Db, Quota};
use crate::screens::{PageNumber, spreadsheet};
use crate::session::{Args, Client, CommandResult, first_word, split_at_keyword, strip_last_word};

pub(crate) async fn grid(client: &mut Client, args: Args<'_>) -> CommandResult {
    // A class's name may end in a number, so only `page` makes one a page.
    let (typed, page) = split_at_keyword(args.text, "page");
    let page =
        page.unwrap_or("1").parse().ok().filter(|&page| page > 0).ok_or_else(|| args.misused())?;
    let class = class_called(client, Some(typed)).await?;
    let grid = client.app.classes.read_slow(move |db| read_grid(db, &class)).await?;
    screens::draw_grid(&mut client.out, grid, PageNumber(page));
    Ok(())
}

fn read_grid(db: &Db, class: &Class) -> db::Result<ClassGrid> {
    let assignments = sql::assignments::of_class(db, class.id)?;
    let columns = assignments.iter().map(|assignment| sql::work::of_class(db, assignment));
    let mut columns = columns.collect::<db::Result<Vec<_>>>()?;
    let mut pupils = Vec::new();
    for Pupil { player, account, person } in sql::classes::pupils(db, class.id)? {
        pupils.push(GridRow {
            full_name: person.full_name,
            name: account.to_string(),
            slip_unused: sql::slips::is_unused(db, player)?,
            work: columns
                .iter_mut()
                .map(|column| column.remove(&player).unwrap_or_default())
                .collect(),
        });
    }
    Ok(ClassGrid {
        class: class.name.clone(),
        zone: class.zone_name().into(),
        assignments: assignments
            .iter()
            .map(|assignment| assignment.to_json(db))
            .collect::<db::Result<_>>()?,
        pupils,
    })
}

pub(crate) async fn work(client: &mut Client, args: Args<'_>) -> CommandResult {
    let (pupil, assignment, "") = read_cell(client, args).await? else {
        return Err(args.misused());
    };
    show_work(client, pupil, assignment).await
}

pub(crate) async fn mark(client: &mut Client, args: Args<'_>) -> CommandResult {
    let (pupil, assignment, typed) = read_cell(client, args).await?;
    let given = match typed.parse() {
        Ok(mark @ ..=FULL_MARK) => Some(mark),
        _ if typed.eq_ignore_ascii_case("auto") => None,
        _ => {
            return Err(Code::Usage
                .because("A mark is a whole number from 0 to 100.")
                .advise("'auto' brings the server's back."));
        }
    };
    let id = assignment.id;
    let player = pupil.player;
    let overrule = move |db: &_| match sql::assignments::by_id(db, player, id)? {
        Some(_) => sql::work::overrule(db, id, player, given),
        None => Ok(()),
    };
    client.app.store.write(client.payer(), Quota::Exempt, overrule).await?;
    client.log_host_act("mark", &assignment.name);
    show_work(client, pupil, assignment).await?;
    client.app.classes.tell(vec![player], id).await
}

/// Reads `PUPIL NAME ... [class CLASS]`, and gives what is left between.
async fn read_cell<'a>(
    client: &Client,
    args: Args<'a>,
) -> Result<(Pupil, Assignment, &'a str), Refusal> {
    let (pupil, rest) = first_word(args.text);
    let (name, rest) = first_word(rest);
    let (rest, class) = split_at_keyword(rest, "class");
    if name.is_empty() {
        return Err(args.misused());
    }
    let (pupil, classes) = pupil_called(client, pupil).await?;
    Ok((pupil, assignment_called(client, name, classes, class).await?, rest))
}

async fn show_work(client: &mut Client, pupil: Pupil, assignment: Assignment) -> CommandResult {
    let query = move |db: &_| {
        let work = sql::work::of_pupil(db, &assignment, pupil.player)?;
        let file = if work.file.is_some() {
            catalog::sql::stored(db, pupil.player, &assignment.name)?
        } else {
            None
        };
        Ok((assignment.to_json(db)?, work, file.and_then(|course| course.layout.content())))
    };
    let (shown, work, content) = client.read(query).await?;
    screens::draw_work(
        &mut client.out,
        &pupil.account,
        &shown,
        &work,
        content.as_ref().map(files::write),
    );
    Ok(())
}

pub(crate) async fn gradebook(client: &mut Client, args: Args<'_>) -> CommandResult {
    let before_xlsx = strip_last_word(args.text, "xlsx");
    let class = class_called(client, Some(before_xlsx.unwrap_or(args.text))).await?;
    let name = class.name.clone();
    let classes = &client.app.classes;
    let rows = classes.read_slow(move |db| gradebook::rows(db, &class)).await?;
    if before_xlsx.is_none() {
        let csv = classes.in_background(|| spreadsheet::csv(rows)).await?;
        screens::draw_gradebook_csv(&mut client.out, name, csv);
        return Ok(());
    }
    let workbook =
        classes.in_background(move || spreadsheet::xlsx(&rows)).await?.map_err(|error| {
            Code::BadFile
                .because(format!("This list does not fit an .xlsx file, but CSV takes it. {error}"))
        })?;
    screens::draw_gradebook_xlsx(&mut client.out, name, &workbook);
    Ok(())
}
