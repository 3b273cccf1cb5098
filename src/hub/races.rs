//! The life of a race: made, entered, started and finished. The store holds the truth of it.

use std::sync::Arc;

use futures::future::join_all;
use tokio::time::Instant;

use super::herald::Herald;
use super::ids::GameIds;
use super::loaded::Loaded;
use super::maker::Maker;
use super::quota::Quota;
use super::tables::Tables;
use super::{Activity, Connection, LiveRace, Message, Online, race_tasks};
use crate::model::{GameId, Race, Racer, Stage, Terms, draw_seed};
use crate::player::{Player, PlayerId};
use crate::refusal::{Code, Refusal};
use crate::store::races::Deadline;
use crate::store::{self, Adds, Db, Store, races, standings};
use crate::util::asker;
use crate::util::words::{did_you_mean, quote};
use crate::view::Topic;
use crate::view::race::Bulletin;

pub(crate) struct Races {
    pub(super) loaded: Loaded<LiveRace>,
    store: Arc<Store>,
    ids: Arc<GameIds>,
    quota: Arc<Quota>,
    online: Arc<Online>,
    maker: Arc<Maker>,
    tables: Arc<Tables>,
}

/// A race whose `writing` lock is held.
struct Locked<'a> {
    live: &'a Arc<LiveRace>,
    herald: tokio::sync::MutexGuard<'a, Herald>,
    /// As it stood when the lock was taken.
    race: Arc<Race>,
}

