//! One live game: its record, its seats, and the log that everyone at it reads.

mod alarm;
mod cursor;
mod log;
pub(crate) mod moves;
mod replay;
pub(crate) mod rivals;
pub(crate) mod roster;
mod rounds;
mod scene;
mod seating;
mod state;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::Duration;

pub(crate) use alarm::Alarm;
pub(crate) use cursor::{Cursor, Reading};
pub(crate) use moves::{Act, After};
use parking_lot::Mutex;
pub(crate) use replay::Replay;
pub(crate) use rounds::Rounds;
use state::State;
use tokio::sync::{Mutex as AsyncMutex, watch};
use tokio::time::Instant;

use crate::access::Viewer;
use crate::identity::PlayerId;
use crate::model::{Audience, Course, GameId, GameRow, Mode, Record};
use crate::view::Entry;

pub(crate) struct Table {
    pub id: GameId,
    pub mode: Mode,
    /// Held from deciding a change until it is stored and published, so changes come one by one.
    writing: AsyncMutex<()>,
    state: Mutex<State>,
    /// Wakes every cursor when the log has more.
    more: watch::Sender<()>,
}

impl Table {
    /// Only a game of Rivals has `rounds`.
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

    /// How many are watching, if the game is live and `viewer` may see it.
    pub(crate) fn crowd_for(&self, viewer: &Viewer) -> Option<usize> {
        let state = self.state.lock();
        let is_open = state.is_live() && viewer.check_game(&state.record).is_ok();
        if is_open { Some(state.watchers.len()) } else { None }
    }

    pub(crate) fn row(&self) -> GameRow {
        let State { record, watchers, .. } = &*self.state.lock();
        let playing = record.seats.iter().filter(|seat| !seat.resigned);
        GameRow {
            game: self.id,
            kind: record.header.course.kind(),
            name: record.header.course.name.clone(),
            players: playing.map(|seat| seat.name.clone()).collect(),
            watchers: watchers.len(),
            race: false,
            joinable: record.is_gathering() && !record.is_full(),
        }
    }

    /// When anyone may make the move that a shared table is waiting for.
    pub(crate) fn overdue_at(&self, timeout: Duration) -> Option<Instant> {
        let shared = (self.mode == Mode::Shared).then_some(&self.state)?;
        shared.lock().seating.waiting_since().map(|since| since + timeout)
    }

    pub(crate) fn open_turn_if_overdue(&self, timeout: Duration) {
        if self.mode == Mode::Shared {
            self.change(|state| {
                if state.seating.open_turn(&state.record, timeout) {
                    state.publish_notice(
                        "This move has waited long enough: anyone at the table may make it.",
                    );
                }
            });
        }
    }
}
