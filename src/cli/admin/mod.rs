//! `questline admin`: works on the database directly, beside a running server or without one.
//!
//! Its accounts have ids below zero, since a server gives out the others from memory. Whom it
//! deletes, and whose password it resets, go in tables that a server reads each second.

mod accounts;
mod add;
mod backup;
mod delete;
mod export;
mod gradebook;
mod prune;
mod results;

use std::path::PathBuf;

use super::data::Data;
use crate::db::folder;
use crate::util::clock::Clock;

/// What `delete` and `prune` end with, unless they have `--yes`.
const NOT_CONFIRMED: &str =
    "Nothing has been removed. Add --yes to do it, which cannot be undone.\n";

#[derive(clap::Args)]
#[command(mut_args(for_every_task))]
pub(super) struct Args {
    #[command(flatten)]
    data: Data,
    #[command(subcommand)]
    task: Task,
}

/// A task's help lists such a flag after its own.
fn for_every_task(flag: clap::Arg) -> clap::Arg {
    flag.global(true).display_order(100)
}

#[derive(clap::Subcommand)]
enum Task {
    /// Make accounts, and print their names and passwords as CSV
    ///
    /// The columns are 'name', 'password' and, in a class, 'full name'. Names that are typed here
    /// with no --class get accounts outside any class. A first list with no --class makes a class
    /// called 'class'.
    Add(add::Args),
    /// Print a class's list as CSV, with a column of marks for each assignment
    Gradebook(gradebook::Args),
    /// Print CSV with a row for each player of each finished game
    ///
    /// Private games are included. The columns are:
    ///   game, race  The ids that 'replay' and 'standings' take.
    ///   player      The name that the game was played under.
    ///   account     Whether that is an account. A guest can take any free name.
    ///   kind, name  quest, zero or rivals, and the labyrinth or board.
    ///   outcome     Such as delivered, won, finished (cleared, but over the target), lost,
    ///               resigned, out_of_time or removed.
    ///   score       The moves of a delivery, or the fewest steps of a clear. Lower is better,
    ///               and a failure has none.
    ///   rank        The place in that race or round, or in Rivals. A racer who fails has none.
    ///   seconds     From the start of the game, or of the race's round, to its result.
    ///   ranked      False after a hint, an undo or a chosen seed.
    ///   ended       The date and time, in UTC.
    ///   round       The round of the race.
    ///   points      What that round brought.
    ///   total       The racer's points for all rounds that have ended.
    #[command(verbatim_doc_comment)]
    Results(results::Args),
    /// Print the link that makes a running server's first host
    Claim,
    /// Make an account a host, who can moderate the server and teach classes
    Grant {
        /// The account's name
        name: String,
    },
    /// Make a host an ordinary account again
    Revoke {
        /// The host's name
        name: String,
    },
    /// Reset an account's password: to the line piped in, or else to a new random one
    ///
    /// A random one is printed, and works in any letter case and grouping. The account's tokens
    /// and SSH keys stop working, and its connection ends within 2 seconds.
    Password {
        /// The account's name
        name: String,
    },
    /// Lift a ban, without connecting
    Unban {
        /// The name that was banned
        name: String,
    },
    /// Remove a person: their account, keys, tokens, submissions and solo games
    ///
    /// If it is cut short, run it again. It lists any other guests who have used the same name, so
    /// that you can delete each by number, as in 'admin delete guest17'.
    Delete {
        /// An account or a guest. An earlier name finds a guest, if no one else has had it
        name: String,
        /// Do it. Without this, it only says what would go
        #[arg(long)]
        yes: bool,
    },
    /// Remove old finished games, apart from those that hold a score
    ///
    /// It keeps each player's best game on a labyrinth or board, and their latest rated game of
    /// Rivals. If such a game's race is removed, it stays as a game of its own. It also keeps games
    /// that earned a mark, races that are assignments, unfinished games and series, today's daily
    /// games, and every account. A guest is removed with their last game.
    Prune {
        /// Remove the games and races that ended more than this many days ago
        #[arg(long, value_name = "DAYS")]
        older_than: u32,
        /// Do it. Without this, it only says what would go
        #[arg(long)]
        yes: bool,
    },
    /// Copy the database to a new file, whole and consistent
    ///
    /// It never overwrites a file. The copy gets its name only once it is synced and has passed
    /// SQLite's integrity check. A backup that is killed leaves a hidden .partial file, which you
    /// can remove.
    Backup {
        /// Where to write the copy
        file: PathBuf,
    },
    /// Print a game as JSON lines
    ///
    /// The first line has its layout and seed. Its events and last scene follow, as a bot gets them
    /// from 'replay'. An unfinished game of Rivals has a null seed, and no pending orders.
    Export {
        /// The game's id, or a player's name for their latest game
        game: String,
    },
}

pub(super) fn run(Args { data, task }: Args) -> anyhow::Result<()> {
    let config = data.config()?;
    let db = folder::open_existing(&config.data_dir, Clock::SYSTEM)?;
    // A backup is what comes before an upgrade, so it takes any format.
    if !matches!(task, Task::Backup { .. }) {
        folder::require_current_format(&db)?;
    }
    match task {
        Task::Add(args) => add::run(&db, &args),
        Task::Gradebook(args) => gradebook::run(&db, args),
        Task::Results(args) => results::run(&db, args),
        Task::Claim => accounts::show_claim_link(&db, &config.data_dir),
        Task::Grant { name } => accounts::set_host(&db, &name, true),
        Task::Revoke { name } => accounts::set_host(&db, &name, false),
        Task::Password { name } => accounts::reset_password(&db, &name),
        Task::Unban { name } => accounts::unban(&db, &name),
        Task::Delete { name, yes } => delete::run(db, &config, &name, yes),
        Task::Prune { older_than, yes } => prune::run(&db, older_than, yes),
        Task::Backup { file } => backup::run(db, file),
        Task::Export { game } => export::run(db, &game),
    }
}
