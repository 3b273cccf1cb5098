//! What is live now, as one player may see it. It only reads the other parts.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

use protocol::{Doing, GameRow, Kind, PersonRow, Phase};

use super::{Followers, Target};
use crate::access::Viewer;
use crate::identity::{Activity, Connection, Online, Player};
use crate::ids::{GameId, PlayerId};
use crate::race::{LiveRace, Races};
use crate::table::{Audience, Mode, Record, Table, Tables};

/// How many open invitations and races are announced, in the lobby and under `games`.
pub(super) const GATHERINGS_SHOWN: usize = 3;

pub(crate) struct Listing {
    online: Arc<Online>,
    followers: Arc<Followers>,
    tables: Arc<Tables>,
    races: Arc<Races>,
}

impl Listing {
    pub(super) fn new(
        online: &Arc<Online>,
        followers: &Arc<Followers>,
        tables: &Arc<Tables>,
        races: &Arc<Races>,
    ) -> Self {
        Self {
            online: Arc::clone(online),
            followers: Arc::clone(followers),
            tables: Arc::clone(tables),
            races: Arc::clone(races),
        }
    }

    /// Newest first.
    fn live_tables(&self, viewer: &Viewer) -> impl Iterator<Item = Arc<Table>> {
        self.tables.loaded.iter().filter(|table| viewer.watchers_at(table).is_some())
    }

    /// Open invitations and races, then the most watched, then the newest. Only the first two
    /// kinds are sorted, so a page costs no more for all the other games behind it.
    pub(crate) fn games(&self, viewer: &Viewer) -> impl Iterator<Item = GameRow> {
        let notable = self.tables.gatherings.iter().chain(self.followers.watched.iter());
        let notable =
            notable.filter(|table| viewer.watchers_at(table).is_some()).map(|table| table.row());
        let races = self.races.iter().filter_map(|live| live.row(viewer));
        let mut first: Vec<GameRow> =
            notable.filter(|game| game.joinable || game.watchers > 0).chain(races).collect();
        first.sort_by_key(|game| Reverse((game.joinable, game.race, game.watchers, game.game)));
        first.dedup_by_key(|game| game.game);
        let listed: HashSet<GameId> = first.iter().map(|game| GameId(game.game)).collect();
        let rest = self.live_tables(viewer).filter(move |table| !listed.contains(&table.id));
        first.into_iter().chain(rest.map(|table| table.row()))
    }

    /// The tables that are gathering and open to this player, newest first. One that has begun is
    /// taken off the list of gatherings as it is passed.
    fn gathering_tables(&self, viewer: &Viewer) -> impl Iterator<Item = Arc<Table>> {
        self.tables.gatherings.iter().filter(|table| {
            let has_begun = table.latest().scene.phase != Phase::Wait;
            if has_begun {
                self.tables.gatherings.remove(table.id);
            }
            !has_begun && viewer.watchers_at(table).is_some()
        })
    }

    /// The ranked tables of one game with room for this player, and none of those whom they `shun`.
    pub(crate) fn open_tables(
        &self,
        kind: Kind,
        viewer: &Viewer,
        shun: &[PlayerId],
    ) -> impl Iterator<Item = Arc<Table>> {
        let suits = move |record: &Record| {
            let has_room = record.kind() == kind && record.header.ranked && !record.is_full();
            has_room && record.seats.iter().all(|seat| !shun.contains(&seat.player))
        };
        self.gathering_tables(viewer).filter(move |table| table.read(suits))
    }

    /// The newest invitations and races that could be joined.
    pub(crate) fn gatherings(&self, viewer: &Viewer) -> Vec<GameRow> {
        let tables = self.gathering_tables(viewer).map(|table| table.row());
        let unstarted = self.races.iter().filter(|live| !live.race().has_started());
        let open = unstarted.filter_map(|live| live.row(viewer)).chain(tables);
        open.filter(|game| game.joinable).take(GATHERINGS_SHOWN).collect()
    }

    /// How many are playing each course of one kind, and the first `max` of their names.
    pub(crate) fn players_by_course(
        &self,
        kind: Kind,
        max: usize,
        viewer: &Viewer,
    ) -> HashMap<String, (usize, Vec<String>)> {
        let mut playing: HashMap<_, (usize, Vec<String>)> = HashMap::new();
        for table in self.live_tables(viewer).filter(|table| table.course().kind() == kind) {
            let GameRow { name, players, .. } = table.row();
            let (count, names) = playing.entry(name).or_default();
            *count += players.len();
            names.extend(players.into_iter().take(max - names.len()));
        }
        playing
    }

