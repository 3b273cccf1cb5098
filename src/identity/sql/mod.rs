//! Guests and accounts in the database.

pub(crate) mod blocks;
pub(crate) mod credentials;
pub(crate) mod deletion;
pub(crate) mod guests;
pub(crate) mod merge;
mod seats;

use rusqlite::{Row, params};

use super::state::{Proof, Stored};
use super::{Identity, Player};
use crate::db::values::Json;
use crate::db::{Db, Result};
use crate::ids::PlayerId;
use crate::names::{DELETED, Name, NameOwner, NameSkeleton};
use credentials::Credential;

pub(crate) use seats::{LAST_ACTIVE, has_unfinished, unfinished};

const PLAYER: &str =
    "SELECT id, name, account, muted, settings, password, host, idle_since FROM players";

fn player(row: &Row) -> Result<Player> {
    Ok(Player {
        id: row.get("id")?,
        name: row.get("name")?,
        account: row.get("account")?,
        muted: row.get("muted")?,
        settings: row.get::<_, Json<_>>("settings")?.0,
    })
}

pub(super) fn stored(db: &Db, id: PlayerId) -> Result<Option<Stored>> {
    db.first(&format!("{PLAYER} WHERE id = ?1"), [id], |row| {
        Ok(Stored {
            player: player(row)?,
            password_hash: row.get("password")?,
            is_host: row.get("host")?,
            is_idle: row.get::<_, Option<i64>>("idle_since")?.is_some(),
        })
    })
}

/// Whom `proof` signs in, if anyone.
pub(super) fn by_proof(db: &Db, proof: &Proof) -> Result<Option<Stored>> {
    let id = match proof {
        Proof::Password { account, hash } => db.value(
            "SELECT id FROM players WHERE id = ?1 AND password = ?2",
            params![account, hash],
        ),
        Proof::Token(token) => credentials::owner(db, Credential::Token(*token)),
        Proof::Code(code) => db.value("SELECT id FROM players WHERE code = ?1", [code.hash()]),
        Proof::Key(key) => credentials::owner(db, Credential::Key(*key)),
    };
    id?.map_or(Ok(None), |id| stored(db, id))
}

pub(crate) fn highest_id(db: &Db) -> Result<i64> {
    Ok(db.value("SELECT seq FROM sqlite_sequence WHERE name = 'players'", [])?.unwrap_or(0))
}

/// A guest is stored only when something must outlast their connection.
pub(crate) fn ensure(db: &Db, player: &Player) -> Result<()> {
    let sql = "INSERT OR IGNORE INTO players (id, name, settings, muted, created) VALUES (?1, '', '', ?2, ?3)";
    if db.run(sql, params![player.id, player.muted, db.now()])? > 0 {
        update(db, player)?;
    }
    Ok(())
}

/// Saves a stored player's name and settings, and does nothing for any other.
pub(crate) fn update(db: &Db, player: &Player) -> Result<()> {
    let (small, capital) = player.name.skeleton().map(|name| (name.small, name.capital)).unzip();
    db.run(
        "UPDATE players SET name = ?2, small = ?3, capital = ?4, settings = ?5
         WHERE id = ?1 AND (name, small, capital, settings) IS NOT (?2, ?3, ?4, ?5)",
        params![player.id, player.name.as_str(), small, capital, Json(player.settings)],
    )?;
    seats::set_private(db, player.id, player.settings.private)
}

pub(crate) fn by_id(db: &Db, id: PlayerId) -> Result<Option<Player>> {
    db.first(&format!("{PLAYER} WHERE id = ?1"), [id], player)
}

/// The account with this name, or else the latest guest who had it.
pub(crate) fn by_name(db: &Db, typed: &str) -> Result<Option<Player>> {
    // The exact name comes first, in case new Unicode tables have made two accounts alike.
    let exact = format!("{PLAYER} WHERE name = ?1 AND password IS NOT NULL");
    if let Some(account) = db.first(&exact, [typed], player)? {
        return Ok(Some(account));
    }
    match Name::guest_number(typed) {
        Some(id) => Ok(by_id(db, id)?.filter(|it| !it.account && it.name.as_str() != DELETED)),
        None => db.first(
            &format!("{PLAYER} WHERE small = ?1 ORDER BY account DESC, id DESC LIMIT 1"),
            [NameSkeleton::of(typed).small],
            player,
        ),
    }
}

pub(crate) fn account(db: &Db, typed: &str) -> Result<Option<Player>> {
    Ok(by_name(db, typed)?.filter(|player| player.account))
}

pub(crate) fn is_registered(db: &Db, name: &NameSkeleton) -> Result<bool> {
    let sql = "SELECT 1 FROM players WHERE small = ?1 AND account = 1
               UNION ALL SELECT 1 FROM players WHERE capital = ?2 AND account = 1";
    db.has(sql, [&name.small, &name.capital])
}

/// Makes a guest an account under the name it now has. Its id, and so its games, stay.
pub(crate) fn register(db: &Db, account: &Player, password_hash: &str) -> Result<()> {
    // Past guests of that name go back to their numbers. Their finished games keep it.
    if let Some(name) = account.name.skeleton() {
        db.run(
            "UPDATE players SET lost_name = name, name = 'guest' || id, small = NULL, capital = NULL
             WHERE (small = ?1 OR capital = ?2) AND password IS NULL AND id != ?3",
            params![name.small, name.capital, account.id],
        )?;
    }
    ensure(db, account)?;
    update(db, account)?;
    set_password(db, account.id, password_hash)
}

