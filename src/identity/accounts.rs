//! An account's life: registering, changing its password, and signing out.

use std::sync::Arc;

use protocol::{Code, Refusal};

use super::secret::Password;
use super::sql;
use super::sql::credentials::{self, Credential};
use super::{Connection, Dismissal, Identities};
use crate::db::Quota;
use crate::names::Name;

impl Identities {
    pub(super) async fn register(
        &self,
        connection: &Arc<Connection>,
        name: Name,
        password: Password,
    ) -> Result<(), Refusal> {
        let payer = &connection.payer;
        let hash = self.passwords.hash(payer, password).await?;
        let _changing = self.lock(connection).await?;
        let before = connection.identity();
        let account = before.register(name.clone(), hash.clone())?.player();
        let _reservation = self.reserve(payer, &name, &[account.id]).await?;
        let stored_hash = hash.clone();
        self.store
            .write(payer, Quota::New, move |db| sql::register(db, &account, &stored_hash))
            .await?;
        let was = before.name().as_str();
        payer.log(|| tracing::info!(?was, player = ?name.as_str(), "registered"));
        self.online.try_change(connection, |now| now.register(name, hash))?;
        self.publish_change(payer, before.id()).await
    }

    pub(super) async fn change_password(
        &self,
        connection: &Arc<Connection>,
        old: Password,
        new: Password,
    ) -> Result<(), Refusal> {
        let payer = &connection.payer;
        let (id, _) = self.passwords.check(connection, connection.name().as_str(), old).await?;
        let hash = self.passwords.hash(payer, new).await?;
        let _changing = self.lock(connection).await?;
        let me = connection.identity();
        let stored_hash = hash.clone();
        let save = move |db: &_| {
            let is_current = sql::has_password_of(db, &me)?;
            if is_current {
                sql::set_password(db, id, &stored_hash)?;
            }
            Ok(is_current)
        };
        if !self.store.write(payer, Quota::Exempt, save).await? {
            return Err(password_has_changed());
        }
        self.online.change(connection, |now| now.with_password(hash));
        Ok(())
    }

    /// Ends the token and the key that this connection has, and makes it a new guest.
    pub(super) async fn sign_out(&self, connection: &Arc<Connection>) -> Result<(), Refusal> {
        let me = connection.identity();
        if !me.is_account() {
            return Err(Code::Account
                .because("You are a guest, so there is nothing to sign out of.")
                .advise("'quit' leaves."));
        }
        let id = me.id();
        let held = [me.token().map(Credential::Token), me.key().map(Credential::Key)];
        if held.iter().any(Option::is_some) {
            let end_all = move |db: &_| {
                held.into_iter().flatten().try_for_each(|it| credentials::remove(db, it, id))
            };
            self.store.write(&connection.payer, Quota::Exempt, end_all).await?;
        }
        let guest = self.online.new_guest();
        self.online.change(connection, |now| now.sign_out(guest));
        let now = connection.name();
        let was = me.name().as_str();
        connection.payer.log(|| tracing::info!(?was, player = ?now.as_str(), "signed out"));
        Ok(())
    }

    /// Brings an account's connection in line with what `questline admin` may have changed: it gets
    /// or loses a host's rights, and ends if its password was reset. Returns whether it is a host.
    pub(crate) async fn confirm(&self, connection: &Arc<Connection>) -> Result<bool, Refusal> {
        let me = connection.identity();
        if !me.is_account() {
            return Ok(false);
        }
        let id = me.id();
        let stored = self.store.read(&connection.payer, move |db| sql::stored(db, id)).await?;
        let hash = stored.as_ref().and_then(|stored| stored.password_hash.as_deref());
        if hash != me.password_hash() {
            let why = if hash.is_some() { Dismissal::PasswordChanged } else { Dismissal::Deleted };
            connection.inbox.dismiss(why);
            return Err(Code::BadLogin.because("You are no longer signed in."));
        }
        let is_host = stored.is_some_and(|stored| stored.is_host);
        if is_host != me.is_host() {
            self.online.change(connection, |now| now.with_host_rights(is_host));
        }
        Ok(is_host)
    }
}

pub(super) fn password_has_changed() -> Refusal {
    Code::BadLogin
        .because("This account's password has just been changed.")
        .advise("Log in with the new one.")
}
