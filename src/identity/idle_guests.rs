//! Removing the guests who have nothing left to come back to.

use std::time::Duration;

use protocol::Refusal;

use super::{Identities, sql};
use crate::cost::Payer;
use crate::db::Quota;
use crate::ids::PlayerId;

impl Identities {
    /// Removes a guest who has no game and no race, unless they are connected.
    pub(crate) async fn forget_if_empty(&self, guest: PlayerId) -> Result<(), Refusal> {
        let _changing = self.changing.lock(guest).await;
        if self.online.get(guest).is_some() {
            return Ok(());
        }
        let remove = move |db: &_| sql::guests::remove_if_empty(db, guest);
        self.store.write(&Payer::SERVER, Quota::Exempt, remove).await
    }

    /// Removes the guests who have had no game and no race, and have stayed away, for `kept_for` of
    /// the server's `uptime`.
    pub(crate) async fn forget_idle_guests(
        &self,
        uptime: i64,
        kept_for: Duration,
    ) -> Result<(), Refusal> {
        let payer = &Payer::SERVER;
        let mut after = PlayerId(0);
        loop {
            let page = self.store.read(payer, move |db| sql::guests::page(db, after)).await?;
            let Some(last) = page.last else { return Ok(()) };
            after = last;
            if page.empty.is_empty() {
                continue;
            }
            let (here, away): (Vec<_>, Vec<_>) =
                page.empty.into_iter().partition(|&guest| self.online.get(guest).is_some());
            let note = move |db: &_| sql::guests::note_idle(db, &here, &away, uptime, kept_for);
            for guest in self.store.write(payer, Quota::Exempt, note).await? {
                self.forget_if_empty(guest).await?;
            }
        }
    }
}
