//! The one path of every move, in every game: it is decided, then stored, and only then shown.
//!
//! A session never cancels these futures midway, so what is stored is always published.

use games::{Control, Stop, Turns};
use protocol::{Phase, Refusal};
use tokio::sync::MutexGuard;

use super::state::State;
use super::{Cursor, Table};
use crate::cost::{Payer, Worker};
use crate::db::{Quota, Store};
use crate::ids::{Author, PlayerId, Seq};
use crate::screens::{EntryKind, Receipt};
use crate::table::game::{Action, AnyGame, encode};
use crate::table::sql::{self, EnterScore, NewMove};
use crate::table::{Record, StoredMove, Verdict};

/// What a player asks of the table.
#[derive(Clone, Copy)]
pub(crate) enum Request<'a> {
    /// An answer to the game's question, typed after seeing event `seen`.
    Answer {
        line: &'a str,
        seen: Seq,
    },
    Control(Control),
    /// Begins a shared game, with whatever was typed after `start`.
    Start(&'a str),
    /// Frees a seat in a game that has not begun.
    FreeSeat,
    Resign,
}

/// Whether a request was the one that ended the game.
#[must_use]
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum MoveOutcome {
    GoesOn,
    Ended,
}

/// The sole right to change a table. It is held from deciding a change until that is published.
pub(crate) struct WriteGuard<'a> {
    pub(super) table: &'a Table,
    pub(super) store: &'a Store,
    pub(super) payer: &'a Payer,
    pub(super) computers: &'a Worker,
    enter_score: EnterScore,
    _sole: MutexGuard<'a, ()>,
}

/// A move that the rules have accepted, and that has not happened yet.
pub(super) struct Decided {
    /// A copy with the move applied, so that a failed write changes nothing.
    game: Box<dyn AnyGame>,
    /// Whose move it is, if anyone's.
    seat: Option<usize>,
    quota: Quota,
    frees_seat: bool,
}

impl Decided {
    pub(super) fn new(
        mut game: Box<dyn AnyGame>,
        action: Action,
        seat: Option<usize>,
    ) -> Result<Self, Refusal> {
        game.play(action)?;
        let quota = match action {
            Action::Open | Action::Resign { .. } | Action::Stop(_) => Quota::Exempt,
            _ => Quota::Move,
        };
        let frees_seat = matches!(action, Action::Resign { is_last_player: false, .. });
        Ok(Self { game, seat, quota, frees_seat })
    }
}

impl<'a> WriteGuard<'a> {
    pub(crate) async fn begin(
        table: &'a Table,
        store: &'a Store,
        payer: &'a Payer,
        computers: &'a Worker,
        enter_score: EnterScore,
    ) -> Self {
        Self { table, store, payer, computers, enter_score, _sole: table.writing.lock().await }
    }

    /// Carries out a request of the player whose cursor this is. An order gets a receipt.
    pub(crate) async fn play(
        &self,
        cursor: &Cursor,
        request: Request<'_>,
    ) -> Result<(MoveOutcome, Option<Receipt>), Refusal> {
        let ticket = cursor.ticket()?;
        let (seat, is_in_a_round, gives_an_order) = {
            let State { record, seating, .. } = &*self.table.state.lock();
            let seat = seating.seat_held_by(record, ticket)?;
            seating.check(record, seat, request)?;
            (seat, record.game.round().is_some(), record.game.takes_order_from(seat))
        };
        let after = match request {
            Request::Answer { line: "", seen } if is_in_a_round && !gives_an_order => {
                self.read_on(seat, seen).await?
            }
            Request::Answer { line, seen } if is_in_a_round => {
                let (after, receipt) = self.order(seat, line, seen).await?;
                return Ok((after, Some(receipt)));
            }
            Request::Answer { line, .. } => {
                self.commit(self.decide(Action::Answer { seat, line }, Some(seat))?, |_| {}).await?
            }
            Request::Control(control) => {
                self.commit(self.decide(Action::Control(control), Some(seat))?, |_| {}).await?
            }
            Request::Start(args) => self.start(seat, args).await?,
            Request::FreeSeat | Request::Resign => self.resign(seat).await?,
        };
        Ok((after, None))
    }

    /// For a player who is not at the table. Does nothing if they are out of the game.
    pub(crate) async fn resign_for(&self, player: PlayerId) -> Result<MoveOutcome, Refusal> {
        match self.table.read(|record| (record.is_played_by(player), record.seat_of(player))) {
            (true, Some(seat)) => self.resign(seat).await,
            _ => Ok(MoveOutcome::GoesOn),
        }
    }

    /// Stores what happens before any move, if that is anything and has not happened yet.
    pub(crate) async fn open(&self) -> Result<MoveOutcome, Refusal> {
        if self.table.read(|record| record.seq > 0) {
            return Ok(MoveOutcome::GoesOn);
        }
        self.commit(self.decide(Action::Open, None)?, |_| {}).await
    }

