//! The life of a race: made, entered, started and finished. The store holds the truth of it.

use std::sync::Arc;

use futures::future::join_all;
use tokio::time::Instant;

use super::herald::Herald;
use super::ids::GameIds;
use super::loaded::Loaded;
use super::maker::Maker;
use super::quota::Quota;
use super::race_tasks::Alarms;
use super::tables::Tables;
use super::{Activity, Connection, LiveRace, Message, Online, race_rules, race_tasks};
use crate::model::{GameId, Race, Racer, Stage, Terms, draw_seed};
use crate::player::PlayerId;
use crate::refusal::{Code, Refusal};
use crate::store::races::Deadline;
use crate::store::{self, Adds, Db, Store, races, standings};
use crate::util::asker;
use crate::view::race::Bulletin;

pub(crate) struct Races {
    pub(super) loaded: Loaded<LiveRace>,
    pub(super) alarms: Alarms,
    store: Arc<Store>,
    ids: Arc<GameIds>,
    quota: Arc<Quota>,
    online: Arc<Online>,
    maker: Arc<Maker>,
    tables: Arc<Tables>,
}

/// A race whose `writing` lock is held.
pub(super) struct Locked<'a> {
    live: &'a Arc<LiveRace>,
    herald: tokio::sync::MutexGuard<'a, Herald>,
    /// As it stood when the lock was taken.
    pub race: Arc<Race>,
}

pub(super) async fn lock(live: &Arc<LiveRace>) -> Locked<'_> {
    let herald = live.writing.lock().await;
    Locked { live, herald, race: live.race() }
}

impl Races {
    pub(super) async fn new(
        store: &Arc<Store>,
        ids: &Arc<GameIds>,
        quota: &Arc<Quota>,
        online: &Arc<Online>,
        maker: &Arc<Maker>,
        tables: &Arc<Tables>,
    ) -> Result<Arc<Self>, Refusal> {
        let races = Arc::new(Self {
            loaded: Loaded::new(),
            alarms: Alarms::default(),
            store: Arc::clone(store),
            ids: Arc::clone(ids),
            quota: Arc::clone(quota),
            online: Arc::clone(online),
            maker: Arc::clone(maker),
            tables: Arc::clone(tables),
        });
        race_tasks::restore_alarms(&races, store.read(races::deadlines).await?).await;
        Ok(races)
    }

    /// A race, which is read from the store if no one is at it.
    pub(crate) async fn load(
        self: &Arc<Self>,
        id: GameId,
    ) -> Result<Option<Arc<LiveRace>>, Refusal> {
        let load = |_| async {
            Ok(self.read(id).await?.map(|race| race_tasks::bring_to_life(self, race)))
        };
        self.loaded.get_or_load(id, load).await
    }

    /// The race as it is stored now, which may be a few moves ahead of the copy in memory.
    pub(crate) async fn read(&self, id: GameId) -> Result<Option<Arc<Race>>, Refusal> {
        Ok(self.store.read(move |db| standings::load(db, id)).await?.map(with_running_clock))
    }

    pub(crate) async fn create(
        self: &Arc<Self>,
        owner: PlayerId,
        terms: Terms,
    ) -> Result<Arc<LiveRace>, Refusal> {
        let id = self.ids.take(1);
        self.quota.add_game(owner, move |db| races::create(db, id, owner, &terms)).await?;
        self.load(id).await?.ok_or_else(|| id.not_found())
    }

    /// Refuses a player who may not enter. The owner is told of one who has only come late.
    pub(crate) async fn check_entry(
        &self,
        live: &LiveRace,
        entrant: &Connection,
    ) -> Result<(), Refusal> {
        let (id, player, access) = (live.race().id, entrant.player(), entrant.access());
        let ruling = self.store.read(move |db| races::ruling(db, id, player.id)).await?;
        let race = live.race();
        let is_late = matches!(race.stage, Stage::Running | Stage::Between)
            && ruling.is_none()
            && !race.includes(player.id)
            && race.check_access(&access).is_ok();
        if let Some(owner) = self.online.get(race.owner).filter(|_| is_late && !player.muted)
            && live.note_latecomer(player.id)
        {
            owner.inbox.send(Message::Latecomer(id, player.name.clone()));
        }
        race.check_entry(&player.name, &access, ruling)?;
        self.quota.check_room_for_a_game(player.id).await
    }

