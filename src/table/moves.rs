//! Making a move: it takes the turn lock, is decided, is stored, and only then is shown.
//!
//! Callers never cancel these futures midway, so what is stored is always published.

use std::time::Duration;

use tokio::time::Instant;

use super::{State, Table, Ticket, seating};
use crate::games::quest::Folk;
use crate::games::{Event, Move, Phase};
use crate::model::{Mode, Seq};
use crate::refusal::{Code, Refusal};
use crate::store::{Store, games};
use crate::view::Happening;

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
    Withdraw,
    Resign,
}

/// Whether an act was the one that ended the game.
#[must_use]
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum After {
    GoesOn,
    Ended,
}

impl Table {
    pub(super) async fn act(
        &self,
        store: &Store,
        ticket: Ticket,
        act: Act<'_>,
    ) -> Result<After, Refusal> {
        let _turn = self.turn.lock().await;
        let (seat, mv) = {
            let State { record, seating, .. } = &*self.state.lock();
            let seat = seating.seat_held_by(record, ticket)?;
            if record.game.phase() == Phase::Over {
                return Err(
                    Code::GameOver.because("The game had just ended, so your line was not played.")
                );
            }
            let mv = match act {
                Act::Answer { line, seen } => Some(seating.read(record, seat, line, seen)?),
                Act::Make(mv) => Some(mv),
                Act::Start(companions) => Some(seating.set_out(record, seat, companions)?),
                Act::Resign if seating::is_last_to_play(record, seat) => {
                    Some(Move::resign(self.header.course.kind()))
                }
                Act::Withdraw if !seating::is_gathering(record) => {
                    return Err(Code::Stale
                        .because("The Fellowship has just set out. 'leave' now puts it aside."));
                }
                Act::Withdraw | Act::Resign => None,
            };
            (seat, mv)
        };
        match mv {
            Some(mv) => {
                let events = self.read(|record| record.game.decide(&mv))?;
                self.commit(store, Some(seat), events, None).await
            }
            None => self.give_up_seat(store, seat).await.map(|()| After::GoesOn),
        }
    }

    /// The turn lock must be held. The events are applied to a copy, so a failure changes nothing.
    async fn commit(
        &self,
        store: &Store,
        seat: Option<usize>,
        events: Vec<Event>,
        preface: Option<&str>,
    ) -> Result<After, Refusal> {
        if events.is_empty() {
            return Ok(After::GoesOn);
        }
        let (mut game, seq) =
            self.read(|record| (record.game.clone(), record.seq + events.len() as Seq));
        let before = game.progress();
        game.apply(&events);
        let progress = game.progress();
        let new = games::NewMove {
            game: self.header.id,
            seq,
            seat,
            events: serde_json::to_string(&events).unwrap_or_default(),
            progress: (progress != before).then_some(progress),
        };
        store.write(move |db| games::append(db, &new)).await?;
        self.change(|state| {
            if let Some(notice) = preface {
                state.publish(Happening::Notice(notice.into()));
            }
            let before = std::mem::replace(&mut state.record.game, game);
            state.record.seq = seq;
            if self.header.mode == Mode::Shared && !events.iter().all(Event::is_hint) {
                state.seating.note_move(seat, seq, before);
            }
            let by = state.record.mover(seat);
            state.publish(Happening::Move { by, events });
        });
        Ok(if progress.ending.is_some() { After::Ended } else { After::GoesOn })
    }

    /// Stores what happens before any move, if that is anything and has not happened yet.
    pub(crate) async fn open(&self, store: &Store) -> Result<After, Refusal> {
        let _turn = self.turn.lock().await;
        let events =
            self.read(|record| if record.seq == 0 { record.game.opening() } else { Vec::new() });
        self.commit(store, None, events, None).await
    }

    /// Resigns for the players, when their race is finished early.
    pub(crate) async fn call_off(&self, store: &Store) -> Result<After, Refusal> {
        let _turn = self.turn.lock().await;
        if self.read(|record| record.game.phase()) == Phase::Over {
            return Ok(After::GoesOn);
        }
        let events =
            self.read(|record| record.game.decide(&Move::resign(self.header.course.kind())))?;
        let notice = "The race has been finished early, so this game ends here.";
        self.commit(store, None, events, Some(notice)).await
    }

    /// When anyone may make the move that a shared Fellowship is waiting for.
    pub(crate) fn overdue_at(&self, patience: Option<Duration>) -> Option<Instant> {
        let patience = patience.filter(|_| self.header.mode == Mode::Shared)?;
        self.state.lock().seating.waiting_since().map(|since| since + patience)
    }

    pub(crate) fn open_turn_if_overdue(&self, patience: Option<Duration>) {
        let Some(patience) = patience.filter(|_| self.header.mode == Mode::Shared) else { return };
        self.change(|state| {
            if state.seating.open_turn(&state.record, patience) {
                let notice = "This move has waited long enough: anyone at the table may make it.";
                state.publish(Happening::Notice(notice.into()));
            }
        });
    }
}
