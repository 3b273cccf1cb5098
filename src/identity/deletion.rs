//! The server's part in deleting a person: it ends their connection, and has their games forget them.

use std::collections::HashSet;

use protocol::Refusal;

use super::sql::deletion::{self, Deletion};
use super::{Dismissal, Identities, PlayerEvent};
use crate::cost::Payer;
use crate::db::Quota;
use crate::ids::{GameId, PlayerId};
use crate::names::{Name, split_owner};

/// A deleted person's names, with enough to tell them apart from other people of the same name.
#[derive(Clone)]
pub(crate) struct DeletedNames {
    /// All that they have played under.
    pub(super) names: Vec<Name>,
    /// Those of `names` that no other account has.
    pub(super) owner_names: Vec<Name>,
    /// Where someone else has played under one of `names`.
    pub(super) namesakes: HashSet<(GameId, String)>,
}

impl DeletedNames {
    pub(crate) fn is_their_name(&self, game: GameId, name: &str) -> bool {
        self.names.iter().any(|theirs| theirs.as_str() == name)
            && !self.namesakes.contains(&(game, name.to_owned()))
    }

    pub(crate) fn is_their_course(&self, course: &str) -> bool {
        let owner = split_owner(course).map(|(owner, _)| owner);
        self.owner_names.iter().any(|name| Some(name.as_str()) == owner)
    }
}

impl Identities {
    /// One that fails does not hold up the rest.
    pub(crate) async fn finish_deletions(&self) -> Result<(), Refusal> {
        let mut outcome = Ok(());
        for deletion in self.store.read(&Payer::SERVER, deletion::pending).await? {
            let result = self.finish_deletion(deletion).await;
            if outcome.is_ok() {
                outcome = result;
            }
        }
        outcome
    }

    /// Returns whether they are gone. Until then their connection could store their name again.
    async fn shut_out(&self, player: PlayerId) -> Result<bool, Refusal> {
        let _changing = self.changing.lock(player).await;
        let shut_out = move |db: &_| deletion::shut_out(db, player);
        self.store.write(&Payer::SERVER, Quota::Exempt, shut_out).await?;
        let Some(connection) = self.online.get(player) else { return Ok(true) };
        connection.inbox.dismiss(Dismissal::Deleted);
        Ok(false)
    }

    async fn finish_deletion(&self, deletion: Deletion) -> Result<(), Refusal> {
        let payer = &Payer::SERVER;
        let player = deletion.player;
        if !self.shut_out(player).await? {
            return Ok(());
        }
        let forget = move |db: &_| deletion::forget(db, &deletion);
        self.store.write(payer, Quota::Exempt, forget.clone()).await?;
        self.online.forget(player);
        let deleted_names =
            self.store.read(payer, move |db| deletion::deleted_names(db, player)).await?;
        self.events.publish(payer, PlayerEvent::Deleted { player, deleted_names }).await?;
        // A game that ended just now may have given them a score.
        self.store.write(payer, Quota::Exempt, forget).await?;
        tracing::info!(player = player.0, "deleted");
        self.store.write(payer, Quota::Exempt, move |db| deletion::release(db, player)).await
    }
}
