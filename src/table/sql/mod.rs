//! Games: a header, seats, and one row of events for each move.

pub(crate) mod courses;
pub(crate) mod orders;
mod results;

use games::{GameSpec, Progress, RaceProgress};
use rusqlite::params;
use rusqlite::types::FromSqlError;

use super::{Header, Mode, Record, Seat, StoredMove, Transcript, Verdict};
use crate::db::values::{Parsed, seed, seed_bits};
use crate::db::{Db, Result};
use crate::identity;
use crate::ids::{GameId, Seq};

/// A move, ready to be stored. It is encoded beforehand, so that the one writer's thread need not.
pub(super) struct NewMove {
    pub game: GameId,
    pub stored: StoredMove,
    /// Its player gives up their seat with it.
    pub frees_seat: bool,
    /// `None` unless the move has changed how the game stands.
    pub verdict: Option<Verdict>,
    /// It starts a gathering.
    pub is_start: bool,
    /// It does so with a player who is in private.
    pub begins_private: bool,
    /// In a race.
    pub progress: Option<RaceProgress>,
}

/// Enters a result in the scores and the marks, in the transaction of the move that earned it.
pub(crate) type EnterScore = fn(&Db, GameId, Verdict) -> Result<()>;

pub(crate) fn highest_id(db: &Db) -> Result<i64> {
    let sql = "SELECT max(seq) FROM sqlite_sequence WHERE name IN ('games', 'races')";
    Ok(db.value(sql, [])?.unwrap_or(0))
}

pub(crate) fn create(db: &Db, header: &Header, owner: &Seat) -> Result<()> {
    create_with_no_seat(db, header)?;
    add_seat(db, header.id, 0, owner)
}

/// Stores a game that has been played in memory, as far as it has got. It is unranked.
pub(crate) fn import(
    db: &Db,
    id: GameId,
    mode: Mode,
    seats: &[Seat],
    transcript: &Transcript,
) -> Result<()> {
    let header = Header {
        id,
        course: transcript.course.clone(),
        seed: transcript.seed,
        mode,
        ranked: false,
        began_private: seats.iter().any(|seat| seat.private),
    };
    create_with_no_seat(db, &header)?;
    for (index, seat) in seats.iter().enumerate() {
        add_seat(db, id, index, seat)?;
    }
    for stored in &transcript.moves {
        insert_move(db, id, stored)?;
    }
    results::record(db, id, Verdict::new(&header, Progress::default(), transcript.progress()))
}

pub(super) fn create_with_no_seat(db: &Db, header: &Header) -> Result<()> {
    let Header { id, course, seed, mode, ranked, began_private } = header;
    let (race, round, day) = match mode {
        Mode::Race { race, round } => (Some(race), Some(round), None),
        Mode::Daily(day) => (None, None, Some(day.to_string())),
        Mode::Solo | Mode::Homework(_) | Mode::Shared | Mode::Crowd | Mode::House => {
            (None, None, None)
        }
    };
    let crowd = match mode {
        Mode::Crowd => Some("opened"),
        Mode::House => Some("house"),
        _ => None,
    };
    let stored = courses::ensure(db, course)?;
    let shared = header.is_shared();
    db.run(
        "INSERT INTO games (id, course, name, seed, ranked, shared, race, round, day, created,
                            began_private, crowd, assignment)
         VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13)",
        params![
            id,
            stored,
            course.name,
            seed_bits(*seed),
            ranked,
            shared,
            race,
            round,
            day,
            db.now(),
            began_private,
            crowd,
            mode.assignment()
        ],
    )?;
    db.games_added.set(db.games_added.get() + 1);
    Ok(())
}

pub(crate) fn add_seat(db: &Db, game: GameId, index: usize, seat: &Seat) -> Result<()> {
    db.run(
        "INSERT INTO seats (game, place, player, role, resigned, private, as_bot, playing, kind, day)
         VALUES (?1, ?2, ?3, ?4, 0, ?5, ?6, 1,
           (SELECT kind FROM games JOIN courses ON courses.id = course WHERE games.id = ?1),
           (SELECT day FROM games WHERE id = ?1))",
        params![game, index as u32, seat.player, seat.role.map(|role| role.word), seat.private, seat.entered_as_bot],
    )
    .map(drop)
}

pub(crate) fn resign_seat(db: &Db, game: GameId, index: usize) -> Result<()> {
    let sql = "UPDATE seats SET resigned = 1, playing = 0 WHERE game = ?1 AND place = ?2";
    db.run(sql, params![game, index as u32]).map(drop)
}

/// Takes a seat from a gathering, and removes a gathering that has no seat left.
pub(crate) fn remove_seat(db: &Db, game: GameId, index: usize) -> Result<()> {
    let seat = params![game, index as u32];
    db.run("DELETE FROM seats WHERE game = ?1 AND place = ?2", seat)?;
    db.run("UPDATE seats SET place = place - 1 WHERE game = ?1 AND place > ?2", seat)?;
    if db.has("SELECT 1 FROM seats WHERE game = ?1", [game])? { Ok(()) } else { delete(db, game) }
}

