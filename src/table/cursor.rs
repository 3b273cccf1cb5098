//! One connection's place at a table: a position in its log and, for a player, a seat.

use std::sync::Arc;

use protocol::{Code, Refusal};
use tokio::sync::watch;

use super::Table;
use super::log::Next;
use super::seating::Ticket;
use super::state::State;
use crate::access::Viewer;
use crate::games::quest::Folk;
use crate::identity::PlayerId;
use crate::model::{Record, Seat};
use crate::view::{Entry, Receipt, Role};

/// Dropping a cursor leaves the table, so no way of ending a session can hold a seat.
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
    Seat(Ticket, PlayerId),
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
    pub(crate) fn sit(table: &Arc<Table>, player: PlayerId) -> Result<Self, Refusal> {
        table.change(|state| {
            let notice = arrival(&state.record, player)?;
            let ticket = state.sit(player);
            state.publish_notice(notice);
            Ok(Self::new(table, state, Claim::Seat(ticket, player)))
        })
    }

    pub(crate) fn watch(table: &Arc<Table>, viewer: &Viewer) -> Result<Self, Refusal> {
        let mut state = table.state.lock();
        viewer.check_game(&state.record)?;
        if !state.is_live() {
            return Err(table.id.not_live(state.record.is_over()));
        }
        *state.watchers.entry(viewer.player).or_default() += 1;
        Ok(Self::new(table, &mut state, Claim::Watcher(viewer.player)))
    }

    fn new(table: &Arc<Table>, state: &mut State, claim: Claim) -> Self {
        let (current, position) = (state.log.latest(), state.log.join());
        Self { table: Arc::clone(table), current, claim, position, more: table.more.subscribe() }
    }

    pub(crate) fn role(&self) -> Role {
        match self.claim {
            Claim::Seat(_, player) => {
                let seat = self.current.scene.seats.iter().find(|seat| seat.player == player);
                seat.and_then(|seat| seat.party).map_or(Role::Player, Role::Rival)
            }
            Claim::Watcher(_) => Role::Watcher,
        }
    }

    /// This player's own order in the round of Rivals that is open.
    pub(crate) fn pending_order(&self) -> Option<Receipt> {
        let Role::Rival(party) = self.role() else { return None };
        let state = self.table.state.lock();
        state.receipt(party, *state.rounds.as_ref()?.orders.get(&party)?)
    }

    pub(super) fn ticket(&self) -> Result<Ticket, Refusal> {
        match self.claim {
            Claim::Seat(ticket, _) => Ok(ticket),
            Claim::Watcher(_) => Err(Code::WrongPlace.because("A watcher cannot move.")),
        }
    }

    /// Resolves when there may be something to read. Cancel safe.
    pub(crate) async fn woken(&mut self) {
        // The sender lives in the table that this cursor holds, so it cannot be gone.
        let _ = self.more.changed().await;
        self.more.mark_changed();
    }

    pub(crate) fn read(&mut self) -> Option<Reading> {
        // Most replies have nothing to read, and need not touch the table at all.
        self.more.has_changed().ok().filter(|&changed| changed)?;
        self.more.mark_unchanged();
        let mut state = self.table.state.lock();
        if let Claim::Seat(ticket, _) = self.claim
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
        let holder = match self.claim {
            Claim::Seat(ticket, _) => state.seating.holder(ticket),
            Claim::Watcher(watcher) => {
                if let Some(cursors @ 2..) = state.watchers.remove(&watcher) {
                    state.watchers.insert(watcher, cursors - 1);
                }
                None
            }
        };
        let Some(player) = holder else { return };
        state.stand(player);
        let seat = state.record.seat_of(player).filter(|_| !state.record.is_over());
        if let Some(seat) = seat {
            let notice =
                format!("{} has dropped out, and may come back.", state.record.seats[seat].name);
            state.publish_notice(notice);
            drop(state);
            self.table.more.send_replace(());
        }
    }
}

/// What the table is told when `player` sits down, if they have a seat to take.
fn arrival(record: &Record, player: PlayerId) -> Result<String, Refusal> {
    let place = record.seat_of(player).filter(|&place| !record.seats[place].resigned);
    let Some(place) = place.filter(|_| !record.is_over()) else {
        let id = record.header.id;
        return Err(Code::NotFound
            .because(format!("Game {id} is not one of your unfinished games."))
            .advise("Try 'history'."));
    };
    let Seat { name, folk, .. } = &record.seats[place];
    Ok(match folk {
        _ if !record.is_gathering() => format!("{name} is back."),
        _ if record.is_rivals() => format!("{name} is here."),
        _ if place == 0 => format!("{name} is here, as the hobbit."),
        Folk::Elf => format!("{name} is here, as an elf."),
        _ => format!("{name} is here, as a dwarf."),
    })
}
