//! Changes to who owns a seat. Each is stored before it is shown, as a move is.

use protocol::Refusal;

use super::Table;
use crate::access::Viewer;
use crate::cost::Payer;
use crate::identity::DELETED;
use crate::model::{Record, Seat};
use crate::store::{Quota, Store, games};
use crate::view::EntryKind;

/// Gives a new table its first seat, once the game is stored.
pub(crate) fn seat_owner(table: &Table, seat: Seat) {
    table.state.lock().record.seats = vec![seat];
}

pub(crate) async fn add_seat(
    table: &Table,
    store: &Store,
    payer: &Payer,
    seat: Seat,
    viewer: &Viewer,
) -> Result<(), Refusal> {
    let _writing = table.writing.lock().await;
    let (id, place) = (table.id, table.read(|record| viewer.free_seat(record))?);
    let seat = store
        .write(payer, Quota::New, move |db| {
            games::add_seat(db, id, place, &seat).map(|()| seat.clone())
        })
        .await?;
    table.change(|state| state.record.seats.push(seat));
    Ok(())
}

/// Before the start the seat is freed. After it, its member goes on as a companion.
/// `writing` must be held.
pub(super) async fn give_up_seat(
    table: &Table,
    store: &Store,
    payer: &Payer,
    seat: usize,
) -> Result<(), Refusal> {
    let (id, gathering) = (table.id, table.read(Record::is_gathering));
    let change = if gathering { games::remove_seat } else { games::resign_seat };
    store.write(payer, Quota::Exempt, move |db| change(db, id, seat)).await?;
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

/// Reads the seats and the header again, after a player has changed. The watchers wake, and so find
/// out if the game has closed to them.
pub(crate) async fn reload(table: &Table, store: &Store, payer: &Payer) -> Result<(), Refusal> {
    let _writing = table.writing.lock().await;
    let id = table.id;
    let Some(stored) = store.read(&payer.urgent(), move |db| games::load_start(db, id)).await?
    else {
        return Ok(());
    };
    table.change(|state| {
        let seats = std::mem::replace(&mut state.record.seats, stored.seats);
        let header = std::mem::replace(&mut state.record.header, stored.header);
        let renamed = seats.iter().zip(&state.record.seats).find(|(old, new)| old.name != new.name);
        match renamed {
            Some((old, new)) if new.name.as_str() != DELETED => {
                state.publish_notice(format!("{} is now {}.", old.name, new.name));
            }
            None if header.course.name == state.record.header.course.name => {}
            _ => state.publish(EntryKind::Nothing),
        }
    });
    Ok(())
}
