//! A player's name and settings, and keeping their live games in step with them.

use std::sync::Arc;

use super::online::Reservation;
use super::races::Races;
use super::tables::Tables;
use super::{Connection, Online};
use crate::model::GameId;
use crate::player::{Name, Player, PlayerId, Settings};
use crate::refusal::{Code, Refusal};
use crate::store::{Adds, Store, games, players};
use crate::util::keyed_lock::{KeyGuard, KeyedLock};

pub(crate) struct Profiles {
    /// Held while a player is changed or signed in to. Only their own connections ever wait for it.
    pub(super) changing: KeyedLock<PlayerId>,
    store: Arc<Store>,
    online: Arc<Online>,
    tables: Arc<Tables>,
    races: Arc<Races>,
}

impl Profiles {
    pub(super) fn new(
        store: &Arc<Store>,
        online: &Arc<Online>,
        tables: &Arc<Tables>,
        races: &Arc<Races>,
    ) -> Self {
        Self {
            changing: KeyedLock::new(),
            store: Arc::clone(store),
            online: Arc::clone(online),
            tables: Arc::clone(tables),
            races: Arc::clone(races),
        }
    }

    /// Someone connected, or else someone stored.
    pub(crate) async fn find(&self, typed: &str) -> Result<Player, Refusal> {
        if let Some(connection) = self.online.find(typed) {
            return Ok(connection.player());
        }
        let name = typed.to_owned();
        let stored = self.store.read(move |db| players::by_name(db, &name)).await?;
        stored.ok_or_else(|| self.online.no_one_called(typed))
    }

    /// For a mute or a block. An account of that name comes first, and a guest who is merely
    /// stored comes after anyone who had the name a moment ago.
    pub(crate) async fn find_culprit(&self, typed: &str) -> Result<Player, Refusal> {
        let found = self.find(typed).await;
        let is_certain = |player: &Player| player.account || self.online.find(typed).is_some();
        match self.online.lately_called(typed) {
            Some(player) if !found.as_ref().is_ok_and(is_certain) => Ok(player),
            _ => found,
        }
    }

    /// Locks a connection's own player. Refused to a connection that a newer one has replaced.
    pub(super) async fn lock(
        &self,
        connection: &Arc<Connection>,
    ) -> Result<KeyGuard<'_, PlayerId>, Refusal> {
        let changing = self.changing.lock(connection.id()).await;
        if !self.online.is_current(connection) {
            return Err(Code::Stale.because("You have connected from somewhere else. Go on there."));
        }
        Ok(changing)
    }

    /// Keeps a name, if no one has it but those `allowed`. A guest's number needs no keeping.
    pub(super) async fn reserve(
        &self,
        name: &Name,
        allowed: &[PlayerId],
    ) -> Result<Option<Reservation<'_>>, Refusal> {
        let Some(likeness) = name.likeness() else { return Ok(None) };
        // Reserved before the store is asked, so that no one can register it in between.
        let reservation = self.online.reserve(likeness.clone(), allowed);
        let query = move |db: &_| Ok((players::is_registered(db, &likeness)?, players::hosts(db)?));
        let (is_registered, hosts) = self.store.read(query).await?;
        if reservation.is_none() || is_registered {
            return Err(Code::NameTaken.because(format!(
                "'{name}' is taken, or looks like a name that is. Choose another, or 'login {name}' if it is your account."
            )));
        }
        name.check_claims_nothing(&Vec::from_iter(hosts.into_iter().map(|(_, host)| host)))?;
        Ok(reservation)
    }

    pub(crate) async fn rename(
        &self,
        connection: &Arc<Connection>,
        name: Name,
    ) -> Result<(), Refusal> {
        let (id, changing) = (connection.id(), self.lock(connection).await?);
        let reservation = self.reserve(&name, &[id]).await?;
        let before = connection.player();
        self.save(connection, Player { name: name.clone(), ..before.clone() }).await?;
        if name != before.name {
            let (was, player) = (before.name.as_str(), name.as_str());
            tracing::info!(address = %connection.address, ?was, ?player, "renamed");
        }
        drop((reservation, changing));
        self.refresh_games_of(id, None).await.map(drop)
    }

    pub(crate) async fn set_settings(
        &self,
        connection: &Arc<Connection>,
        settings: Settings,
    ) -> Result<(), Refusal> {
        let (changing, before) = (self.lock(connection).await?, connection.player());
        self.save(connection, Player { settings, ..before.clone() }).await?;
        drop(changing);
        if settings.private != before.settings.private {
            self.refresh_games_of(before.id, None).await?;
        }
        Ok(())
    }

    async fn save(&self, connection: &Arc<Connection>, player: Player) -> Result<(), Refusal> {
        connection.state.lock().being_stored = Some(Box::new(player.clone()));
        let stored = player.clone();
        let saved = self.store.write(Adds::Little, move |db| players::update(db, &stored)).await;
        if saved.is_ok() {
            self.online.set_player(connection, player);
        }
        connection.state.lock().being_stored = None;
        saved
    }

    /// Tells a player's loaded games and races that their name or privacy has changed, or that they
    /// have taken over from the guest `merged`. Returns their unfinished games.
    pub(super) async fn refresh_games_of(
        &self,
        player: PlayerId,
        merged: Option<PlayerId>,
    ) -> Result<Vec<GameId>, Refusal> {
        let unfinished = self.store.read(move |db| games::unfinished(db, player)).await?;
        self.tables.refresh(player, &unfinished).await?;
        self.races.refresh_for(&[player, merged.unwrap_or(player)], &unfinished).await?;
        Ok(unfinished)
    }
}
