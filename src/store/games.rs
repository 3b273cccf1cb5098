//! Games: a header, seats, and one row of events for each move.

use rusqlite::params;

use super::values::{Parsed, unreadable};
use super::{Db, Result, courses, orders, results};
use crate::games::{Event, Kind, RaceProgress};
use crate::identity::{self, PlayerId};
use crate::model::{GameId, Header, Mode, RULES_VERSION, Record, Seat, Seq, StoredMove};
use crate::scores::Verdict;

/// A move, ready to be stored.
pub(crate) struct NewMove {
    game: GameId,
    seq: Seq,
    seat: Option<usize>,
    events: String,
    is_handover: bool,
    verdict: Option<Verdict>,
    /// It sets a gathering out, with a player who is in private.
    pub begins_private: bool,
    /// In a race.
    pub progress: Option<RaceProgress>,
}

impl NewMove {
    /// Encodes the events here, so that the one writer's thread need not.
    /// There is a `verdict` only when the move changed how the game stands.
    pub(crate) fn new(
        game: GameId,
        seq: Seq,
        seat: Option<usize>,
        events: &[Event],
        verdict: Option<Verdict>,
    ) -> serde_json::Result<Self> {
        Ok(Self {
            game,
            seq,
            seat,
            is_handover: events.iter().any(Event::is_handover),
            events: serde_json::to_string(events)?,
            verdict,
            begins_private: false,
            progress: None,
        })
    }
}

pub(crate) fn highest_id(db: &Db) -> Result<i64> {
    let sql = "SELECT max(seq) FROM sqlite_sequence WHERE name IN ('games', 'races')";
    Ok(db.value(sql, [])?.unwrap_or(0))
}

pub(crate) fn create(db: &Db, header: &Header, owner: &Seat) -> Result<()> {
    let Header { id, course, seed, mode, ranked, began_private } = header;
    let (race, round, day) = match mode {
        Mode::Race { race, round } => (Some(race), Some(round), None),
        Mode::Daily(day) => (None, None, Some(day.to_string())),
        Mode::Solo | Mode::Shared => (None, None, None),
    };
    let stored = courses::ensure(db, course)?;
    let shared = *mode == Mode::Shared;
    db.run(
        "INSERT INTO games (id, rules, course, name, seed, ranked, shared, race, round, day, created,
                            began_private)
         VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12)",
        params![id, RULES_VERSION, stored, course.name, seed, ranked, shared, race, round, day, db.now(), began_private],
    )?;
    db.games_added.set(db.games_added.get() + 1);
    add_seat(db, *id, 0, owner)
}

pub(crate) fn add_seat(db: &Db, game: GameId, place: usize, seat: &Seat) -> Result<()> {
    db.run(
        "INSERT INTO seats (game, place, player, folk, resigned, private, playing, kind, day)
         VALUES (?1, ?2, ?3, ?4, 0, ?5, 1,
           (SELECT kind FROM games JOIN courses ON courses.id = course WHERE games.id = ?1),
           (SELECT day FROM games WHERE id = ?1))",
        params![game, place as u32, seat.player, seat.folk.to_string(), seat.private],
    )
    .map(drop)
}

pub(crate) fn resign_seat(db: &Db, game: GameId, place: usize) -> Result<()> {
    let sql = "UPDATE seats SET resigned = 1, playing = 0 WHERE game = ?1 AND place = ?2";
    db.run(sql, params![game, place as u32]).map(drop)
}

