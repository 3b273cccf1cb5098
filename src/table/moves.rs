//! Making a move: it is decided, then stored, and only then shown.
//!
//! A session never cancels these futures midway, so what is stored is always published.

use protocol::{Code, Phase, Refusal};

use super::state::State;
use super::{Cursor, Table, rivals, roster};
use crate::cost::Payer;
use crate::games::quest::Folk;
use crate::games::{Event, Move, RaceProgress, Stop};
use crate::identity::PlayerId;
use crate::model::{Mode, Record, Seq};
use crate::scores::Verdict;
use crate::store::{Quota, Store, games};
use crate::view::EntryKind;

/// What a player asks of the table.
pub(crate) enum Act<'a> {
    /// An answer to the game's question, typed after seeing event `seen`.
    Answer {
        line: &'a str,
        seen: Seq,
    },
    /// A move that a command stands for, such as `undo`.
    Make(Move),
    /// Sets a shared Fellowship out, with these companions in its empty seats.
    Start(Vec<Folk>),
    /// Frees a seat in a Fellowship that has not set out.
    FreeSeat,
    Resign,
}

/// Whether an act was the one that ended the game.
#[must_use]
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum After {
    GoesOn,
    Ended,
}

/// Carries out an act of the player whose cursor this is.
pub(crate) async fn play(
    cursor: &Cursor,
    store: &Store,
    payer: &Payer,
    act: Act<'_>,
) -> Result<After, Refusal> {
    let (table, ticket) = (&*cursor.table, cursor.ticket()?);
    let _writing = table.writing.lock().await;
    let (seat, intent) = {
        let state = table.state.lock();
        let seat = state.seating.seat_held_by(&state.record, ticket)?;
        (seat, intent(&state, seat, act)?)
    };
    carry_out(table, store, payer, seat, intent).await
}

/// As `play`, for a player who is not at the table. Does nothing if they are out of the game.
pub(crate) async fn resign_for(
    table: &Table,
    store: &Store,
    payer: &Payer,
    player: PlayerId,
) -> Result<After, Refusal> {
    let _writing = table.writing.lock().await;
    let is_playing =
        |record: &Record, seat: usize| !record.is_over() && !record.seats[seat].resigned;
    let seat = table.read(|record| record.seat_of(player).filter(|&seat| is_playing(record, seat)));
    let Some(seat) = seat else { return Ok(After::GoesOn) };
    let intent = intent(&table.state.lock(), seat, Act::Resign)?;
    carry_out(table, store, payer, seat, intent).await
}

/// `writing` must be held.
async fn carry_out(
    table: &Table,
    store: &Store,
    payer: &Payer,
    seat: usize,
    intent: Intent,
) -> Result<After, Refusal> {
    match intent {
        Intent::Move(mv) => {
            let events = table.read(|record| record.decide(&mv))?;
            let quota = if mv.is_resignation() { Quota::Exempt } else { Quota::Move };
            commit(table, store, payer, quota, Some(seat), events, |_| {}).await
        }
        Intent::HandOver => rivals::hand_over(table, store, payer, seat).await,
        Intent::GiveUpSeat => {
            roster::give_up_seat(table, store, payer, seat).await.map(|()| After::GoesOn)
        }
    }
}

/// What an act comes to.
enum Intent {
    Move(Move),
    /// The game goes on without this player.
    GiveUpSeat,
    /// The same in Rivals, where a computer takes the seat.
    HandOver,
}

