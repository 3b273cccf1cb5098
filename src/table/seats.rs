//! Changes to who has a seat. Each is stored before it is shown, as a move is.

use super::{State, Table, seating};
use crate::games::quest::MOST_COMPANIONS;
use crate::model::{Access, Seat};
use crate::player::PlayerId;
use crate::refusal::{Code, Refusal};
use crate::store::{Store, games};
use crate::view::Happening;

impl Table {
    /// Gives a new table its first seat, once the game is stored.
    pub(crate) fn seat_owner(&self, seat: Seat) {
        self.state.lock().record.seats = vec![seat];
    }

    /// The seat that `access` would get by joining. A private gathering can be joined by its id.
    pub(crate) fn free_place(&self, access: &Access) -> Result<usize, Refusal> {
        let id = self.header.id;
        self.read(|record| match record.seats.len() {
            _ if !seating::is_gathering(record) && !record.is_listed_for(access.player) => {
                Err(id.not_found())
            }
            _ if record.blocks(access) => Err(id.closed()),
            taken if taken == 0 || !seating::is_gathering(record) => Err(id.not_open()),
            taken if taken > MOST_COMPANIONS => {
                Err(Code::Full
                    .because(format!("That Fellowship has its four. 'watch {id}' looks on.")))
            }
            taken => Ok(taken),
        })
    }

    pub(crate) async fn add_seat(
        &self,
        store: &Store,
        seat: Seat,
        access: &Access,
    ) -> Result<(), Refusal> {
        let _turn = self.turn.lock().await;
        let (id, place) = (self.header.id, self.free_place(access)?);
        let stored = seat.clone();
        store.write(move |db| games::add_seat(db, id, place, &stored)).await?;
        self.change(|state| {
            state.record.seats.push(seat);
            state.show_out_if_private();
        });
        Ok(())
    }

    /// Before the start the seat is freed. After it, its member goes on as a companion.
    pub(super) async fn give_up_seat(&self, store: &Store, seat: usize) -> Result<(), Refusal> {
        let (id, gathering) = (self.header.id, self.read(seating::is_gathering));
        let change = if gathering { games::remove_seat } else { games::resign_seat };
        store.write(move |db| change(db, id, seat)).await?;
        self.change(|state| {
            let Seat { player, name, .. } = state.record.seats[seat].clone();
            state.seating.stand(player);
            let notice = if gathering {
                state.record.seats.remove(seat);
                let heir = state.record.seats.first().filter(|_| seat == 0);
                let heir = heir.map(|heir| format!(" {} is now the hobbit.", heir.name));
                format!("{name} will not come after all.{}", heir.unwrap_or_default())
            } else {
                state.record.seats[seat].resigned = true;
                format!("{name} resigns, and leaves a companion to the others.")
            };
            state.publish(Happening::Notice(notice));
        });
        Ok(())
    }

    /// Reads the seats again, after a player's name, privacy or account has changed.
    pub(crate) async fn reload_seats(&self, store: &Store) -> Result<(), Refusal> {
        let _turn = self.turn.lock().await;
        let id = self.header.id;
        let seats = store.read(move |db| games::seats(db, id)).await?;
        self.change(|state| {
            let before = std::mem::replace(&mut state.record.seats, seats);
            state.show_out_if_private();
            let renamed =
                before.iter().zip(&state.record.seats).find(|(old, new)| old.name != new.name);
            if let Some(notice) =
                renamed.map(|(old, new)| format!("{} is now {}.", old.name, new.name))
            {
                state.publish(Happening::Notice(notice));
            }
        });
        Ok(())
    }

    pub(crate) fn show_out(&self, watcher: PlayerId) {
        self.change(|state| state.watchers.remove(&watcher));
    }
}

impl State {
    fn show_out_if_private(&mut self) {
        self.watchers.retain(|watcher, _| self.record.is_listed_for(*watcher));
    }
}
