//! One connection's place at a table: a position in its log and, for a player, a seat.

use std::sync::Arc;

use protocol::{Code, Refusal};
use tokio::sync::watch;

use super::log::Next;
use super::seating::Ticket;
use super::state::State;
use super::{Pace, Table};
use crate::ids::{Author, PlayerId};
use crate::screens::{Entry, EntryKind, Receipt, Viewpoint};
use crate::table::Record;

/// An RAII guard: dropping it leaves the table, so a seat is freed however its session ends.
pub(crate) struct Cursor {
    pub table: Arc<Table>,
    /// The last entry read. Its scene is what the screen shows.
    pub current: Arc<Entry>,
    claim: Claim,
    position: u64,
    /// Stays marked as changed for as long as there may be something to read.
    more: watch::Receiver<()>,
}

#[derive(Clone, Copy)]
enum Claim {
    Seat(Ticket, PlayerId, Author),
    Watcher(PlayerId),
}

/// What a cursor has moved on to. The entry is in `Cursor::current`.
pub(crate) enum Reading {
    Entry,
    Skipped,
    /// The seat was given up or taken over.
    Ejected,
}

impl Cursor {
    /// Takes a player's seat, from any older connection that still holds it.
    pub(crate) fn sit(
        table: &Arc<Table>,
        player: PlayerId,
        pace: Pace,
        author: Author,
    ) -> Result<Self, Refusal> {
        table.change(|state| {
            let notice = arrival(&state.record, player)?;
            let ticket = state.sit(player, pace);
            // A race seats everyone at once, and a line for each would push the map off the screen.
            if state.record.is_freshly_dealt() {
                state.publish(EntryKind::SceneChanged, author);
            } else {
                state.publish_notice(notice, author);
            }
            Ok(Self::new(table, state, Claim::Seat(ticket, player, author)))
        })
    }

    /// `check` may refuse the watcher. No move can come between it and their first entry.
    pub(crate) fn watch(
        table: &Arc<Table>,
        watcher: PlayerId,
        check: impl FnOnce(&Record) -> Result<(), Refusal>,
    ) -> Result<Self, Refusal> {
        let mut state = table.state.lock();
        check(&state.record)?;
        if !state.can_be_watched() {
            return Err(table.id.not_live(state.record.is_over()));
        }
        *state.watchers.entry(watcher).or_default() += 1;
        Ok(Self::new(table, &mut state, Claim::Watcher(watcher)))
    }

    fn new(table: &Arc<Table>, state: &mut State, claim: Claim) -> Self {
        let current = state.log.latest();
        let position = state.log.join();
        Self { table: Arc::clone(table), current, claim, position, more: table.changes() }
    }

    pub(crate) fn viewpoint(&self) -> Viewpoint {
        let Claim::Seat(_, player, _) = self.claim else { return Viewpoint::Watcher };
        let seat = self.current.scene.seats.iter().find(|seat| seat.player == player);
        seat.map_or(Viewpoint::Watcher, |seat| Viewpoint::Seat(seat.place))
    }

    /// This player's own order in the round that is open.
    pub(crate) fn pending_order(&self) -> Option<Receipt> {
        let Viewpoint::Seat(seat) = self.viewpoint() else { return None };
        if !self.current.scene.is_in_a_round() {
            return None;
        }
        let state = self.table.state.lock();
        state.receipt(seat, state.rounds.as_ref()?.orders.get(&seat)?.clone())
    }

    /// Refuses a line that a person was typing while another player changed the question.
    pub(crate) fn check_typed_in_time(&self, line: &str) -> Result<(), Refusal> {
        let ticket = self.ticket()?;
        let State { record, seating, .. } = &*self.table.state.lock();
        seating.check_typed_in_time(record, seating.seat_held_by(record, ticket)?, line)
    }

    pub(super) fn ticket(&self) -> Result<Ticket, Refusal> {
        match self.claim {
            Claim::Seat(ticket, ..) => Ok(ticket),
            Claim::Watcher(_) => Err(Code::WrongPlace.because("A watcher cannot move.")),
        }
    }

    /// Resolves when there may be something to read. Cancel safe.
    pub(crate) async fn woken(&mut self) {
        // The sender lives in the table that this cursor holds, so it cannot be gone.
        let _ = self.more.changed().await;
        self.more.mark_changed();
    }

    pub(crate) fn may_have_more(&self) -> bool {
        self.more.has_changed().is_ok_and(|changed| changed)
    }

    pub(crate) fn read(&mut self) -> Option<Reading> {
        // Most replies have nothing to read, and need not touch the table at all.
        if !self.may_have_more() {
            return None;
        }
        self.more.mark_unchanged();
        let mut state = self.table.state.lock();
        if let Claim::Seat(ticket, ..) = self.claim
            && state.seating.holder(ticket).is_none()
        {
            return Some(Reading::Ejected);
        }
        let (reading, entry) = match state.log.next(&mut self.position)? {
            Next::Entry(entry) => (Reading::Entry, entry),
            Next::Skipped(entry) => (Reading::Skipped, entry),
        };
        if state.log.has_more(self.position) {
            self.more.mark_changed();
        }
        drop(state);
        self.current = entry;
        Some(reading)
    }
}

impl Drop for Cursor {
    fn drop(&mut self) {
        let mut state = self.table.state.lock();
        state.log.leave(self.position);
        let (ticket, author) = match self.claim {
            Claim::Seat(ticket, _, author) => (ticket, author),
            Claim::Watcher(watcher) => {
                if let Some(cursors @ 2..) = state.watchers.remove(&watcher) {
                    state.watchers.insert(watcher, cursors - 1);
                }
                return;
            }
        };
        let Some(player) = state.seating.holder(ticket) else { return };
        state.stand(player);
        if !state.record.is_over()
            && let Some(name) = state.record.mover(state.record.seat_of(player))
        {
            state.publish_notice(format!("{name} has dropped out, and may come back."), author);
            drop(state);
            self.table.more.send_replace(());
        }
    }
}

/// What the table is told when `player` sits down, if they have a seat to take.
fn arrival(record: &Record, player: PlayerId) -> Result<String, Refusal> {
    let (true, Some(place)) = (record.is_played_by(player), record.seat_of(player)) else {
        let id = record.header.id;
        return Err(Code::NotFound
            .because(format!("Game {id} is not one of your unfinished games."))
            .advise("Try 'history'."));
    };
    let name = &record.seats[place].name;
    Ok(match record.role_of(place) {
        _ if !record.is_gathering() => format!("{name} is back."),
        Some(role) => format!("{name} is here, as {}.", role.spoken),
        None => format!("{name} is here."),
    })
}
