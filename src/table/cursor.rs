//! One person's place at a table: a position in its log and, for a player, a seat.

use std::sync::Arc;

use tokio::sync::watch;

use super::log::Next;
use super::{Act, After, State, Table, Ticket, seating};
use crate::games::Phase;
use crate::model::{Access, GameId};
use crate::player::PlayerId;
use crate::refusal::{Code, Refusal};
use crate::store::Store;
use crate::view::{Entry, Happening, Role};

/// Dropping a cursor leaves the table, so no way of ending a session can hold a seat.
pub(crate) struct Cursor {
    pub table: Arc<Table>,
    /// The last entry read. Its scene is what this person's screen shows.
    pub current: Arc<Entry>,
    claim: Claim,
    position: u64,
    /// Stays marked as changed for as long as there may be something to read.
    more: watch::Receiver<()>,
}

#[derive(Clone, Copy)]
enum Claim {
    Seat(Ticket),
    Watcher(PlayerId),
}

/// What a cursor has moved on to. The entry is in `Cursor::current`.
pub(crate) enum Reading {
    Entry,
    Skipped,
    /// This person may no longer be at the table.
    ShownOut,
}

impl Table {
    /// Takes a player's seat, from any older connection that still holds it.
    pub(crate) fn sit(self: &Arc<Self>, player: PlayerId) -> Result<Cursor, Refusal> {
        let id = self.header.id;
        self.change(|state| {
            let seat =
                state.record.seats.iter().find(|seat| seat.player == player && !seat.resigned);
            let seat =
                seat.filter(|_| state.record.game.phase() != Phase::Over).ok_or_else(|| {
                    Code::NotFound.because(format!(
                        "Game {id} is not one of your unfinished games. Try 'history'."
                    ))
                })?;
            let notice = if seating::is_gathering(&state.record) {
                format!("{} is here, as {}.", seat.name, seating::describe(&state.record, seat))
            } else {
                format!("{} is back.", seat.name)
            };
            let ticket = state.issue_ticket();
            state.seating.sit(player, ticket);
            state.publish(Happening::Notice(notice));
            Ok(self.cursor(state, Claim::Seat(ticket)))
        })
    }

    pub(crate) fn watch(self: &Arc<Self>, access: &Access) -> Result<Cursor, Refusal> {
        let (id, mut state) = (self.header.id, self.state.lock());
        state.record.check_watcher(access)?;
        if !state.is_live() {
            return Err(not_live(id, state.record.game.phase() == Phase::Over));
        }
        *state.watchers.entry(access.player).or_default() += 1;
        Ok(self.cursor(&mut state, Claim::Watcher(access.player)))
    }

    fn cursor(self: &Arc<Self>, state: &mut State, claim: Claim) -> Cursor {
        let (current, position) = (state.log.latest(), state.log.join());
        Cursor { table: Arc::clone(self), current, claim, position, more: self.more.subscribe() }
    }
}

pub(crate) fn not_live(id: GameId, is_over: bool) -> Refusal {
    Code::NotFound.because(if is_over {
        format!("Game {id} is over. 'replay {id}' shows it.")
    } else {
        format!("Game {id} has been put aside. 'games' lists the live ones.")
    })
}

impl State {
    fn issue_ticket(&mut self) -> Ticket {
        self.tickets += 1;
        Ticket(self.tickets)
    }
}

impl Cursor {
    pub(crate) fn role(&self) -> Role {
        match self.claim {
            Claim::Seat(_) => Role::Player,
            Claim::Watcher(_) => Role::Watcher,
        }
    }

    pub(crate) async fn act(&self, store: &Store, act: Act<'_>) -> Result<After, Refusal> {
        let Claim::Seat(ticket) = self.claim else {
            return Err(Code::WrongPlace.because("A watcher cannot move."));
        };
        self.table.act(store, ticket, act).await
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
        let welcome = match self.claim {
            Claim::Seat(ticket) => state.seating.holder(ticket).is_some(),
            Claim::Watcher(watcher) => state.watchers.contains_key(&watcher),
        };
        if !welcome {
            return Some(Reading::ShownOut);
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
            Claim::Seat(ticket) => state.seating.holder(ticket),
            Claim::Watcher(watcher) => {
                if let Some(cursors @ 2..) = state.watchers.remove(&watcher) {
                    state.watchers.insert(watcher, cursors - 1);
                }
                None
            }
        };
        let Some(player) = holder else { return };
        state.seating.stand(player);
        let seat =
            state.record.seat_of(player).filter(|_| state.record.game.phase() != Phase::Over);
        if let Some(seat) = seat {
            let notice =
                format!("{} has dropped out, and may come back.", state.record.seats[seat].name);
            state.publish(Happening::Notice(notice));
            drop(state);
            self.table.more.send_replace(());
        }
    }
}
