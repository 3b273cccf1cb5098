//! Making a guest's things an account's.

use rusqlite::params;

use super::{by_id, credentials, password_hash, seats};
use crate::db::{Db, Result};
use crate::identity::GuestId;
use crate::ids::PlayerId;

/// Gives a guest's scores to an account, in the transaction that moves their games.
pub(crate) type MergeScores = fn(&Db, PlayerId, PlayerId) -> Result<()>;

/// Moves a guest's games, scores and blocks to an account. Their races were moved earlier, on
/// `PlayerEvent::Merging`. Where both sat in one game or race, that seat stays the guest's, and
/// their code with it.
///
/// Returns false, and changes nothing, if `guest` is stored as an account.
pub(crate) fn merge(
    db: &Db,
    guest: GuestId,
    account: PlayerId,
    merge_scores: MergeScores,
) -> Result<bool> {
    let guest = guest.id();
    if password_hash(db, guest)?.is_some() {
        return Ok(false);
    }
    // First, while the seats still tell whose attempt at a daily was whose.
    merge_scores(db, guest, account)?;
    for sql in [
        "UPDATE seats SET player = ?2 WHERE player = ?1
           AND NOT EXISTS (SELECT 1 FROM seats s WHERE s.game = seats.game AND s.player = ?2)
           AND NOT EXISTS (SELECT 1 FROM games WHERE id = seats.game AND race IS NOT NULL)",
        "UPDATE OR IGNORE blocks SET player = ?2 WHERE player = ?1 AND blocked != ?2",
        "UPDATE OR IGNORE blocks SET blocked = ?2 WHERE blocked = ?1 AND player != ?2",
        "UPDATE players SET muted = 1 WHERE id = ?2 AND (SELECT muted FROM players WHERE id = ?1)",
    ] {
        db.run(sql, [guest, account])?;
    }
    apply_privacy(db, account)?;
    credentials::remove_all(db, guest)?;
    db.run(
        "UPDATE players SET name = 'guest' || id, small = NULL, capital = NULL, code = iif(?2, code, NULL)
         WHERE id = ?1",
        params![guest, !seats::unfinished(db, guest)?.is_empty()],
    )?;
    Ok(true)
}

/// Hides the unfinished games that a private account has just been given.
pub(crate) fn apply_privacy(db: &Db, account: PlayerId) -> Result<()> {
    if by_id(db, account)?.is_some_and(|account| account.settings.private) {
        seats::set_private(db, account, true)?;
    }
    Ok(())
}
