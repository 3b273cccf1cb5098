//! The life of a race: made, entered, started and finished. The store holds the truth of it.

use std::sync::Arc;

use super::ids::GameIds;
use super::loaded::Loaded;
use super::quota::Quota;
use super::tables::Tables;
use super::{Activity, LiveRace, Message, Online};
use crate::model::{Access, GameId, Race, Terms, draw_seed};
use crate::player::{Player, PlayerId};
use crate::refusal::{Code, Refusal};
use crate::store::{self, Adds, Db, Store, races};
use crate::util::asker;
use crate::util::words::count;
use crate::view::race::arrival;

pub(crate) struct Races {
    pub(super) loaded: Loaded<LiveRace>,
    store: Arc<Store>,
    ids: Arc<GameIds>,
    quota: Arc<Quota>,
    online: Arc<Online>,
    tables: Arc<Tables>,
}

impl Races {
    pub(super) fn new(
        store: &Arc<Store>,
        ids: &Arc<GameIds>,
        quota: &Arc<Quota>,
        online: &Arc<Online>,
        tables: &Arc<Tables>,
    ) -> Self {
        Self {
            loaded: Loaded::new(),
            store: Arc::clone(store),
            ids: Arc::clone(ids),
            quota: Arc::clone(quota),
            online: Arc::clone(online),
            tables: Arc::clone(tables),
        }
    }

    /// A race, which is read from the store if no one is at it.
    pub(crate) async fn load(&self, id: GameId) -> Result<Option<Arc<LiveRace>>, Refusal> {
        self.loaded.get_or_load(id, |_| async { Ok(self.read(id).await?.map(LiveRace::new)) }).await
    }

    /// The race as it is stored now. It may have scores that have brought no news: those of boards
    /// that were cleared over their target, and are being tried again.
    pub(crate) async fn read(&self, id: GameId) -> Result<Option<Race>, Refusal> {
        self.store.read(move |db| races::load(db, id)).await
    }

    pub(crate) async fn create(
        &self,
        owner: PlayerId,
        terms: Terms,
    ) -> Result<Arc<LiveRace>, Refusal> {
        let id = self.ids.take(1);
        self.quota.add_game(owner, move |db| races::create(db, id, owner, &terms)).await?;
        self.load(id).await?.ok_or_else(|| id.not_found())
    }

    /// Stores a change, and tells everyone its `news`. `writing` must be held.
    async fn change(
        &self,
        live: &LiveRace,
        adds: Adds,
        change: impl Fn(&Db) -> store::Result<()> + Send + 'static,
        news: impl Fn(&Race) -> String,
    ) -> Result<(), Refusal> {
        let id = live.race().id;
        let after =
            self.store.write(adds, move |db| change(db).and_then(|()| races::load(db, id))).await?;
        match after {
            Some(after) => self.spread_news(live, after, news),
            None => {
                self.loaded.forget(id);
                let race = Race { over: true, racers: Vec::new(), ..Race::clone(&live.race()) };
                self.spread_news(live, race, |_| "everyone has left, so it is off.".into());
            }
        }
        Ok(())
    }

    /// `news` is asked twice: for those in the race, and for its watchers, who are not told
    /// of private racers.
    fn spread_news(&self, live: &LiveRace, race: Race, news: impl Fn(&Race) -> String) {
        let race = Arc::new(race);
        let before = live.replace(&race);
        if news(&race).is_empty() && race.private == before.private {
            return;
        }
        let mut listeners = live.present();
        listeners.extend(race.racers.iter().map(|racer| racer.id).chain([race.owner]));
        let [inside, outside] = [Arc::clone(&race), Arc::new(race.in_public())]
            .map(|race| Message::Race { news: news(&race).into(), race });
        for id in listeners {
            if let Some(connection) = self.online.get(id) {
                connection.inbox.send(if race.includes(id) { &inside } else { &outside }.clone());
            }
        }
    }

    /// Makes a watcher of any race check again that they may be there.
    pub(super) fn recheck_watcher(&self, player: PlayerId) {
        if let Some(connection) = self.online.get(player)
            && let Activity::Watching(Some(id)) = connection.activity()
            && let Some(live) = self.loaded.get(id)
        {
            connection.inbox.send(Message::Race { race: live.race_for(player), news: "".into() });
        }
    }

