//! Changes to races: who is in them, and the start and end of their rounds.

use std::time::Duration;

use rusqlite::params;

use super::standings::load;
use super::values::{micros, span};
use super::{Db, Result, courses, games, players};
use crate::games::dice::Seed;
use crate::games::quest::Folk;
use crate::model::{Course, GameId, Header, Mode, Race, Racing, Ruling, Seat, Terms};
use crate::player::{Player, PlayerId};

pub(crate) fn create(db: &Db, id: GameId, owner: PlayerId, terms: &Terms) -> Result<()> {
    let Terms { course, level, open, refereed, time_limit, rounds } = terms;
    let (stored, level) = (courses::ensure(db, course)?, level.map(|level| level.to_string()));
    let limit = time_limit.map(micros);
    db.run(
        "INSERT INTO races (id, course, name, open, owner, refereed, started, created, level, time_limit, rounds)
         VALUES (?1, ?2, ?3, ?4, ?5, ?6, 0, ?7, ?8, ?9, ?10)",
        params![id, stored, course.name, open, owner, refereed, db.now(), level, limit, rounds],
    )?;
    if *refereed { Ok(()) } else { enter(db, id, owner) }
}

pub(crate) fn enter(db: &Db, race: GameId, player: PlayerId) -> Result<()> {
    db.run("DELETE FROM rulings WHERE race = ?1 AND player = ?2", params![race, player])?;
    db.run(
        "INSERT OR IGNORE INTO racers (race, player, joined, goes_on)
         SELECT id, ?2, ?3, started AND round < rounds FROM races WHERE id = ?1",
        params![race, player, db.now()],
    )
    .map(drop)
}

/// Enters a latecomer into the round that is running, in a game with this id.
pub(crate) fn enter_late(db: &Db, race: GameId, player: PlayerId, game: GameId) -> Result<()> {
    enter(db, race, player)?;
    let seed = db.value("SELECT seed FROM races WHERE id = ?1", [race])?.ok_or_else(missing)?;
    give_game(db, &load(db, race)?.ok_or_else(missing)?, seed, player, game)
}

/// Takes a player out of a race that has not started. An owner's place goes to the first racer,
/// and a race with no one left is removed.
pub(crate) fn give_up_place(db: &Db, race: GameId, player: PlayerId) -> Result<()> {
    let row = params![race, player];
    db.run("DELETE FROM racers WHERE race = ?1 AND player = ?2", row)?;
    let deserted = "SELECT 1 FROM races WHERE id = ?1 AND owner = ?2
                    AND NOT EXISTS (SELECT 1 FROM racers WHERE race = ?1)";
    if db.has(deserted, row)? {
        return delete(db, race);
    }
    db.run(
        "UPDATE races SET refereed = 0, owner = (SELECT player FROM racers WHERE race = ?1 ORDER BY joined)
         WHERE id = ?1 AND owner = ?2",
        row,
    )
    .map(drop)
}

pub(super) fn delete(db: &Db, race: GameId) -> Result<()> {
    db.run("DELETE FROM rulings WHERE race = ?1", [race])?;
    db.run("DELETE FROM racers WHERE race = ?1", [race])?;
    db.run("DELETE FROM races WHERE id = ?1", [race]).map(drop)
}

/// Gives a racer no more games in a series. Their points stay.
pub(crate) fn drop_out(db: &Db, race: GameId, player: PlayerId) -> Result<()> {
    let row = params![race, player];
    db.run("DELETE FROM racers WHERE race = ?1 AND player = ?2 AND game IS NULL", row)?;
    db.run("UPDATE racers SET goes_on = 0 WHERE race = ?1 AND player = ?2", row).map(drop)
}

pub(crate) fn ruling(db: &Db, race: GameId, player: PlayerId) -> Result<Option<Ruling>> {
    let sql = "SELECT admitted FROM rulings WHERE race = ?1 AND player = ?2";
    let admitted = db.value(sql, params![race, player])?;
    Ok(admitted.map(|admitted| if admitted { Ruling::Admitted } else { Ruling::Removed }))
}

/// Returns whether that is new.
pub(crate) fn admit(db: &Db, race: GameId, player: &Player) -> Result<bool> {
    let is_new = ruling(db, race, player.id)? != Some(Ruling::Admitted);
    players::ensure(db, player)?;
    db.run("REPLACE INTO rulings VALUES (?1, ?2, 1)", params![race, player.id]).map(|_| is_new)
}

/// The others keep the points that they have won against this racer.
pub(crate) fn remove(db: &Db, race: GameId, player: PlayerId) -> Result<()> {
    keep_results(db, race)?;
    let row = params![race, player];
    db.run("DELETE FROM racers WHERE race = ?1 AND player = ?2", row)?;
    db.run("REPLACE INTO rulings VALUES (?1, ?2, 0)", row).map(drop)
}

