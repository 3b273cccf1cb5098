//! Finding the class, the pupil or the assignment that a host has named.

use games::words::{list, quote};
use protocol::{Code, Refusal};

use crate::class::{Assignment, Class, Pupil, sql};
use crate::identity;
use crate::session::{Client, CommandResult};

/// With nothing typed, the only one.
pub(super) async fn class_called(client: &Client, typed: Option<&str>) -> Result<Class, Refusal> {
    Class::pick(&client.read(sql::classes::all).await?, typed.filter(|typed| !typed.is_empty()))
}

/// A pupil, by their account's name, with their classes.
pub(super) async fn pupil_called(
    client: &Client,
    typed: &str,
) -> Result<(Pupil, Vec<Class>), Refusal> {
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
pub(super) async fn assignment_called(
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
pub(super) async fn check_is_in_hosts_care(client: &Client, pupil: &Pupil) -> CommandResult {
    let player = pupil.player;
    if !client.read(move |db| identity::sql::is_in_hosts_care(db, player)).await? {
        return Err(Code::NotOwner.because(format!(
            "{} is a host, or registered that account themselves, so only 'questline admin' can do that.",
            pupil.account
        )));
    }
    Ok(())
}
