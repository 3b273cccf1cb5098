//! Every change to a race comes through here, to be stored and then published.

use std::sync::Arc;

use futures::future::join_all;
use protocol::Refusal;
use tokio::time::Instant;

use super::broadcast::Broadcaster;
use super::changes::Presence;
use super::screens::Bulletin;
use super::timers::{self, Alarms};
use super::{LiveRace, Outcome, Race, Racer, sql};
use crate::access::{Access, RaceFacts, Secrecy};
use crate::catalog::Catalog;
use crate::cost::Payer;
use crate::db::{self, Db, Quota, Store};
use crate::identity::{Message, Online};
use crate::ids::{Author, GameId, PlayerId};
use crate::table::Tables;
use crate::util::Loaded;

pub(crate) struct Races {
    pub(super) loaded: Loaded<LiveRace>,
    pub(super) alarms: Alarms,
    pub(super) store: Arc<Store>,
    pub(super) online: Arc<Online>,
    pub(super) catalog: Arc<Catalog>,
    pub(super) tables: Arc<Tables>,
    access: Arc<Access>,
}

impl Races {
    pub(crate) fn new(
        store: &Arc<Store>,
        online: &Arc<Online>,
        catalog: &Arc<Catalog>,
        tables: &Arc<Tables>,
        access: &Arc<Access>,
    ) -> Self {
        Self {
            loaded: Loaded::new(),
            alarms: Alarms::default(),
            store: Arc::clone(store),
            online: Arc::clone(online),
            catalog: Arc::clone(catalog),
            tables: Arc::clone(tables),
            access: Arc::clone(access),
        }
    }

    /// At the server's start, takes up the races that were in progress.
    pub(crate) async fn restore(self: &Arc<Self>) -> Result<(), Refusal> {
        let payer = &Payer::SERVER;
        for id in self.store.read(payer, sql::in_progress).await? {
            match self.read(payer, id).await {
                Ok(Some(race)) => self.access.set_race(id, access_facts(&race)),
                Ok(None) => {}
                // The store has logged why. One race that cannot be read must not stop the server.
                Err(_) => self.access.set_race(id, RaceFacts::ALL_SECRET),
            }
        }
        let deadlines = self.store.read(payer, sql::deadlines).await?;
        timers::restore_alarms(self, deadlines).await;
        Ok(())
    }

    /// A race, if anyone is at it.
    pub(crate) fn get(&self, id: GameId) -> Option<Arc<LiveRace>> {
        self.loaded.get(id)
    }

    /// The races that someone is at, newest first.
    pub(crate) fn iter(&self) -> impl Iterator<Item = Arc<LiveRace>> {
        self.loaded.iter()
    }

    pub(crate) fn count(&self) -> usize {
        self.loaded.count()
    }

    /// A race, which is read from the store if no one is at it.
    pub(crate) async fn load(
        self: &Arc<Self>,
        payer: &Payer,
        id: GameId,
    ) -> Result<Option<Arc<LiveRace>>, Refusal> {
        let load =
            |_| async { Ok(self.read(payer, id).await?.map(|race| timers::go_live(self, race))) };
        self.loaded.get_or_load(id, load).await
    }

    /// The race as it is stored now, which may be a few moves ahead of the copy in memory.
    pub(crate) async fn read(
        &self,
        payer: &Payer,
        id: GameId,
    ) -> Result<Option<Arc<Race>>, Refusal> {
        Ok(self.store.read(payer, move |db| sql::load(db, id)).await?.map(with_running_clock))
    }

    pub(super) fn presence(&self, live: &LiveRace) -> Presence {
        let is_owner_online = self.online.get(live.race().owner).is_some();
        Presence { at_race: live.present(), is_owner_online }
    }

    /// Makes a change that `by` has asked for, or else the server. Returns the race as it was.
    pub(super) async fn change(
        &self,
        payer: &Payer,
        live: &Arc<LiveRace>,
        by: Option<PlayerId>,
        change: impl FnOnce(&Race) -> Result<Race, Refusal>,
    ) -> Result<Arc<Race>, Refusal> {
        self.change_with(payer, live, by, change, |_, _| Ok(())).await
    }

