//! The slow end of deleting people, once a server has let them go. It can be cut short and run again.

use std::collections::BTreeSet;
use std::time::Duration;

use super::Removal;
use crate::db::{Db, Result, space};
use crate::identity::sql::deletion::{self, Deletion};

/// How long to wait for a server to let them go. By default, a client that has stopped reading is
/// dropped sooner.
pub(crate) const RELEASE_TIMEOUT: Duration = Duration::from_secs(90);
pub(crate) const RELEASE_POLL: Duration = Duration::from_millis(100);
/// The largest database, in bytes, that is rewritten under a running server. Every move waits for that.
const MAX_REWRITE_IN_PLAY: u64 = 32 << 20;

pub(crate) const NOT_WIPED: &str = "The database is too large or too busy to rewrite during play, \
    so stray bytes of theirs may stay in its files until they are written over. A new backup has \
    none: restore one.";

/// Whether a server has ended the connections and the games of all these people.
pub(crate) fn are_released(db: &Db, people: &[Deletion]) -> Result<bool> {
    let pending = BTreeSet::from_iter(deletion::pending(db)?.iter().map(|waiting| waiting.player));
    Ok(people.iter().all(|person| !pending.contains(&person.player)))
}

/// Removes the games and races that were theirs alone.
pub(crate) fn finish(db: &Db, people: &[Deletion]) -> Result<()> {
    let mut races = BTreeSet::new();
    let mut games = BTreeSet::new();
    for person in people {
        let own = Removal::of_player(db, person.player)?;
        races.extend(own.races);
        games.extend(own.games);
    }
    Removal { races: Vec::from_iter(races), games: Vec::from_iter(games) }.carry_out(db)?;
    people.iter().try_for_each(|person| deletion::finish(db, person))
}

/// Returns whether the files are sure to hold nothing that has been deleted.
pub(crate) fn wipe(db: &Db, is_in_play: bool) -> Result<bool> {
    let can_rewrite = !is_in_play || space::total_bytes(db)? <= MAX_REWRITE_IN_PLAY;
    if can_rewrite {
        space::rewrite(db)?;
    }
    Ok(space::empty_the_log(db)? && can_rewrite)
}
