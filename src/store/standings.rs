//! How races stand. It is read from the racers' games, so the two cannot disagree.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use rusqlite::params;

use super::values::{Parsed, date, span};
use super::{Db, Result, courses, players};
use crate::games::Headway;
use crate::model::ranking::RaceTimes;
use crate::model::{GameId, Race, RaceRow, Racer, Stage, Stopwatch, Terms, ranking};
use crate::player::PlayerId;

pub(crate) fn load(db: &Db, id: GameId) -> Result<Option<Race>> {
    let sql = "SELECT course, races.name, level, open, refereed, time_limit, rounds,
                      round, rounds_kept, cut_short, began,
                      owner, settings ->> 'private' IS TRUE, players.name, account, run_as
               FROM races JOIN players ON players.id = owner WHERE races.id = ?1";
    db.first(sql, [id], |row| {
        let terms = Terms {
            course: courses::load(db, row.get(0)?, row.get(1)?)?,
            level: row.get::<_, Option<Parsed<_>>>(2)?.map(|level| level.0),
            open: row.get(3)?,
            refereed: row.get(4)?,
            time_limit: row.get::<_, Option<i64>>(5)?.map(span),
            rounds: row.get(6)?,
        };
        let (round, rounds_kept): (u32, u32) = (row.get(7)?, row.get(8)?);
        let began = row.get::<_, Option<i64>>(10)?;
        let timed = racers(db, id, began)?;
        let last_ended = timed.iter().filter_map(|(_, times)| times.ended).max();
        let mut racers = ranking::rank_racers(timed);
        let stage = match round {
            0 => Stage::Gathering,
            _ if racers.iter().any(|racer| racer.unfinished_game().is_some()) => Stage::Running,
            _ if round < terms.rounds && !row.get::<_, bool>(9)? => Stage::Between,
            _ => Stage::Over,
        };
        if stage != Stage::Running && rounds_kept < round {
            ranking::award_points(&mut racers);
        }
        ranking::rank_by_points(&mut racers);
        let until = if stage == Stage::Running { Some(db.now()) } else { last_ended };
        let reading = until.zip(began).map(|(until, began)| span(until - began));
        Ok(Race {
            id,
            terms,
            owner: row.get(11)?,
            owner_name: match stage {
                Stage::Over => players::credit(db, row, 13)?.0,
                _ => row.get(13)?,
            },
            stage,
            round,
            stopwatch: Stopwatch { reading: reading.unwrap_or_default(), read_at: None },
            private: row.get(12)?,
            racers,
        })
    })
}

/// A racer whose game has expired counts as resigned.
fn racers(db: &Db, race: GameId, began: Option<i64>) -> Result<Vec<(Racer, RaceTimes)>> {
    let sql = "SELECT racers.player, nullif(racers.game, 0), score,
                      iif(racers.game IS NOT NULL AND games.id IS NULL, 'resigned', outcome),
                      coalesce(private, settings ->> 'private' IS TRUE),
                      scored, games.ended, joined, players.name, account, played_as,
                      iif(score IS NULL, coalesce(progress, 0), 100), coalesce(spent, score, 0),
                      points, goes_on
               FROM racers JOIN players ON players.id = racers.player
                 LEFT JOIN games ON games.id = racers.game LEFT JOIN seats ON seats.game = games.id
               WHERE racers.race = ?1";
    db.all(sql, [race], |row| {
        let (player, name_owner) = players::credit(db, row, 8)?;
        let times = RaceTimes { scored: row.get(5)?, ended: row.get(6)?, joined: row.get(7)? };
        let result_at = times.ended.map(|ended| times.scored.unwrap_or(ended));
        let racer = Racer {
            id: row.get(0)?,
            player,
            name_owner,
            game: row.get(1)?,
            score: row.get(2)?,
            outcome: row.get(3)?,
            private: row.get(4)?,
            headway: Headway { percent: row.get(11)?, spent: row.get(12)? },
            time: result_at.zip(began).map(|(result_at, began)| span(result_at - began)),
            points: row.get(13)?,
            goes_on: row.get(14)?,
            rank: None,
            overall: 1,
        };
        Ok((racer, times))
    })
}

/// The rank of each finished game in every round of a race.
pub(crate) fn ranks(db: &Db, race: GameId) -> Result<HashMap<GameId, usize>> {
    let latest = load(db, race)?.into_iter().flat_map(|race| race.racers);
    let mut ranks: HashMap<_, _> = latest.filter_map(|racer| racer.game.zip(racer.rank)).collect();
    let sql = "SELECT id, race_rank FROM games WHERE race = ?1 AND race_rank IS NOT NULL";
    let kept: Vec<(GameId, u8)> = db.all(sql, [race], |row| row.try_into())?;
    ranks.extend(kept.into_iter().map(|(game, rank)| (game, usize::from(rank))));
    Ok(ranks)
}

/// The race that a player last entered or made.
pub(crate) fn latest(db: &Db, player: PlayerId) -> Result<Option<GameId>> {
    db.value(
        "SELECT race, joined FROM racers WHERE player = ?1
         UNION ALL SELECT id, created FROM races WHERE owner = ?1 ORDER BY 2 DESC",
        [player],
    )
}

/// Some `rows` of the races that a player has run or raced in, latest first.
pub(crate) fn list(db: &Db, player: PlayerId, rows: Range<u32>) -> Result<Vec<RaceRow>> {
    let sql = "SELECT id, created FROM races WHERE id IN (
                 SELECT race FROM racers WHERE player = ?1 UNION SELECT id FROM races WHERE owner = ?1
                 ORDER BY 1 DESC LIMIT ?2 OFFSET ?3)
               ORDER BY id DESC";
    let listed = db.all(sql, params![player, rows.end - rows.start, rows.start], |row| {
        let date = date(row, 1)?;
        Ok(load(db, row.get(0)?)?.map(|race| summary(&Arc::new(race), player, date)))
    })?;
    Ok(listed.into_iter().flatten().collect())
}

fn summary(race: &Race, player: PlayerId, date: String) -> RaceRow {
    let own = race.placed().into_iter().find(|(_, racer)| racer.id == player && race.is_over());
    RaceRow {
        race: race.id,
        kind: race.terms.course.kind(),
        name: race.terms.course.name.clone(),
        date,
        owner: race.owner_name.clone(),
        stage: race.stage,
        rounds: race.terms.rounds,
        racers: race.racers.len(),
        winners: race.winners().into_iter().map(|racer| racer.player.clone()).collect(),
        rank: own.map(|(place, _)| place),
    }
}