fn intent(state: &State, seat: usize, act: Act<'_>) -> Result<Intent, Refusal> {
    let State { record, seating, .. } = state;
    if record.is_over() {
        return Err(Code::GameOver.because("The game had just ended, so your line was not played."));
    }
    Ok(match act {
        Act::Answer { line, seen } => Intent::Move(seating.read(record, seat, line, seen)?),
        Act::Make(mv) => Intent::Move(mv),
        Act::Start(companions) => Intent::Move(seating.set_out(record, seat, &companions)?),
        Act::Resign if record.is_last_to_play(seat) => {
            Intent::Move(Move::resign(record.header.course.kind()))
        }
        Act::FreeSeat if !record.is_gathering() => {
            return Err(Code::Stale
                .because("The game has just started.")
                .advise("'leave' now puts it aside."));
        }
        Act::Resign if record.game.phase() == Phase::Order => Intent::HandOver,
        Act::FreeSeat | Act::Resign => Intent::GiveUpSeat,
    })
}

/// `writing` must be held. The events are applied to a copy, so a failed write changes nothing.
/// Once they are stored, `prepare` runs under the same lock as they are published under.
pub(super) async fn commit(
    table: &Table,
    store: &Store,
    payer: &Payer,
    quota: Quota,
    seat: Option<usize>,
    events: Vec<Event>,
    prepare: impl FnOnce(&mut State),
) -> Result<After, Refusal> {
    if events.is_empty() {
        return Ok(After::GoesOn);
    }
    let (mut game, seq) =
        table.read(|record| (record.game.clone(), record.seq + events.len() as Seq));
    let before = game.progress();
    game.apply(&events);
    let progress = game.progress();
    let mut verdict = None;
    if progress != before {
        verdict = Some(table.read(|record| Verdict::new(&record.header, before, progress)));
    }

    let mut new = games::NewMove::new(table.id, seq, seat, &events, verdict).map_err(|error| {
        tracing::error!(%error, "cannot encode a move");
        Code::Storage.because("The server could not save that move, so it has not happened.")
    })?;
    match table.mode {
        Mode::Race { .. } => {
            new.progress = Some(RaceProgress::of(&table.course().layout, &game.scene()))
        }
        Mode::Shared => new.begins_private = table.read(|it| it.is_gathering() && it.is_private()),
        Mode::Solo | Mode::Daily(_) => {}
    }
    let begins_private = new.begins_private;
    store.write(payer, quota, move |db| games::append(db, &new)).await?;

    table.change(|state| {
        prepare(state);
        let before = std::mem::replace(&mut state.record.game, game);
        (state.record.seq, state.record.moves) = (seq, state.record.moves + 1);
        state.record.is_finished = progress.ending.is_some();
        state.record.header.ranked &= verdict.is_none_or(|verdict| verdict.ranked);
        state.record.header.began_private |= begins_private;
        let takes_turns = table.mode == Mode::Shared && !state.record.is_rivals();
        if takes_turns && !events.iter().all(Event::is_hint) {
            state.seating.note_move(seat, seq, before);
        }
        let by = state.record.mover(seat);
        state.publish(EntryKind::Move { by, events });
    });
    Ok(if progress.ending.is_some() { After::Ended } else { After::GoesOn })
}

/// Stores what happens before any move, if that is anything and has not happened yet.
pub(crate) async fn open(table: &Table, store: &Store, payer: &Payer) -> Result<After, Refusal> {
    let _writing = table.writing.lock().await;
    let events =
        table.read(|record| if record.seq == 0 { record.game.opening() } else { Vec::new() });
    commit(table, store, payer, Quota::Exempt, None, events, |_| {}).await
}

/// Ends a racer's game for them, unless it is over.
pub(crate) async fn stop(
    table: &Table,
    store: &Store,
    payer: &Payer,
    why: Stop,
) -> Result<After, Refusal> {
    let _writing = table.writing.lock().await;
    if table.read(Record::is_over) {
        return Ok(After::GoesOn);
    }
    let events = table.read(|record| record.game.stop(why))?;
    let notice = match why {
        Stop::OutOfTime => "Time is up, so this game ends here.",
        Stop::Removed => "The race's owner has ended this game.",
    };
    commit(table, store, payer, Quota::Exempt, None, events, |state| state.publish_notice(notice))
        .await
}
