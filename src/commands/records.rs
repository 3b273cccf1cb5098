//! Games that have been played: history, replays and reviews.

use protocol::{Code, Refusal};

use super::args::{split_page, strip_last_word};
use super::{Args, named};
use crate::client::{Client, CommandResult, Place, Replaying};
use crate::games::zero::LastAttempt;
use crate::games::{Event, Kind, Layout};
use crate::model::{Header, HistoryRow};
use crate::race::commands as race;
use crate::race::commands::standings;
use crate::store::{Playback, results};
use crate::table::Replay;
use crate::view::{self, lists};

pub(super) async fn history(client: &mut Client, args: Args<'_>) -> CommandResult {
    let (name, page) = split_page(args.text);
    let player =
        if name.is_empty() { client.me.player() } else { client.find_player(name).await? };
    let me = client.me.id();
    let rows = client.read(move |db| results::history(db, player.id, me, page.window())).await?;
    lists::draw_history(&mut client.out, &player.name, &page.fill(rows));
    Ok(())
}

/// A finished game that this player may see: the one that `args` name, or their latest of a `kind`.
async fn finished_game(
    client: &Client,
    args: Args<'_>,
    kind: Option<Kind>,
) -> Result<Playback, Refusal> {
    let me = client.me.id();
    let (what, command) = (kind.map_or("game", Kind::ground), args.command.name());
    let suits = |past: &HistoryRow| past.outcome.is_some() && kind.is_none_or(|it| it == past.kind);
    let id = match args.text {
        "" => client.read(move |db| results::latest_finished(db, me, kind)).await?.ok_or_else(
            || {
                Code::NotFound
                    .because(format!("You have not finished a {what} yet."))
                    .advise(format!("'{command} NAME' takes another player's."))
            },
        )?,
        typed => named::game(client, typed, suits)
            .await?
            .ok_or_else(|| named::unknown(typed, &format!("finished {what}")))?,
    };
    standings::check_is_no_race(client, id, command).await?;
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
pub(super) async fn replay(client: &mut Client, args: Args<'_>) -> CommandResult {
    let stepwise = strip_last_word(args.text, "steps");
    let playback =
        finished_game(client, Args { text: stepwise.unwrap_or(args.text), ..args }, None).await?;
    if client.out.style.json && stepwise.is_none() {
        client.unsent = Some(Box::new(Replay::new(playback)));
        return client.go_on_with_reply().await;
    }
    let (moves, replay) = (playback.count_moves().await?, Replay::new(playback));
    view::replay::draw_opening(&mut client.out, &replay.current().scene, moves);
    // Only a board has something to show before the first move.
    let steps = usize::from(replay.current().scene.kind != Kind::Zero)..=moves;
    client.go(Place::Replaying(Box::new(Replaying { replay, steps })));
    show_step(client, 0).await
}

pub(super) async fn forward(client: &mut Client) -> CommandResult {
    step_by(client, 1).await
}

pub(super) async fn back(client: &mut Client) -> CommandResult {
    step_by(client, -1).await
}

pub(super) async fn end(client: &mut Client, _: Args<'_>) -> CommandResult {
    show_step(client, usize::MAX).await
}

async fn step_by(client: &mut Client, moves: isize) -> CommandResult {
    let Place::Replaying(replaying) = &client.place else { return Ok(()) };
    let Replaying { replay, steps } = &**replaying;
    match replay.step().checked_add_signed(moves).filter(|step| steps.contains(step)) {
        Some(step) => show_step(client, step).await,
        None => {
            view::replay::draw_edge(&mut client.out, replay.current(), replay.step(), steps);
            Ok(())
        }
    }
}

/// Goes to the turn with this number, or as near as there is one.
pub(super) async fn show_step(client: &mut Client, step: usize) -> CommandResult {
    let viewer = client.viewer();
    let Place::Replaying(replaying) = &mut client.place else { return Ok(()) };
    let Replaying { replay, steps } = &mut **replaying;
    viewer.check_game(replay.record())?;
    replay.seek(step.max(*steps.start()).min(*steps.end())).await?;
    view::replay::draw_step(&mut client.out, replay.current(), replay.step(), steps);
    Ok(())
}

pub(super) async fn review(client: &mut Client, args: Args<'_>) -> CommandResult {
    let mut playback = finished_game(client, args, Some(Kind::Zero)).await?;
    client.viewer().check_may_get_help()?;
    let Header { id, course, mode, .. } = playback.record.header.clone();
    let Layout::Board(puzzle) = &course.layout else {
        return Err(Code::Usage
            .because(format!("Game {id} was in a labyrinth, and 'review' is for boards."))
            .advise(format!("Try 'replay {id}'.")));
    };
    race::check_course_is_not_being_raced(client, mode, &course).await?;
    let mut attempt = LastAttempt::default();
    while let Some(stored) = playback.next().await? {
        stored.events.iter().filter_map(Event::zero).for_each(|event| attempt.note(event));
    }
    let review =
        client.hub.solver.review(client.payer(), puzzle.board.clone(), attempt.moves).await?;
    view::zero::draw_review(&mut client.out, id, &course.name, &review, attempt.cleared);
    Ok(())
}
