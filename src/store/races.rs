//! Races. Standings are read from the racers' games, so the two cannot disagree.

use rusqlite::params;

use super::{Db, Result, courses, games, players};
use crate::games::dice::Seed;
use crate::games::quest::Folk;
use crate::model::ranking::RaceTimes;
use crate::model::{GameId, Header, Mode, Race, Racer, Seat, Terms, ranking};
use crate::player::PlayerId;

pub(crate) fn create(db: &Db, id: GameId, owner: PlayerId, terms: &Terms) -> Result<()> {
    let Terms { course, open, refereed } = terms;
    let row =
        params![id, courses::ensure(db, course)?, course.name, open, owner, refereed, db.now()];
    let sql = "INSERT INTO races (id, course, name, open, owner, refereed, started, created)
               VALUES (?1, ?2, ?3, ?4, ?5, ?6, 0, ?7)";
    db.run(sql, row)?;
    if *refereed { Ok(()) } else { enter(db, id, owner) }
}

pub(crate) fn enter(db: &Db, race: GameId, player: PlayerId) -> Result<()> {
    db.run(
        "INSERT OR IGNORE INTO racers VALUES (?1, ?2, ?3, NULL)",
        params![race, player, db.now()],
    )
    .map(drop)
}

/// Takes a player out of a race that has not started. An owner's place goes to the first racer,
/// and a race with no one left is removed.
pub(crate) fn withdraw(db: &Db, race: GameId, player: PlayerId) -> Result<()> {
    let row = params![race, player];
    db.run("DELETE FROM racers WHERE race = ?1 AND player = ?2", row)?;
    db.run(
        "DELETE FROM races WHERE id = ?1 AND owner = ?2 AND NOT EXISTS (SELECT 1 FROM racers WHERE race = ?1)",
        row,
    )?;
    db.run(
        "UPDATE races SET refereed = 0, owner = (SELECT player FROM racers WHERE race = ?1 ORDER BY joined)
         WHERE id = ?1 AND owner = ?2",
        row,
    )
    .map(drop)
}

/// Gives each racer a game, with ids counted on from `first`. The racers are read here, in the same
/// transaction, since a login may just have given one of them another id.
pub(crate) fn start(db: &Db, race: GameId, seed: Seed, first: GameId) -> Result<()> {
    let race = load(db, race)?.ok_or(rusqlite::Error::QueryReturnedNoRows)?;
    let mode = Mode::Race { race: race.id, secret: !race.open };
    for (racer, id) in race.racers.iter().zip((first.0..).map(GameId)) {
        let header = Header { id, course: race.course.clone(), seed, mode, ranked: true };
        let player = players::by_id(db, racer.id)?.ok_or(rusqlite::Error::QueryReturnedNoRows)?;
        games::create(db, &header, &Seat::new(&player, Folk::Hobbit))?;
        let row = params![race.id, racer.id, id];
        db.run("UPDATE racers SET game = ?3 WHERE race = ?1 AND player = ?2", row)?;
    }
    let row = params![race.id, race.owner_name.as_str()];
    db.run("UPDATE races SET started = 1, run_as = ?2 WHERE id = ?1", row).map(drop)
}

pub(crate) fn load(db: &Db, id: GameId) -> Result<Option<Race>> {
    let sql = "SELECT course, races.name, open, owner, refereed, started,
                      settings ->> 'private' IS TRUE, players.name, account, run_as
               FROM races JOIN players ON players.id = owner WHERE races.id = ?1";
    db.first(sql, [id], |row| {
        let (started, racers) = (row.get(5)?, standings(db, id)?);
        let over = started && racers.iter().all(|racer| racer.rank.is_some());
        Ok(Race {
            id,
            course: courses::load(db, row.get(0)?, row.get(1)?)?,
            open: row.get(2)?,
            owner: row.get(3)?,
            owner_name: if over { players::credit(db, row, 7)?.0 } else { row.get(7)? },
            refereed: row.get(4)?,
            started,
            over,
            private: row.get(6)?,
            racers,
        })
    })
}

/// A racer whose game has expired counts as resigned.
fn standings(db: &Db, race: GameId) -> Result<Vec<Racer>> {
    let sql = "SELECT racers.player, nullif(racers.game, 0), score,
                      iif(racers.game IS NOT NULL AND games.id IS NULL, 'resigned', outcome),
                      coalesce(private, settings ->> 'private' IS TRUE),
                      scored, games.ended, joined, players.name, account, played_as
               FROM racers JOIN players ON players.id = racers.player
                 LEFT JOIN games ON games.id = racers.game LEFT JOIN seats ON seats.game = games.id
               WHERE racers.race = ?1";
    let racers = db.all(sql, [race], |row| {
        let (player, name_owner) = players::credit(db, row, 8)?;
        let racer = Racer {
            id: row.get(0)?,
            player,
            name_owner,
            game: row.get(1)?,
            score: row.get(2)?,
            outcome: row.get(3)?,
            private: row.get(4)?,
            rank: None,
        };
        Ok((racer, RaceTimes { scored: row.get(5)?, ended: row.get(6)?, joined: row.get(7)? }))
    })?;
    Ok(ranking::rank_racers(racers))
}

/// The race that a player last entered or made.
pub(crate) fn latest(db: &Db, player: PlayerId) -> Result<Option<GameId>> {
    db.value(
        "SELECT race, joined FROM racers WHERE player = ?1
         UNION ALL SELECT id, created FROM races WHERE owner = ?1 ORDER BY 2 DESC",
        [player],
    )
}

pub(crate) fn refereed_by(db: &Db, player: PlayerId) -> Result<Vec<GameId>> {
    db.column(
        "SELECT id FROM races WHERE owner = ?1 AND refereed ORDER BY id DESC LIMIT 100",
        [player],
    )
}
