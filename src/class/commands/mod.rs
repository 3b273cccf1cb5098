//! A host's commands for a class, and what a pupil is told of their homework.

pub(crate) mod assign;
pub(crate) mod classes;
pub(crate) mod delete;
pub(crate) mod enrol;
pub(crate) mod marks;
pub(crate) mod results;
pub(crate) mod slips;

use games::words::{list, quote};
use protocol::{Code, Homework, Refusal};

use super::service::homework;
use super::{Assignment, Class, Pupil, screens, sql};
use crate::db::Quota;
use crate::identity;
use crate::session::{Client, CommandResult};

/// `homework` with no name.
pub(crate) async fn list_homework(client: &mut Client) -> CommandResult {
    let (classes, homework) = own_homework(client).await?;
    screens::draw_homework(&mut client.out, &classes, homework, client.me.is_host());
    Ok(())
}

/// Tells a pupil who has just signed in, by any way, what is set for them.
pub(crate) async fn remind_of_homework(client: &mut Client) {
    let account = if client.me.is_account() { Some(client.me.id()) } else { None };
    let was_told = std::mem::replace(&mut client.told_of_homework, account) == account;
    if account.is_some() && !was_told {
        // The store has logged any failure, which is no reason to refuse the sign-in.
        let _ = Box::pin(greet_pupil(client)).await;
    }
}

async fn greet_pupil(client: &mut Client) -> CommandResult {
    let (classes, homework) = own_homework(client).await?;
    if classes.is_empty() {
        return Ok(());
    }
    client.out.gap();
    screens::draw_homework(&mut client.out, &classes, homework, client.me.is_host());
    let me = client.me.id();
    if client.read(move |db| sql::slips::is_unused(db, me)).await? {
        let note = move |db: &_| sql::slips::note_used(db, me);
        client.app.store.write(client.payer(), Quota::Exempt, note).await?;
    }
    Ok(())
}

async fn own_homework(client: &Client) -> Result<(Vec<Class>, Vec<Homework>), Refusal> {
    let me = client.me.id();
    let query = move |db: &_| {
        let assignments = sql::assignments::of_pupil(db, me)?;
        let all = assignments.iter().map(|assignment| homework(db, assignment, me));
        Ok((sql::classes::of_pupil(db, me)?, all.collect::<Result<_, _>>()?))
    };
    client.read(query).await
}

/// With nothing typed, the only one.
async fn class_called(client: &Client, typed: Option<&str>) -> Result<Class, Refusal> {
    Class::pick(&client.read(sql::classes::all).await?, typed.filter(|typed| !typed.is_empty()))
}

/// A pupil, by their account's name, with their classes.
async fn pupil_called(client: &Client, typed: &str) -> Result<(Pupil, Vec<Class>), Refusal> {
    let name = typed.to_owned();
    let query = move |db: &_| {
        let Some(account) = identity::sql::account(db, &name)? else { return Ok(None) };
        let classes = sql::classes::of_pupil(db, account.id)?;
        Ok(sql::classes::as_pupil(db, account.id)?.map(|pupil| (pupil, classes)))
    };
    client.read(query).await?.ok_or_else(|| {
        Code::NotFound
            .because(format!("No pupil has an account called {}.", quote(typed)))
            .advise("'class' lists them.")
    })
}

/// The one of this name that any of `classes` has. `class` names one of those.
async fn assignment_called(
    client: &Client,
    name: &str,
    classes: Vec<Class>,
    class: Option<&str>,
) -> Result<Assignment, Refusal> {
    let classes = if class.is_some() { vec![Class::pick(&classes, class)?] } else { classes };
    let typed = name.to_owned();
    let mut found = client.read(move |db| sql::assignments::called(db, &typed)).await?;
    found.retain(|assignment| classes.iter().any(|class| class.id == assignment.class.id));
    match &found[..] {
        [only] => Ok(only.clone()),
        [] => Err(Code::NotFound
            .because(format!("There is no such assignment as {}.", quote(name)))
            .advise("'class' lists them.")),
        several => {
            let classes = list(several.iter().map(|it| &it.class.name), "and");
            Err(Code::Usage
                .because(format!("{classes} each have an assignment called {name}."))
                .advise("Add 'class' and the name of one."))
        }
    }
}

/// A host can put any account in a class, and that must not let them take it over or end it.
async fn check_is_in_hosts_care(client: &Client, pupil: &Pupil) -> CommandResult {
    let player = pupil.player;
    if !client.read(move |db| identity::sql::is_in_hosts_care(db, player)).await? {
        return Err(Code::NotOwner.because(format!(
            "{} is a host, or registered that account themselves, so only 'questline admin' can do that.",
            pupil.account
        )));
    }
    Ok(())
}
