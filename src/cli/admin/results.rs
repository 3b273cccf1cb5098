//! `questline admin results`: every finished game, as CSV.

use anyhow::anyhow;
use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;

use crate::class::results;
use crate::cli::{print, warn};
use crate::db::Db;
use crate::ids::GameId;
use crate::race;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Only this race, best first
    #[arg(long, value_name = "ID")]
    race: Option<i64>,
    /// Only games that ended on this day, in UTC, or later
    #[arg(long, value_name = "YYYY-MM-DD", value_parser = start_of_day)]
    since: Option<Timestamp>,
}

fn start_of_day(typed: &str) -> Result<Timestamp, &'static str> {
    let day = typed.parse::<Date>().and_then(|day| day.to_zoned_datetime(TimeZone::UTC));
    day.map(|day| day.timestamp()).map_err(|_| "give a year, month and day, as in 2026-09-01")
}

pub(super) fn run(db: &Db, Args { race, since }: Args) -> anyhow::Result<()> {
    let since = since.unwrap_or(Timestamp::MIN);
    match race {
        Some(race) => of_race(db, GameId(race), since),
        None => of_all_games(db, since),
    }
}

fn of_race(db: &Db, id: GameId, since: Timestamp) -> anyhow::Result<()> {
    let race = race::sql::load(db, id)?.ok_or_else(|| anyhow!("there is no race {id}"))?;
    let mut rows = results::sql::of_race(db, id)?;
    rows.retain(|row| row.ended >= since);
    if !race.is_over() {
        warn(format_args!("Race {id} is not over, so racers are missing, and ranks may change."));
    }
    print(&(results::header() + &results::rows(&rows)))
}

fn of_all_games(db: &Db, since: Timestamp) -> anyhow::Result<()> {
    print(&results::header())?;
    let mut after = GameId(0);
    loop {
        let rows = results::sql::page(db, since, after)?;
        let Some(last) = rows.last() else { return Ok(()) };
        after = last.game;
        print(&results::rows(&rows))?;
    }
}
