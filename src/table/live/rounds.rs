//! The open round of a game where all move at once: its secret orders, who is awaited, and when it closes.

use std::time::Duration;

use games::MAX_SEATS;
use protocol::{Code, Refusal};
use tokio::time::Instant;

use super::seating::Seating;
use crate::ids::{PlayerId, Seq};
use crate::screens::Countdown;
use crate::table::Record;
use crate::table::game::Orders;

/// A player who has let this many rounds in a row run out is no longer waited for.
const MAX_MISSES: u8 = 2;
/// How long a round with no one to wait for is shown, on a server whose rounds have no limit.
const SHOWING_TIME: Duration = Duration::from_secs(2);
/// How long the others wait for someone who sits a round out to read why. Short rounds give less.
const READING_TIME: Duration = Duration::from_secs(5);
/// How long a race's table waits for a person who is away, on a server whose rounds have no limit.
const ABSENCE_TIME: Duration = Duration::from_secs(100);
/// When the server stops, its players go one by one. No round should close in between.
const AFTER_A_DEPARTURE: Duration = Duration::from_millis(250);
const AFTER_A_FAILED_WRITE: Duration = Duration::from_secs(5);

/// How much time a player needs to follow the game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Pace {
    /// A person, who needs time to read why they sit a round out.
    Reading,
    /// A person who has done without that.
    Quick,
    /// A program needs none.
    Bot,
}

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
    misses: [u8; MAX_SEATS],
    /// When each seat's player left, or was first expected.
    absent_since: [Instant; MAX_SEATS],
    /// Of those at the table.
    paces: Vec<(PlayerId, Pace)>,
    /// Those who sit this round out, and have said that they are ready for the next.
    has_read: [bool; MAX_SEATS],
}

