//! `assign` and `unassign`.

use std::sync::Arc;

use games::words::quote;
use games::zero::MAX_SIDE;
use games::{scored_kinds, spec};
use jiff::Timestamp;
use protocol::{Code, Kind, Refusal, Topic};

use super::lookup::{assignment_called, class_called};
use crate::catalog::{self, MAX_CAVES, Title};
use crate::class::{Assignment, Class, Task, due, screens, sql};
use crate::db::{self, Db, Quota};
use crate::ids::GameId;
use crate::session::{Args, Client, CommandResult, first_word, split_at_keyword};

const MAX_IN_A_CLASS: usize = 100;

pub(crate) async fn assign(client: &mut Client, args: Args<'_>) -> CommandResult {
    let (name, rest) = first_word(args.text);
    let (task, due, class) = split_terms(rest);
    let assignment = match (task, due) {
        ("", None) => return Err(args.misused()),
        ("", Some(due)) => move_due_date(client, name, due, class).await?,
        _ => {
            let class = class_called(client, class).await.map_err(with_how_to_name)?;
            let due = read_due(due, &class)?;
            let task = read_task(client, args, task).await?;
            set(client, class, name, task, due).await?
        }
    };
    client.log_host_act("assign", &assignment.name);
    let class = assignment.class.id;
    let pupils = client.app.classes.read_slow(move |db| sql::classes::pupils(db, class)).await?;
    let stored = assignment.clone();
    let shown = client.read(move |db| stored.to_json(db)).await?;
    screens::draw_assigned(&mut client.out, &assignment, shown);
    if let Task::Race(race) = assignment.task {
        remove_outsiders(client, race).await?;
    }
    client.app.classes.tell(pupils.iter().map(|pupil| pupil.player).collect(), assignment.id).await
}

fn with_how_to_name(refusal: Refusal) -> Refusal {
    if refusal.code == Code::Usage { refusal.advise("Add 'class' and its name.") } else { refusal }
}

/// The task, the due date and the class. The last two come in either order.
fn split_terms(text: &str) -> (&str, Option<&str>, Option<&str>) {
    let (before_due, due) = split_at_keyword(text, "due");
    let (task, class_first) = split_at_keyword(before_due, "class");
    match due.map(|due| split_at_keyword(due, "class")) {
        Some((due, class_last)) => (task, Some(due), class_first.or(class_last)),
        None => (task, None, class_first),
    }
}

fn read_due(typed: Option<&str>, class: &Class) -> Result<Option<Timestamp>, Refusal> {
    match typed {
        Some(typed) if !typed.eq_ignore_ascii_case("never") => {
            due::read(typed, &class.zone).map(Some)
        }
        _ => Ok(None),
    }
}

async fn read_task(client: &Client, args: Args<'_>, text: &str) -> Result<Task, Refusal> {
    let (word, rest) = first_word(text);
    let word = word.to_lowercase();
    if word == "race" {
        let id = GameId(rest.parse().map_err(|_| args.misused())?);
        let no_race = || {
            Code::NotFound.because(format!("There is no race {id}.")).advise("'races' lists yours.")
        };
        client.app.races.read(client.payer(), id).await?.ok_or_else(no_race)?;
        return Ok(Task::Race(id));
    }
    if let Some(kind) = scored_kinds().find(|&kind| spec(kind).course_noun == word) {
        if !client.app.catalog.submissions.are_on() {
            return Err(
                Code::WrongPlace.because("This server takes no submissions, so none can be set.")
            );
        }
        return Ok(Task::Make { kind, size: read_size(args, kind, rest)? });
    }
    let kind =
        scored_kinds().find(|kind| kind.to_string() == word).ok_or_else(|| args.misused())?;
    let typed = if rest.is_empty() { "new" } else { rest };
    match client.app.catalog.pick(client.payer(), kind, typed).await {
        Ok(course) => Ok(Task::Solve(course)),
        Err(no_such_course) => match catalog::commands::level_asked(typed) {
            Some(level) => Ok(Task::SolveNew { kind, level: level? }),
            None => Err(no_such_course),
        },
    }
}

fn read_size(args: Args, kind: Kind, text: &str) -> Result<u32, Refusal> {
    let typed = match split_at_keyword(text, "size") {
        ("", size) => size.unwrap_or("1"),
        _ => return Err(args.misused()),
    };
    let max = if kind == Kind::Zero { MAX_SIDE * MAX_SIDE } else { MAX_CAVES } as u32;
    typed.parse().ok().filter(|size| (1..=max).contains(size)).ok_or_else(|| {
        let noun = spec(kind).course_noun;
        Code::Usage
            .because(format!("The size of a {noun} is from 1 to {max}, not {}.", quote(typed)))
    })
}

