//! Keeps a few games as a data folder, so that any server can replay them.

use std::path::Path;

use games::spec;

use super::{Contest, Entry};
use crate::db::folder;
use crate::identity::{self, Player};
use crate::ids::{GameId, PlayerId};
use crate::table::{self, Mode, Seat};
use crate::util::clock::Clock;

/// `data_dir` is empty. The games get the ids 1, 2, 3 in the order given.
pub(crate) fn keep<'a>(
    contest: &Contest,
    entries: impl Iterator<Item = &'a Entry>,
    data_dir: &Path,
) -> anyhow::Result<()> {
    let db = folder::create(data_dir, Clock::SYSTEM)?;
    let transaction = db.begin_writing()?;
    let mode = if spec(contest.kind).is_scored() { Mode::Solo } else { Mode::Shared };
    for (game, id) in entries.filter_map(|entry| entry.game.as_ref()).zip(1..) {
        let mut seats = Vec::new();
        for &bot in &game.seats {
            let name = contest.bots[bot].name.clone();
            let player = Player { name, ..Player::guest(PlayerId(bot as i64 + 1)) };
            identity::sql::ensure(&db, &player)?;
            seats.push(Seat::new(&player, None));
        }
        table::sql::import(&db, GameId(id), mode, &seats, &game.transcript)?;
    }
    Ok(transaction.commit()?)
}
