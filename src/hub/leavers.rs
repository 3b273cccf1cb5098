//! Sees off those whom `questline admin delete` has named: from the server, and from their games.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use tokio::time::sleep;

use super::profiles::Profiles;
use super::races::Races;
use super::tables::Tables;
use super::{Dismissal, Online};
use crate::model::Submission;
use crate::player::PlayerId;
use crate::refusal::Refusal;
use crate::store::leavers::{self, Leaver};
use crate::store::{Adds, Store, games, races};

/// `admin` is another process, and has only the database to speak through.
const LOOK_EVERY: Duration = Duration::from_secs(1);

pub(crate) struct Leavers {
    store: Arc<Store>,
    online: Arc<Online>,
    profiles: Arc<Profiles>,
    tables: Arc<Tables>,
    races: Arc<Races>,
}

impl Leavers {
    pub(super) fn new(
        store: &Arc<Store>,
        online: &Arc<Online>,
        profiles: &Arc<Profiles>,
        tables: &Arc<Tables>,
        races: &Arc<Races>,
    ) -> Self {
        Self {
            store: Arc::clone(store),
            online: Arc::clone(online),
            profiles: Arc::clone(profiles),
            tables: Arc::clone(tables),
            races: Arc::clone(races),
        }
    }

    pub(crate) async fn keep_seeing_off(&self) -> Infallible {
        loop {
            sleep(LOOK_EVERY).await;
            // The store has logged any failure, and every step can be taken again.
            let _ = self.see_off_all().await;
        }
    }

    pub(crate) async fn see_off_all(&self) -> Result<(), Refusal> {
        for leaver in self.store.read(leavers::waiting).await? {
            if self.shut_out(leaver.id).await? {
                self.see_off(leaver).await?;
            }
        }
        Ok(())
    }

    /// Returns whether they are gone. Until then their connection could store their name again.
    async fn shut_out(&self, player: PlayerId) -> Result<bool, Refusal> {
        let _changing = self.profiles.changing.lock(player).await;
        self.store.write(Adds::Little, move |db| leavers::shut_out(db, player)).await?;
        let connection = self.online.get(player);
        Ok(connection.inspect(|connection| connection.inbox.dismiss(Dismissal::Deleted)).is_none())
    }

    async fn see_off(&self, leaver: Leaver) -> Result<(), Refusal> {
        let (player, name) = (leaver.id, leaver.name.clone());
        let forget = move |db: &_| leavers::forget(db, &leaver);
        self.store.write(Adds::Little, forget.clone()).await?;
        self.online.forget(player);
        // Races come first, since one that starts meanwhile gives them another game.
        for id in self.profiles.refresh_games_of(player, None).await? {
            if let Some(live) = self.races.load(id).await? {
                self.races.give_up_place(&live, player).await?;
                self.store.write(Adds::Little, move |db| races::drop_out(db, id, player)).await?;
            }
        }
        for id in self.store.read(move |db| games::unfinished(db, player)).await? {
            self.tables.resign_for(id, player).await?;
        }
        // A game that ended just now may have given them a score.
        self.store.write(Adds::Little, forget).await?;
        for live in Vec::from_iter(self.races.loaded.iter()) {
            let race = live.race();
            let owner = Submission::split_name(&race.terms.course.name).map(|(owner, _)| owner);
            if race.includes(player) || owner == Some(name.as_str()) {
                self.races.refresh(&live, None).await?;
            }
        }
        tracing::info!(player = player.0, "deleted");
        self.store.write(Adds::Little, move |db| leavers::note_seen_off(db, player)).await
    }
}
