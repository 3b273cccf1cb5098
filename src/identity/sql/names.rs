//! Whose a name is.

use rusqlite::{Row, params};

use super::{PLAYER, by_id, player};
use crate::db::{Db, Result};
use crate::identity::Player;
use crate::ids::PlayerId;
use crate::names::{DELETED, Name, NameOwner, NameSkeleton};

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

/// The name on a seat or a result, and whose it is, from the columns `player_name`, `account` and
/// `played_as`.
pub(crate) fn name_on_result(db: &Db, row: &Row) -> Result<(Name, NameOwner)> {
    let current: Name = row.get("player_name")?;
    let is_account: bool = row.get("account")?;
    let played_as: Option<Name> = row.get("played_as")?;
    let Some(played_as) = played_as.filter(|name| *name != current) else {
        return Ok((current, if is_account { NameOwner::Account } else { NameOwner::Guest }));
    };
    let Some(skeleton) = played_as.skeleton() else {
        // A result under `guestN` is shown under the account that the guest has since become.
        return Ok(if is_account {
            (current, NameOwner::Account)
        } else {
            (played_as, NameOwner::Guest)
        });
    };
    let owner = if is_account && skeleton.matches(&NameSkeleton::of(current.as_str())) {
        NameOwner::Account
    } else if is_registered(db, &skeleton)? {
        NameOwner::GuestWithNamesake
    } else {
        NameOwner::Guest
    };
    Ok((played_as, owner))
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
