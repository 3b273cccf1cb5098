//! An SSH key as a way back: it signs its player in, and follows whoever the connection becomes.

use std::sync::Arc;

use net::PublicKey;
use protocol::Refusal;

use super::sign_in::Welcome;
use super::sql::{self, credentials};
use super::state::{KeyOwner, Proof};
use super::{Connection, Identities};
use crate::db::Quota;
use crate::names::Name;

/// What came of arriving with a key.
pub(super) enum Arrival {
    Unknown,
    /// Its player is here already, and was left alone.
    InUseBy(Name),
    SignedIn(Welcome),
}

impl Identities {
    #[cfg(feature = "ssh")]
    pub(crate) async fn knows_key(
        &self,
        payer: &crate::cost::Payer,
        key: PublicKey,
    ) -> Result<bool, Refusal> {
        Ok(self.look_up(payer, &Proof::Key(key)).await?.is_some())
    }

    pub(super) async fn arrive_with(
        &self,
        connection: &Arc<Connection>,
        key: PublicKey,
    ) -> Result<Arrival, Refusal> {
        let _arriving = self.arriving.lock(key).await;
        let hold = |owner| self.online.change(connection, |now| now.with_key(key, owner));
        // Assume that the key is someone else's until the lookup says otherwise, so that it is not claimed.
        hold(KeyOwner::NotMe);
        if let Some(owner) = self.look_up(&connection.payer, &Proof::Key(key)).await? {
            if self.online.get(owner.player.id).is_some() {
                return Ok(Arrival::InUseBy(owner.player.name));
            }
            if let Some(welcome) = self.sign_in(connection, Proof::Key(key)).await? {
                return Ok(Arrival::SignedIn(welcome));
            }
        }
        hold(KeyOwner::Undecided);
        Ok(Arrival::Unknown)
    }

    /// Signs in as the player whose key a guest has, and ends their older connection.
    pub(super) async fn take_over(
        &self,
        connection: &Arc<Connection>,
    ) -> Result<Option<Welcome>, Refusal> {
        let Some(key) = connection.identity().key_of_other_player() else { return Ok(None) };
        self.sign_in(connection, Proof::Key(key)).await
    }

    /// Stores the key as this player's, once they have something to come back to. A guest never gets
    /// an account's key, and an account gets none if its password was reset since the sign-in.
    pub(super) async fn claim_key(&self, connection: &Arc<Connection>) -> Result<(), Refusal> {
        let me = connection.identity();
        let Some(key) = me.key_to_claim() else { return Ok(()) };
        if !me.is_account() && !self.takes_guests {
            return Ok(());
        }
        let save = move |db: &_| {
            sql::ensure(db, &me.player())?;
            Ok(sql::has_password_of(db, &me)? && credentials::give_key(db, key, &me.player())?)
        };
        let given = self.store.write(&connection.payer, Quota::New, save).await;
        let owner = if given == Ok(true) { KeyOwner::Me } else { KeyOwner::NotMe };
        self.online.change(connection, |now| now.with_key(key, owner));
        given.map(drop)
    }
}
