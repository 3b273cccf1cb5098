//! The life of a race: made, entered, started and finished. The store holds the truth of it.

use std::collections::HashSet;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::Mutex as Serial;

use super::{Hub, Letter, Room, Spot};
use crate::model::{Access, GameId, Race, draw_seed};
use crate::player::{Player, PlayerId};
use crate::refusal::{Code, Refusal};
use crate::store::races::{self, Terms};
use crate::store::{self, Db};
use crate::table::{After, moves};
use crate::util::words::count;
use crate::view::race::arrival;

impl Hub {
    fn open_room(&self, race: Race) -> Arc<Room> {
        let id = race.id;
        let room = Arc::new(Room {
            turn: Serial::default(),
            race: Mutex::new(Arc::new(race)),
            present: Mutex::default(),
        });
        self.rooms.insert(id, &room);
        room
    }

    /// A race's room, which is loaded if no one is in it.
    pub(crate) async fn room(&self, id: GameId) -> Result<Option<Arc<Room>>, Refusal> {
        if let Some(room) = self.rooms.get(id) {
            return Ok(Some(room));
        }
        let _loading = self.loading.lock().await;
        if let Some(room) = self.rooms.get(id) {
            return Ok(Some(room));
        }
        Ok(self.store.read(move |db| races::load(db, id)).await?.map(|race| self.open_room(race)))
    }

    pub(crate) async fn new_race(
        &self,
        owner: PlayerId,
        terms: Terms,
    ) -> Result<Arc<Room>, Refusal> {
        let id = self.new_ids(1);
        self.write_within_limit(owner, move |db| races::create(db, id, owner, &terms)).await?;
        self.room(id).await?.ok_or_else(|| id.not_found())
    }

    /// Stores a change, and tells everyone its `news`. The room's turn must be held.
    async fn change_race(
        &self,
        room: &Room,
        change: impl FnOnce(&Db) -> store::Result<()> + Send + 'static,
        news: impl Fn(&Race) -> String,
    ) -> Result<(), Refusal> {
        let id = room.race().id;
        let after =
            self.store.write(move |db| change(db).and_then(|()| races::load(db, id))).await?;
        match after {
            Some(after) => self.spread_news(room, after, news),
            None => {
                self.rooms.remove(id);
                let race = Race { over: true, racers: Vec::new(), ..Race::clone(&room.race()) };
                self.spread_news(room, race, |_| "everyone has left, so it is off.".into());
            }
        }
        Ok(())
    }

    /// `news` is asked twice: for those in the race, and for onlookers. A letter with no news
    /// wakes an onlooker, to find that the race has ended or closed to them.
    fn spread_news(&self, room: &Room, race: Race, news: impl Fn(&Race) -> String) {
        let race = Arc::new(race);
        let before = std::mem::replace(&mut *room.race.lock(), Arc::clone(&race));
        if news(&race).is_empty() && race.private == before.private {
            return;
        }
        let mut listeners: HashSet<PlayerId> = room.present.lock().iter().copied().collect();
        listeners.extend(race.racers.iter().map(|racer| racer.id).chain([race.owner]));
        let [inside, outside] = [Arc::clone(&race), Arc::new(race.in_public())]
            .map(|race| Letter::Race { news: news(&race).into(), race });
        for id in listeners {
            if let Some(person) = self.people.get(id) {
                person.send(if race.includes(id) { &inside } else { &outside }.clone());
            }
        }
    }

    /// Makes an onlooker at any race check again that they may be there.
    pub(super) fn recheck_onlooker(&self, player: PlayerId) {
        if let Some(person) = self.people.get(player)
            && let Spot::Watching(Some(id)) = person.spot()
            && let Some(room) = self.rooms.get(id)
        {
            person.send(Letter::Race { race: room.race_for(player), news: "".into() });
        }
    }

