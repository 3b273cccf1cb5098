//! The round that a game of Rivals is in: its secret orders, who is awaited, and when it closes.

use std::time::Duration;

use protocol::{Code, Refusal};
use tokio::time::Instant;

use super::seating::Seating;
use crate::games::rivals::{MAX_PARTIES, Orders, PartyId};
use crate::model::{Record, Seq};
use crate::view::Countdown;

/// A player who has let this many rounds in a row run out is no longer waited for.
const MAX_MISSES: u8 = 2;
/// How long a round with no one to wait for is shown, on a server whose rounds have no limit.
const READING_TIME: Duration = Duration::from_secs(2);
/// When the server stops, its players go one by one. No round should close in between.
const AFTER_A_DEPARTURE: Duration = Duration::from_millis(250);
const AFTER_A_FAILED_WRITE: Duration = Duration::from_secs(5);

pub(crate) struct Rounds {
    /// `None` for no limit.
    length: Option<Duration>,
    /// Known to no one but their givers, until the round closes.
    pub(super) orders: Orders,
    opened_at: Instant,
    opening: Opening,
    /// Set for a round that the table was empty in. It waits for the absent too.
    is_resumed: bool,
    held_until: Instant,
    misses: [u8; MAX_PARTIES],
}

/// How the round before this one came to close.
#[derive(Default)]
pub(super) struct Opening {
    /// The last event before it closed.
    pub after: Option<Seq>,
    /// Whose line closed it. `None` for the clock.
    pub by: Option<PartyId>,
    /// Those whose time ran out.
    pub late: Vec<PartyId>,
}

impl Rounds {
    pub(crate) fn new(length: Option<Duration>, orders: Orders) -> Self {
        let now = Instant::now();
        Self {
            length,
            orders,
            opened_at: now,
            opening: Opening::default(),
            is_resumed: false,
            held_until: now,
            misses: [0; MAX_PARTIES],
        }
    }

    pub(super) fn open(&mut self, opening: Opening) {
        opening.late.iter().for_each(|party| self.misses[party.seat()] += 1);
        self.orders.clear();
        (self.opened_at, self.opening, self.is_resumed) = (Instant::now(), opening, false);
    }

    /// The clock stops at an empty table, and the first one back starts the round's time afresh.
    pub(super) fn resume(&mut self) {
        (self.opened_at, self.opening.late, self.is_resumed) = (Instant::now(), Vec::new(), true);
    }

    /// Waits for this player again. Returns whether it had stopped doing so.
    pub(super) fn note_activity(&mut self, party: PartyId) -> bool {
        std::mem::take(&mut self.misses[party.seat()]) >= MAX_MISSES
    }

    pub(super) fn note_departure(&mut self) {
        self.held_until = self.held_until.max(Instant::now() + AFTER_A_DEPARTURE);
    }

    pub(super) fn note_failed_write(&mut self) {
        self.held_until = Instant::now() + AFTER_A_FAILED_WRITE;
    }

    /// Refuses a line that was meant for the round before. Its typist had been sent event `seen`.
    pub(super) fn check_in_time(&self, party: PartyId, seen: Seq) -> Result<(), Refusal> {
        let Opening { after, by, late } = &self.opening;
        let is_unseen = *by != Some(party) && after.is_some_and(|after| seen <= after);
        let is_fresh = self.length.is_some_and(|length| self.opened_at.elapsed() < length / 20);
        if is_unseen || (is_fresh && late.contains(&party)) {
            return Err(Code::Stale
                .because("That round had just closed, so your line was not played.")
                .advise("Give this round's order."));
        }
        Ok(())
    }

    /// Those who are awaited, and have yet to give an order.
    pub(super) fn missing(&self, record: &Record, seating: &Seating) -> Vec<PartyId> {
        self.awaited(record, seating).filter(|party| !self.orders.contains_key(party)).collect()
    }

    fn awaited(&self, record: &Record, seating: &Seating) -> impl Iterator<Item = PartyId> {
        let game = record.game.rivals().filter(|game| game.round().is_some());
        let parties = game.map_or(&[][..], |game| game.parties()).iter().zip(&record.seats);
        parties.filter_map(move |(party, seat)| {
            let is_here = !seat.resigned && (self.is_resumed || seating.is_present(seat.player));
            let is_heard = self.misses[party.id.seat()] < MAX_MISSES;
            (is_here && is_heard && !party.dazed).then_some(party.id)
        })
    }

    /// `None` while the clock is stopped.
    pub(super) fn closes_at(&self, record: &Record, seating: &Seating) -> Option<Instant> {
        record.game.rivals()?.round()?;
        seating.present().next()?;
        let wait = if self.awaited(record, seating).next().is_none() {
            self.length.map_or(READING_TIME, |length| length / 10)
        } else if self.missing(record, seating).is_empty() {
            Duration::ZERO
        } else {
            self.length?
        };
        Some((self.opened_at + wait).max(self.held_until))
    }

    pub(super) fn countdown(&self, record: &Record, seating: &Seating) -> Countdown {
        Countdown { ends_at: self.closes_at(record, seating), length: self.length }
    }
}
