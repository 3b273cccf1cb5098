//! Stores a race. Whatever the change, what is written is the difference that it made.

use rusqlite::params;

use crate::db::values::{micros, seed_bits};
use crate::db::{Db, Result};
use crate::identity::{self, GuestId};
use crate::ids::{GameId, PlayerId};
use crate::race::{DrawnTable, Race, Terms};
use crate::table::{self, Header, Mode, Seat};

/// A row of `racers`, without its key.
#[derive(PartialEq)]
struct RacerRow {
    joined: i64,
    game: Option<GameId>,
    points: u32,
    goes_on: bool,
    sat_out: bool,
    removed: bool,
    bot: bool,
}

pub(in crate::race) fn create(db: &Db, race: &Race) -> Result<()> {
    let Terms { course, level, open, refereed, time_limit, rounds } = &race.terms;
    let stored = table::sql::courses::ensure(db, course)?;
    let level = level.map(|level| level.to_string());
    let limit = time_limit.map(micros);
    db.run(
        "INSERT INTO races (id, course, name, open, owner, refereed, created, level, time_limit, rounds)
         VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10)",
        params![race.id, stored, course.name, open, race.owner, refereed, db.now(), level, limit, rounds],
    )?;
    save_racers(db, race.id, &[], &racer_rows(race))
}

/// A race that is over and has no game to show for it is deleted.
pub(in crate::race) fn save(db: &Db, before: &Race, after: &Race) -> Result<()> {
    let id = after.id;
    if after.round > before.round || after.banked_rounds > before.banked_rounds {
        keep_ranks(db, before)?;
    }
    if after.round > before.round {
        begin_round(db, before, after)?;
    }
    db.run(
        "UPDATE races SET owner = ?2, rounds_kept = ?3, cut_short = ?4, refereed = ?5
         WHERE id = ?1 AND (owner, rounds_kept, cut_short, refereed) IS NOT (?2, ?3, ?4, ?5)",
        params![id, after.owner, after.banked_rounds, after.is_cut_short, after.terms.refereed],
    )?;
    save_racers(db, id, &racer_rows(before), &racer_rows(after))?;
    if !after.terms.has_tables() {
        create_games(db, before, after)?;
    }
    for player in before.admitted.iter().filter(|player| !after.admitted.contains(player)) {
        db.run("DELETE FROM admissions WHERE race = ?1 AND player = ?2", params![id, player])?;
    }
    for player in after.admitted.iter().filter(|player| !before.admitted.contains(player)) {
        db.run("REPLACE INTO admissions VALUES (?1, ?2)", params![id, player])?;
    }
    if after.is_over() && !db.has("SELECT 1 FROM games WHERE race = ?1", [id])? {
        delete(db, id)?;
    }
    Ok(())
}

/// The ranks and points of a round that has ended, before its racers' rows go on to the next.
fn keep_ranks(db: &Db, race: &Race) -> Result<()> {
    for racer in &race.racers {
        let sql = "UPDATE seats SET race_rank = ?3, race_points = ?4
                   WHERE game = ?1 AND player = ?2 AND race_rank IS NULL";
        let rank = racer.rank.map(|rank| rank as u32);
        db.run(sql, params![racer.game, racer.id, rank, racer.unbanked_points()])?;
    }
    Ok(())
}

fn begin_round(db: &Db, before: &Race, after: &Race) -> Result<()> {
    let course = &after.terms.course;
    if course.digest != before.terms.course.digest {
        let sql = "UPDATE races SET course = ?2, name = ?3 WHERE id = ?1";
        db.run(sql, params![after.id, table::sql::courses::ensure(db, course)?, course.name])?;
    }
    db.run(
        "UPDATE races SET round = ?2, seed = ?3, began = ?4, due = ?4 + time_limit, parties = ?5,
                          run_as = (SELECT name FROM players WHERE id = owner) WHERE id = ?1",
        params![after.id, after.round, seed_bits(after.seed), db.now(), after.parties],
    )
    .map(drop)
}