/// Makes an account for someone who is not connected, under a name that is free. Its id is below
/// zero, since a running server counts up in its own memory.
pub(crate) fn add_account(db: &Db, name: &Name, password_hash: &str) -> Result<PlayerId> {
    let lowest: i64 = db.value("SELECT min(id) FROM players", [])?.unwrap_or(0);
    let guest = Player::guest(PlayerId(lowest.min(0) - 1));
    register(db, &Player { name: name.clone(), account: true, ..guest }, password_hash)?;
    Ok(guest.id)
}

/// Whether [`add_account`] made this account, and it is no host's.
pub(crate) fn is_in_hosts_care(db: &Db, id: PlayerId) -> Result<bool> {
    Ok(id.0 < 0 && !is_host(db, id)?)
}

pub(crate) fn is_host(db: &Db, id: PlayerId) -> Result<bool> {
    db.has("SELECT 1 FROM players WHERE id = ?1 AND host", [id])
}

pub(crate) fn password_hash(db: &Db, id: PlayerId) -> Result<Option<String>> {
    db.value("SELECT password FROM players WHERE id = ?1", [id])
}

/// False for a connection whose account has had its password reset since it signed in.
pub(super) fn has_password_of(db: &Db, identity: &Identity) -> Result<bool> {
    Ok(password_hash(db, identity.id())?.as_deref() == identity.password_hash())
}

pub(super) fn changed_passwords(db: &Db) -> Result<Vec<PlayerId>> {
    db.column("SELECT player FROM changed_passwords", [])
}

/// Takes an account off `changed_passwords`, and returns its password's hash.
pub(super) fn take_password_change(db: &Db, account: PlayerId) -> Result<Option<String>> {
    db.run("DELETE FROM changed_passwords WHERE player = ?1", [account])?;
    password_hash(db, account)
}

/// Ends every other way in: a guest's resume code, and the tokens and keys of an older password.
pub(crate) fn set_password(db: &Db, id: PlayerId, hash: &str) -> Result<()> {
    credentials::remove_all(db, id)?;
    db.run("UPDATE players SET password = ?2, code = NULL WHERE id = ?1", params![id, hash])
        .map(drop)
}

pub(crate) fn hosts(db: &Db) -> Result<Vec<(PlayerId, Name)>> {
    db.all("SELECT id, name FROM players WHERE host", [], |row| {
        Ok((row.get("id")?, row.get("name")?))
    })
}

pub(crate) fn set_muted(db: &Db, player: &Player, muted: bool) -> Result<()> {
    ensure(db, player)?;
    db.run("UPDATE players SET muted = ?2 WHERE id = ?1", params![player.id, muted]).map(drop)
}

pub(crate) fn is_banned(db: &Db, player: PlayerId) -> Result<bool> {
    db.has("SELECT 1 FROM bans WHERE player = ?1", [player])
}

/// Returns false, and changes nothing, if there is a host already.
pub(crate) fn make_first_host(db: &Db, id: PlayerId) -> Result<bool> {
    let sql = "UPDATE players SET host = 1
               WHERE id = ?1 AND account AND NOT EXISTS (SELECT 1 FROM players WHERE host)";
    Ok(db.run(sql, [id])? > 0)
}

pub(crate) fn set_host(db: &Db, id: PlayerId, host: bool) -> Result<()> {
    db.run("UPDATE players SET host = ?2 WHERE id = ?1", params![id, host]).map(drop)
}

/// The name on a seat or a result, and whose it is, from the columns `player_name`, `account` and
/// `played_as`.
pub(crate) fn name_on_result(db: &Db, row: &Row) -> Result<(Name, NameOwner)> {
    let current: Name = row.get("player_name")?;
    let is_account: bool = row.get("account")?;
    let played_as: Option<Name> = row.get("played_as")?;
    Ok(match played_as.filter(|name| *name != current) {
        None => (current, if is_account { NameOwner::Account } else { NameOwner::Guest }),
        // A result under `guestN` is shown under the account that the guest has since become.
        Some(name) => match name.skeleton() {
            None if is_account => (current, NameOwner::Account),
            Some(skeleton)
                if is_account && skeleton.matches(&NameSkeleton::of(current.as_str())) =>
            {
                (name, NameOwner::Account)
            }
            Some(skeleton) if is_registered(db, &skeleton)? => (name, NameOwner::GuestWithNamesake),
            _ => (name, NameOwner::Guest),
        },
    })
}

/// A skeleton depends on Unicode's tables, which a new release may change. Those of accounts and of
/// banned players are worked out again at each start, and any other's when it is next saved.
pub(crate) fn refresh_skeletons(db: &Db) -> Result<()> {
    let sql = "SELECT id, name, small, capital FROM players WHERE password IS NOT NULL
               UNION ALL SELECT id, name, small, capital FROM bans JOIN players ON id = player";
    let outdated = db.all(sql, [], |row| {
        let id: PlayerId = row.get("id")?;
        let name: Name = row.get("name")?;
        let stored = row.get::<_, Option<_>>("small")?.zip(row.get("capital")?);
        let stored = stored.map(|(small, capital)| NameSkeleton { small, capital });
        Ok(name.skeleton().filter(|now| Some(now) != stored.as_ref()).map(|now| (id, now)))
    })?;
    for (id, NameSkeleton { small, capital }) in outdated.into_iter().flatten() {
        db.run(
            "UPDATE players SET small = ?2, capital = ?3 WHERE id = ?1",
            params![id, small, capital],
        )?;
    }
    Ok(())
}
