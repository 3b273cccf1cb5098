//! `questline admin delete`: takes a person out of the database.
//!
//! Only a server can end their connection and resign their games, so one is asked to do that
//! first. The slow part is done from here, and can be cut short and run again.

use std::slice;
use std::thread::sleep;
use std::time::Instant;

use anyhow::{Context, bail, ensure};
use games::words::{count, list};

use super::NOT_CONFIRMED;
use crate::app::App;
use crate::catalog::Courses;
use crate::cli::print;
use crate::config::Config;
use crate::db::{Db, Store, folder};
use crate::identity::Player;
use crate::identity::sql::deletion::{self, DataCounts, Deletion};
use crate::names::Name;
use crate::retention::Removal;
use crate::retention::deletion::{
    NOT_WIPED, RELEASE_POLL, RELEASE_TIMEOUT, are_released, finish, wipe,
};
use crate::table::SummaryFile;
use crate::util::clock::Clock;

const LEFT_ALONE: &str = "\
Left alone, and so still naming them: the server's log, backups, and any results or games that
were exported.\n";

pub(super) fn run(db: Db, config: &Config, typed: &str, is_confirmed: bool) -> anyhow::Result<()> {
    let person = find(&db, typed)?;
    let counts = deletion::data_counts(&db, &person)?;
    let own = Removal::of_player(&db, person.player)?;
    if !person.name.answers_to(typed) {
        print(&format!("{typed} has since been renamed to {}.\n", person.name))?;
    }
    print(&describe(&person.name, &counts, &own))?;
    if !is_confirmed {
        return print(NOT_CONFIRMED);
    }
    let unfinished = || format!("'{}' is only partly deleted, so run this again", person.name);
    deletion::begin(&db, &person)?;
    let db = wait_for_release(db, config, &person).with_context(unfinished)?;
    finish(&db, slice::from_ref(&person)).with_context(unfinished)?;
    print(&format!("{} is deleted.\n", person.name))?;
    let is_in_play = folder::is_in_use(&config.data_dir);
    if !wipe(&db, is_in_play).context("cannot wipe the space that they took")? {
        print(&format!("{NOT_WIPED}\n"))?;
    }
    Ok(())
}

/// A former name is enough only for a guest who alone has had it, since a deletion cannot be undone.
fn find(db: &Db, typed: &str) -> anyhow::Result<Deletion> {
    if let Some(person) = deletion::find(db, typed)? {
        return Ok(person);
    }
    match &deletion::formerly_called(db, typed)?[..] {
        [] => bail!("nothing is stored of anyone called '{typed}'"),
        [guest] if !guest.account => Ok(Deletion { player: guest.id, name: guest.name.clone() }),
        players => {
            let sure_name =
                |it: &Player| if it.account { it.name.clone() } else { Name::guest(it.id) };
            let names = list(players.iter().map(sure_name), "and");
            bail!(
                "no one is called '{typed}' now, but {names} once played under that name. Give the name of the one to delete"
            )
        }
    }
}

fn describe(name: &Name, counts: &DataCounts, own: &Removal) -> String {
    let &DataCounts { is_account, is_banned, keys, tokens, submissions, scores, games, .. } =
        counts;
    let who = if is_account { "account" } else { "guest" };
    let amounts = [
        (keys, "SSH key"),
        (tokens, "token"),
        (submissions, "submission"),
        (scores, "score"),
        (own.games.len() as u32, "solo game"),
        (own.races.len() as u32, "solo race"),
    ];
    let mut text =
        format!("Deleting the {who} {name} removes:\n  their name, settings and blocks\n");
    for (amount, noun) in amounts.into_iter().filter(|&(amount, _)| amount > 0) {
        text += &format!("  {}\n", count(amount, noun));
    }
    if counts.class_rows > 0 {
        text += "  their row and their marks in each class\n";
    }
    if is_banned {
        text += "  the ban on them, and on their address\n";
    }
    if let shared @ 1.. = games.saturating_sub(own.games.len() as u32) {
        let shared = count(shared, "game");
        text += &format!(
            "Kept without their name, and resigned if unfinished: {shared} with others.\n"
        );
    }
    if is_account {
        text +=
            "Others' games on their submissions are kept, with the labyrinth or board unnamed.\n";
    }
    if !counts.namesakes.is_empty() {
        let guests = list(counts.namesakes.iter().map(|&id| Name::guest(id)), "and");
        text += &format!("Left alone, though they have used the same name: {guests}.\n");
    }
    text + LEFT_ALONE
}

/// Waits for the running server, or does its part if there is none.
fn wait_for_release(db: Db, config: &Config, person: &Deletion) -> anyhow::Result<Db> {
    let began = Instant::now();
    while !are_released(&db, slice::from_ref(person))? {
        if !folder::is_in_use(&config.data_dir) {
            drop(db);
            tokio::runtime::Runtime::new()?.block_on(finish_without_a_server(config))?;
            return folder::open_existing(&config.data_dir, Clock::SYSTEM);
        }
        ensure!(began.elapsed() < RELEASE_TIMEOUT, "the server has not let them go yet");
        sleep(RELEASE_POLL);
    }
    Ok(db)
}

async fn finish_without_a_server(config: &Config) -> anyhow::Result<()> {
    let store = Store::open(&config.data_dir, Clock::SYSTEM)?;
    let app = App::new(
        config,
        store,
        Courses::load(None).0,
        SummaryFile::OnlyErasing(config.data_dir.clone()),
    )
    .await?;
    Ok(app.identities.finish_deletions().await?)
}
