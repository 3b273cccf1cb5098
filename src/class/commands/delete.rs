//! `unenrol` and `delete`: taking a pupil or a class off the server.

use std::sync::Arc;

use games::words::count;
use protocol::{Code, Refusal, Topic};
use tokio::time::{Instant, sleep};

use super::lookup::{check_is_in_hosts_care, class_called, pupil_called};
use crate::class::{Class, Pupil, sql};
use crate::db::{self, Db, Quota, folder};
use crate::identity;
use crate::identity::sql::deletion::{self, Deletion};
use crate::ids::ClassId;
use crate::retention::deletion::{
    NOT_WIPED, RELEASE_POLL, RELEASE_TIMEOUT, are_released, finish, wipe,
};
use crate::session::{Args, Client, CommandResult, first_word, split_at_keyword, strip_last_word};

pub(crate) async fn unenrol(client: &mut Client, args: Args<'_>) -> CommandResult {
    let (name, rest) = first_word(args.text);
    let ("", class) = split_at_keyword(rest, "class") else { return Err(args.misused()) };
    let (Pupil { player, account, .. }, classes) = pupil_called(client, name).await?;
    let class = Class::pick(&classes, class)?;
    let remove = move |db: &_| sql::classes::remove_pupil(db, class.id, player);
    client.app.store.write(client.payer(), Quota::Exempt, remove).await?;
    client.log_host_act("unenrol", account.as_str());
    client.out.tell(
        Topic::Host,
        format!("{account} is no longer in {}. Their account stays, without any file that was not due yet.", class.name),
    );
    Ok(())
}

pub(crate) async fn delete(client: &mut Client, args: Args<'_>) -> CommandResult {
    let confirmed = strip_last_word(args.text, "yes").filter(|rest| !rest.is_empty());
    let text = confirmed.unwrap_or(args.text);
    let target = match split_at_keyword(text, "class") {
        ("", Some(rest)) => match split_at_keyword(rest, "with") {
            (class, None) => class_target(client, class, false).await?,
            (class, Some(word)) if word.eq_ignore_ascii_case("accounts") => {
                class_target(client, class, true).await?
            }
            _ => return Err(args.misused()),
        },
        _ => pupil_target(client, text).await?,
    };
    let Target { name, what, class, people } = target;
    if confirmed.is_none() {
        let advice =
            format!("Nothing has been removed. 'delete {text} yes' does it, and cannot be undone.");
        client.out.tell(Topic::Host, format!("Deleting {name} removes {what}. {advice}"));
        return Ok(());
    }
    let people = Arc::<[Deletion]>::from(people);
    let leaving = Arc::clone(&people);
    let begin = move |db: &_| {
        leaving.iter().try_for_each(|person| deletion::begin(db, person))?;
        if let Some(class) = class {
            sql::classes::delete(db, class)?;
        }
        Ok(())
    };
    client.app.classes.change_assignments(client.payer(), Quota::Exempt, begin).await?;
    client.log_host_act("delete", &name);
    let is_wiped = finish_deleting(client, people).await?;
    let remark = if is_wiped { "" } else { NOT_WIPED };
    client.out.tell(Topic::Host, format!("{name} is deleted. {remark}").trim_end());
    Ok(())
}

/// What a `delete` is about to remove.
struct Target {
    name: String,
    /// In words.
    what: String,
    class: Option<ClassId>,
    people: Vec<Deletion>,
}

async fn pupil_target(client: &Client, typed: &str) -> Result<Target, Refusal> {
    let (pupil, _) = pupil_called(client, typed).await?;
    check_is_in_hosts_care(client, &pupil).await?;
    Ok(Target {
        name: pupil.account.to_string(),
        what: "their account, their row and marks in each class, their files and their solo games"
            .into(),
        class: None,
        people: vec![Deletion { player: pupil.player, name: pupil.account }],
    })
}

async fn class_target(
    client: &Client,
    typed: &str,
    with_accounts: bool,
) -> Result<Target, Refusal> {
    let Class { id, name, .. } = class_called(client, Some(typed)).await?;
    let mut what = String::from("its list, its assignments and its marks");
    let mut people = Vec::new();
    if with_accounts {
        people = client.app.classes.read_slow(move |db| only_in(db, id)).await?;
        what +=
            &format!(", and {} with their files and solo games", count(people.len(), "account"));
    }
    Ok(Target { name, what, class: Some(id), people })
}

/// The pupils who are in no other class, and whose accounts a host may delete.
fn only_in(db: &Db, class: ClassId) -> db::Result<Vec<Deletion>> {
    let mut people = Vec::new();
    for Pupil { player, account, .. } in sql::classes::pupils(db, class)? {
        if sql::classes::of_pupil(db, player)?.len() == 1
            && identity::sql::is_in_hosts_care(db, player)?
        {
            people.push(Deletion { player, name: account });
        }
    }
    Ok(people)
}

/// Does what `admin delete` does, on a connection to the database of its own, so that play goes on.
/// Returns whether the files are sure to hold nothing of what was deleted.
async fn finish_deleting(client: &Client, people: Arc<[Deletion]>) -> Result<bool, Refusal> {
    let unfinished = |cause: &str| {
        Code::Storage.because(format!(
            "The deletion is not finished: {cause}. 'questline admin delete NAME --yes' finishes it."
        ))
    };
    let deadline = Instant::now() + RELEASE_TIMEOUT;
    loop {
        let people = Arc::clone(&people);
        if client.read(move |db| are_released(db, &people)).await? {
            break;
        }
        if Instant::now() > deadline {
            return Err(unfinished("the server has not let them go yet"));
        }
        sleep(RELEASE_POLL).await;
    }
    let data_dir = client.app.config.data_dir.clone();
    let clock = client.app.store.clock;
    let job = move || -> anyhow::Result<bool> {
        let db = folder::connect_again(&data_dir, clock)?;
        finish(&db, &people)?;
        Ok(wipe(&db, true)?)
    };
    client.app.classes.in_background(job).await?.map_err(|error| {
        tracing::error!(error = format!("{error:#}"), "cannot finish a deletion");
        unfinished("the database could not be changed")
    })
}
