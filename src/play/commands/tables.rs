//! Finding or opening a table for a game against others, such as Rivals.

use std::sync::Arc;

use games::{Level, spec};
use protocol::{Code, Kind, Refusal};

use super::begin;
use super::gather::{RoleChoice, join_table};
use super::moves::act;
use crate::session::commands::args::split_seed;
use crate::session::{Args, Client, CommandResult, enter};
use crate::table::{Mode, Request, chosen_or_drawn};
use crate::{catalog, talk};

/// The game is the one that the command is named after.
pub(crate) async fn join_or_open(client: &mut Client, args: Args<'_>) -> CommandResult {
    let kind = args.command.name().parse().map_err(|_| args.misused())?;
    if args.text.is_empty() && take_a_free_seat(client, kind).await? {
        return Ok(());
    }
    let (name, chosen) = split_seed(args.text, &format!("{kind} {}", spec(kind).default_course))?;
    open(client, kind, name, chosen).await
}

/// A `chosen` seed makes it unranked.
pub(super) async fn open(
    client: &mut Client,
    kind: Kind,
    name: &str,
    chosen: Option<u64>,
) -> CommandResult {
    let course = catalog::commands::course_for_table(client, kind, name).await?;
    let level = course.computers_level();
    begin(client, course, chosen_or_drawn(chosen)?, Mode::Shared, chosen.is_none()).await?;
    if let Some(level) = level {
        return start_at_once(client, kind, level).await;
    }
    client.tell_lobby(&[]);
    Ok(())
}

async fn start_at_once(client: &mut Client, kind: Kind, level: Level) -> CommandResult {
    let lesson = enter::lesson_for(client, kind).await?;
    act(client, Request::Start(&level.to_string())).await?;
    enter::teach_under_scene(client, lesson).await;
    Ok(())
}

/// Returns whether there was a free seat. A private player is never seated this way, since that
/// would make the others' game private.
async fn take_a_free_seat(client: &mut Client, kind: Kind) -> Result<bool, Refusal> {
    if client.me.settings().private {
        return Ok(false);
    }
    let app = Arc::clone(&client.app);
    let viewer = client.viewer();
    let blocks = talk::commands::blocks_of(client).await?;
    let blocked: Vec<_> = blocks.into_iter().map(|(id, _)| id).collect();
    for table in app.watch.listing.open_tables(kind, &viewer, &blocked) {
        match join_table(client, &table, RoleChoice::Any).await {
            // Someone else was quicker.
            Err(Refusal { code: Code::Full | Code::NotOpen, .. }) => {}
            joined => return joined.map(|()| true),
        }
    }
    Ok(false)
}