/// How the round before this one came to close.
#[derive(Default)]
pub(super) struct Opening {
    /// The last event before it closed.
    pub after: Option<Seq>,
    /// Whose line closed it. `None` for the clock.
    pub by: Option<usize>,
    /// Those whose time ran out.
    pub late: Vec<usize>,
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
            misses: [0; MAX_SEATS],
            absent_since: [now; MAX_SEATS],
            paces: Vec::new(),
            has_read: [false; MAX_SEATS],
        }
    }

    pub(super) fn open(&mut self, opening: Opening) {
        for &seat in &opening.late {
            self.misses[seat] = self.misses[seat].saturating_add(1);
        }
        self.orders.clear();
        self.has_read = [false; MAX_SEATS];
        self.opened_at = Instant::now();
        self.opening = opening;
        self.is_resumed = false;
    }

    /// The clock stops at an empty table, and the first one back starts the round's time afresh.
    /// At a table that a race has just dealt, those who are there at all are only a moment behind.
    pub(super) fn resume(&mut self, record: &Record) {
        self.restart_time();
        self.absent_since = [self.opened_at; MAX_SEATS];
        self.is_resumed = !record.is_freshly_dealt();
    }

    /// For someone who was alone, and so had no clock, when another player arrives.
    pub(super) fn restart_time(&mut self) {
        self.opened_at = Instant::now();
        self.opening.late.clear();
    }

    /// Returns whether that is a change.
    pub(super) fn note_pace(&mut self, player: PlayerId, pace: Pace) -> bool {
        let is_change = !self.paces.contains(&(player, pace));
        self.paces.retain(|&(other, _)| other != player);
        self.paces.push((player, pace));
        is_change
    }

    pub(super) fn is_bot(&self, player: PlayerId) -> bool {
        self.paces.contains(&(player, Pace::Bot))
    }

    pub(super) fn note_read(&mut self, seat: usize) {
        self.has_read[seat] = true;
    }

    /// Waits for this player again. Returns whether it had stopped doing so.
    pub(super) fn note_activity(&mut self, seat: usize) -> bool {
        let was_given_up_on = self.misses[seat] >= MAX_MISSES;
        self.misses[seat] = 0;
        was_given_up_on
    }

    pub(super) fn note_departure(&mut self, record: &Record, player: PlayerId) {
        self.paces.retain(|&(other, _)| other != player);
        if let Some(seat) = record.seat_of(player) {
            self.absent_since[seat] = Instant::now();
        }
        self.held_until = self.held_until.max(Instant::now() + AFTER_A_DEPARTURE);
    }

    pub(super) fn note_failed_write(&mut self) {
        self.held_until = Instant::now() + AFTER_A_FAILED_WRITE;
    }

    /// Refuses a line that was meant for the round before. Its typist had been sent event `seen`.
    pub(super) fn check_in_time(&self, seat: usize, seen: Seq) -> Result<(), Refusal> {
        let Opening { after, by, late } = &self.opening;
        let is_unseen = *by != Some(seat) && after.is_some_and(|after| seen <= after);
        let is_fresh = self.length.is_some_and(|length| self.opened_at.elapsed() < length / 20);
        if is_unseen || (is_fresh && late.contains(&seat)) {
            return Err(Code::Stale
                .because("That round had just closed, so your line was not played.")
                .advise("Give this round's order."));
        }
        Ok(())
    }

    /// Those who are awaited, and have yet to give an order.
    pub(super) fn missing(&self, record: &Record, seating: &Seating) -> Vec<usize> {
        self.awaited(record, seating).filter(|seat| !self.orders.contains_key(seat)).collect()
    }

    fn awaited(&self, record: &Record, seating: &Seating) -> impl Iterator<Item = usize> {
        self.attending(record, seating).filter(|&seat| record.game.takes_order_from(seat))
    }

    /// The seats that the round has not given up on. It never gives up on someone who is alone.
    fn attending(&self, record: &Record, seating: &Seating) -> impl Iterator<Item = usize> {
        let alone = lone_seat(record, seating);
        (0..record.seats.len()).filter(move |&index| {
            let seat = &record.seats[index];
            let is_expected = self.is_resumed
                || seating.is_present(seat.player)
                || (record.is_raced() && Instant::now() < self.expected_until(record, index));
            !seat.resigned
                && is_expected
                && (self.misses[index] < MAX_MISSES || alone == Some(index))
        })
    }

    /// In a race, bots could play a whole game while someone reconnects. So a table waits a round's
    /// length for a person, and a tenth of that for a program.
    fn expected_until(&self, record: &Record, seat: usize) -> Instant {
        let wait = self.length.unwrap_or(ABSENCE_TIME);
        self.absent_since[seat] + if record.seats[seat].entered_as_bot { wait / 10 } else { wait }
    }

    /// Those who sit this round out, and may still be reading why.
    fn readers(&self, record: &Record, seating: &Seating) -> impl Iterator<Item = usize> {
        self.attending(record, seating).filter(|&seat| {
            let is_paced = self.paces.contains(&(record.seats[seat].player, Pace::Reading));
            is_paced && !self.has_read[seat] && !record.game.takes_order_from(seat)
        })
    }

    fn reading_time(&self) -> Duration {
        self.length.map_or(READING_TIME, |length| READING_TIME.min(length / 4))
    }

    pub(super) fn is_being_read(&self, record: &Record, seating: &Seating) -> bool {
        self.readers(record, seating).next().is_some()
            && self.opened_at.elapsed() < self.reading_time()
    }

    /// `None` while the clock is stopped.
    pub(super) fn closes_at(&self, record: &Record, seating: &Seating) -> Option<Instant> {
        if record.game.round().is_none() || seating.present().next().is_none() {
            return None;
        }
        let missing = self.missing(record, seating);
        let readers = Vec::from_iter(self.readers(record, seating));
        if let Some(alone) = lone_seat(record, seating)
            && (missing.contains(&alone) || readers.contains(&alone))
        {
            return None;
        }
        let due = if !missing.is_empty() {
            self.orders_due_at(record, seating, &missing)?
        } else if !readers.is_empty() {
            self.opened_at + self.reading_time()
        } else if self.needs_showing(record, seating) {
            self.opened_at + self.length.map_or(SHOWING_TIME, |length| length / 10)
        } else {
            self.opened_at
        };
        Some(due.max(self.held_until))
    }

    /// When the round stops waiting for the `missing` seats, if it ever does.
    fn orders_due_at(
        &self,
        record: &Record,
        seating: &Seating,
        missing: &[usize],
    ) -> Option<Instant> {
        let limit = self.length.map(|length| self.opened_at + length);
        let is_present = |&seat: &usize| seating.is_present(record.seats[seat].player);
        if self.is_resumed || missing.iter().any(is_present) {
            return limit;
        }
        let last_expected = missing.iter().map(|&seat| self.expected_until(record, seat)).max()?;
        Some(limit.map_or(last_expected, |limit| limit.min(last_expected)))
    }

    /// Whether the round would otherwise flash past: no one gives an order in it, and someone needs
    /// the time. That is a person or, outside a race, a bot that has fallen silent and may wake.
    fn needs_showing(&self, record: &Record, seating: &Seating) -> bool {
        if self.awaited(record, seating).next().is_some() || self.has_read.contains(&true) {
            return false;
        }
        let are_all_silent = self.attending(record, seating).next().is_none();
        seating.present().any(|player| !self.is_bot(player))
            || (are_all_silent && !record.is_raced())
    }

    pub(super) fn countdown(&self, record: &Record, seating: &Seating) -> Countdown {
        Countdown { ends_at: self.closes_at(record, seating), length: self.length }
    }
}

/// The seat of a player who keeps no one waiting. In a race, the other tables wait for each.
fn lone_seat(record: &Record, seating: &Seating) -> Option<usize> {
    if record.is_raced() {
        return None;
    }
    let mut present = seating.present();
    match (present.next(), present.next()) {
        (Some(player), None) => record.seat_of(player),
        _ => None,
    }
}
