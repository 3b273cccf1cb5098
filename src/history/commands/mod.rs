//! Games that have been played: history, replays and reviews.

pub(crate) mod named;
pub(crate) mod review;

use games::spec;
use protocol::{Code, HistoryRow, Kind, Refusal};

use super::{screens, sql};
use crate::ids::Seq;
use crate::screens::{Paged, TableScene};
use crate::session::{Args, Client, CommandResult, Place, Replaying, split_page, strip_last_word};
use crate::table::{Mode, Playback, Replay, past_events};
use crate::{race, scores};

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

/// A finished game that this player may see: the one that `args` name, or their latest of a `kind`.
async fn finished_game(
    client: &Client,
    args: Args<'_>,
    kind: Option<Kind>,
) -> Result<Playback, Refusal> {
    let me = client.me.id();
    let what = kind.map_or("game", |kind| spec(kind).course_noun);
    let command = args.command.name();
    let suits = |past: &HistoryRow| past.outcome.is_some() && kind.is_none_or(|it| it == past.kind);
    let id = match args.text {
        "" => {
            client.read(move |db| sql::latest_finished(db, me, kind)).await?.ok_or_else(|| {
                Code::NotFound
                    .because(format!("You have not finished a {what} yet."))
                    .advise(format!("'{command} NAME' takes another player's."))
            })?
        }
        typed => named::game(client, typed, suits)
            .await?
            .ok_or_else(|| named::unknown(typed, &format!("finished {what}")))?,
    };
    race::commands::standings::check_is_no_race(client, id, command).await?;
    let playback = client.playback(id).await?;
    client.viewer().check_game(&playback.record)?;
    if !playback.record.is_finished {
        let instead = if playback.record.seat_of(me).is_some() { "resume" } else { "watch" };
        return Err(Code::Unfinished
            .because(format!("Game {id} is not over yet."))
            .advise(format!("Try '{instead} {id}'.")));
    }
    Ok(playback)
}

/// People step through a game. Bots get all of it in one reply, unless they ask for steps.
pub(crate) async fn replay(client: &mut Client, args: Args<'_>) -> CommandResult {
    let stepwise = strip_last_word(args.text, "steps");
    let playback =
        finished_game(client, Args { text: stepwise.unwrap_or(args.text), ..args }, None).await?;
    if client.out.style.json && stepwise.is_none() {
        client.unsent = Some(Box::new(Replay::new(playback)));
        return client.go_on_with_reply().await;
    }
    let moves = playback.count_moves().await?;
    let replay = Replay::new(playback);
    screens::draw_opening(&mut client.out, &replay.current().scene, moves);
    // A game that has to be started has nothing to show before its first move.
    let steps = if replay.record().game.has_begun() { 0..=moves } else { 1..=moves };
    client.go(Place::Replaying(Box::new(Replaying { replay, steps })));
    show_step(client, 0).await
}

pub(crate) async fn forward(client: &mut Client) -> CommandResult {
    step_by(client, 1).await
}

pub(crate) async fn back(client: &mut Client) -> CommandResult {
    step_by(client, -1).await
}

pub(crate) async fn end(client: &mut Client, _: Args<'_>) -> CommandResult {
    show_step(client, usize::MAX).await
}

async fn step_by(client: &mut Client, moves: isize) -> CommandResult {
    let Place::Replaying(replaying) = &client.place else { return Ok(()) };
    let Replaying { replay, steps } = &**replaying;
    match replay.step().checked_add_signed(moves).filter(|step| steps.contains(step)) {
        Some(step) => show_step(client, step).await,
        None => {
            screens::draw_edge(&mut client.out, replay, steps, client.me.id());
            Ok(())
        }
    }
}

/// Goes to the turn with this number, or as near as there is one.
pub(crate) async fn show_step(client: &mut Client, step: usize) -> CommandResult {
    let viewer = client.viewer();
    let Place::Replaying(replaying) = &mut client.place else { return Ok(()) };
    let Replaying { replay, steps } = &mut **replaying;
    viewer.check_game(replay.record())?;
    replay.seek(step.max(*steps.start()).min(*steps.end())).await?;
    screens::draw_step(&mut client.out, replay, steps, viewer.player);

    let record = replay.record();
    let has_an_ending = record.spec().is_scored()
        && record.seat_of(viewer.player).is_some()
        && !matches!(record.header.mode, Mode::Race { .. });
    if has_an_ending && replay.step() == *steps.end() {
        let header = record.header.clone();
        let result = client.app.scores.ladder.ending(client.payer(), viewer.player, header).await?;
        let page = client.app.page_url.get().map(String::as_str);
        scores::screens::draw_verdict(&mut client.out, &result, page);
    }
    Ok(())
}
