//! One live game: its record, its seats, and the log that everyone at it reads.

mod alarm;
mod cursor;
mod log;
pub(crate) mod moves;
pub(crate) mod orders;
pub(crate) mod roster;
mod rounds;
mod scene;
mod seating;
mod state;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::Duration;

use games::Course;
use parking_lot::Mutex;
use protocol::GameRow;
use tokio::sync::{Mutex as AsyncMutex, watch};
use tokio::time::Instant;

use super::{Mode, Record, Seat};
use crate::ids::{Author, GameId, PlayerId};
use crate::screens::{Entry, EntryKind};
use state::State;

pub(crate) use alarm::Alarm;
pub(crate) use cursor::{Cursor, Reading};
pub(crate) use moves::{MoveOutcome, Request};
pub(crate) use rounds::{Pace, Rounds};
pub(crate) use scene::{past_occupants, past_scene};

pub(crate) struct Table {
    pub id: GameId,
    pub mode: Mode,
    /// See [`moves::WriteGuard`].
    writing: AsyncMutex<()>,
    state: Mutex<State>,
    /// Wakes every cursor when the log has more.
    more: watch::Sender<()>,
}

impl Table {
    /// Only a game where all move at once has `rounds`.
    pub(crate) fn new(record: Record, rounds: Option<Rounds>) -> Arc<Self> {
        Arc::new(Self {
            id: record.header.id,
            mode: record.header.mode,
            writing: AsyncMutex::new(()),
            state: Mutex::new(State::new(record, rounds)),
            more: watch::Sender::new(()),
        })
    }

    /// Changes the state, and wakes the readers once it is unlocked again.
    fn change<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        let result = change(&mut self.state.lock());
        self.more.send_replace(());
        result
    }

    pub(crate) fn read<T>(&self, look: impl FnOnce(&Record) -> T) -> T {
        look(&self.state.lock().record)
    }

    /// Its name changes if the account that handed it in is deleted.
    pub(crate) fn course(&self) -> Arc<Course> {
        self.read(|record| Arc::clone(&record.header.course))
    }

    /// Gives a new table its first seat, once the game is stored.
    pub(crate) fn seat_owner(&self, seat: Seat) {
        self.state.lock().record.seats = vec![seat];
    }

    /// For a player who changes their pace at the table.
    pub(crate) fn note_pace(&self, player: PlayerId, pace: Pace) {
        self.change(|state| {
            if state.rounds.as_mut().is_some_and(|rounds| rounds.note_pace(player, pace)) {
                state.publish(EntryKind::SceneChanged, Author::SERVER);
            }
        });
    }

    /// It is marked as changed whenever the table is.
    pub(crate) fn changes(&self) -> watch::Receiver<()> {
        self.more.subscribe()
    }

    pub(crate) fn latest(&self) -> Arc<Entry> {
        self.state.lock().log.latest()
    }

    /// The players who are at the table now.
    pub(crate) fn players(&self) -> Vec<PlayerId> {
        self.state.lock().seating.present().collect()
    }

    pub(crate) fn watchers(&self) -> usize {
        self.state.lock().watchers.len()
    }

    pub(crate) fn audience(&self) -> Audience {
        let players = self.players();
        Audience { players, watchers: self.state.lock().watchers.keys().copied().collect() }
    }

    /// How many are watching, if the game is live and `may_see` allows.
    pub(crate) fn watchers_if(&self, may_see: impl FnOnce(&Record) -> bool) -> Option<usize> {
        let state = self.state.lock();
        let is_open = state.is_live() && may_see(&state.record);
        if is_open { Some(state.watchers.len()) } else { None }
    }

    pub(crate) fn row(&self) -> GameRow {
        let State { record, watchers, .. } = &*self.state.lock();
        let playing = record.seats.iter().filter(|seat| !seat.resigned);
        GameRow {
            game: self.id.0,
            kind: record.kind(),
            name: record.header.course.name.clone(),
            players: playing.map(|seat| seat.name.to_string()).collect(),
            watchers: watchers.len(),
            race: false,
            joinable: record.is_gathering() && !record.is_full(),
            crowd: self.mode.is_crowd(),
            house: self.mode == Mode::House,
        }
    }

    /// When anyone may make the move that a shared table is waiting for.
    pub(crate) fn overdue_at(&self, timeout: Duration) -> Option<Instant> {
        if self.mode != Mode::Shared {
            return None;
        }
        self.state.lock().seating.waiting_since().map(|since| since + timeout)
    }

    pub(crate) fn open_turn_if_overdue(&self, timeout: Duration) {
        if self.mode == Mode::Shared {
            self.change(|state| {
                if state.seating.open_turn(&state.record, timeout) {
                    state.publish_notice(
                        "This move has waited long enough: anyone at the table may make it.",
                        Author::SERVER,
                    );
                }
            });
        }
    }
}

/// Those at one game or race.
#[derive(Default)]
pub(crate) struct Audience {
    pub players: Vec<PlayerId>,
    pub watchers: Vec<PlayerId>,
}