    pub(crate) async fn enter_race(
        &self,
        room: &Room,
        player: &Player,
        access: &Access,
    ) -> Result<(), Refusal> {
        let (race, player_id) = (room.race(), player.id);
        race.check_not_blocked(access)?;
        self.write_within_limit(player_id, |_| Ok(())).await?;
        let _turn = room.turn.lock().await;
        let (race, id) = (room.race(), race.id);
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
        self.change_race(room, move |db| races::enter(db, id, player_id), news).await
    }

    /// Does nothing once the race has started, when the player has a game to come back to.
    pub(crate) async fn withdraw_from_race(
        &self,
        room: &Room,
        player: &Player,
    ) -> Result<(), Refusal> {
        let _turn = room.turn.lock().await;
        let (before, player_id) = (room.race(), player.id);
        if before.started {
            return Ok(());
        }
        let id = before.id;
        let who = if player.settings.private { "someone" } else { player.name.as_str() };
        let news = |race: &Race| match race.owner == before.owner {
            true => format!("{who} has left."),
            false => format!("{who} has left, and {} now runs it.", race.owner_name),
        };
        self.change_race(room, move |db| races::withdraw(db, id, player_id), news).await
    }

    /// The owner starts a race. While the owner is away, any racer may.
    pub(crate) async fn start_race(&self, room: &Room, player: PlayerId) -> Result<(), Refusal> {
        let _turn = room.turn.lock().await;
        let race = room.race();
        if race.started {
            return Err(Code::WrongPlace.because("This race has already started."));
        }
        if race.owner != player && room.is_present(race.owner) {
            return Err(
                Code::NotOwner.because(format!("Only {} can start this race.", race.owner_name))
            );
        }
        if race.racers.is_empty() {
            return Err(Code::NotOpen
                .because(format!("No one has entered yet. They type 'join {}'.", race.id)));
        }
        let (seed, first) = (draw_seed()?, self.new_ids(race.racers.len()));
        let news = |race: &Race| {
            format!("it has started, with {}. Go!", count(race.racers.len(), "racer"))
        };
        self.change_race(room, move |db| races::start(db, &race, seed, first), news).await
    }

    /// The owner can end a race early. So can any racer, once the owner and all who are not
    /// done have gone, since it would otherwise never end.
    pub(crate) async fn finish_race(&self, room: &Room, player: PlayerId) -> Result<(), Refusal> {
        let race = room.race();
        if !race.started || race.over {
            return Err(Code::WrongPlace
                .because(format!("Race {} is not running. Try 'standings'.", race.id)));
        }
        let stragglers = race.racers.iter().filter(|racer| racer.rank.is_none());
        if race.owner != player {
            let owner = &race.owner_name;
            if !race.includes(player) || self.people.get(race.owner).is_some() {
                return Err(Code::NotOwner.because(format!("Only {owner} can finish this race.")));
            }
            if stragglers.clone().any(|racer| room.is_present(racer.id)) {
                return Err(Code::NotOwner.because(format!(
                    "With {owner} away, a racer can finish this race once no one is still playing in it."
                )));
            }
        }
        for game in stragglers.filter_map(|racer| racer.game) {
            if let Some(table) = self.table(game).await?
                && moves::call_off(&table, &self.store).await? == After::Ended
            {
                self.game_ended(&table).await;
            }
        }
        self.report_to_race(room).await
    }

    /// Reads the standings again, and tells everyone of any racer who is newly done.
    pub(crate) async fn report_to_race(&self, room: &Room) -> Result<(), Refusal> {
        let _turn = room.turn.lock().await;
        let before = room.race();
        let id = before.id;
        let Some(race) = self.store.read(move |db| races::load(db, id)).await? else {
            return Ok(());
        };
        let was_done =
            |game| before.racers.iter().any(|racer| racer.game == game && racer.rank.is_some());
        self.spread_news(room, race, |race| {
            let done =
                race.racers.iter().filter(|racer| racer.rank.is_some() && !was_done(racer.game));
            let mut news: Vec<String> = done.map(|racer| arrival(race, racer)).collect();
            news.extend((race.over && !before.over).then(|| "It is over.".into()));
            news.join(" ")
        });
        Ok(())
    }
}
