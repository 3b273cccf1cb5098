//! Games that have been played: history, replays and reviews.

pub(crate) mod named;
pub(crate) mod replay;
pub(crate) mod review;

use protocol::{Code, HistoryRow, Kind, Refusal};

use super::{screens, sql};
use crate::ids::Seq;
use crate::race;
use crate::screens::{Paged, TableScene};
use crate::session::{Args, Client, CommandResult, split_page};
use crate::table::{Playback, past_events};

const EVENTS_ON_A_SCREEN: Seq = 20;
/// Each page plays the game through from its start, so a program is spared asking for many.
const EVENTS_FOR_A_BOT: Seq = 500;

pub(crate) async fn history(client: &mut Client, args: Args<'_>) -> CommandResult {
    let (name, page) = split_page(args.text);
    let player =
        if name.is_empty() { client.me.player() } else { client.find_player(name).await? };
    let me = client.me.id();
    let rows = client.read(move |db| sql::history(db, player.id, me, page.window())).await?;
    screens::draw_history(&mut client.out, &player.name, &page.fill(rows));
    Ok(())
}

pub(crate) async fn unfinished(client: &mut Client, args: Args<'_>) -> CommandResult {
    let page = args.page()?;
    let me = client.me.id();
    let rows = client.read(move |db| sql::unfinished(db, me, page.window())).await?;
    screens::draw_unfinished(&mut client.out, &page.fill(rows));
    Ok(())
}

/// The events that led to the scene in view. Pages count back from the latest.
pub(crate) async fn moves(client: &mut Client, args: Args<'_>) -> CommandResult {
    let page = args.page()?;
    let Some((entry, _)) = client.place.showing() else { return Ok(()) };
    let TableScene { game, seq, .. } = entry.scene;
    let size = if client.out.style.json { EVENTS_FOR_A_BOT } else { EVENTS_ON_A_SCREEN };
    let last = seq.saturating_sub((page.0 - 1).saturating_mul(size));
    let first = last.saturating_sub(size) + 1;
    let playback = client.playback(game).await?;
    if client.place.seat().is_none() {
        client.viewer().check_game(&playback.record)?;
    }
    let rows = past_events(playback, first..=last).await?;
    screens::draw_moves(&mut client.out, game, &Paged { rows, page, more: first > 1 });
    Ok(())
}

/// A finished game that this player may see: the one that `args` name, or their latest of these `kinds`.
async fn finished_game(
    client: &Client,
    args: Args<'_>,
    kinds: Vec<Kind>,
) -> Result<Playback, Refusal> {
    let me = client.me.id();
    let command = args.command.name();
    let id = match args.text {
        "" => {
            client.read(move |db| sql::latest_finished(db, me, kinds)).await?.ok_or_else(|| {
                Code::NotFound
                    .because(format!("You have not finished a game to {command} yet."))
                    .advise(format!("'{command} NAME' takes another player's."))
            })?
        }
        typed => {
            let suits = |past: &HistoryRow| past.outcome.is_some() && kinds.contains(&past.kind);
            let found = named::game(client, typed, suits).await?;
            found.ok_or_else(|| named::unknown(typed, "finished game"))?
        }
    };
    race::commands::standings::check_is_no_race(client, id, command).await?;
    let playback = client.playback(id).await?;
    let viewer = client.viewer();
    viewer.check_game(&playback.record)?;
    // A board that is cleared over its target has a mark, though its game goes on.
    if !playback.record.is_finished && !viewer.marks(&playback.record) {
        let instead = if playback.record.seat_of(me).is_some() { "resume" } else { "watch" };
        return Err(id.not_over(instead));
    }
    Ok(playback)
}