/// Takes a seat from a gathering, and removes a gathering that has no seat left.
pub(crate) fn remove_seat(db: &Db, game: GameId, place: usize) -> Result<()> {
    let seat = params![game, place as u32];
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

/// Covers all of a player's unfinished games.
pub(crate) fn set_private(db: &Db, player: PlayerId, private: bool) -> Result<()> {
    let sql = "UPDATE seats INDEXED BY seats_playing SET private = ?2 WHERE player = ?1 AND playing AND private != ?2";
    db.run(sql, params![player, private]).map(drop)
}

pub(crate) fn append(db: &Db, new: &NewMove) -> Result<()> {
    let seat = new.seat.map(|seat| seat as u32);
    let row = params![new.game, new.seq, seat, db.now(), new.events];
    db.run("INSERT INTO moves VALUES (?1, ?2, ?3, ?4, ?5)", row)?;
    if new.begins_private {
        db.run("UPDATE games SET began_private = 1 WHERE id = ?1", [new.game])?;
    }
    if let Some(seat) = new.seat.filter(|_| new.is_handover) {
        resign_seat(db, new.game, seat)?;
    }
    if let Some(RaceProgress { percent, spent }) = new.progress {
        let sql = "UPDATE games SET progress = ?2, spent = ?3 WHERE id = ?1";
        db.run(sql, params![new.game, percent, spent])?;
    }
    new.verdict.map_or(Ok(()), |verdict| results::record(db, new.game, verdict))
}

/// A game's header and seats, before its first move.
pub(crate) fn load_start(db: &Db, id: GameId) -> Result<Option<Record>> {
    let sql = "SELECT course, name, seed, ranked, began_private, shared, day, race, round,
                      outcome IS NOT NULL AS is_finished FROM games WHERE id = ?1";
    db.first(sql, [id], |row| {
        let mode = match (row.get("shared")?, row.get("day")?, row.get("race")?) {
            (true, ..) => Mode::Shared,
            (_, Some(Parsed(day)), _) => Mode::Daily(day),
            (.., Some(race)) => Mode::Race { race, round: row.get("round")? },
            _ => Mode::Solo,
        };
        let course = courses::load(db, row.get("course")?, row.get("name")?)?;
        let header = Header {
            id,
            course,
            seed: row.get("seed")?,
            mode,
            ranked: row.get("ranked")?,
            began_private: row.get("began_private")?,
        };
        Ok(Record { is_finished: row.get("is_finished")?, ..Record::new(header, seats(db, id)?) })
    })
}

pub(crate) fn seats(db: &Db, game: GameId) -> Result<Vec<Seat>> {
    let sql = "SELECT player, folk, resigned, private, name AS player_name, account, played_as
               FROM seats JOIN players ON id = player WHERE game = ?1 ORDER BY place";
    db.all(sql, [game], |row| {
        let (name, name_owner) = identity::sql::credit(db, row)?;
        Ok(Seat {
            player: row.get("player")?,
            name,
            name_owner,
            folk: row.get::<_, Parsed<_>>("folk")?.0,
            resigned: row.get("resigned")?,
            private: row.get("private")?,
        })
    })
}

/// Up to `most` of the moves that come after event `after`.
pub(crate) fn moves_after(
    db: &Db,
    id: GameId,
    kind: Kind,
    after: Seq,
    most: u32,
) -> Result<Vec<StoredMove>> {
    let sql =
        "SELECT seq, place, events FROM moves WHERE game = ?1 AND seq > ?2 ORDER BY seq LIMIT ?3";
    db.all(sql, params![id, after, most], |row| {
        let events = Event::read_all(kind, &row.get::<_, String>(2)?).map_err(unreadable)?;
        let seat = row.get::<_, Option<u8>>(1)?.map(usize::from);
        Ok(StoredMove { seq: row.get(0)?, seat, events })
    })
}

pub(crate) fn count_moves(db: &Db, id: GameId) -> Result<usize> {
    Ok(db.value::<u32>("SELECT count(*) FROM moves WHERE game = ?1", [id])?.unwrap_or(0) as usize)
}

/// When a game was last moved in, or else made. `games` must be in the query's scope.
pub(super) const LAST_ACTIVE: &str = "coalesce((SELECT made FROM moves WHERE game = games.id ORDER BY seq DESC LIMIT 1), games.created)";

/// The games that a player can resume and the races they wait in or referee, latest first.
/// Every new game asks this, so it must not slow down as a player's past grows. Each part reads an
/// index of unfinished things only, but the last, which looks at a referee's latest 100 races.
pub(crate) fn unfinished(db: &Db, player: PlayerId) -> Result<Vec<GameId>> {
    let sql = format!(
        "SELECT game, {LAST_ACTIVE} AS active FROM seats INDEXED BY seats_playing
           JOIN games ON id = game WHERE player = ?1 AND playing
         UNION SELECT race, joined FROM racers INDEXED BY racers_waiting
           WHERE player = ?1 AND game IS NULL AND NOT sat_out AND NOT removed
         UNION SELECT race, joined FROM racers INDEXED BY racers_going_on
           WHERE player = ?1 AND goes_on
         UNION SELECT id, created FROM races INDEXED BY races_going_on
           WHERE owner = ?1 AND refereed AND round < rounds AND NOT cut_short
         UNION SELECT id, created FROM
           (SELECT id, created FROM races INDEXED BY races_refereed
            WHERE owner = ?1 AND refereed ORDER BY id DESC LIMIT 100) recent
           WHERE EXISTS (SELECT 1 FROM racers JOIN games g ON g.id = game
                         WHERE racers.race = recent.id AND outcome IS NULL)
         ORDER BY active DESC"
    );
    db.column(&sql, [player])
}

/// Counts no further than it must, since a login can bring along any number of games.
pub(crate) fn has_unfinished(db: &Db, player: PlayerId, count: u32) -> Result<bool> {
    let sql = "SELECT 1 FROM seats INDEXED BY seats_playing WHERE player = ?1 AND playing LIMIT 1 OFFSET ?2 - 1";
    Ok(db.has(sql, params![player, count])? || unfinished(db, player)?.len() >= count as usize)
}
