//! The secret that makes a server's first host. Each start without a host draws a new one.

use std::sync::Arc;

use protocol::{Code, Refusal};
use tokio::sync::watch;

use super::secret::ResumeCode;
use super::{Connection, Identities, sql};
use crate::cost::Payer;
use crate::db::Quota;

/// The secret's hash, until it has been used.
#[derive(Default)]
pub(crate) struct Claim(watch::Sender<Option<[u8; 32]>>);

impl Claim {
    pub(crate) fn is_open(&self) -> bool {
        self.0.borrow().is_some()
    }

    pub(crate) async fn closed(&self) {
        // The wait fails only once the sender is gone, and that is `self`.
        let _ = self.0.subscribe().wait_for(Option::is_none).await;
    }

    pub(super) fn has_secret(&self, secret: ResumeCode) -> bool {
        *self.0.borrow() == Some(secret.hash())
    }

    fn close(&self) {
        self.0.send_replace(None);
    }
}

impl Identities {
    /// Returns the secret, unless there is a host already.
    pub(crate) async fn open_claim(&self) -> Result<Option<ResumeCode>, Refusal> {
        if self.has_host(&Payer::SERVER).await? {
            return Ok(None);
        }
        let secret = ResumeCode::draw()?;
        self.claim.0.send_replace(Some(secret.hash()));
        Ok(Some(secret))
    }

    async fn has_host(&self, payer: &Payer) -> Result<bool, Refusal> {
        Ok(!self.store.read(payer, sql::hosts).await?.is_empty())
    }

    /// Uses nothing up, so a guest can learn that the secret is right before they register.
    pub(super) async fn check_claim(
        &self,
        connection: &Arc<Connection>,
        typed: &str,
    ) -> Result<(), Refusal> {
        if self.confirm(connection).await? {
            return Err(Code::BadClaim.because("You are this server's host already."));
        }
        let Connection { payer, address, .. } = &**connection;
        // `questline admin grant` may have made one.
        if self.has_host(payer).await? {
            self.claim.close();
            return Err(has_a_host());
        }
        if ResumeCode::read(typed).is_some_and(|secret| self.claim.has_secret(secret)) {
            return Ok(());
        }
        payer.log(|| tracing::warn!(%address, "refused: a wrong secret for 'claim'"));
        self.code_guesses.count_wrong((*address, None)).await;
        Err(Code::BadClaim
            .because("That is not the secret, which changes at each start. 'questline admin claim' prints the current one."))
    }

    /// For an account that has passed [`Self::check_claim`]. Of two at once, one is refused.
    pub(super) async fn make_first_host(
        &self,
        connection: &Arc<Connection>,
    ) -> Result<(), Refusal> {
        let id = connection.id();
        let make = move |db: &_| sql::make_first_host(db, id);
        let is_made = self.store.write(&connection.payer, Quota::Exempt, make).await?;
        if is_made {
            self.claim.close();
        }
        if self.confirm(connection).await? { Ok(()) } else { Err(has_a_host()) }
    }
}

fn has_a_host() -> Refusal {
    Code::BadClaim.because("This server has a host already, so there is nothing to claim.")
}
