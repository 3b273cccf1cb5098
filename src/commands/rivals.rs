//! Rivals: finding a table, starting it, and giving orders.

use std::sync::Arc;

use protocol::{Code, Refusal};

use super::args::split_seed;
use super::{Args, game, invite, play};
use crate::client::{Client, CommandResult, enter};
use crate::games::quest::Folk;
use crate::games::rivals::suited_parties;
use crate::games::{Kind, Layout};
use crate::model::{Course, Mode, chosen_or_drawn};
use crate::table::Table;
use crate::{identity, view};

const NEW: &str = "new";

pub(super) async fn rivals(client: &mut Client, args: Args<'_>) -> CommandResult {
    if args.text.is_empty() && take_a_free_seat(client).await? {
        return Ok(());
    }
    let (name, chosen) = split_seed(args.text, "rivals new")?;
    let course = course_called(client, name).await?;
    play::begin(client, course, chosen_or_drawn(chosen)?, Mode::Shared, chosen.is_none()).await?;
    invite::tell_lobby(client, &[]);
    Ok(())
}

/// Returns whether there was one. A private player takes none, which would hide others' game.
async fn take_a_free_seat(client: &mut Client) -> Result<bool, Refusal> {
    if client.me.settings().private {
        return Ok(false);
    }
    let hub = Arc::clone(&client.hub);
    let viewer = client.viewer();
    let shunned: Vec<_> =
        super::talk::blocks_of(client).await?.into_iter().map(|(id, _)| id).collect();
    for table in hub.listing.open_rivals(&viewer, &shunned) {
        match join(client, &table).await {
            // Someone else was quicker.
            Err(Refusal { code: Code::Full | Code::NotOpen, .. }) => {}
            joined => return joined.map(|()| true),
        }
    }
    Ok(false)
}

/// The course of every game whose labyrinth is drawn at its start.
pub(crate) fn new_labyrinth() -> Arc<Course> {
    Course::new(NEW, Layout::Rivals(None))
}

/// A host's own file named `new` comes before a drawn one.
async fn course_called(client: &Client, name: &str) -> Result<Arc<Course>, Refusal> {
    let courses = client.hub.catalog.courses();
    if name.is_empty()
        || (name.eq_ignore_ascii_case(NEW) && courses.get(Kind::Quest, NEW).is_none())
    {
        return Ok(new_labyrinth());
    }
    let course = client.hub.catalog.pick(client.payer(), Kind::Quest, name).await?;
    let Layout::Labyrinth(labyrinth) = &course.layout else { return Ok(new_labyrinth()) };
    suited_parties(labyrinth).map_err(|why| {
        let name = &course.name;
        Code::Unsuitable
            .because(format!("{name} does not suit Rivals: {why}."))
            .advise("Try 'rivals new'.")
    })?;
    Ok(Course::new(&course.name, Layout::Rivals(Some(Arc::clone(labyrinth)))))
}

pub(super) async fn join(client: &mut Client, table: &Arc<Table>) -> CommandResult {
    let viewer = client.viewer();
    if table.read(|record| record.seat_of(viewer.player).is_none() || !record.is_gathering()) {
        table.read(|record| viewer.free_seat(record))?;
        identity::commands::issue_code(client).await?;
        client.hub.tables.join(table, &client.me, Folk::Hobbit, &viewer).await?;
    }
    enter::table(client, table, None).await
}

pub(super) async fn start(client: &Client, args: Args<'_>) -> CommandResult {
    client
        .hub
        .tables
        .start_rivals(client.payer(), &game::seat(client)?.cursor, args.optional()?)
        .await
}

pub(super) async fn order(client: &mut Client, line: &str) -> CommandResult {
    let seat = game::seat(client)?;
    let receipt = client.hub.tables.order(client.payer(), &seat.cursor, line, seat.seen).await?;
    view::rivals::draw_receipt(&mut client.out, &receipt);
    Ok(())
}
