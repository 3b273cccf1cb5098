//! `questline admin prune`: makes room, by removing old games that no score rests on.

use games::words::count;
use jiff::{SignedDuration, Timestamp};

use super::NOT_CONFIRMED;
use crate::cli::print;
use crate::db::{Db, space};
use crate::retention::Removal;
use crate::util::clock::Clock;

pub(super) fn run(db: &Db, days: u32, is_confirmed: bool) -> anyhow::Result<()> {
    let age = SignedDuration::from_hours(24 * i64::from(days));
    let cutoff = Clock::SYSTEM.now().checked_sub(age).unwrap_or(Timestamp::MIN);
    let (old, kept) = Removal::of_old_games(db, cutoff)?;
    let games = count(old.games.len(), "game");
    let races = count(old.races.len(), "race");
    print(&format!(
        "Pruning removes {games} and {races} that ended before {}, with their replays and results.\n\
         Left alone: {} of that age with a score or a mark, races that are assignments, unfinished games, and every account.\n",
        cutoff.strftime("%F %R UTC"),
        count(kept, "game"),
    ))?;
    if !is_confirmed {
        return print(NOT_CONFIRMED);
    }
    old.carry_out(db)?;
    // If a reader keeps it busy, the server empties it later.
    space::empty_the_log(db)?;
    let mebibytes = |bytes| bytes as f64 / f64::from(1 << 20);
    let free = mebibytes(space::free_bytes(db)?);
    let total = mebibytes(space::total_bytes(db)?);
    print(&format!("Pruned. Of the database's {total:.1} MiB, {free:.1} are free for new games.\n"))
}
