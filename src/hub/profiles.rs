//! A player's name and settings, and keeping their live games in step with them.

use std::sync::Arc;

use tokio::sync::{Mutex as AsyncMutex, MutexGuard};

use super::catalog::Catalog;
use super::races::Races;
use super::tables::Tables;
use super::{Connection, Online};
use crate::player::{Name, Player, PlayerId, Settings};
use crate::refusal::{Code, Refusal};
use crate::store::{Store, games, players};

pub(crate) struct Profiles {
    naming: AsyncMutex<()>,
    store: Arc<Store>,
    online: Arc<Online>,
    catalog: Arc<Catalog>,
    tables: Arc<Tables>,
    races: Arc<Races>,
}

impl Profiles {
    pub(super) fn new(
        store: &Arc<Store>,
        online: &Arc<Online>,
        catalog: &Arc<Catalog>,
        tables: &Arc<Tables>,
        races: &Arc<Races>,
    ) -> Self {
        Self {
            naming: AsyncMutex::default(),
            store: Arc::clone(store),
            online: Arc::clone(online),
            catalog: Arc::clone(catalog),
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

    /// Held while a name changes hands. Refused to a connection that a newer one has replaced.
    pub(super) async fn lock(
        &self,
        connection: &Arc<Connection>,
    ) -> Result<MutexGuard<'_, ()>, Refusal> {
        let naming = self.naming.lock().await;
        if !self.online.is_current(connection) {
            return Err(Code::Stale.because("You have connected from somewhere else. Go on there."));
        }
        Ok(naming)
    }

    /// The lock must be held until the name is taken.
    pub(super) async fn check_name_is_free(
        &self,
        name: &Name,
        me: PlayerId,
    ) -> Result<(), Refusal> {
        let Some(likeness) = name.likeness() else { return Ok(()) };
        if self.catalog.courses().has_labyrinth_like(&likeness) {
            let text = format!("'{name}' is a labyrinth's name. Choose another.");
            return Err(Code::BadName.because(text));
        }
        if self.online.is_taken(&likeness, me)
            || self.store.read(move |db| players::is_registered(db, &likeness)).await?
        {
            return Err(Code::NameTaken.because(format!(
                "'{name}' is taken, or looks like a name that is. Choose another, or 'login {name}' if it is your account."
            )));
        }
        Ok(())
    }

    pub(crate) async fn rename(
        &self,
        connection: &Arc<Connection>,
        name: Name,
    ) -> Result<(), Refusal> {
        let _naming = self.lock(connection).await?;
        self.check_name_is_free(&name, connection.id()).await?;
        let renamed = Player { name, ..connection.player() };
        let renamed = self.store.write(move |db| players::update(db, &renamed).map(|()| renamed));
        self.online.set_player(connection, renamed.await?);
        self.refresh_games_of(connection.id()).await
    }

    pub(crate) async fn set_settings(
        &self,
        connection: &Arc<Connection>,
        settings: Settings,
    ) -> Result<(), Refusal> {
        let before = connection.player();
        let (id, privacy_changed) = (before.id, before.settings.private != settings.private);
        let save = move |db: &_| {
            players::set_settings(db, id, settings)?;
            games::set_private(db, id, settings.private)
        };
        self.store.write(save).await?;
        connection.state.lock().player.settings = settings;
        if privacy_changed { self.refresh_games_of(id).await } else { Ok(()) }
    }

    /// Tells a player's loaded games and races that their name, privacy or id has changed.
    pub(super) async fn refresh_games_of(&self, player: PlayerId) -> Result<(), Refusal> {
        let unfinished = self.store.read(move |db| games::unfinished(db, player)).await?;
        self.tables.refresh(player, &unfinished).await?;
        self.races.refresh_for(player, &unfinished).await
    }
}
