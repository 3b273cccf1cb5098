//! What the database holds at one moment.

use std::collections::BTreeMap;

use rusqlite::{Connection, OpenFlags, Result, Row};

use super::world::PlayerId;
use crate::harness::Server;

pub(super) struct Snapshot {
    pub players: BTreeMap<PlayerId, Player>,
    pub games: BTreeMap<i64, Game>,
    pub races: BTreeMap<i64, Race>,
    pub racers: Vec<Racer>,
}

#[derive(Debug)]
pub(super) struct Player {
    pub name: String,
    pub password: Option<String>,
    pub private: bool,
}

/// Every game in these runs has one seat.
#[derive(Debug)]
pub(super) struct Game {
    pub player: PlayerId,
    pub private: bool,
    pub race: Option<i64>,
    pub round: Option<u32>,
    pub outcome: Option<String>,
    pub score: Option<u32>,
    pub replaced: bool,
}

#[derive(Debug)]
pub(super) struct Race {
    pub owner: PlayerId,
    pub refereed: bool,
    pub open: bool,
    pub round: u32,
    pub has_more_rounds: bool,
}

#[derive(Debug)]
pub(super) struct Racer {
    pub race: i64,
    pub player: PlayerId,
    pub game: Option<i64>,
    pub removed: bool,
    pub sat_out: bool,
    pub points: u32,
}

fn rows<T, C: FromIterator<T>>(db: &Connection, sql: &str, read: fn(&Row) -> Result<T>) -> C {
    db.prepare(sql).unwrap().query_map([], read).unwrap().map(Result::unwrap).collect()
}

impl Snapshot {
    pub(super) fn of(server: &Server) -> Self {
        let path = server.path("questline-data/questline.db");
        let db = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY).unwrap();
        Self {
            players: rows(
                &db,
                "SELECT *, settings ->> 'private' IS TRUE AS private FROM players",
                |row| {
                    let player = Player {
                        name: row.get("name")?,
                        password: row.get("password")?,
                        private: row.get("private")?,
                    };
                    Ok((row.get("id")?, player))
                },
            ),
            games: rows(&db, "SELECT * FROM games JOIN seats ON game = id", |row| {
                let game = Game {
                    player: row.get("player")?,
                    private: row.get("private")?,
                    race: row.get("race")?,
                    round: row.get("round")?,
                    outcome: row.get("outcome")?,
                    score: row.get("score")?,
                    replaced: row.get("replaced")?,
                };
                Ok((row.get("id")?, game))
            }),
            races: rows(
                &db,
                "SELECT *, round < rounds AND NOT cut_short AS more FROM races",
                |row| {
                    let race = Race {
                        owner: row.get("owner")?,
                        refereed: row.get("refereed")?,
                        open: row.get("open")?,
                        round: row.get("round")?,
                        has_more_rounds: row.get("more")?,
                    };
                    Ok((row.get("id")?, race))
                },
            ),
            racers: rows(&db, "SELECT * FROM racers", |row| {
                Ok(Racer {
                    race: row.get("race")?,
                    player: row.get("player")?,
                    game: row.get("game")?,
                    removed: row.get("removed")?,
                    sat_out: row.get("sat_out")?,
                    points: row.get("points")?,
                })
            }),
        }
    }

    /// Those who are not removed.
    pub(super) fn racers_of(&self, race: i64) -> impl Iterator<Item = &Racer> {
        self.racers.iter().filter(move |racer| racer.race == race && !racer.removed)
    }

    pub(super) fn is_running(&self, race: i64) -> bool {
        self.games.values().any(|game| game.race == Some(race) && game.outcome.is_none())
    }

    pub(super) fn stage(&self, id: i64) -> &'static str {
        let race = &self.races[&id];
        match (self.is_running(id), race.has_more_rounds, race.round) {
            (true, ..) => "running",
            (_, false, _) => "over",
            (.., 0) => "gathering",
            _ => "between",
        }
    }

    pub(super) fn is_hidden(&self, racer: &Racer) -> bool {
        racer.game.map_or(self.players[&racer.player].private, |game| self.games[&game].private)
    }

    /// Whether the moves of a game are kept from `viewer`: it is private, or a secret of a round that
    /// is running, or in the round that they have yet to finish themselves.
    pub(super) fn keeps_from(&self, viewer: PlayerId, id: i64) -> bool {
        let Some(game) = self.games.get(&id).filter(|game| game.player != viewer) else {
            return false;
        };
        let Some(race_id) = game.race else { return game.private };
        let race = &self.races[&race_id];
        let is_in_play = self.is_running(race_id) && game.round == Some(race.round);
        let is_referee = race.refereed && race.owner == viewer;
        let is_racing =
            |own: &Game| own.player == viewer && own.race == game.race && own.outcome.is_none();
        game.private
            || (is_in_play && ((!race.open && !is_referee) || self.games.values().any(is_racing)))
    }
}
