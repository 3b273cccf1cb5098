//! Finding or opening a table for a game against others, such as Rivals.

use std::sync::Arc;

use games::{Course, GameSpec, Layout, Level, spec};
use protocol::{Code, Kind, Refusal};

use super::begin;
use super::gather::{RoleChoice, join_table};
use super::moves::{act, seat};
use crate::screens::text_of;
use crate::session::commands::args::split_seed;
use crate::session::{Args, Client, CommandResult, enter};
use crate::table::{Mode, Request, chosen_or_drawn};
use crate::talk;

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
    let course = course_called(client, kind, name).await?;
    let level = course.computers_level();
    begin(client, course, chosen_or_drawn(chosen)?, Mode::Shared, chosen.is_none()).await?;
    if let Some(level) = level {
        return start_at_once(client, level).await;
    }
    client.tell_lobby(&[]);
    Ok(())
}

async fn start_at_once(client: &mut Client, level: Level) -> CommandResult {
    let lesson = enter::lesson_for(client, &seat(client)?.cursor.table).await?;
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

/// The game's default course, and a level's, is drawn at its start. A host's own file of that name comes first.
async fn course_called(client: &Client, kind: Kind, name: &str) -> Result<Arc<Course>, Refusal> {
    let catalog = &client.app.catalog;
    let GameSpec { courses_of, default_course, .. } = *spec(kind);
    let lower = name.to_lowercase();
    // As in `quest new hard`.
    let level = lower.strip_prefix(default_course).unwrap_or(&lower).trim().parse::<Level>().ok();
    let is_new = |owner| {
        (lower == default_course || level.is_some()) && catalog.courses().get(owner, name).is_none()
    };
    let (name, content) = match courses_of {
        Some(owner) if !name.is_empty() && !is_new(owner) => {
            let course = catalog.pick(client.payer(), owner, name).await?;
            (course.name.clone(), course.layout.content())
        }
        _ => (level.map_or(default_course.into(), |level| level.to_string()), None),
    };
    let layout = Layout::for_table(kind, content).map_err(|why| {
        Code::Unsuitable
            .because(format!("{name} does not suit {}: {why}.", text_of(kind).title))
            .advise(format!("Try '{kind} {default_course}'."))
    })?;
    Ok(Course::new(name, layout))
}
