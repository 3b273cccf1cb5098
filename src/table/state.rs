//! All that changes at a table, behind its one short lock.

use std::collections::HashMap;
use std::time::Duration;

use tokio::time::Instant;

use super::Rounds;
use super::log::Log;
use super::rounds::Opening;
use super::scene::scene;
use super::seating::{Seating, Ticket};
use crate::games::rivals::{Order, PartyId};
use crate::identity::PlayerId;
use crate::model::Record;
use crate::util::rate_limit::RateLimit;
use crate::view::{Entry, EntryKind, Receipt};

/// Past this pace, comings, goings and new names change the scene without a word, so that they
/// are no way round a block or a mute.
const NOTICE_TIME: Duration = Duration::from_secs(10);
const NOTICE_BURST: u32 = 30;

pub(super) struct State {
    pub record: Record,
    pub seating: Seating,
    /// For Rivals alone.
    pub rounds: Option<Box<Rounds>>,
    /// With how many cursors each has here: two, for a moment, when offered this table again.
    pub watchers: HashMap<PlayerId, usize>,
    pub log: Log,
    notices: RateLimit,
}

impl State {
    pub(super) fn new(record: Record, rounds: Option<Rounds>) -> Self {
        let (seating, rounds) = (Seating::new(), rounds.map(Box::new));
        let log =
            Log::new(Entry::new(EntryKind::Nothing, scene(&record, &seating, rounds.as_deref())));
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
    pub(super) fn publish(&mut self, kind: EntryKind) {
        self.log.push(Entry::new(kind, scene(&self.record, &self.seating, self.rounds.as_deref())));
    }

    pub(super) fn publish_notice(&mut self, text: impl Into<String>) {
        if self.notices.wait(NOTICE_TIME * NOTICE_BURST).is_zero() {
            self.notices.book(NOTICE_TIME);
            self.publish(EntryKind::Notice(text.into()));
        } else {
            self.publish(EntryKind::Nothing);
        }
    }

    pub(super) fn sit(&mut self, player: PlayerId) -> Ticket {
        if let Some(rounds) = &mut self.rounds {
            let party = self.record.seat_of(player).and_then(PartyId::of_seat);
            party.map(|party| rounds.note_activity(party));
            if self.record.is_gathering() {
                self.seating.restart_wait();
            } else if self.seating.present().next().is_none() {
                rounds.resume();
            }
        }
        self.seating.sit(player)
    }

    pub(super) fn stand(&mut self, player: PlayerId) {
        self.seating.stand(player);
        self.rounds.iter_mut().for_each(|rounds| rounds.note_departure());
    }

    /// Just before the events that lead to a new round are applied.
    pub(super) fn open_round(&mut self, by: Option<PartyId>, late: Vec<PartyId>) {
        if let Some(rounds) = &mut self.rounds {
            rounds.open(Opening { after: Some(self.record.seq), by, late });
        }
    }

    pub(super) fn round_closes_at(&self) -> Option<Instant> {
        self.rounds.as_ref()?.closes_at(&self.record, &self.seating)
    }

    /// What a party's player is told of their order.
    pub(super) fn receipt(&self, party: PartyId, order: Order) -> Option<Receipt> {
        let (record, round) = (&self.record, self.record.game.rivals()?.round()?);
        let missing = self.rounds.as_ref()?.missing(record, &self.seating);
        let others = missing.into_iter().filter(|&other| other != party);
        let awaited = others.filter_map(|other| record.mover(Some(other.seat()))).collect();
        Some(Receipt { game: record.header.id, round, order, awaited })
    }

    pub(super) fn is_live(&self) -> bool {
        self.seating.present().next().is_some() && !self.record.is_over()
    }
}