    pub(crate) async fn enter(
        &self,
        live: &Arc<LiveRace>,
        entrant: &Connection,
    ) -> Result<(), Refusal> {
        let mut locked = lock(live).await;
        asker::as_the_server(self.check_entry(live, entrant)).await?;
        let (id, player) = (locked.race.id, entrant.id());
        let game = locked.race.is_running().then(|| self.ids.take(1));
        let enter = move |db: &_| match game {
            Some(game) => races::enter_late(db, id, player, game),
            None => races::enter(db, id, player),
        };
        self.change(&mut locked, player, Adds::Something, enter).await
    }

    /// Does nothing once the race has started, when the player has a place to come back to.
    pub(crate) async fn give_up_place(
        &self,
        live: &Arc<LiveRace>,
        player: PlayerId,
    ) -> Result<(), Refusal> {
        let mut locked = lock(live).await;
        if locked.race.has_started() {
            return Ok(());
        }
        let id = locked.race.id;
        self.change(&mut locked, player, Adds::Little, move |db| {
            races::give_up_place(db, id, player)
        })
        .await
    }

    /// Leaves the rest of a series.
    pub(crate) async fn drop_out(
        &self,
        live: &Arc<LiveRace>,
        player: PlayerId,
    ) -> Result<(), Refusal> {
        let mut locked = lock(live).await;
        if locked.race.owner == player {
            let text = "You run this series. 'finish' ends it, and 'leave' puts it aside.";
            return Err(Code::WrongPlace.because(text));
        }
        if locked.race.unfinished_game_of(player).is_some() {
            return Err(Code::Stale.because("The next round has just started."));
        }
        let id = locked.race.id;
        self.change(&mut locked, player, Adds::Little, move |db| races::drop_out(db, id, player))
            .await
    }

    /// Begins the race, or its next round.
    pub(crate) async fn start(
        self: &Arc<Self>,
        live: &Arc<LiveRace>,
        player: PlayerId,
    ) -> Result<(), Refusal> {
        // The maker has a queue, and the race must not stand locked while this waits in it.
        let before = live.race();
        race_rules::check_starter(live, &self.online, player)?;
        let Terms { course, level, time_limit, .. } = &before.terms;
        let course = match level.filter(|_| before.has_started()) {
            Some(level) => self.maker.make(course.kind(), level, draw_seed()?).await?,
            None => Arc::clone(course),
        };
        let mut locked = lock(live).await;
        race_rules::check_starter(live, &self.online, player)?;
        if locked.race.round != before.round {
            return Err(Code::Stale.because("That round has just been run. Try 'standings'."));
        }
        let (id, seed, first) = (before.id, draw_seed()?, self.ids.take(locked.race.racers.len()));
        let start = move |db: &_| races::start(db, id, &course, seed, first);
        self.change(&mut locked, player, Adds::Little, start).await?;
        if let Some(time_left) = *time_limit {
            race_tasks::set_alarm(self, Deadline { race: id, round: before.round + 1, time_left });
        }
        Ok(())
    }

    /// Ends the round that is running, or between two rounds the series.
    pub(crate) async fn finish(
        &self,
        live: &Arc<LiveRace>,
        player: PlayerId,
    ) -> Result<(), Refusal> {
        let mut locked = lock(live).await;
        race_rules::check_finisher(live, &self.online, player)?;
        if locked.race.stage == Stage::Between {
            let id = locked.race.id;
            let cut_short = move |db: &_| races::cut_short(db, id);
            return self.change(&mut locked, player, Adds::Little, cut_short).await;
        }
        let notice = "The race has been finished early, so this game ends here.";
        self.end_round(&mut locked, notice).await
    }

    pub(super) async fn call_time(self: &Arc<Self>, deadline: Deadline) -> Result<(), Refusal> {
        let Some(live) = self.load(deadline.race).await? else { return Ok(()) };
        let mut locked = lock(&live).await;
        if locked.race.round == deadline.round && locked.race.is_running() {
            self.end_round(&mut locked, "Time is up, so this game ends here.").await?;
        }
        self.clear_deadline(deadline).await
    }

