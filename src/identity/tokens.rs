//! Tokens, which keep an account signed in on one device.

use std::sync::Arc;

use protocol::Refusal;

use super::accounts::password_has_changed;
use super::secret::Token;
use super::sql;
use super::sql::credentials::{self, Credential};
use super::{Connection, Identities};
use crate::cost::Payer;
use crate::db::Quota;

impl Identities {
    /// Stores a new token for a connection's account, in place of the one it had, if any.
    pub(super) async fn issue_token(&self, connection: &Arc<Connection>) -> Result<Token, Refusal> {
        let _changing = self.lock(connection).await?;
        let token = self.store_token(connection, connection.identity().token()).await?;
        self.online.change(connection, |now| now.with_token(token));
        Ok(token)
    }

    /// Stores a token for another program. This connection's `logout` does not end it.
    pub(super) async fn issue_spare_token(
        &self,
        connection: &Arc<Connection>,
    ) -> Result<Token, Refusal> {
        let _changing = self.lock(connection).await?;
        self.store_token(connection, None).await
    }

    async fn store_token(
        &self,
        connection: &Connection,
        replaced: Option<Token>,
    ) -> Result<Token, Refusal> {
        let me = connection.identity();
        let token = Token::draw()?;
        let save = move |db: &_| {
            if !sql::has_password_of(db, &me)? {
                return Ok(false);
            }
            if let Some(old) = replaced {
                credentials::remove(db, Credential::Token(old), me.id())?;
            }
            credentials::give(db, Credential::Token(token), me.id())?;
            Ok(true)
        };
        if !self.store.write(&connection.payer, Quota::Exempt, save).await? {
            return Err(password_has_changed());
        }
        Ok(token)
    }

    /// Needs no sign-in, since that would end the account's connection on another device.
    pub(super) async fn end_token(&self, payer: &Payer, token: Token) -> Result<(), Refusal> {
        let token = Credential::Token(token);
        let Some(owner) = self.store.read(payer, move |db| credentials::owner(db, token)).await?
        else {
            return Ok(());
        };
        self.store
            .write(payer, Quota::Exempt, move |db| credentials::remove(db, token, owner))
            .await
    }
}
