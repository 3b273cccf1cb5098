//! Guests and accounts.

use std::time::Duration;

use rusqlite::{Row, params};

use super::leavers::DELETED;
use super::values::micros;
use super::{Db, Result, games, keys, tokens};
use crate::model::NameOwner;
use crate::player::{Likeness, Name, Player, PlayerId};

/// Past this a guest keeps their games, or logins could pile up so many that each write was slow.
const MOST_UNFINISHED_TO_MERGE_INTO: u32 = 1_000;
const PLAYER: &str = "SELECT id, name, account, muted, settings FROM players";

fn player(row: &Row) -> Result<Player> {
    Ok(Player {
        id: row.get(0)?,
        name: row.get(1)?,
        account: row.get(2)?,
        muted: row.get(3)?,
        settings: serde_json::from_str(&row.get::<_, String>(4)?).unwrap_or_default(),
    })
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
    let (small, capital) = player.name.likeness().map(|name| (name.small, name.capital)).unzip();
    let settings = serde_json::to_string(&player.settings).unwrap_or_default();
    db.run(
        "UPDATE players SET name = ?2, small = ?3, capital = ?4, settings = ?5
         WHERE id = ?1 AND (name, small, capital, settings) IS NOT (?2, ?3, ?4, ?5)",
        params![player.id, player.name.as_str(), small, capital, settings],
    )?;
    games::set_private(db, player.id, player.settings.private)
}

pub(crate) fn set_code(db: &Db, guest: &Player, code_hash: [u8; 32]) -> Result<()> {
    ensure(db, guest)?;
    db.run("UPDATE players SET code = ?2 WHERE id = ?1", params![guest.id, code_hash]).map(drop)
}

/// Does nothing for a guest who has since registered.
pub(crate) fn replace_code(db: &Db, guest: PlayerId, code_hash: [u8; 32]) -> Result<()> {
    let sql = "UPDATE players SET code = ?2 WHERE id = ?1 AND code IS NOT NULL";
    db.run(sql, params![guest, code_hash]).map(drop)
}

/// The latest guests of this name who have a code, each with whether they have anything unfinished.
pub(crate) fn guests_with_codes(db: &Db, typed: &str) -> Result<Vec<(Player, bool)>> {
    let sql = format!(
        "{PLAYER} WHERE (small = ?1 OR id = ?2) AND code IS NOT NULL ORDER BY id DESC LIMIT 20"
    );
    db.all(&sql, params![Likeness::of(typed).small, Name::guest_number(typed)], |row| {
        let guest = player(row)?;
        games::unfinished(db, guest.id).map(|unfinished| (guest, !unfinished.is_empty()))
    })
}

/// Notes how long a guest is told that games are kept. Returns whether that is news to them.
pub(crate) fn promise(db: &Db, guest: PlayerId, kept_for: Option<Duration>) -> Result<bool> {
    let sql = "UPDATE players SET promised = ?2 WHERE id = ?1 AND promised IS NOT ?2";
    Ok(db.run(sql, params![guest, kept_for.map(micros)])? > 0)
}

pub(crate) fn by_id(db: &Db, id: PlayerId) -> Result<Option<Player>> {
    db.first(&format!("{PLAYER} WHERE id = ?1"), [id], player)
}

pub(crate) fn by_code(db: &Db, code_hash: [u8; 32]) -> Result<Option<Player>> {
    db.first(&format!("{PLAYER} WHERE code = ?1"), [code_hash], player)
}

pub(crate) fn has_code(db: &Db, guest: PlayerId) -> Result<bool> {
    db.has("SELECT 1 FROM players WHERE id = ?1 AND code NOT NULL", [guest])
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
            [Likeness::of(typed).small],
            player,
        ),
    }
}

pub(crate) fn account(db: &Db, typed: &str) -> Result<Option<Player>> {
    Ok(by_name(db, typed)?.filter(|player| player.account))
}

pub(crate) fn is_registered(db: &Db, name: &Likeness) -> Result<bool> {
    let sql = "SELECT 1 FROM players WHERE small = ?1 AND account = 1
               UNION ALL SELECT 1 FROM players WHERE capital = ?2 AND account = 1";
    db.has(sql, [&name.small, &name.capital])
}