    /// As [`Self::change`]. `also` is given the changed race, and is stored in the same transaction.
    pub(super) async fn change_with(
        &self,
        payer: &Payer,
        live: &Arc<LiveRace>,
        by: Option<PlayerId>,
        change: impl FnOnce(&Race) -> Result<Race, Refusal>,
        also: impl Fn(&Db, &Race) -> db::Result<()> + Send + 'static,
    ) -> Result<Arc<Race>, Refusal> {
        let payer = &payer.urgent();
        let mut broadcaster = live.writing.lock().await;
        // A rule must see every result so far, such as a clear made since the last tick.
        if live.is_outdated() {
            self.reread(payer, live).await?;
        }
        let before = live.race();
        let after = Arc::new(change(&before)?);
        let quota = quota(&before, &after);
        let save = {
            let before = Arc::clone(&before);
            let after = Arc::clone(&after);
            move |db: &Db| {
                also(db, &after)?;
                sql::save(db, &before, &after)?;
                sql::load(db, after.id)
            }
        };
        let store_all = async {
            self.stop_games(payer, &before, &after).await?;
            self.store.write(payer, quota, save).await
        };
        // Some of its games may have ended all the same.
        let stored = store_all.await.inspect_err(|_| live.mark_outdated())?;
        // `save` deletes a race that has ended without a game.
        if stored.is_none() {
            self.loaded.forget(after.id);
        }
        self.replace(live, stored.map_or(after, with_running_clock));
        self.announce(live, &mut broadcaster, by, payer.author());
        Ok(before)
    }

    /// Ends the games that a change has taken from their racers. They all end at once, so that no
    /// one gets a move more for being late in the list.
    async fn stop_games(&self, payer: &Payer, before: &Race, after: &Race) -> Result<(), Refusal> {
        let stop = |racer: &Racer| {
            let game = before.unfinished_game_of(racer.id)?;
            let why = racer.outcome.and_then(Outcome::stop)?;
            Some(self.tables.stop(payer, game, Some(racer.id), why))
        };
        let stops = after.racers.iter().chain(&after.removed).filter_map(stop);
        join_all(stops).await.into_iter().collect()
    }

    /// Reads a race again, after a game of it has ended or a player in it has changed.
    pub(crate) async fn refresh(
        &self,
        payer: &Payer,
        live: &Arc<LiveRace>,
        by: Option<PlayerId>,
    ) -> Result<(), Refusal> {
        let mut broadcaster = live.writing.lock().await;
        self.reread(payer, live).await?;
        self.announce(live, &mut broadcaster, by, payer.author());
        Ok(())
    }

    /// One tick: all the moves since the last, in one reading of the store and one bulletin.
    pub(super) async fn tick(&self, live: &Arc<LiveRace>) {
        let mut broadcaster = live.writing.lock().await;
        if live.is_outdated() {
            // The store has logged any failure, and the next tick tries again.
            let _ = self.reread(&Payer::SERVER, live).await;
        }
        broadcaster.update(live, &self.online, Author::SERVER);
    }

    async fn reread(&self, payer: &Payer, live: &Arc<LiveRace>) -> Result<(), Refusal> {
        live.mark_current();
        let read = self.read(&payer.urgent(), live.race().id).await;
        if let Some(race) = read.inspect_err(|_| live.mark_outdated())? {
            self.replace(live, race);
        }
        Ok(())
    }

    /// Every new state of a race comes through here, whatever led to it.
    fn replace(&self, live: &LiveRace, race: Arc<Race>) {
        if !race.is_running() {
            self.alarms.cancel(race.id, race.round);
        }
        self.access.set_race(race.id, access_facts(&race));
        live.replace(race);
    }

    /// The others may have to wait for the next update, but `player` is answered at once.
    fn announce(
        &self,
        live: &Arc<LiveRace>,
        broadcaster: &mut Broadcaster,
        player: Option<PlayerId>,
        author: Author,
    ) {
        if !broadcaster.tell_if_due(live, &self.online, author)
            && let Some(connection) = player.and_then(|player| self.online.get(player))
        {
            let race = live.race().seen_by(connection.id());
            connection.inbox.send(Message::Update(Bulletin::without_text(race)), author);
        }
    }
}

/// A change that adds rows is held to the limits, and any other works even on a full disk.
fn quota(before: &Race, after: &Race) -> Quota {
    let entries = |race: &Race| race.racers.len() + race.removed.len();
    let has_new_game = |racer: &Racer| {
        racer
            .unfinished_game()
            .is_some_and(|game| before.racers.iter().all(|it| it.game != Some(game)))
    };
    let adds_rows = entries(after) > entries(before)
        || after.admitted.len() > before.admitted.len()
        || after.racers.iter().any(has_new_game);
    if adds_rows { Quota::New } else { Quota::Exempt }
}

fn access_facts(race: &Race) -> RaceFacts {
    let playing = |racer: &Racer| Some((racer.id, racer.unfinished_game()?));
    RaceFacts {
        course: if race.terms.has_tables() { None } else { Some(race.terms.course.digest) },
        playing: race.racers.iter().filter_map(playing).collect(),
        secrecy: race
            .first_secret_round()
            .map(|from_round| Secrecy { from_round, referee: race.referee() }),
    }
}

fn with_running_clock(mut race: Race) -> Arc<Race> {
    if race.is_running() {
        race.stopwatch.read_at = Some(Instant::now());
    }
    Arc::new(race)
}
