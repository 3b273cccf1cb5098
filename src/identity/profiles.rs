//! A player's name, settings and mute, and finding a player by name.

use std::sync::Arc;

use protocol::{Code, Refusal};

use super::online::Reservation;
use super::{Connection, Identities, Identity, Player, Settings, sql};
use crate::cost::Payer;
use crate::db::Quota;
use crate::ids::PlayerId;
use crate::names::Name;

impl Identities {
    /// Someone connected, or else someone stored.
    pub(crate) async fn find(&self, payer: &Payer, typed: &str) -> Result<Player, Refusal> {
        if let Some(connection) = self.online.find(typed) {
            return Ok(connection.player());
        }
        let name = typed.to_owned();
        let stored = self.store.read(payer, move |db| sql::by_name(db, &name)).await?;
        stored.ok_or_else(|| self.online.no_one_called(typed))
    }

    /// Finds whom to mute or block. Someone connected or an account comes first, then anyone who
    /// had the name a moment ago, and last a stored guest.
    pub(crate) async fn find_recent(&self, payer: &Payer, typed: &str) -> Result<Player, Refusal> {
        let found = self.find(payer, typed).await;
        let is_an_account = found.as_ref().is_ok_and(|player| player.account);
        if is_an_account || self.online.find(typed).is_some() {
            return found;
        }
        match self.online.find_by_recent_name(typed) {
            Some(player) => Ok(player),
            None => found,
        }
    }

    /// Reserves a name, if no one has it but those `allowed`. One such as `guest17` needs no reservation.
    pub(super) async fn reserve(
        &self,
        payer: &Payer,
        name: &Name,
        allowed: &[PlayerId],
    ) -> Result<Option<Reservation<'_>>, Refusal> {
        let Some(skeleton) = name.skeleton() else { return Ok(None) };
        // Reserved before the store is asked, so that no one can register it in between.
        let reservation = self.online.reserve(skeleton.clone(), allowed);
        let query = move |db: &_| Ok((sql::is_registered(db, &skeleton)?, sql::hosts(db)?));
        let (is_registered, hosts) = self.store.read(payer, query).await?;
        if reservation.is_none() || is_registered {
            return Err(Code::NameTaken
                .because(format!("'{name}' is taken, or looks like a name that is."))
                .advise(format!("Choose another, or 'login {name}' if it is your account.")));
        }
        name.check_impersonates_no_host(&Vec::from_iter(hosts.into_iter().map(|(_, host)| host)))?;
        Ok(reservation)
    }

    pub(super) async fn rename(
        &self,
        connection: &Arc<Connection>,
        name: Name,
    ) -> Result<(), Refusal> {
        let Connection { payer, address, .. } = &**connection;
        let changing = self.lock(connection).await?;
        let before = connection.identity();
        let rename = |now: &Identity| now.rename(name.clone());
        rename(&before)?;
        let reservation = self.reserve(payer, &name, &[before.id()]).await?;
        self.save(connection, rename).await?;
        if name != *before.name() {
            let was = before.name().as_str();
            payer.log(|| tracing::info!(%address, ?was, player = ?name.as_str(), "renamed"));
        }
        drop((reservation, changing));
        self.publish_change(payer, before.id()).await
    }

    pub(crate) async fn set_settings(
        &self,
        connection: &Arc<Connection>,
        settings: Settings,
    ) -> Result<(), Refusal> {
        let changing = self.lock(connection).await?;
        let was_private = connection.settings().private;
        self.save(connection, |now| Ok(now.with_settings(settings))).await?;
        drop(changing);
        if settings.private != was_private {
            self.publish_change(&connection.payer, connection.id()).await?;
        }
        Ok(())
    }

    async fn save(
        &self,
        connection: &Arc<Connection>,
        transition: impl Fn(&Identity) -> Result<Identity, Refusal>,
    ) -> Result<(), Refusal> {
        let player = transition(&connection.identity())?.player();
        connection.state.lock().being_stored = Some(Box::new(player.clone()));
        let update = move |db: &_| sql::update(db, &player);
        let saved = self.store.write(&connection.payer, Quota::Exempt, update).await;
        let changed = saved.and_then(|()| self.online.try_change(connection, transition));
        connection.state.lock().being_stored = None;
        changed
    }

    /// Returns their connection, if they have one.
    pub(crate) async fn set_muted(
        &self,
        payer: &Payer,
        player: &Player,
        muted: bool,
    ) -> Result<Option<Arc<Connection>>, Refusal> {
        let latest = self.online.latest(player);
        let mute = move |db: &_| sql::set_muted(db, &latest(), muted);
        self.store.write(payer, Quota::Exempt, mute).await?;
        let connection = self.online.get(player.id);
        if let Some(connection) = &connection {
            self.online.change(connection, |now| now.with_muted(muted));
        }
        Ok(connection)
    }
}