pub(crate) fn delete(db: &Db, game: GameId) -> Result<()> {
    orders::clear(db, game)?;
    db.run("DELETE FROM moves WHERE game = ?1", [game])?;
    db.run("DELETE FROM seats WHERE game = ?1", [game])?;
    db.run("DELETE FROM games WHERE id = ?1", [game]).map(drop)
}

fn insert_move(db: &Db, game: GameId, StoredMove { seq, seat, events }: &StoredMove) -> Result<()> {
    let row = params![game, seq, seat.map(|seat| seat as u32), db.now(), events];
    db.run("INSERT INTO moves VALUES (?1, ?2, ?3, ?4, ?5)", row).map(drop)
}

pub(super) fn append(db: &Db, new: &NewMove, enter_score: EnterScore) -> Result<()> {
    insert_move(db, new.game, &new.stored)?;
    if new.is_start {
        let sql = "UPDATE seats SET as_account = (SELECT account FROM players WHERE id = player)
                   WHERE game = ?1";
        db.run(sql, [new.game])?;
    }
    if new.begins_private {
        db.run("UPDATE games SET began_private = 1 WHERE id = ?1", [new.game])?;
    }
    if new.frees_seat
        && let Some(seat) = new.stored.seat
    {
        resign_seat(db, new.game, seat)?;
    }
    if let Some(RaceProgress { percent, spent }) = new.progress {
        let sql = "UPDATE games SET progress = ?2, spent = ?3 WHERE id = ?1";
        db.run(sql, params![new.game, percent, spent])?;
    }
    if let Some(verdict) = new.verdict {
        results::record(db, new.game, verdict)?;
        enter_score(db, new.game, verdict)?;
    }
    Ok(())
}

/// A game's header and seats, before its first move.
pub(crate) fn load_start(db: &Db, id: GameId) -> Result<Option<Record>> {
    let sql = "SELECT course, name, seed, ranked, began_private, shared, day, race, round, crowd,
                      assignment, outcome IS NOT NULL AS is_finished FROM games WHERE id = ?1";
    db.first(sql, [id], |row| {
        let mode = match (row.get("shared")?, row.get("day")?, row.get("race")?) {
            (.., Some(race)) => Mode::Race { race, round: row.get("round")? },
            (true, ..) => Mode::Shared,
            (_, Some(Parsed(day)), _) => Mode::Daily(day),
            _ => match row.get::<_, Option<String>>("crowd")?.as_deref() {
                Some("house") => Mode::House,
                Some(_) => Mode::Crowd,
                None => row.get::<_, Option<_>>("assignment")?.map_or(Mode::Solo, Mode::Homework),
            },
        };
        let course = courses::load(db, row.get("course")?, row.get("name")?)?;
        let spec = course.spec();
        let header = Header {
            id,
            course,
            seed: seed(row, "seed")?,
            mode,
            ranked: row.get("ranked")?,
            began_private: row.get("began_private")?,
        };
        Ok(Record {
            is_finished: row.get("is_finished")?,
            ..Record::new(header, seats(db, id, spec)?)
        })
    })
}

/// A game's outcome and its score, where it has them.
#[cfg(feature = "web")]
pub(crate) fn result_of(db: &Db, id: GameId) -> Result<Option<(Option<String>, Option<u32>)>> {
    db.first("SELECT outcome, score FROM games WHERE id = ?1", [id], |row| row.try_into())
}

fn seats(db: &Db, game: GameId, spec: &GameSpec) -> Result<Vec<Seat>> {
    let sql =
        "SELECT player, role, resigned, private, name AS player_name, account, played_as, as_bot
               FROM seats JOIN players ON id = player WHERE game = ?1 ORDER BY place";
    db.all(sql, [game], |row| {
        let (name, name_owner) = identity::sql::name_on_result(db, row)?;
        let role: Option<String> = row.get("role")?;
        Ok(Seat {
            player: row.get("player")?,
            name,
            name_owner,
            role: role
                .map(|word| spec.role_called(&word).ok_or(FromSqlError::InvalidType))
                .transpose()?,
            resigned: row.get("resigned")?,
            private: row.get("private")?,
            entered_as_bot: row.get("as_bot")?,
        })
    })
}

/// Up to `max` of the moves that come after event `after`.
pub(crate) fn moves_after(db: &Db, id: GameId, after: Seq, max: u32) -> Result<Vec<StoredMove>> {
    let sql =
        "SELECT seq, place, events FROM moves WHERE game = ?1 AND seq > ?2 ORDER BY seq LIMIT ?3";
    db.all(sql, params![id, after, max], |row| {
        let seat = row.get::<_, Option<u8>>("place")?.map(usize::from);
        Ok(StoredMove { seq: row.get("seq")?, seat, events: row.get("events")? })
    })
}

pub(crate) fn count_moves(db: &Db, id: GameId) -> Result<usize> {
    Ok(db.value::<u32>("SELECT count(*) FROM moves WHERE game = ?1", [id])?.unwrap_or(0) as usize)
}
