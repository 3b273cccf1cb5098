//! Races. The store holds the truth; a room holds the latest copy, and who is following it.

use std::collections::HashSet;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::Mutex as Serial;

use super::{Hub, Letter};
use crate::player::secret::draw_seed;
use crate::player::{Player, PlayerId};
use crate::record::{GameId, Race, Viewer};
use crate::refusal::{Code, Refusal};
use crate::store::races::{self, Terms};
use crate::store::{self, Db};
use crate::table::After;
use crate::view::lists::Listed;
use crate::view::race::arrival;
use crate::words::count;

pub(crate) struct Room {
    /// Held across each change, so that news goes out in the order things happened.
    turn: Serial<()>,
    race: Mutex<Arc<Race>>,
    /// One entry for each pass.
    present: Mutex<Vec<PlayerId>>,
}

/// Being at a race, to wait, race, referee or watch. Dropping it leaves.
pub(crate) struct Pass {
    pub room: Arc<Room>,
    player: PlayerId,
}

impl Drop for Pass {
    fn drop(&mut self) {
        let mut present = self.room.present.lock();
        if let Some(place) = present.iter().rposition(|&player| player == self.player) {
            present.swap_remove(place);
        }
    }
}

impl Room {
    pub(crate) fn race(&self) -> Arc<Race> {
        Arc::clone(&self.race.lock())
    }

    pub(crate) fn admit(self: &Arc<Self>, player: PlayerId) -> Pass {
        self.present.lock().push(player);
        Pass { room: Arc::clone(self), player }
    }

    fn is_present(&self, player: PlayerId) -> bool {
        self.present.lock().contains(&player)
    }

    /// The racers who are here, and the watchers with the referee.
    pub(super) fn audience(&self) -> [Vec<PlayerId>; 2] {
        let race = self.race();
        self.present
            .lock()
            .iter()
            .partition::<Vec<_>, _>(|&&player| race.racer(player).is_some())
            .into()
    }

    pub(super) fn listing(&self, viewer: &Viewer) -> Option<Listed> {
        let race = self.race();
        let present = self.present.lock();
        let watchers = present.iter().filter(|&&player| !race.includes(player)).count();
        (present.len() > watchers && !race.is_over() && race.admit(viewer).is_ok()).then(|| {
            Listed {
                game: race.id,
                kind: race.course.kind(),
                name: race.course.name.clone(),
                players: race.racers.iter().map(|racer| racer.player.clone()).collect(),
                watchers,
                race: true,
                joinable: !race.started && race.racers.len() < Race::MOST_RACERS,
            }
        })
    }
}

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
        news: impl FnOnce(&Race) -> String,
    ) -> Result<(), Refusal> {
        let id = room.race().id;
        let after =
            self.store.write(move |db| change(db).and_then(|()| races::load(db, id))).await?;
        match after {
            Some(after) => self.spread_news(room, news(&after), after),
            None => {
                self.rooms.remove(id);
                let race = Race { started: true, racers: Vec::new(), ..Race::clone(&room.race()) };
                self.spread_news(room, "everyone has left.".into(), race);
            }
        }
        Ok(())
    }

    fn spread_news(&self, room: &Room, news: String, race: Race) {
        let race = Arc::new(race);
        *room.race.lock() = Arc::clone(&race);
        if news.is_empty() {
            return;
        }
        let mut listeners: HashSet<PlayerId> = room.present.lock().iter().copied().collect();
        listeners.extend(race.racers.iter().map(|racer| racer.id).chain([race.owner]));
        let letter = Letter::Race { race, news: news.into() };
        listeners
            .into_iter()
            .filter_map(|id| self.people.get(id))
            .for_each(|person| person.send(letter.clone()));
    }

    pub(crate) async fn enter_race(
        &self,
        room: &Room,
        player: &Player,
        viewer: &Viewer,
    ) -> Result<(), Refusal> {
        let (race, player_id) = (room.race(), player.id);
        race.refuse_blocked(viewer)?;
        self.write_within_limit(player_id, |_| Ok(())).await?;
        let _turn = room.turn.lock().await;
        let (race, id) = (room.race(), race.id);
        if race.started {
            race.admit(viewer)?;
            return Err(Code::NotOpen
                .because(format!("Race {id} has started. 'watch {id}' shows the standings.")));
        }
        if race.racers.len() >= Race::MOST_RACERS {
            let most = Race::MOST_RACERS;
            return Err(Code::Full
                .because(format!("Race {id} has its {most} racers. 'watch {id}' looks on.")));
        }
        let news = |race: &Race| {
            format!("{} joins, which makes {}.", player.name, count(race.racers.len(), "racer"))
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
        let news = |race: &Race| match race.owner == before.owner {
            true => format!("{} has left.", player.name),
            false => format!("{} has left, and {} now runs it.", player.name, race.owner_name),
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
        let news = |race: &Race| format!("go! It has {}.", count(race.racers.len(), "racer"));
        self.change_race(room, move |db| races::start(db, &race, seed, first), news).await
    }

    /// The owner can end a race early. So can any racer, once the owner and all who are not
    /// done have gone, since it would otherwise never end.
    pub(crate) async fn finish_race(&self, room: &Room, player: PlayerId) -> Result<(), Refusal> {
        let race = room.race();
        if !race.started || race.is_over() {
            return Err(Code::WrongPlace
                .because(format!("Race {} is not running. Try 'standings'.", race.id)));
        }
        let stragglers = race.racers.iter().filter(|racer| racer.rank.is_none());
        let deserted = self.people.get(race.owner).is_none()
            && stragglers.clone().all(|racer| !room.is_present(racer.id));
        if race.owner != player && !deserted {
            return Err(
                Code::NotOwner.because(format!("Only {} can finish this race.", race.owner_name))
            );
        }
        for game in stragglers.filter_map(|racer| racer.game) {
            if let Some(table) = self.table(game).await?
                && table.call_off(&self.store).await? == After::Ended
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
        let done = race.racers.iter().filter(|racer| racer.rank.is_some() && !was_done(racer.game));
        let news: Vec<String> = done.map(|racer| arrival(&race, racer)).collect();
        self.spread_news(room, news.join(" "), race);
        Ok(())
    }
}