fn racer_rows(race: &Race) -> Vec<(PlayerId, RacerRow)> {
    let mut rows = Vec::new();
    for (racers, removed) in [(&race.racers, false), (&race.removed, true)] {
        for racer in racers {
            let row = RacerRow {
                joined: racer.times.joined,
                game: racer.game,
                points: racer.banked_points,
                goes_on: racer.goes_on,
                sat_out: racer.has_sat_out(),
                removed,
                bot: racer.is_bot,
            };
            rows.push((racer.id, row));
        }
    }
    rows
}

fn save_racers(
    db: &Db,
    race: GameId,
    before: &[(PlayerId, RacerRow)],
    after: &[(PlayerId, RacerRow)],
) -> Result<()> {
    for (player, _) in before.iter().filter(|row| !after.contains(row)) {
        db.run("DELETE FROM racers WHERE race = ?1 AND player = ?2", params![race, player])?;
    }
    for (player, row) in after.iter().filter(|row| !before.contains(row)) {
        let RacerRow { joined, game, points, goes_on, sat_out, removed, bot } = row;
        db.run(
            "INSERT INTO racers (race, player, joined, game, points, goes_on, sat_out, removed, bot)
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)",
            params![race, player, joined, game, points, goes_on, sat_out, removed, bot],
        )?;
    }
    Ok(())
}

fn create_games(db: &Db, before: &Race, after: &Race) -> Result<()> {
    let earlier = || before.racers.iter().chain(&before.removed);
    for racer in &after.racers {
        let Some(id) = racer.game else { continue };
        if earlier().any(|it| it.game == Some(id)) {
            continue;
        }
        // One who was removed in mid-game starts afresh, and a round has one result for each racer.
        if after.round == before.round
            && let Some(replaced) = earlier().find(|it| it.id == racer.id).and_then(|it| it.game)
        {
            db.run("UPDATE games SET replaced = 1 WHERE id = ?1", [replaced])?;
        }
        let seat = seat_for(db, racer.id)?;
        let header = Header {
            id,
            course: after.terms.course.clone(),
            seed: after.seed,
            mode: Mode::Race { race: after.id, round: after.round },
            ranked: true,
            began_private: seat.private,
        };
        table::sql::create(db, &header, &seat)?;
    }
    Ok(())
}

/// The games of a round that `race` has just begun.
pub(in crate::race) fn create_tables(db: &Db, race: &Race, tables: &[DrawnTable]) -> Result<()> {
    let mode = Mode::Race { race: race.id, round: race.round };
    for DrawnTable { id, players, start, .. } in tables {
        let mut seats = Vec::new();
        for &player in players {
            let entered_as_bot = race.racer(player).is_some_and(|racer| racer.is_bot);
            seats.push(Seat { entered_as_bot, ..seat_for(db, player)? });
        }
        table::sql::import(db, *id, mode, &seats, start)?;
    }
    Ok(())
}

/// From the store, which may know of a `private on` that has not reached the race yet.
fn seat_for(db: &Db, player: PlayerId) -> Result<Seat> {
    let player = identity::sql::by_id(db, player)?.ok_or(rusqlite::Error::QueryReturnedNoRows)?;
    Ok(Seat::new(&player, None))
}

/// The seats of every round go with a racer's row.
pub(in crate::race) fn move_seats(
    db: &Db,
    race: GameId,
    guest: GuestId,
    account: PlayerId,
) -> Result<()> {
    let sql = "UPDATE seats SET player = ?3
               WHERE player = ?2 AND game IN (SELECT id FROM games WHERE race = ?1)";
    db.run(sql, params![race, guest.id(), account])?;
    identity::sql::merge::apply_privacy(db, account)
}

/// Its games stay, each as a game of its own.
pub(crate) fn delete(db: &Db, race: GameId) -> Result<()> {
    for sql in [
        "UPDATE seats SET race_rank = NULL, race_points = NULL
         WHERE game IN (SELECT id FROM games WHERE race = ?1)",
        "UPDATE games SET race = NULL, round = NULL WHERE race = ?1",
        "DELETE FROM admissions WHERE race = ?1",
        "DELETE FROM racers WHERE race = ?1",
        "DELETE FROM races WHERE id = ?1",
    ] {
        db.run(sql, [race])?;
    }
    Ok(())
}
