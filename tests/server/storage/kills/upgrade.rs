//! Kills a server while it migrates a database of an older format.

use std::fs;

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rusqlite::Connection;
use tempfile::TempDir;

use super::tally::Tally;
use super::{integrity, setup};
use crate::harness::{Server, Setup};
use crate::storage::{DATABASE, RECENT_WRITES, version1, version2};

/// Each migration writes more than this to the write-ahead log.
const MAX_BYTES_BEFORE_A_KILL: u64 = 200_000;
/// On a busy machine, any kill may come too late.
const MAX_TRIES: usize = 3;

pub(super) struct OldDatabase {
    version: u32,
    file: &'static [u8],
    /// It holds whatever is played later.
    pub assert_has_every_game: fn(&Server),
    assert_has_its_players: fn(&Server),
}

pub(super) const OLD_DATABASES: [OldDatabase; 2] = [
    OldDatabase {
        version: 2,
        file: include_bytes!("../../../data/version2.db"),
        assert_has_every_game: version2::assert_has_every_game,
        assert_has_its_players: version2::assert_has_a_token_a_code_and_a_setting,
    },
    OldDatabase {
        version: 1,
        file: include_bytes!("../../../data/version1.db"),
        assert_has_every_game: version1::assert_has_every_game,
        assert_has_its_players: version1::assert_has_histories_and_scores,
    },
];

/// It reads a copy, since opening the files would tidy up what the next server has to cope with.
fn stored_version(setup: &Setup) -> u32 {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("questline-data")).unwrap();
    for file in [DATABASE, RECENT_WRITES] {
        fs::copy(setup.path(file), folder.path().join(file)).unwrap();
    }
    let db = Connection::open(folder.path().join(DATABASE)).unwrap();
    db.pragma_query_value(None, "user_version", |row| row.get(0)).unwrap()
}

impl OldDatabase {
    /// Returns the server that was started after the last kill.
    pub(super) fn kill_while_migrating(&self, dice: &mut ChaCha8Rng, tally: &mut Tally) -> Server {
        // The log is made as the migration begins, and stays empty until its commit. The first kill
        // is aimed at the commit. That is brief, so after a miss the aim is the work before it.
        let mut bytes = dice.random_range(1..MAX_BYTES_BEFORE_A_KILL);
        let mut tries = 0;
        loop {
            let setup = setup().file(DATABASE, self.file).crash_once_written(RECENT_WRITES, bytes);
            let is_cut_short = stored_version(&setup) == self.version;
            tries += 1;
            tally.kills += 1;
            tally.migrations += 1;
            tally.migrations_cut_short += usize::from(is_cut_short);

            let server = setup.start();
            (self.assert_has_its_players)(&server);
            integrity::check(&server);
            if is_cut_short || tries == MAX_TRIES {
                return server;
            }
            (self.assert_has_every_game)(&server);
            bytes = 0;
        }
    }
}
