//! `questline admin claim`, `grant`, `revoke`, `password` and `unban`: what one account may do.

use std::io::{BufRead, IsTerminal, Read, stdin};
use std::path::Path;

use anyhow::{Context, anyhow, bail, ensure};
use net::MAX_LINE_BYTES;

use crate::cli::print;
use crate::db::{Db, folder};
use crate::identity::secret::{DrawnPassword, Password};
use crate::identity::{self, Player};
use crate::moderation;
use crate::server::claim_file;

fn account(db: &Db, name: &str) -> anyhow::Result<Player> {
    identity::sql::account(db, name)?.ok_or_else(|| {
        anyhow!("there is no account called '{name}'. Connect and type 'register {name}', or run 'questline admin add {name}'")
    })
}

pub(super) fn show_claim_link(db: &Db, data_dir: &Path) -> anyhow::Result<()> {
    if let Some((_, host)) = identity::sql::hosts(db)?.first() {
        bail!("{host} is this server's host already. 'questline admin grant NAME' makes another");
    }
    ensure!(folder::is_in_use(data_dir), "the server is not running. Start it, and ask again");
    print(&claim_file::read(data_dir)?)
}

pub(super) fn set_host(db: &Db, name: &str, host: bool) -> anyhow::Result<()> {
    let account = account(db, name)?;
    identity::sql::set_host(db, account.id, host)?;
    print(&format!("{} is {} a host.\n", account.name, if host { "now" } else { "no longer" }))
}

pub(super) fn unban(db: &Db, name: &str) -> anyhow::Result<()> {
    ensure!(moderation::sql::unban(db, name)?, "'{name}' is not banned");
    print(&format!("{name} is no longer banned.\n"))
}

pub(super) fn reset_password(db: &Db, name: &str) -> anyhow::Result<()> {
    let account = account(db, name)?;
    if let Some(chosen) = piped_password()? {
        identity::sql::set_password(db, account.id, &chosen.hash()?)?;
        return print(&format!("The password of {} is reset.\n", account.name));
    }
    let drawn = DrawnPassword::draw()?;
    identity::sql::set_password(db, account.id, &drawn.hash)?;
    print(&format!("The password of {} is now: {}\n", account.name, drawn.text))
}

/// `None` at a terminal, and where the first line is empty or missing.
fn piped_password() -> anyhow::Result<Option<Password>> {
    if stdin().is_terminal() {
        return Ok(None);
    }
    let mut piped = String::new();
    let mut input = stdin().lock().take(2 * MAX_LINE_BYTES as u64);
    input.read_line(&mut piped).context("cannot read the password")?;
    // Windows editors and PowerShell add a byte-order mark, which no one would type to sign in.
    let line = match piped.trim_start_matches('\u{feff}').lines().next() {
        None | Some("") => return Ok(None),
        Some(line) => line,
    };
    ensure!(
        line.len() <= MAX_LINE_BYTES,
        "a password holds up to {MAX_LINE_BYTES} bytes, since no longer line can be typed"
    );
    let password = Password::new(line);
    password.check_strength()?;
    Ok(Some(password))
}