    pub(crate) async fn enter(
        &self,
        live: &LiveRace,
        player: &Player,
        access: &Access,
    ) -> Result<(), Refusal> {
        let (race, player_id) = (live.race(), player.id);
        race.check_not_blocked(access)?;
        self.quota.check_room_for_a_game(player_id).await?;
        let _writing = live.writing.lock().await;
        let (race, id) = (live.race(), race.id);
        if race.over || race.started {
            race.check_access(access)?;
        }
        if race.over {
            return Err(Code::NotOpen.because(format!("Race {id} is over. 'games' lists others.")));
        }
        if race.started {
            return Err(Code::NotOpen
                .because(format!("Race {id} has started. 'watch {id}' shows the standings.")));
        }
        if race.racers.len() >= Race::MOST_RACERS {
            let most = Race::MOST_RACERS;
            return Err(Code::Full
                .because(format!("Race {id} has its {most} racers. 'watch {id}' looks on.")));
        }
        let news = |race: &Race| match race.racer(player_id) {
            Some(_) => {
                format!("{} joins, which makes {}.", player.name, count(race.racers.len(), "racer"))
            }
            None => String::new(),
        };
        self.change(live, Adds::Something, move |db| races::enter(db, id, player_id), news).await
    }

    /// Does nothing once the race has started, when the player has a game to come back to.
    pub(crate) async fn withdraw(&self, live: &LiveRace, player: &Player) -> Result<(), Refusal> {
        let _writing = live.writing.lock().await;
        let (before, player_id) = (live.race(), player.id);
        if before.started {
            return Ok(());
        }
        let id = before.id;
        let who = if player.settings.private { "someone" } else { player.name.as_str() };
        let news = |race: &Race| match race.owner == before.owner {
            true => format!("{who} has left."),
            false => format!("{who} has left, and {} now runs it.", race.owner_name),
        };
        self.change(live, Adds::Little, move |db| races::withdraw(db, id, player_id), news).await
    }

    /// The owner starts a race. While the owner is away, any racer may.
    pub(crate) async fn start(&self, live: &LiveRace, player: PlayerId) -> Result<(), Refusal> {
        let _writing = live.writing.lock().await;
        let race = live.race();
        if race.started {
            return Err(Code::WrongPlace.because("This race has already started."));
        }
        if race.owner != player && live.is_present(race.owner) {
            return Err(
                Code::NotOwner.because(format!("Only {} can start this race.", race.owner_name))
            );
        }
        if race.racers.is_empty() {
            return Err(Code::NotOpen
                .because(format!("No one has entered yet. They type 'join {}'.", race.id)));
        }
        let (seed, first) = (draw_seed()?, self.ids.take(race.racers.len()));
        let news = |race: &Race| {
            format!("it has started, with {}. Go!", count(race.racers.len(), "racer"))
        };
        self.change(live, Adds::Little, move |db| races::start(db, race.id, seed, first), news)
            .await
    }

    /// The owner can end a race early. So can any racer, once the owner and all who are not
    /// done have gone, since it would otherwise never end.
    pub(crate) async fn finish(&self, live: &LiveRace, player: PlayerId) -> Result<(), Refusal> {
        let race = live.race();
        if !race.started || race.over {
            return Err(Code::WrongPlace
                .because(format!("Race {} is not running. Try 'standings'.", race.id)));
        }
        let stragglers = race.racers.iter().filter(|racer| racer.rank.is_none());
        if race.owner != player {
            let owner = &race.owner_name;
            if !race.includes(player) || self.online.get(race.owner).is_some() {
                return Err(Code::NotOwner.because(format!("Only {owner} can finish this race.")));
            }
            if stragglers.clone().any(|racer| live.is_present(racer.id)) {
                return Err(Code::NotOwner.because(format!(
                    "With {owner} away, a racer can finish this race once no one is still playing in it."
                )));
            }
        }
        for game in stragglers.filter_map(|racer| racer.game) {
            let _ = self.tables.call_off(game).await?;
        }
        self.refresh(live).await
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
            self.refresh(&live).await?;
        }
        Ok(())
    }

    /// Reads the standings again, and tells everyone of any racer who is newly done.
    pub(crate) async fn refresh(&self, live: &LiveRace) -> Result<(), Refusal> {
        let _writing = live.writing.lock().await;
        let before = live.race();
        let id = before.id;
        let Some(race) = asker::as_the_server(self.read(id)).await? else {
            return Ok(());
        };
        let was_done =
            |game| before.racers.iter().any(|racer| racer.game == game && racer.rank.is_some());
        self.spread_news(live, race, |race| {
            let done =
                race.racers.iter().filter(|racer| racer.rank.is_some() && !was_done(racer.game));
            let mut news: Vec<String> = done.map(|racer| arrival(race, racer)).collect();
            news.extend((race.over && !before.over).then(|| "It is over.".into()));
            news.join(" ")
        });
        Ok(())
    }
}