    /// Makes the move that a crowd has chosen. Its watchers are told `why` with it.
    pub(crate) async fn steer(&self, line: &str, why: String) -> Result<MoveOutcome, Refusal> {
        let decided = self.decide(Action::Answer { seat: 0, line }, None)?;
        self.commit(decided, |state| state.publish(EntryKind::Notice(why), Author::SERVER)).await
    }

    /// Ends a racer's game for them, unless it is over. Others at the table play on without one
    /// who is removed.
    pub(crate) async fn stop(
        &self,
        racer: Option<PlayerId>,
        why: Stop,
    ) -> Result<MoveOutcome, Refusal> {
        if self.table.read(Record::is_over) {
            return Ok(MoveOutcome::GoesOn);
        }
        if let Some(racer) = racer
            && why == Stop::Removed
            && self.table.read(|record| record.header.is_shared())
        {
            return self.resign_for(racer).await;
        }
        let notice = match why {
            Stop::OutOfTime => "Time is up, so this game ends here.",
            Stop::Removed => "The race's owner has ended this game.",
        };
        let decided = self.decide(Action::Stop(why), None)?;
        self.commit(decided, |state| state.publish_notice(notice, self.payer.author())).await
    }

    async fn start(&self, seat: usize, args: &str) -> Result<MoveOutcome, Refusal> {
        let roles = self.table.read(|record| {
            Vec::from_iter((0..record.seats.len()).map(|seat| record.role_of(seat)))
        });
        let decided = self.decide(Action::Start { roles: &roles, args }, Some(seat))?;
        self.commit(decided, |state| state.open_round(Some(seat), Vec::new())).await
    }

    async fn resign(&self, seat: usize) -> Result<MoveOutcome, Refusal> {
        if !self.table.read(Record::is_gathering) {
            let is_last_player = self.table.read(|record| record.is_last_to_play(seat));
            let decided = self.decide(Action::Resign { seat, is_last_player }, Some(seat))?;
            if decided.game.event_count() > 0 {
                return self.commit(decided, |_| {}).await;
            }
        }
        self.give_up_seat(seat).await.map(|()| MoveOutcome::GoesOn)
    }

    fn decide(&self, action: Action, seat: Option<usize>) -> Result<Decided, Refusal> {
        Decided::new(self.game_for(action)?, action, seat)
    }

    /// A copy, so that the rules run outside the state's lock: a start may have a labyrinth to draw.
    pub(super) fn game_for(&self, action: Action) -> Result<Box<dyn AnyGame>, Refusal> {
        self.table.read(|record| record.check_has_room_for(action).map(|()| record.game.clone()))
    }

    /// Stores a move and publishes it. `prepare` runs in between, under the same lock as publishing.
    pub(super) async fn commit(
        &self,
        decided: Decided,
        prepare: impl FnOnce(&mut State),
    ) -> Result<MoveOutcome, Refusal> {
        if decided.game.event_count() == 0 {
            return Ok(MoveOutcome::GoesOn);
        }
        let events = encode(&*decided.game)?;
        let new = self.table.read(|record| new_move(record, &decided, events));
        let NewMove { stored: StoredMove { seq, .. }, verdict, begins_private, .. } = new;
        let enter_score = self.enter_score;
        self.store
            .write(self.payer, decided.quota, move |db| sql::append(db, &new, enter_score))
            .await?;

        let Decided { game, seat, frees_seat, .. } = decided;
        let is_over = game.phase() == Phase::Over;
        self.table.change(|state| {
            prepare(state);
            let record = &mut state.record;
            let before = std::mem::replace(&mut record.game, game);
            record.seq = seq;
            record.moves += 1;
            record.is_finished = is_over;
            if verdict.is_some_and(|verdict| !verdict.ranked) {
                record.header.ranked = false;
            }
            if begins_private {
                record.header.began_private = true;
            }
            if frees_seat && let Some(seat) = seat {
                record.seats[seat].resigned = true;
                // The player of a game that has ended stays to be shown its end.
                if !is_over {
                    state.seating.stand(record.seats[seat].player);
                }
            }
            if record.turns() == Turns::BySeat && !record.game.was_hint() {
                state.seating.note_move(seat, seq, before);
            }
            let by = record.mover(seat);
            state.publish(EntryKind::Move { by }, self.payer.author());
        });
        Ok(if is_over { MoveOutcome::Ended } else { MoveOutcome::GoesOn })
    }
}

fn new_move(record: &Record, decided: &Decided, events: String) -> NewMove {
    let Decided { ref game, seat, frees_seat, .. } = *decided;
    let before = record.game.progress();
    let after = game.progress();
    NewMove {
        game: record.header.id,
        stored: StoredMove { seq: record.seq + game.event_count() as Seq, seat, events },
        frees_seat,
        verdict: if after == before && !frees_seat {
            None
        } else {
            let resigner = if frees_seat { seat } else { None };
            Some(Verdict { resigner, ..Verdict::new(&record.header, before, after) })
        },
        is_start: record.is_gathering(),
        begins_private: record.is_gathering() && record.is_private(),
        progress: if record.is_raced() { Some(game.race_progress()) } else { None },
    }
}
