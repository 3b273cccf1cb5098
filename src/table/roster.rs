//! Changes to who owns a seat. Each is stored before it is shown, as a move is.

use super::Table;
use crate::model::{Access, Record, Seat};
use crate::refusal::Refusal;
use crate::store::{Adds, Store, games};
use crate::util::asker;

/// Gives a new table its first seat, once the game is stored.
pub(crate) fn seat_owner(table: &Table, seat: Seat) {
    table.state.lock().record.seats = vec![seat];
}

pub(crate) async fn add_seat(
    table: &Table,
    store: &Store,
    seat: Seat,
    access: &Access,
) -> Result<(), Refusal> {
    let _writing = table.writing.lock().await;
    let (id, place) = (table.header.id, table.read(|record| record.free_seat(access))?);
    let seat = store
        .write(Adds::Something, move |db| {
            games::add_seat(db, id, place, &seat).map(|()| seat.clone())
        })
        .await?;
    table.change(|state| {
        state.record.seats.push(seat);
        state.eject_watchers_if_private();
    });
    Ok(())
}

/// Before the start the seat is freed. After it, its member goes on as a companion.
/// `writing` must be held.
pub(super) async fn give_up_seat(table: &Table, store: &Store, seat: usize) -> Result<(), Refusal> {
    let (id, gathering) = (table.header.id, table.read(Record::is_gathering));
    let change = if gathering { games::remove_seat } else { games::resign_seat };
    store.write(Adds::Little, move |db| change(db, id, seat)).await?;
    table.change(|state| {
        let Seat { player, name, .. } = state.record.seats[seat].clone();
        state.seating.stand(player);
        let notice = if gathering {
            state.record.seats.remove(seat);
            let heir = state.record.seats.first().filter(|_| seat == 0);
            let title = if state.record.is_rivals() { "owner" } else { "hobbit" };
            let heir = heir.map(|heir| format!(" {} is now the {title}.", heir.name));
            format!("{name} will not come after all.{}", heir.unwrap_or_default())
        } else {
            state.record.seats[seat].resigned = true;
            format!("{name} resigns, and leaves a companion to the others.")
        };
        state.publish_notice(notice);
    });
    Ok(())
}

/// Reads the seats again, after a player's name, privacy or account has changed.
pub(crate) async fn reload(table: &Table, store: &Store) -> Result<(), Refusal> {
    let _writing = table.writing.lock().await;
    let id = table.header.id;
    let seats = asker::as_the_server(store.read(move |db| games::seats(db, id))).await?;
    table.change(|state| {
        let before = std::mem::replace(&mut state.record.seats, seats);
        state.eject_watchers_if_private();
        let renamed =
            before.iter().zip(&state.record.seats).find(|(old, new)| old.name != new.name);
        if let Some(notice) = renamed.map(|(old, new)| format!("{} is now {}.", old.name, new.name))
        {
            state.publish_notice(notice);
        }
    });
    Ok(())
}
