//! All that changes at a table, behind its one short lock.

use std::collections::HashMap;
use std::time::Duration;

use tokio::time::Instant;

use super::log::Log;
use super::rounds::Opening;
use super::scene::scene;
use super::seating::{Seating, Ticket};
use super::{Pace, Rounds};
use crate::ids::{Author, PlayerId};
use crate::screens::{Entry, EntryKind, Order, Receipt};
use crate::table::Record;
use crate::util::rate_limit::RateLimit;

/// Past this rate, an arrival, a departure or a new name changes the scene with no notice.
/// Otherwise notices could be used to get round a block or a mute.
const NOTICE_TIME: Duration = Duration::from_secs(10);
const NOTICE_BURST: u32 = 30;

pub(super) struct State {
    pub record: Record,
    pub seating: Seating,
    /// In a game where all move at once.
    pub rounds: Option<Box<Rounds>>,
    /// How many cursors each watcher has here. One who is offered this table again briefly has two.
    pub watchers: HashMap<PlayerId, usize>,
    pub log: Log,
    notices: RateLimit,
}

impl State {
    pub(super) fn new(record: Record, rounds: Option<Rounds>) -> Self {
        let seating = Seating::new();
        let rounds = rounds.map(Box::new);
        let scene = scene(&record, &seating, rounds.as_deref());
        let log = Log::new(Entry::new(EntryKind::SceneChanged, scene, Author::SERVER));
        Self {
            record,
            seating,
            rounds,
            watchers: HashMap::new(),
            log,
            notices: RateLimit::default(),
        }
    }

    /// Adds an entry to the log, with the scene as it now stands.
    pub(super) fn publish(&mut self, kind: EntryKind, author: Author) {
        let scene = scene(&self.record, &self.seating, self.rounds.as_deref());
        self.log.push(Entry::new(kind, scene, author));
    }

    pub(super) fn publish_notice(&mut self, text: impl Into<String>, author: Author) {
        if self.notices.wait(NOTICE_TIME * NOTICE_BURST).is_zero() {
            self.notices.book(NOTICE_TIME);
            self.publish(EntryKind::Notice(text.into()), author);
        } else {
            self.publish(EntryKind::SceneChanged, author);
        }
    }

    pub(super) fn sit(&mut self, player: PlayerId, pace: Pace) -> Ticket {
        let was_stopped = self.round_closes_at().is_none();
        if let Some(rounds) = &mut self.rounds {
            rounds.note_pace(player, pace);
        }
        if self.record.is_gathering() {
            self.seating.restart_wait();
        } else if let Some(rounds) = &mut self.rounds {
            if let Some(seat) = self.record.seat_of(player) {
                rounds.note_activity(seat);
            }
            if self.seating.present().next().is_none() {
                rounds.resume(&self.record);
            } else if was_stopped {
                // A running clock is left alone, or coming and going would stall the others.
                rounds.restart_time();
            }
        }
        self.seating.sit(player)
    }

    pub(super) fn stand(&mut self, player: PlayerId) {
        self.seating.stand(player);
        if let Some(rounds) = &mut self.rounds {
            rounds.note_departure(&self.record, player);
        }
    }

    /// Just before the events that lead to a new round are applied.
    pub(super) fn open_round(&mut self, by: Option<usize>, late: Vec<usize>) {
        if let Some(rounds) = &mut self.rounds {
            rounds.open(Opening { after: Some(self.record.seq), by, late });
        }
    }

    pub(super) fn round_closes_at(&self) -> Option<Instant> {
        self.rounds.as_ref()?.closes_at(&self.record, &self.seating)
    }

    /// Whether the round must stay open a little, even with every order in.
    pub(super) fn is_being_read(&self) -> bool {
        self.rounds.as_ref().is_some_and(|rounds| rounds.is_being_read(&self.record, &self.seating))
    }

    /// What a player is told of their order.
    pub(super) fn receipt(&self, seat: usize, order: Order) -> Option<Receipt> {
        let record = &self.record;
        let missing = self.rounds.as_ref()?.missing(record, &self.seating);
        let others = missing.into_iter().filter(|&other| other != seat);
        let awaited = others.filter_map(|other| record.mover(Some(other))).collect();
        Some(Receipt { game: record.header.id, round: record.game.round()?, order, awaited })
    }

    /// Whether it is being played now, as a crowd's quest is for as long as it is watched.
    pub(super) fn is_live(&self) -> bool {
        let is_steered = self.record.header.mode.is_crowd() && !self.watchers.is_empty();
        (is_steered || self.seating.present().next().is_some()) && !self.record.is_over()
    }

    /// A crowd's quest goes live with its first watcher.
    pub(super) fn can_be_watched(&self) -> bool {
        self.is_live() || (self.record.header.mode.is_crowd() && !self.record.is_over())
    }
}