    pub(super) async fn clear_deadline(&self, deadline: Deadline) -> Result<(), Refusal> {
        self.store.write(Adds::Little, move |db| races::clear_deadline(db, deadline)).await
    }

    /// All the games end at once, so that no one gets a move more for being late in the list.
    async fn end_round(&self, locked: &mut Locked<'_>, notice: &str) -> Result<(), Refusal> {
        let games = locked.race.racers.iter().filter_map(Racer::unfinished_game);
        let calls = join_all(games.map(|game| self.tables.call_off(game, notice)));
        let ended: Result<(), Refusal> = asker::as_the_server(calls).await.into_iter().collect();
        self.reread(locked.live).await?;
        self.announce(locked, None);
        ended
    }

    /// After `player`'s game has ended, or their name has changed.
    pub(crate) async fn refresh(
        &self,
        live: &Arc<LiveRace>,
        player: Option<PlayerId>,
    ) -> Result<(), Refusal> {
        let mut locked = lock(live).await;
        self.reread(live).await?;
        self.announce(&mut locked, player);
        Ok(())
    }

    /// Tells a player's races that their name, privacy or id has changed. `ids` are all that the
    /// player has gone by, and `games` their unfinished ones.
    pub(super) async fn refresh_for(
        &self,
        ids: &[PlayerId],
        games: &[GameId],
    ) -> Result<(), Refusal> {
        games.iter().for_each(|&id| self.loaded.note_change(id));
        let is_in = |live: &Arc<LiveRace>| ids.iter().any(|&id| live.race().includes(id));
        for live in self.loaded.iter().filter(is_in).collect::<Vec<_>>() {
            self.refresh(&live, None).await?;
        }
        Ok(())
    }

    /// Makes a watcher of any race check again that they may be there.
    pub(super) fn recheck_watcher(&self, player: PlayerId) {
        if let Some(connection) = self.online.get(player)
            && let Activity::Watching(Some(id)) = connection.activity()
            && let Some(live) = self.loaded.get(id)
        {
            connection.inbox.send(Message::Race(Bulletin::wordless(live.race().seen_by(player))));
        }
    }

    /// One tick: all the moves since the last, in one reading of the store and one bulletin.
    pub(super) async fn update(&self, live: &Arc<LiveRace>) {
        let mut herald = live.writing.lock().await;
        if live.take_has_moved() {
            // The store has logged any failure, and the next move tries again.
            let _ = self.reread(live).await;
        }
        herald.update(live, &self.online);
    }

    async fn reread(&self, live: &LiveRace) -> Result<(), Refusal> {
        live.take_has_moved();
        if let Some(race) = asker::as_the_server(self.read(live.race().id)).await? {
            self.replace(live, race);
        }
        Ok(())
    }

    /// However a round ends, it shows here.
    fn replace(&self, live: &LiveRace, race: Arc<Race>) {
        if !race.is_running() {
            self.alarms.cancel(race.id, race.round);
        }
        live.replace(race);
    }

    /// Stores a change that `player` has asked for, and tells of it.
    pub(super) async fn change(
        &self,
        locked: &mut Locked<'_>,
        player: PlayerId,
        adds: Adds,
        change: impl Fn(&Db) -> store::Result<()> + Send + 'static,
    ) -> Result<(), Refusal> {
        let id = locked.race.id;
        let change_and_read = move |db: &_| change(db).and_then(|()| standings::load(db, id));
        let after = self.store.write(adds, change_and_read).await?.unwrap_or_else(|| {
            self.loaded.forget(id);
            Race { stage: Stage::Over, racers: Vec::new(), ..Race::clone(&locked.race) }
        });
        self.replace(locked.live, with_running_clock(after));
        self.announce(locked, Some(player));
        Ok(())
    }

    /// The others may have to wait for the next update, but `player` is answered at once.
    fn announce(&self, locked: &mut Locked<'_>, player: Option<PlayerId>) {
        if !locked.herald.tell_if_due(locked.live, &self.online)
            && let Some(connection) = player.and_then(|player| self.online.get(player))
        {
            let race = locked.live.race().seen_by(connection.id());
            connection.inbox.send(Message::Race(Bulletin::wordless(race)));
        }
    }
}

fn with_running_clock(mut race: Race) -> Arc<Race> {
    race.stopwatch.read_at = race.is_running().then(Instant::now);
    Arc::new(race)
}