/// Makes a guest an account under the name it now has. Its id, and so its games, stay.
pub(crate) fn register(db: &Db, account: &Player, password_hash: &str) -> Result<()> {
    // Past guests of that name go back to their numbers. Their finished games keep it.
    if let Some(name) = account.name.likeness() {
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

/// Makes accounts from their names and password hashes: all, or none if it returns a name that is
/// taken. Their ids count down from -1, since a running server counts up in its own memory.
pub(crate) fn add_accounts(db: &Db, accounts: &[(Name, String)]) -> Result<Option<Name>> {
    let transaction = db.begin_writing()?;
    let lowest: i64 = db.value("SELECT min(id) FROM players", [])?.unwrap_or(0);
    for ((name, hash), below) in accounts.iter().zip(1..) {
        if is_registered(db, &Likeness::of(name.as_str()))? {
            return Ok(Some(name.clone()));
        }
        let guest = Player::guest(PlayerId(lowest.min(0) - below));
        register(db, &Player { name: name.clone(), account: true, ..guest }, hash)?;
    }
    transaction.commit().map(|()| None)
}

pub(crate) fn password_hash(db: &Db, id: PlayerId) -> Result<Option<String>> {
    db.value("SELECT password FROM players WHERE id = ?1", [id])
}

/// Ends every other way in: a guest's resume code, and the tokens and keys of an older password.
pub(crate) fn set_password(db: &Db, id: PlayerId, hash: &str) -> Result<()> {
    tokens::remove_all(db, id)?;
    keys::remove_all(db, id)?;
    db.run("UPDATE players SET password = ?2, code = NULL WHERE id = ?1", params![id, hash])
        .map(drop)
}

/// Moves a guest's games, races, scores and blocks to the account they logged in to.
/// Where both sat in one game or race, that seat stays the guest's, and their code with it.
pub(crate) fn merge(db: &Db, guest: PlayerId, account: PlayerId) -> Result<()> {
    if password_hash(db, guest)?.is_some() {
        return Err(super::values::unreadable(std::io::Error::other("only a guest can be merged")));
    }
    if games::has_unfinished(db, account, MOST_UNFINISHED_TO_MERGE_INTO)? {
        return Ok(());
    }
    for sql in [
        "UPDATE seats SET player = ?2 WHERE player = ?1
           AND NOT EXISTS (SELECT 1 FROM seats s WHERE s.game = seats.game AND s.player = ?2)
           AND NOT EXISTS (SELECT 1 FROM games g JOIN racers r ON r.race = g.race
                           WHERE g.id = seats.game AND r.player = ?2)",
        "UPDATE OR IGNORE racers SET player = ?2 WHERE player = ?1",
        "UPDATE OR IGNORE rulings SET player = ?2 WHERE player = ?1",
        "UPDATE races SET owner = ?2 WHERE owner = ?1",
        "DELETE FROM bests WHERE player = ?2 AND (score, scored) >
           (SELECT score, scored FROM bests b WHERE b.player = ?1 AND b.course = bests.course)",
        "UPDATE OR IGNORE bests SET player = ?2 WHERE player = ?1",
        "UPDATE OR IGNORE blocks SET player = ?2 WHERE player = ?1 AND blocked != ?2",
        "UPDATE OR IGNORE blocks SET blocked = ?2 WHERE blocked = ?1 AND player != ?2",
        "UPDATE players SET muted = 1 WHERE id = ?2 AND (SELECT muted FROM players WHERE id = ?1)",
    ] {
        db.run(sql, [guest, account])?;
    }
    db.run("DELETE FROM bests WHERE player = ?1", [guest])?;
    keys::remove_all(db, guest)?;
    super::wins::merge(db, guest, account)?;
    db.run(
        "UPDATE players SET name = 'guest' || id, small = NULL, capital = NULL, code = iif(?2, code, NULL)
         WHERE id = ?1",
        params![guest, !games::unfinished(db, guest)?.is_empty()],
    )
    .map(drop)
}

pub(crate) fn is_host(db: &Db, id: PlayerId) -> Result<bool> {
    db.has("SELECT 1 FROM players WHERE id = ?1 AND host", [id])
}

pub(crate) fn hosts(db: &Db) -> Result<Vec<(PlayerId, Name)>> {
    db.all("SELECT id, name FROM players WHERE host", [], |row| Ok((row.get(0)?, row.get(1)?)))
}

pub(crate) fn set_host(db: &Db, id: PlayerId, host: bool) -> Result<()> {
    db.run("UPDATE players SET host = ?2 WHERE id = ?1", params![id, host]).map(drop)
}

/// The name on a seat or a result, and whose it is, from `name, account, played_as` at `column`.
pub(super) fn credit(db: &Db, row: &Row, column: usize) -> Result<(Name, NameOwner)> {
    let (current, is_account): (Name, bool) = (row.get(column)?, row.get(column + 1)?);
    let played_as = row.get::<_, Option<Name>>(column + 2)?;
    Ok(match played_as.filter(|name| *name != current) {
        None => (current, if is_account { NameOwner::Account } else { NameOwner::Guest }),
        // A guest's number was never a choice, so it gives way to the account that they now have.
        Some(name) => match name.likeness() {
            None if is_account => (current, NameOwner::Account),
            Some(likeness) if is_account && likeness.matches(&Likeness::of(current.as_str())) => {
                (name, NameOwner::Account)
            }
            Some(likeness) if is_registered(db, &likeness)? => (name, NameOwner::GuestWithNamesake),
            _ => (name, NameOwner::Guest),
        },
    })
}

/// The name that a guest has lost to an account, if they have not been told yet.
pub(crate) fn lost_name(db: &Db, guest: PlayerId) -> Result<Option<Name>> {
    db.value("SELECT lost_name FROM players WHERE id = ?1", [guest])
}

pub(crate) fn forget_lost_name(db: &Db, guest: PlayerId) -> Result<()> {
    db.run("UPDATE players SET lost_name = NULL WHERE id = ?1 AND lost_name NOT NULL", [guest])
        .map(drop)
}

/// A likeness depends on Unicode's tables, which a new release may change. Those of accounts and of
/// banned players are worked out again at each start, and any other's when it is next saved.
pub(crate) fn refresh_likenesses(db: &Db) -> Result<()> {
    let sql = "SELECT id, name, small, capital FROM players WHERE password IS NOT NULL
               UNION ALL SELECT id, name, small, capital FROM bans JOIN players ON id = player";
    let outdated = db.all(sql, [], |row| {
        let (id, name): (PlayerId, Name) = (row.get(0)?, row.get(1)?);
        let stored = row.get::<_, Option<_>>(2)?.zip(row.get(3)?);
        let stored = stored.map(|(small, capital)| Likeness { small, capital });
        Ok(name.likeness().filter(|now| Some(now) != stored.as_ref()).map(|now| (id, now)))
    })?;
    for (id, Likeness { small, capital }) in outdated.into_iter().flatten() {
        db.run(
            "UPDATE players SET small = ?2, capital = ?3 WHERE id = ?1",
            params![id, small, capital],
        )?;
    }
    Ok(())
}