async fn lock(live: &Arc<LiveRace>) -> Locked<'_> {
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
    pub(crate) async fn withdraw(
        &self,
        live: &Arc<LiveRace>,
        player: PlayerId,
    ) -> Result<(), Refusal> {
        let mut locked = lock(live).await;
        if locked.race.has_started() {
            return Ok(());
        }
        let id = locked.race.id;
        self.change(&mut locked, player, Adds::Little, move |db| races::withdraw(db, id, player))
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

    /// Lets `player` enter, though the race has started or they were removed from it.
    /// Returns whether that is news to them.
    pub(crate) async fn admit(
        &self,
        live: &Arc<LiveRace>,
        owner: PlayerId,
        player: &Player,
    ) -> Result<bool, Refusal> {
        let Locked { race, herald: _writing, .. } = lock(live).await;
        race.check_owner(owner, "admit someone to this race")?;
        check_not_over(&race)?;
        if race.includes(player.id) {
            return Err(Code::Usage.because(format!(
                "{} is in race {} already. 'resume' takes them back to it, and if their code is lost, a host can 'recode' them.",
                player.name, race.id
            )));
        }
        if race.racers.len() >= Race::MOST_RACERS {
            return Err(Code::Full.because("This race is full. 'remove NAME' makes room."));
        }
        let (id, latest) = (race.id, self.online.latest(player));
        self.store.write(Adds::Something, move |db| races::admit(db, id, &latest())).await
    }

    /// Unseats the racer called `typed`, who cannot enter again unless admitted.
    pub(crate) async fn remove(
        &self,
        live: &Arc<LiveRace>,
        owner: PlayerId,
        typed: &str,
    ) -> Result<Racer, Refusal> {
        let mut locked = lock(live).await;
        let race = Arc::clone(&locked.race);
        race.check_owner(owner, "remove someone from this race")?;
        check_not_over(&race)?;
        let racer = racer_called(&race, typed)?;
        if racer.id == owner {
            return Err(Code::Usage.because("That is you. 'leave' or 'resign' takes you out."));
        }
        let (id, player) = (race.id, racer.id);
        if let Some(game) = racer.unfinished_game() {
            self.tables.call_off(game, "The race's owner has ended this game.").await?;
        }
        self.change(&mut locked, owner, Adds::Little, move |db| races::remove(db, id, player))
            .await?;
        if let Some(removed) = self.online.get(player) {
            let text = format!("{} has removed you from race {id}.", race.owner_name);
            removed.inbox.send(Message::Note(Topic::Removed, text.into()));
        }
        Ok(racer.clone())
    }

    /// Begins the race, or its next round.
    pub(crate) async fn start(
        self: &Arc<Self>,
        live: &Arc<LiveRace>,
        player: PlayerId,
    ) -> Result<(), Refusal> {
        let mut locked = lock(live).await;
        let race = Arc::clone(&locked.race);
        self.check_starter(live, &race, player)?;
        let Terms { course, level, time_limit, .. } = &race.terms;
        let course = match level.filter(|_| race.has_started()) {
            Some(level) => self.maker.make(course.kind(), level, draw_seed()?).await?,
            None => Arc::clone(course),
        };
        let (id, seed, first) = (race.id, draw_seed()?, self.ids.take(race.racers.len()));
        let start = move |db: &_| races::start(db, id, &course, seed, first);
        self.change(&mut locked, player, Adds::Little, start).await?;
        if let Some(time_left) = *time_limit {
            race_tasks::set_alarm(self, Deadline { race: id, round: race.round + 1, time_left });
        }
        Ok(())
    }

    /// The owner may start. So may a racer while the owner is away: from the race at first, and
    /// later from the server, since a referee may be off watching a game.
    fn check_starter(&self, live: &LiveRace, race: &Race, player: PlayerId) -> Result<(), Refusal> {
        let is_owner_here = match race.stage {
            Stage::Gathering => live.is_present(race.owner),
            Stage::Between => self.online.get(race.owner).is_some(),
            Stage::Running if race.round < race.terms.rounds => {
                return Err(Code::WrongPlace.because(format!(
                    "Round {} is still running. {} can end it with 'finish'.",
                    race.round, race.owner_name
                )));
            }
            _ => return Err(Code::WrongPlace.because("This race has already started.")),
        };
        if is_owner_here || !race.includes(player) {
            race.check_owner(player, "start this race")?;
        }
        match race.stage {
            Stage::Gathering if race.racers.is_empty() => Err(Code::NotOpen
                .because(format!("No one has entered yet. They type 'join {}'.", race.id))),
            Stage::Between if !race.racers.iter().any(|racer| racer.goes_on) => {
                Err(Code::NotOpen.because("No one is left to race. 'finish' ends the series."))
            }
            _ => Ok(()),
        }
    }

    /// Ends the round that is running, or between two rounds the series. The owner may. So may any
    /// racer, once the owner and all who are not done have gone, since it would otherwise never end.
    pub(crate) async fn finish(
        &self,
        live: &Arc<LiveRace>,
        player: PlayerId,
    ) -> Result<(), Refusal> {
        let mut locked = lock(live).await;
        let race = Arc::clone(&locked.race);
        let id = race.id;
        if matches!(race.stage, Stage::Gathering | Stage::Over) {
            return Err(
                Code::WrongPlace.because(format!("Race {id} is not running. Try 'standings'."))
            );
        }
        if !race.includes(player) || self.online.get(race.owner).is_some() {
            race.check_owner(player, "finish this race")?;
        }
        let is_at_play =
            |racer: &Racer| racer.unfinished_game().is_some() && live.is_present(racer.id);
        if race.owner != player && race.racers.iter().any(is_at_play) {
            return Err(Code::NotOwner.because(format!(
                "With {} away, a racer can finish this race once no one is still playing in it.",
                race.owner_name
            )));
        }
        if race.stage == Stage::Between {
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
            live.replace(race);
        }
        Ok(())
    }

    /// Stores a change that `player` has asked for, and tells of it.
    async fn change(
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
        locked.live.replace(with_running_clock(after));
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

fn check_not_over(race: &Race) -> Result<(), Refusal> {
    if race.is_over() {
        let text = format!("Race {} is over. 'rematch' gathers it again.", race.id);
        return Err(Code::WrongPlace.because(text));
    }
    Ok(())
}

fn racer_called<'a>(race: &'a Race, typed: &str) -> Result<&'a Racer, Refusal> {
    // A name that was played under may since have been taken, so the latest to bear it is meant.
    race.racers.iter().rfind(|racer| racer.is_called(typed)).ok_or_else(|| {
        let near = did_you_mean(typed, race.racers.iter().map(|racer| racer.player.as_str()));
        let typed = quote(typed);
        Code::NotFound.because(format!("No racer is called {typed}.{near} 'standings' lists them."))
    })
}
