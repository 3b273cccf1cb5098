//! Playing Rivals at a table. An order is stored before it is acknowledged, as a move is.

use protocol::{Code, Refusal};
use tokio::time::Instant;

use super::moves::commit;
use super::state::State;
use super::{After, Cursor, Table};
use crate::cost::Payer;
use crate::games::Move;
use crate::games::rivals::{self, Order, Orders, PartyId};
use crate::model::Seq;
use crate::store::{Quota, Store, orders};
use crate::view::{EntryKind, Receipt};

pub(crate) async fn start(
    cursor: &Cursor,
    store: &Store,
    payer: &Payer,
    parties: Option<usize>,
) -> Result<(), Refusal> {
    let (table, ticket) = (&*cursor.table, cursor.ticket()?);
    let _writing = table.writing.lock().await;
    let (seat, people, game) = {
        let State { record, seating, .. } = &*table.state.lock();
        let seat = seating.seat_held_by(record, ticket)?;
        seating.check_starter(record, seat)?;
        (seat, record.seats.len(), record.game.clone())
    };
    // Drawing a labyrinth takes too long to do under the table's lock.
    let events = game.decide(&Move::Rivals(rivals::Move::Start { people, parties }))?;
    let open = |state: &mut State| state.open_round(PartyId::of_seat(seat), Vec::new());
    commit(table, store, payer, Quota::Move, Some(seat), events, open).await.map(drop)
}

/// Takes the order in `line`, typed after seeing event `seen`. The last one awaited closes the round.
pub(crate) async fn order(
    cursor: &Cursor,
    store: &Store,
    payer: &Payer,
    line: &str,
    seen: Seq,
) -> Result<(Receipt, After), Refusal> {
    let (table, ticket) = (&*cursor.table, cursor.ticket()?);
    let _writing = table.writing.lock().await;
    let party = {
        let State { record, seating, .. } = &*table.state.lock();
        PartyId::of_seat(seating.seat_held_by(record, ticket)?).ok_or_else(no_round)?
    };
    // Even a line that is refused shows that its player is there.
    if table.state.lock().rounds.as_mut().is_some_and(|rounds| rounds.note_activity(party)) {
        table.change(|state| state.publish(EntryKind::Nothing));
    }
    let (receipt, orders) = accept(&table.state.lock(), party, line, seen)?;
    if receipt.awaited.is_empty() {
        return Ok((receipt, close(table, store, payer, orders, Some(party), Vec::new()).await?));
    }
    let Receipt { game, round, order, .. } = receipt;
    store.write(payer, Quota::Move, move |db| orders::put(db, game, party, round, order)).await?;
    table.change(|state| keep(state, party, order));
    Ok((receipt, After::GoesOn))
}

/// Reads an order, and returns the round's orders as they would be with it.
fn accept(
    state: &State,
    party: PartyId,
    line: &str,
    seen: Seq,
) -> Result<(Receipt, Orders), Refusal> {
    let (game, rounds) =
        state.record.game.rivals().zip(state.rounds.as_ref()).ok_or_else(no_round)?;
    if game.round().is_some() {
        rounds.check_in_time(party, seen)?;
    }
    let order = game.read(party, line)?;
    let mut orders = rounds.orders.clone();
    orders.insert(party, order);
    Ok((state.receipt(party, order).ok_or_else(no_round)?, orders))
}

fn keep(state: &mut State, party: PartyId, order: Order) {
    // That a player has changed their mind is as secret as the order.
    if state.rounds.as_mut().is_some_and(|rounds| rounds.orders.insert(party, order).is_none()) {
        state.publish(EntryKind::Nothing);
    }
}

/// For the table's alarm. If the round cannot be stored, it stays open and is tried again.
pub(crate) async fn close_if_due(table: &Table, store: &Store, payer: &Payer) -> After {
    let _writing = table.writing.lock().await;
    let (orders, late) = {
        let state = table.state.lock();
        let is_due = state.round_closes_at().is_some_and(|due| due <= Instant::now());
        let Some(rounds) = state.rounds.as_ref().filter(|_| is_due) else { return After::GoesOn };
        (rounds.orders.clone(), rounds.missing(&state.record, &state.seating))
    };
    close(table, store, payer, orders, None, late).await.unwrap_or_else(|refusal| {
        table.change(|state| {
            state.rounds.iter_mut().for_each(|rounds| rounds.note_failed_write());
            state.publish_notice(format!("The round stays open. {refusal}"));
        });
        After::GoesOn
    })
}

/// `writing` must be held.
async fn close(
    table: &Table,
    store: &Store,
    payer: &Payer,
    orders: Orders,
    by: Option<PartyId>,
    late: Vec<PartyId>,
) -> Result<After, Refusal> {
    let events = table.read(|record| record.decide(&Move::Rivals(rivals::Move::Close(orders))))?;
    commit(table, store, payer, Quota::Move, None, events, |state| state.open_round(by, late)).await
}

/// A computer takes the party of a player who resigns. `writing` must be held.
pub(super) async fn hand_over(
    table: &Table,
    store: &Store,
    payer: &Payer,
    seat: usize,
) -> Result<After, Refusal> {
    let party = PartyId::of_seat(seat).ok_or_else(no_round)?;
    let events =
        table.read(|record| record.decide(&Move::Rivals(rivals::Move::HandOver(party))))?;
    commit(table, store, payer, Quota::Exempt, Some(seat), events, |state| {
        state.record.seats[seat].resigned = true;
        state.seating.stand(state.record.seats[seat].player);
    })
    .await
}

fn no_round() -> Refusal {
    Code::WrongPlace.because("There is no round to give an order in.").advise("Try 'look'.")
}
