//! The server's part in `questline admin delete` and `admin password`.

use std::convert::Infallible;
use std::time::Duration;

use tokio::time::sleep;

use super::sql::deletion::{self, Deletion};
use super::{Identities, PlayerEvent, PlayerId};
use crate::cost::Payer;
use crate::hub::Dismissal;
use crate::refusal::Refusal;
use crate::store::Quota;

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

    pub(crate) async fn finish_deletions(&self) -> Result<(), Refusal> {
        for deletion in self.store.read(&Payer::SERVER, deletion::pending).await? {
            if self.shut_out(deletion.player).await? {
                self.finish_deletion(deletion).await?;
            }
        }
        Ok(())
    }

    /// Returns whether they are gone. Until then their connection could store their name again.
    async fn shut_out(&self, player: PlayerId) -> Result<bool, Refusal> {
        let _changing = self.changing.lock(player).await;
        let shut_out = move |db: &_| deletion::shut_out(db, player);
        self.store.write(&Payer::SERVER, Quota::Exempt, shut_out).await?;
        let Some(connection) = self.online.get(player) else { return Ok(true) };
        connection.inbox.dismiss(Dismissal::Deleted);
        Ok(false)
    }

    async fn finish_deletion(&self, deletion: Deletion) -> Result<(), Refusal> {
        let payer = &Payer::SERVER;
        let player = deletion.player;
        let forget = move |db: &_| deletion::forget(db, &deletion);
        let names = self.store.write(payer, Quota::Exempt, forget.clone()).await?;
        self.online.forget(player);
        self.events.publish(payer, PlayerEvent::Deleted { player, names }).await?;
        // A game that ended just now may have given them a score.
        self.store.write(payer, Quota::Exempt, forget).await?;
        tracing::info!(player = player.0, "deleted");
        self.store.write(payer, Quota::Exempt, move |db| deletion::release(db, player)).await
    }
}
