//! Showing a finished game again: by steps, by itself, or to a bot all at once.

use std::time::Duration;

use protocol::Kind;
use strum::IntoEnumIterator;
use tokio::time::Instant;

use super::finished_game;
use crate::history::screens;
use crate::scores;
use crate::session::{
    Args, Client, CommandResult, LongReply, Place, Replaying, enter, strip_last_word,
};
use crate::table::{Mode, Playback, Replay};

/// For how long a replay that plays by itself shows each turn.
const TURN_TIME: Duration = Duration::from_millis(1_500);

/// People step through a game. Bots get all of it in one reply, unless they ask for steps.
pub(crate) async fn replay(client: &mut Client, args: Args<'_>) -> CommandResult {
    let stepwise = strip_last_word(args.text, "steps");
    let args = Args { text: stepwise.unwrap_or(args.text), ..args };
    let playback = finished_game(client, args, Kind::iter().collect()).await?;
    if client.out.style.json && stepwise.is_none() {
        return send_whole(client, playback).await;
    }
    open(client, playback, false).await
}

/// What `watch` does with a finished game. It plays by itself, unless `steps` were asked for.
pub(crate) async fn watch(
    client: &mut Client,
    playback: Playback,
    by_steps: bool,
) -> CommandResult {
    if client.out.style.json && !by_steps {
        if !matches!(client.place, Place::Lobby) {
            enter::lobby(client, "");
        }
        return send_whole(client, playback).await;
    }
    open(client, playback, !by_steps).await
}

async fn send_whole(client: &mut Client, playback: Playback) -> CommandResult {
    client.unsent = Some(LongReply::Replay(Box::new(Replay::new(playback))));
    client.go_on_with_reply().await
}

async fn open(client: &mut Client, playback: Playback, plays_by_itself: bool) -> CommandResult {
    let moves = playback.count_moves().await?;
    let replay = Replay::new(playback);
    screens::draw_opening(&mut client.out, &replay.current().scene, moves, plays_by_itself);
    // A game that has to be started has nothing to show before its first move.
    let steps = if replay.record().game.has_begun() { 0..=moves } else { 1..=moves };
    client.go(Place::Replaying(Box::new(Replaying { replay, steps, next_at: None })));
    show_step(client, 0).await?;
    if plays_by_itself {
        play_next_turn_soon(client);
    }
    Ok(())
}

/// At the last turn, it starts again from the first.
pub(crate) async fn autoplay(client: &mut Client, args: Args<'_>) -> CommandResult {
    let is_on = args.text.is_empty() || args.on_or_off()?;
    let Place::Replaying(replaying) = &mut client.place else { return Ok(()) };
    let Replaying { replay, steps, next_at } = &mut **replaying;
    if !is_on {
        *next_at = None;
        screens::draw_pause(&mut client.out, replay, steps, client.me.id());
        return Ok(());
    }
    let step = if replay.step() == *steps.end() { 0 } else { replay.step() + 1 };
    show_step(client, step).await?;
    play_next_turn_soon(client);
    Ok(())
}

/// Shows the next turn of a replay that plays by itself, if that is due.
pub(crate) async fn play_on(client: &mut Client) {
    let Place::Replaying(replaying) = &client.place else { return };
    if replaying.next_at.is_none_or(|due| Instant::now() < due) {
        return;
    }
    client.out.is_news = true;
    match forward(client).await {
        Ok(()) => play_next_turn_soon(client),
        Err(refusal) => enter::lobby(client, &refusal.to_string()),
    }
}

fn play_next_turn_soon(client: &mut Client) {
    let Place::Replaying(replaying) = &mut client.place else { return };
    let Replaying { replay, steps, next_at } = &mut **replaying;
    if replay.step() < *steps.end() {
        *next_at = Some(Instant::now() + TURN_TIME);
    } else {
        screens::draw_edge(&mut client.out, replay, steps, client.me.id());
    }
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
    let Place::Replaying(replaying) = &mut client.place else { return Ok(()) };
    let Replaying { replay, steps, next_at } = &mut **replaying;
    *next_at = None;
    match replay.step().checked_add_signed(moves).filter(|step| steps.contains(step)) {
        Some(step) => show_step(client, step).await,
        None => {
            screens::draw_edge(&mut client.out, replay, steps, client.me.id());
            Ok(())
        }
    }
}

/// Goes to the turn with this number, or as near as there is one, and stays there.
pub(crate) async fn show_step(client: &mut Client, step: usize) -> CommandResult {
    let viewer = client.viewer();
    let Place::Replaying(replaying) = &mut client.place else { return Ok(()) };
    let Replaying { replay, steps, next_at } = &mut **replaying;
    *next_at = None;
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
        let page = client.page_url.as_deref();
        scores::screens::draw_verdict(&mut client.out, &result, page);
    }
    Ok(())
}