/// Begins the next round, with games whose ids count on from `first`. The racers are read here, in
/// the same transaction, since a login may just have given one of them another id.
pub(crate) fn start(db: &Db, id: GameId, course: &Course, seed: Seed, first: GameId) -> Result<()> {
    keep_results(db, id)?;
    db.run(
        "UPDATE races SET started = 1, round = round + 1, course = ?2, name = ?3, seed = ?4,
                          began = ?5, due = ?5 + time_limit,
                          run_as = (SELECT name FROM players WHERE id = owner) WHERE id = ?1",
        params![id, courses::ensure(db, course)?, course.name, seed, db.now()],
    )?;
    let race = load(db, id)?.ok_or_else(missing)?;
    // Id 0 reads as resigned, which is how those who have dropped out stand in each later round.
    db.run("UPDATE racers SET game = 0 WHERE race = ?1", [id])?;
    let starters = race.racers.iter().filter(|racer| racer.goes_on || race.round == 1);
    for (racer, game) in starters.zip((first.0..).map(GameId)) {
        give_game(db, &race, seed, racer.id, game)?;
    }
    Ok(())
}

fn give_game(db: &Db, race: &Race, seed: Seed, player: PlayerId, id: GameId) -> Result<()> {
    let mode = Mode::Race { race: race.id, secret: !race.terms.open };
    let header = Header { id, course: race.terms.course.clone(), seed, mode, ranked: true };
    let seat = Seat::new(&players::by_id(db, player)?.ok_or_else(missing)?, Folk::Hobbit);
    games::create(db, &header, &seat)?;
    db.run("UPDATE games SET round = ?2 WHERE id = ?1", params![id, race.round])?;
    db.run(
        "UPDATE racers SET game = ?3, goes_on = ?4 WHERE race = ?1 AND player = ?2",
        params![race.id, player, id, race.round < race.terms.rounds],
    )
    .map(drop)
}

/// Stores the points and ranks of a round that has ended, before its racers' rows change.
fn keep_results(db: &Db, id: GameId) -> Result<()> {
    let Some(race) = load(db, id)?.filter(|race| !race.is_running()) else {
        return Ok(());
    };
    for racer in &race.racers {
        let sql = "UPDATE racers SET points = ?3 WHERE race = ?1 AND player = ?2";
        db.run(sql, params![id, racer.id, racer.points])?;
        let rank = racer.rank.map(|rank| rank as u32);
        let sql = "UPDATE games SET race_rank = coalesce(race_rank, ?2) WHERE id = ?1";
        db.run(sql, params![racer.game, rank])?;
    }
    db.run("UPDATE races SET rounds_kept = round WHERE id = ?1", [id]).map(drop)
}

/// Ends a series between two rounds.
pub(crate) fn cut_short(db: &Db, race: GameId) -> Result<()> {
    db.run("DELETE FROM racers WHERE race = ?1 AND game IS NULL", [race])?;
    db.run("UPDATE racers SET goes_on = 0 WHERE race = ?1", [race])?;
    db.run("UPDATE races SET cut_short = 1 WHERE id = ?1", [race]).map(drop)
}

/// A round whose time limit has not been enforced yet.
#[derive(Clone, Copy)]
pub(crate) struct Deadline {
    pub race: GameId,
    pub round: u32,
    pub time_left: Duration,
}

pub(crate) fn deadlines(db: &Db) -> Result<Vec<Deadline>> {
    // No setting of the date can give a round more than its whole limit from now, and a round that
    // ended just before a crash has no time left.
    let sql = "SELECT id, round, iif(
                 EXISTS (SELECT 1 FROM racers JOIN games ON games.id = racers.game
                         WHERE racers.race = races.id AND outcome IS NULL),
                 min(due - ?1, time_limit), 0)
               FROM races WHERE due IS NOT NULL";
    db.all(sql, [db.now()], |row| {
        Ok(Deadline { race: row.get(0)?, round: row.get(1)?, time_left: span(row.get(2)?) })
    })
}

pub(crate) fn clear_deadline(db: &Db, Deadline { race, round, .. }: Deadline) -> Result<()> {
    db.run("UPDATE races SET due = NULL WHERE id = ?1 AND round = ?2", params![race, round])
        .map(drop)
}

pub(crate) fn refereed_by(db: &Db, player: PlayerId) -> Result<Vec<GameId>> {
    db.column(
        "SELECT id FROM races WHERE owner = ?1 AND refereed ORDER BY id DESC LIMIT 100",
        [player],
    )
}

/// A player's unfinished games in races.
pub(crate) fn racing(db: &Db, player: PlayerId) -> Result<Vec<Racing>> {
    let sql = "SELECT game, race, digest FROM seats INDEXED BY seats_playing
                 JOIN games ON games.id = game JOIN courses ON courses.id = course
               WHERE player = ?1 AND playing AND race IS NOT NULL";
    db.all(sql, [player], |row| {
        Ok(Racing { game: row.get(0)?, race: row.get(1)?, course: row.get(2)? })
    })
}

fn missing() -> rusqlite::Error {
    rusqlite::Error::QueryReturnedNoRows
}
