//! Games that have been played: history, scores, replays and reviews.

use std::sync::Arc;

use super::args::{Args, first_word, split_page, strip_last_word};
use super::{named, race, rivals, standings};
use crate::client::{Client, Done, Place, Replaying};
use crate::games::zero::LastAttempt;
use crate::games::{Event, Kind, Layout};
use crate::hub::Hub;
use crate::model::{Course, Header, HistoryRow};
use crate::refusal::{Code, Refusal};
use crate::store::Playback;
use crate::table::Replay;
use crate::util::words::{did_you_mean, quote};
use crate::view;
use crate::view::lists::{self, PageNumber};

pub(super) async fn history(client: &mut Client, args: Args<'_>) -> Done {
    let (name, page) = split_page(args.text);
    let player =
        if name.is_empty() { client.me.player() } else { client.hub.profiles.find(name).await? };
    let rows = client.hub.records.history(player.id, client.me.id(), page.window()).await?;
    lists::draw_history(&mut client.out, &player.name, &page.fill(rows));
    Ok(())
}

pub(super) async fn scores(client: &mut Client, args: Args<'_>) -> Done {
    // A name may end in a number, which is then no page.
    let is_a_name = !client.hub.catalog.called(args.text).await?.is_empty();
    let (name, page) = if is_a_name { (args.text, PageNumber(1)) } else { split_page(args.text) };
    let wanted = if name.is_empty() {
        usual_courses(client).await?
    } else {
        courses_called(client, name).await?
    };
    for course in wanted {
        let scores = client.hub.records.scores(Arc::clone(&course), client.me.id(), page.window());
        let (rows, own) = scores.await?;
        let unranked =
            client.hub.records.unranked_wins(Arc::clone(&course), client.me.id()).await?;
        lists::draw_scores(&mut client.out, &course, &page.fill(rows), own.as_ref(), unranked);
    }
    Ok(())
}

/// The course of this player's latest game, or else the default one of each kind.
async fn usual_courses(client: &Client) -> Result<Vec<Arc<Course>>, Refusal> {
    let Hub { records, catalog, .. } = &*client.hub;
    match records.latest_finished(client.me.id(), None).await? {
        Some(latest) => Ok(vec![records.playback(latest).await?.record.header.course]),
        None => Kind::SOLO.into_iter().map(|kind| catalog.courses().pick(kind, "")).collect(),
    }
}

/// Courses on offer, and daily ones such as `daily`, `daily zero` or `daily-2026-12-25`.
async fn courses_called(client: &Client, name: &str) -> Result<Vec<Arc<Course>>, Refusal> {
    let Hub { catalog, dailies, clock, .. } = &*client.hub;
    let (courses, lower) = (catalog.courses(), name.to_lowercase());
    let mut found = catalog.called(name).await?;
    found.extend((lower == "rivals").then(rivals::new_labyrinth));
    let (word, only) = first_word(&lower);
    for kind in Kind::SOLO.into_iter().filter(|kind| only.is_empty() || only.parse() == Ok(*kind)) {
        if word == "daily" {
            found.push(dailies.find_or_make(clock.today(), kind).await?.course);
        } else if let Some(Ok(day)) = word.strip_prefix("daily-").map(str::parse) {
            found.extend(dailies.find(day, kind).await?.map(|daily| daily.course));
        }
    }
    if found.is_empty() {
        let known =
            courses.names(Kind::Quest).chain(courses.names(Kind::Zero)).chain(["daily", "rivals"]);
        return Err(Code::NotFound.because(format!(
            "There is no labyrinth or board called {}.{} See 'labyrinths' and 'boards'.",
            quote(name),
            did_you_mean(name, known)
        )));
    }
    Ok(found)
}

/// A finished game that this player may see: the one that `args` name, or their latest of a `kind`.
async fn finished_game(
    client: &Client,
    args: Args<'_>,
    kind: Option<Kind>,
) -> Result<Playback, Refusal> {
    let (records, me) = (&client.hub.records, client.me.id());
    let (what, command) = (kind.map_or("game", Kind::ground), args.command.name());
    let suits = |past: &HistoryRow| past.outcome.is_some() && kind.is_none_or(|it| it == past.kind);
    let id = match args.text {
        "" => records.latest_finished(me, kind).await?.ok_or_else(|| {
            Code::NotFound.because(format!(
                "You have not finished a {what} yet. '{command} NAME' takes another player's."
            ))
        })?,
        typed => named::game(client, typed, suits)
            .await?
            .ok_or_else(|| named::unknown(typed, &format!("finished {what}")))?,
    };
    records.refresh_access(&client.me).await?;
    standings::check_is_no_race(client, id, command).await?;
    let playback = records.playback(id).await?;
    playback.record.check_access(&client.me.access())?;
    if !playback.is_finished {
        let instead = if playback.record.seat_of(me).is_some() { "resume" } else { "watch" };
        let text = format!("Game {id} is not over yet. Try '{instead} {id}'.");
        return Err(Code::Unfinished.because(text));
    }
    Ok(playback)
}

/// People step through a game. Bots get all of it in one reply, unless they ask for steps.
pub(super) async fn replay(client: &mut Client, args: Args<'_>) -> Done {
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

pub(super) async fn forward(client: &mut Client) -> Done {
    step_by(client, 1).await
}

pub(super) async fn back(client: &mut Client) -> Done {
    step_by(client, -1).await
}

pub(super) async fn end(client: &mut Client, _: Args<'_>) -> Done {
    show_step(client, usize::MAX).await
}

async fn step_by(client: &mut Client, moves: isize) -> Done {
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
pub(super) async fn show_step(client: &mut Client, step: usize) -> Done {
    let Place::Replaying(replaying) = &mut client.place else { return Ok(()) };
    let Replaying { replay, steps } = &mut **replaying;
    replay.seek(step.max(*steps.start()).min(*steps.end())).await?;
    view::replay::draw_step(&mut client.out, replay.current(), replay.step(), steps);
    Ok(())
}

pub(super) async fn review(client: &mut Client, args: Args<'_>) -> Done {
    let mut playback = finished_game(client, args, Some(Kind::Zero)).await?;
    let Header { id, course, mode, .. } = playback.record.header.clone();
    let Layout::Board(puzzle) = &course.layout else {
        let text =
            format!("Game {id} was in a labyrinth, and 'review' is for boards. Try 'replay {id}'.");
        return Err(Code::Usage.because(text));
    };
    race::check_has_let_go(client, mode, &course).await?;
    let mut attempt = LastAttempt::default();
    while let Some(stored) = playback.next().await? {
        stored.events.iter().filter_map(Event::zero).for_each(|event| attempt.note(event));
    }
    let review = client.hub.solver.review(puzzle.board.clone(), attempt.moves).await?;
    view::zero::draw_review(&mut client.out, id, &course.name, &review, attempt.cleared);
    Ok(())
}
