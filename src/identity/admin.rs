//! Follows what `questline admin` changes while the server runs: passwords and deletions.

use std::convert::Infallible;
use std::time::Duration;

use protocol::Refusal;
use tokio::time::sleep;

use super::{Dismissal, Identities, sql};
use crate::cost::Payer;
use crate::db::Quota;

/// `admin` is another process, and has only the database to speak through.
const POLL_INTERVAL: Duration = Duration::from_secs(1);

impl Identities {
    pub(crate) async fn follow_admin(&self) -> Infallible {
        loop {
            sleep(POLL_INTERVAL).await;
            // The store has logged any failure, and every step can be taken again.
            let _ = self.end_outdated_connections().await;
            let _ = self.finish_deletions().await;
        }
    }

    /// Ends the connection of each account whose password `questline admin` has reset.
    async fn end_outdated_connections(&self) -> Result<(), Refusal> {
        let payer = &Payer::SERVER;
        for account in self.store.read(payer, sql::changed_passwords).await? {
            // A connection that changes its own password holds this until it knows the new one.
            let _changing = self.changing.lock(account).await;
            let take = move |db: &_| sql::take_password_change(db, account);
            let hash = self.store.write(payer, Quota::Exempt, take).await?;
            if let Some(connection) = self.online.get(account)
                && connection.identity().password_hash() != hash.as_deref()
            {
                connection.inbox.dismiss(Dismissal::PasswordChanged);
            }
        }
        Ok(())
    }
}
