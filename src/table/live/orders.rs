//! Orders, in a game where all move at once. An order is stored before it is acknowledged, and a
//! whole round of them is one move.
//!
//! So no event, scene or replay ever holds a pending order. A computer's order is worked out from
//! the public scene as the round closes, and needs neither a task nor storage.

use protocol::{Code, Refusal};
use tokio::time::Instant;

use super::MoveOutcome;
use super::moves::{Decided, WriteGuard};
use super::state::State;
use crate::db::Quota;
use crate::ids::Seq;
use crate::screens::{EntryKind, Receipt};
use crate::table::game::{Action, Orders};
use crate::table::sql;

impl WriteGuard<'_> {
    /// Takes the order in `line`, typed after seeing event `seen`. The last one awaited closes the round.
    pub(super) async fn order(
        &self,
        seat: usize,
        line: &str,
        seen: Seq,
    ) -> Result<(MoveOutcome, Receipt), Refusal> {
        let Self { table, store, payer, .. } = *self;
        // Even a line that is refused shows that its player is there.
        let is_awaited_again = match &mut table.state.lock().rounds {
            Some(rounds) => rounds.note_activity(seat),
            None => false,
        };
        if is_awaited_again {
            table.change(|state| state.publish(EntryKind::SceneChanged, payer.author()));
        }
        let receipt = accept(&table.state.lock(), seat, line, seen)?;
        if receipt.awaited.is_empty() && !table.state.lock().is_being_read() {
            let mut orders =
                table.state.lock().rounds.as_ref().ok_or_else(no_round)?.orders.clone();
            orders.insert(seat, receipt.order.clone());
            return Ok((self.close(orders, Some(seat), Vec::new()).await?, receipt));
        }
        let Receipt { game, round, .. } = receipt;
        let line = receipt.order.line.clone();
        store
            .write(payer, Quota::Move, move |db| sql::orders::put(db, game, seat, round, &line))
            .await?;
        table.change(|state| {
            let Some(rounds) = &mut state.rounds else { return };
            // That a player has changed their mind is as secret as the order.
            if rounds.orders.insert(seat, receipt.order.clone()).is_none() {
                state.publish(EntryKind::SceneChanged, payer.author());
            }
        });
        Ok((MoveOutcome::GoesOn, receipt))
    }

    /// A player who sits this round out has read enough, so it need not stay open for them.
    pub(super) async fn read_on(&self, seat: usize, seen: Seq) -> Result<MoveOutcome, Refusal> {
        self.table.change(|state| {
            let rounds = state.rounds.as_mut().ok_or_else(no_round)?;
            rounds.check_in_time(seat, seen)?;
            rounds.note_read(seat);
            Ok::<_, Refusal>(())
        })?;
        Ok(self.close_round_if_due().await)
    }

    /// For the table's alarm. If the round cannot be stored, it stays open and is tried again.
    pub(crate) async fn close_round_if_due(&self) -> MoveOutcome {
        let (orders, late) = {
            let state = self.table.state.lock();
            match (&state.rounds, state.round_closes_at()) {
                (Some(rounds), Some(due)) if due <= Instant::now() => {
                    (rounds.orders.clone(), rounds.missing(&state.record, &state.seating))
                }
                _ => return MoveOutcome::GoesOn,
            }
        };
        self.close(orders, None, late).await.unwrap_or_else(|refusal| {
            self.table.change(|state| {
                if let Some(rounds) = &mut state.rounds {
                    rounds.note_failed_write();
                }
                state.publish_notice(
                    format!("The round stays open. {refusal}"),
                    self.payer.author(),
                );
            });
            MoveOutcome::GoesOn
        })
    }

    async fn close(
        &self,
        orders: Orders,
        by: Option<usize>,
        late: Vec<usize>,
    ) -> Result<MoveOutcome, Refusal> {
        let game = self.game_for(Action::CloseRound(&orders))?;
        let is_slow = game.is_slow_to_close();
        let decide = move || Decided::new(game, Action::CloseRound(&orders), None);
        let decided =
            if is_slow { self.computers.run(self.payer, |()| decide()).await?? } else { decide()? };
        self.commit(decided, |state| state.open_round(by, late)).await
    }
}

/// Reads an order, and changes nothing.
fn accept(state: &State, seat: usize, line: &str, seen: Seq) -> Result<Receipt, Refusal> {
    state.rounds.as_ref().ok_or_else(no_round)?.check_in_time(seat, seen)?;
    let order = state.record.game.read_order(seat, line)?;
    state.receipt(seat, order).ok_or_else(no_round)
}

fn no_round() -> Refusal {
    Code::WrongPlace.because("There is no round to give an order in.").advise("Try 'look'.")
}
