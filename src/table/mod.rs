//! One live game: its record, its seats, and the log that everyone at it reads.

mod cursor;
mod log;
mod moves;
mod seating;
mod seats;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

pub(crate) use cursor::{Cursor, Reading, not_live};
use log::Log;
pub(crate) use moves::{Act, After};
use parking_lot::Mutex;
use seating::Seating;
pub(crate) use seating::past_entry;
use tokio::sync::{Mutex as TurnLock, watch};

use crate::games::Phase;
use crate::games::quest::MOST_COMPANIONS;
use crate::model::{Access, GameRow, Header, Record};
use crate::player::PlayerId;
use crate::util::pace::Pace;
use crate::view::{Entry, Happening};

/// Past this pace, comings, goings and new names change the scene without a word, so that they
/// are no way round a block or a mute.
const NOTICE_TIME: Duration = Duration::from_secs(10);
const NOTICE_BURST: u32 = 30;

/// A seat is held by a ticket, so a connection that was replaced cannot move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ticket(u64);

pub(crate) struct Table {
    pub header: Header,
    turn: TurnLock<()>,
    state: Mutex<State>,
    /// Wakes every cursor when the log has more.
    more: watch::Sender<()>,
}

struct State {
    record: Record,
    seating: Seating,
    /// With how many cursors each has here: two, for a moment, when offered this table again.
    watchers: HashMap<PlayerId, usize>,
    log: Log,
    notices: Pace,
    tickets: u64,
}

impl State {
    fn publish(&mut self, mut happening: Happening) {
        if let Happening::Notice(_) = happening {
            if self.notices.wait(NOTICE_TIME * NOTICE_BURST).is_zero() {
                self.notices.book(NOTICE_TIME);
            } else {
                happening = Happening::Nothing;
            }
        }
        self.log.push(Entry::new(happening, self.seating.scene(&self.record)));
    }

    fn is_live(&self) -> bool {
        self.seating.anyone_present() && self.record.game.phase() != Phase::Over
    }
}

impl Table {
    pub(crate) fn new(record: Record) -> Arc<Self> {
        let seating = Seating::new();
        let log = Log::new(Entry::new(Happening::Nothing, seating.scene(&record)));
        let header = record.header.clone();
        let state = State {
            record,
            seating,
            watchers: HashMap::new(),
            log,
            notices: Pace::default(),
            tickets: 0,
        };
        Arc::new(Self {
            header,
            turn: TurnLock::new(()),
            state: Mutex::new(state),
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

    pub(crate) fn watchers(&self) -> usize {
        self.state.lock().watchers.len()
    }

    /// The players who are here.
    pub(crate) fn players(&self) -> Vec<PlayerId> {
        self.state.lock().seating.present().collect()
    }

    /// The players who are here, and the watchers.
    pub(crate) fn audience(&self) -> [Vec<PlayerId>; 2] {
        [self.players(), self.state.lock().watchers.keys().copied().collect()]
    }

    /// How many are watching, if the game is live and `access` may be one of them.
    pub(crate) fn crowd_for(&self, access: &Access) -> Option<usize> {
        let state = self.state.lock();
        (state.is_live() && state.record.check_watcher(access).is_ok())
            .then(|| state.watchers.len())
    }

    pub(crate) fn listing(&self) -> GameRow {
        let State { record, watchers, .. } = &*self.state.lock();
        let playing = record.seats.iter().filter(|seat| !seat.resigned);
        GameRow {
            game: self.header.id,
            kind: self.header.course.kind(),
            name: self.header.course.name.clone(),
            players: playing.map(|seat| seat.name.clone()).collect(),
            watchers: watchers.len(),
            race: false,
            joinable: seating::is_gathering(record) && record.seats.len() <= MOST_COMPANIONS,
        }
    }

    pub(crate) fn latest(&self) -> Arc<Entry> {
        self.state.lock().log.latest()
    }
}