async fn set(
    client: &Client,
    class: Class,
    name: &str,
    task: Task,
    due: Option<Timestamp>,
) -> Result<Assignment, Refusal> {
    // A pupil hands a file in under this name.
    let title = Title::check(name)
        .map_err(|fault| Code::BadName.because(format!("An assignment's name {fault}.")))?;
    let add = move |db: &_| {
        let name = title.as_str().to_owned();
        if let Some(refusal) = reason_not_to_set(db, &class, &name, &task)? {
            return Ok(Err(refusal));
        }
        let id = sql::assignments::add(db, class.id, &name, &task, due)?;
        Ok(Ok(Assignment { id, class: class.clone(), name, task: task.clone(), due }))
    };
    client.app.classes.change_assignments(client.payer(), Quota::New, add).await?
}

/// It runs in the transaction that adds the assignment, so that two hosts cannot both pass it.
fn reason_not_to_set(
    db: &Db,
    class: &Class,
    name: &str,
    task: &Task,
) -> db::Result<Option<Refusal>> {
    let earlier = sql::assignments::of_class(db, class.id)?;
    let refusal = if !sql::classes::all(db)?.iter().any(|it| it.id == class.id) {
        Code::NotFound.because(format!("{} has just been deleted.", class.name))
    } else if earlier.iter().any(|it| it.is_called(name)) {
        Code::NameTaken
            .because(format!("{} has an assignment called {name} already.", class.name))
            .advise(format!(
                "'assign {name} due DATE' moves it, and 'unassign {name}' takes it back."
            ))
    } else if let Task::Make { kind, .. } = *task
        && let Some(other) = sql::assignments::class_asking_otherwise(db, class.id, name, kind)?
    {
        Code::NameTaken.because(format!(
            "Some of these pupils hand in another kind of file as {name}, for {other}. Choose another name."
        ))
    } else if earlier.len() >= MAX_IN_A_CLASS {
        Code::Full.because(format!("A class has at most {MAX_IN_A_CLASS} assignments."))
    } else {
        return Ok(None);
    };
    Ok(Some(refusal))
}

async fn move_due_date(
    client: &Client,
    name: &str,
    due: &str,
    class: Option<&str>,
) -> Result<Assignment, Refusal> {
    let assignment =
        assignment_called(client, name, client.read(sql::classes::all).await?, class).await?;
    let id = assignment.id;
    let due = read_due(Some(due), &assignment.class)?;
    let set_due = move |db: &_| sql::assignments::set_due(db, id, due);
    client.app.store.write(client.payer(), Quota::Exempt, set_due).await?;
    Ok(Assignment { due, ..assignment })
}

/// Takes whoever is no pupil out of a race that has just been set, unless it has started.
async fn remove_outsiders(client: &mut Client, id: GameId) -> CommandResult {
    let app = Arc::clone(&client.app);
    let Some(race) = app.races.read(client.payer(), id).await? else { return Ok(()) };
    if race.has_started() {
        return Ok(());
    }
    for racer in race.racers.iter().filter(|racer| racer.id != race.owner) {
        let player = racer.id;
        let Some(class) =
            client.read(move |db| sql::assignments::class_that_keeps_out(db, player, id)).await?
        else {
            continue;
        };
        app.races.withdraw_from(client.payer(), player, vec![id]).await?;
        client.out.tell(
            Topic::Host,
            format!("{} is no pupil of {class}, and is out of the race.", racer.player),
        );
        if let Some(connection) = app.identities.online.get(player) {
            let text = format!(
                "Race {id} is now for the pupils of {class}. If you are one, sign in and join it again."
            );
            connection
                .inbox
                .notify(move |out| out.tell(Topic::Removed { race: None, player: None }, &text));
        }
    }
    Ok(())
}

pub(crate) async fn unassign(client: &mut Client, args: Args<'_>) -> CommandResult {
    let (name, rest) = first_word(args.text);
    let ("", class) = split_at_keyword(rest, "class") else { return Err(args.misused()) };
    let classes = client.read(sql::classes::all).await?;
    let Assignment { id, name, class, .. } =
        assignment_called(client, name, classes, class).await?;
    let delete = move |db: &_| sql::assignments::delete(db, id);
    client.app.classes.change_assignments(client.payer(), Quota::Exempt, delete).await?;
    client.log_host_act("unassign", &name);
    let text = format!(
        "{name} is no longer set for {}, and its marks are gone. Games and files stay.",
        class.name
    );
    client.out.tell(Topic::Host, text);
    Ok(())
}
