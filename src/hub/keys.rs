//! Whom each SSH key brings back.

use std::sync::Arc;

use super::accounts::Accounts;
use super::{Connection, Online, Return};
use crate::player::secret::PublicKey;
use crate::player::{Player, PlayerId};
use crate::refusal::Refusal;
use crate::store::{Adds, Store, keys, players};
use crate::util::keyed_lock::KeyedLock;

pub(crate) enum KeyOwner {
    Nobody,
    /// They are here already, and were left alone.
    Connected(Player),
    SignedIn(Return),
}

pub(crate) struct Keys {
    /// Of two connections that come at once with one key, the second must find the first.
    signing_in: KeyedLock<PublicKey>,
    store: Arc<Store>,
    online: Arc<Online>,
    accounts: Arc<Accounts>,
}

impl Keys {
    pub(super) fn new(store: &Arc<Store>, online: &Arc<Online>, accounts: &Arc<Accounts>) -> Self {
        let (store, online, accounts) =
            (Arc::clone(store), Arc::clone(online), Arc::clone(accounts));
        Self { signing_in: KeyedLock::new(), store, online, accounts }
    }

    /// `takes_over`: an older connection of the key's player is ended.
    pub(crate) async fn sign_in(
        &self,
        connection: &Arc<Connection>,
        key: PublicKey,
        takes_over: bool,
    ) -> Result<KeyOwner, Refusal> {
        let _signing_in = self.signing_in.lock(key).await;
        let query = move |db: &_| {
            let Some(owner) = keys::owner(db, key)? else { return Ok(None) };
            Ok(Some((players::password_hash(db, owner.id)?, owner)))
        };
        let back = match self.store.read(query).await? {
            None => None,
            Some((_, owner)) if !takes_over && self.online.get(owner.id).is_some() => {
                return Ok(KeyOwner::Connected(owner));
            }
            Some((Some(hash), account)) => {
                Some(self.accounts.sign_in_to_account(connection, account.id, hash).await?)
            }
            Some((None, _)) if !self.accounts.takes_guests => None,
            Some((None, _)) => {
                let find = move |db: &_| Ok(keys::owner(db, key)?.filter(|owner| !owner.account));
                self.accounts.sign_in_as_guest(connection, find).await?
            }
        };
        Ok(back.map_or(KeyOwner::Nobody, KeyOwner::SignedIn))
    }

    /// Returns whether the key is now this connection's player's. An account's is never given to a
    /// guest, and none is given to an account whose password was reset since the sign-in.
    pub(crate) async fn give(
        &self,
        connection: &Connection,
        key: PublicKey,
    ) -> Result<bool, Refusal> {
        let (player, known) = (connection.player(), connection.state.lock().password_hash.clone());
        let save = move |db: &_| {
            players::ensure(db, &player)?;
            let is_reset = player.account && players::password_hash(db, player.id)? != known;
            Ok(!is_reset && keys::give(db, key, &player)?)
        };
        self.store.write(Adds::Something, save).await
    }

    pub(crate) async fn take_from(&self, player: PlayerId, key: PublicKey) -> Result<(), Refusal> {
        self.store.write(Adds::Little, move |db| keys::remove(db, key, player)).await
    }
}
