//! `questline admin`: works on the database directly, beside a running server or without one.

mod add;
mod delete;
mod export;
mod gradebook;
mod prune;
mod results;

use std::io::{BufRead, IsTerminal, Read, stdin};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail, ensure};
use futures::executor::block_on;
use net::MAX_LINE_BYTES;

use super::print;
use super::serve::Data;
use crate::db::{Db, backup, folder};
use crate::identity::secret::{Password, ResumeCode};
use crate::identity::{self, Player};
use crate::moderation;
use crate::server::claim_file;
use crate::util::clock::Clock;

#[derive(clap::Args)]
#[command(mut_arg("config", |arg| arg.global(true)), mut_arg("data_dir", |arg| arg.global(true)))]
pub(super) struct Args {
    #[command(flatten)]
    data: Data,
    #[command(subcommand)]
    task: Task,
}

#[derive(clap::Subcommand)]
enum Task {
    /// Make accounts, and print their names and passwords as CSV
    Add(add::Args),
    /// Print a class's list as CSV, with a column of marks for each assignment
    Gradebook(gradebook::Args),
    /// Print CSV with a row for each player of each finished game
    Results(results::Args),
    /// Print the link that makes a running server's first host
    Claim,
    /// Make an account a host, who can kick, mute, ban, announce and reload
    Grant { name: String },
    /// Take that away again
    Revoke { name: String },
    /// Reset an account's password: to the line piped in, or else to a new random one
    Password { name: String },
    /// Lift a ban, without connecting
    Unban { name: String },
    /// Remove a person: their account, keys, tokens, submissions and solo games
    Delete {
        name: String,
        /// Do it. Without this, it only says what would go
        #[arg(long)]
        yes: bool,
    },
    /// Remove old finished games, apart from those that hold a score
    Prune {
        #[arg(long, value_name = "DAYS")]
        older_than: u32,
        /// Do it. Without this, it only says what would go
        #[arg(long)]
        yes: bool,
    },
    /// Copy the database to a new file, whole and consistent
    Backup { file: PathBuf },
    /// Print a game as JSON lines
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
        Task::Claim => show_claim_link(&db, &config.data_dir),
        Task::Grant { name } => set_host(&db, &name, true),
        Task::Revoke { name } => set_host(&db, &name, false),
        Task::Password { name } => reset_password(&db, &name),
        Task::Unban { name } => {
            ensure!(moderation::sql::unban(&db, &name)?, "'{name}' is not banned");
            print(&format!("{name} is no longer banned.\n"))
        }
        Task::Delete { name, yes } => delete::run(db, &config, &name, yes),
        Task::Prune { older_than, yes } => prune::run(&db, older_than, yes),
        Task::Backup { file } => back_up(db, file),
        Task::Export { game } => {
            let id = export::game_called(&db, &game)?;
            block_on(export::run(db, id))
        }
    }
}

fn account(db: &Db, name: &str) -> anyhow::Result<Player> {
    identity::sql::account(db, name)?.ok_or_else(|| {
        anyhow!("there is no account called '{name}'. Connect and type 'register {name}', or run 'questline admin add {name}'")
    })
}

fn show_claim_link(db: &Db, data_dir: &Path) -> anyhow::Result<()> {
    if let Some((_, host)) = identity::sql::hosts(db)?.first() {
        bail!("{host} is this server's host already. 'questline admin grant NAME' makes another");
    }
    ensure!(folder::is_in_use(data_dir), "the server is not running. Start it, and ask again");
    print(&claim_file::read(data_dir)?)
}

fn set_host(db: &Db, name: &str, host: bool) -> anyhow::Result<()> {
    let account = account(db, name)?;
    identity::sql::set_host(db, account.id, host)?;
    print(&format!("{} is {} a host.\n", account.name, if host { "now" } else { "no longer" }))
}

fn reset_password(db: &Db, name: &str) -> anyhow::Result<()> {
    let account = account(db, name)?;
    let mut piped = String::new();
    if !stdin().is_terminal() {
        let mut input = stdin().lock().take(2 * MAX_LINE_BYTES as u64);
        input.read_line(&mut piped).context("cannot read the password")?;
    }
    let (password, told) = match piped.lines().next().filter(|line| !line.is_empty()) {
        Some(chosen) => (chosen.to_owned(), "reset.".to_owned()),
        None => {
            let drawn = ResumeCode::draw()?.to_string();
            (drawn.clone(), format!("now: {drawn}"))
        }
    };
    ensure!(
        password.len() <= MAX_LINE_BYTES,
        "a password holds up to {MAX_LINE_BYTES} bytes, since no longer line can be typed"
    );
    let password = Password::new(&password);
    password.check_strength()?;
    identity::sql::set_password(db, account.id, &password.hash()?)?;
    print(&format!("The password of {} is {told}\n", account.name))
}

/// A signal interrupts the copy, which then takes its partial file away.
fn back_up(db: Db, path: PathBuf) -> anyhow::Result<()> {
    let interrupt = db.get_interrupt_handle();
    let done = format!("Backed up to {}.\n", path.display());
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let stop = system::stop_signal()?;
        tokio::spawn(async move {
            stop.await;
            interrupt.interrupt();
        });
        tokio::task::spawn_blocking(move || backup::write(&db, &path)).await?
    })?;
    print(&done)
}