    /// Some `rows` of those who are connected, and how many there are in all.
    pub(crate) fn people(
        &self,
        rows: Range<u32>,
        viewer: &Viewer,
        hosts: &[PlayerId],
    ) -> (Vec<PersonRow>, usize) {
        let (connections, total) = self.online.with_all(|all| {
            let page = all.values().skip(rows.start as usize).take(rows.len());
            (page.cloned().collect::<Vec<_>>(), all.len())
        });
        let people = connections.iter().map(|connection| self.describe(connection, viewer, hosts));
        (people.collect(), total)
    }

    /// A game's id is given only to someone who could watch it, and a race's only if its standings
    /// would show them this racer.
    fn describe(&self, connection: &Connection, viewer: &Viewer, hosts: &[PlayerId]) -> PersonRow {
        let (doing, game) = match connection.activity() {
            Activity::Lobby => (Doing::Lobby, None),
            Activity::Playing(game) => (Doing::Playing, Some(game)),
            Activity::Waiting(race) => (Doing::Waiting, Some(race)),
            Activity::Watching(game) => (Doing::Watching, game),
        };
        let Player { id, name, .. } = connection.player();
        let is_open = |&game: &GameId| match self.races.get(game) {
            Some(live) => {
                let race = live.race();
                let hides_them =
                    race.racer(id).is_some() && race.seen_by(viewer.player).racer(id).is_none();
                live.row(viewer).is_some() && !hides_them
            }
            None => self.tables.get(game).is_some_and(|table| viewer.watchers_at(&table).is_some()),
        };
        PersonRow {
            name: name.to_string(),
            host: hosts.contains(&id),
            doing,
            game: game.filter(is_open).map(|game| game.0),
        }
    }

    pub(crate) fn audience(&self, id: GameId) -> Audience {
        let at_table = self.tables.get(id).map(|table| table.audience());
        at_table.or_else(|| Some(self.races.get(id)?.audience())).unwrap_or_default()
    }

    /// The race with this id, or the one that this game is part of, if anyone is at it.
    pub(crate) fn race_around(&self, id: GameId) -> Option<Arc<LiveRace>> {
        match self.tables.get(id).map(|table| table.mode) {
            Some(Mode::Race { race, .. }) => self.races.get(race),
            Some(_) => None,
            None => self.races.get(id),
        }
    }

    /// Where a player is playing now.
    pub(crate) fn table_of(&self, player: PlayerId) -> Option<Arc<Table>> {
        let Activity::Playing(id) = self.online.get(player)?.activity() else { return None };
        self.tables.get(id)
    }

    /// The newest race that someone is at, and in which `viewer` may know that `player` is.
    pub(crate) fn race_of(&self, player: PlayerId, viewer: &Viewer) -> Option<Arc<LiveRace>> {
        self.races.iter().find(|live| {
            let race = live.race();
            // `seen_by` may copy the race, so it comes last.
            race.includes(player)
                && !race.is_over()
                && race.check_access(viewer).is_ok()
                && race.seen_by(viewer.player).includes(player)
        })
    }

    /// The table that a player is gathering or else their race, where `viewer` may know of it.
    pub(crate) fn gathering_of(&self, player: PlayerId, viewer: &Viewer) -> Option<GameId> {
        let is_open = |table: &Arc<Table>| {
            table.read(|record| record.is_gathering() && viewer.check_game(record).is_ok())
        };
        let table = self.table_of(player).filter(is_open).map(|table| table.id);
        table.or_else(|| Some(self.race_of(player, viewer)?.race().id))
    }

    /// The most watched live game that suits `target`, or else the newest.
    pub(crate) fn best_for(&self, target: &Target, viewer: &Viewer) -> Option<Arc<Table>> {
        let suits = |table: &Arc<Table>| target.suits(table);
        if let Target::Player(player) = target {
            return self.table_of(*player).filter(suits);
        }
        self.most_watched(viewer, suits).or_else(|| self.live_tables(viewer).find(suits))
    }

    /// The most watched of the quests that people have opened for their watchers to steer.
    pub(crate) fn best_crowd(&self, viewer: &Viewer) -> Option<Arc<Table>> {
        self.most_watched(viewer, |table| table.mode == Mode::Crowd)
    }

    fn most_watched(
        &self,
        viewer: &Viewer,
        suits: impl Fn(&Arc<Table>) -> bool,
    ) -> Option<Arc<Table>> {
        let watched = self.followers.watched.iter().filter(suits);
        let counted = watched.filter_map(|table| Some((viewer.watchers_at(&table)?, table)));
        let most =
            counted.filter(|(watchers, _)| *watchers > 0).max_by_key(|(watchers, _)| *watchers);
        most.map(|(_, table)| table)
    }
}
