//! The owner of every change to a player. Its methods are in the files beside this one.

use std::sync::Arc;

use net::PublicKey;
use protocol::{Code, Refusal};

use super::claim::Claim;
use super::guesses::Guesses;
use super::passwords::Passwords;
use super::sql::merge::MergeScores;
use super::{Connection, DeletedNames, GuestId, Online, sql};
use crate::bus::Bus;
use crate::config::{Config, Span};
use crate::cost::Payer;
use crate::db::{Quota, Store};
use crate::ids::{GameId, PlayerId};
use crate::util::keyed_lock::{KeyGuard, KeyedLock};

pub(crate) enum PlayerEvent {
    /// A guest is about to become an account. If a listener fails, they are not signed in, and
    /// trying again finishes the job.
    Merging { guest: GuestId, account: PlayerId },
    /// Their name or their privacy has changed, or a guest's games have become theirs.
    Changed { player: PlayerId, unfinished: Vec<GameId> },
    /// They can never come back.
    Deleted { player: PlayerId, deleted_names: DeletedNames },
}

pub(crate) struct Identities {
    pub events: Bus<PlayerEvent>,
    pub online: Arc<Online>,
    pub claim: Claim,
    /// Held while a player is changed or signed in to.
    pub(super) changing: KeyedLock<PlayerId>,
    /// Of two connections that come at once with one key, the second must find the first.
    pub(super) arriving: KeyedLock<PublicKey>,
    pub(super) passwords: Passwords,
    pub(super) code_guesses: Guesses,
    pub(super) guest_days: Span<86_400>,
    pub(super) takes_guests: bool,
    pub(super) store: Arc<Store>,
    pub(super) merge_scores: MergeScores,
}

impl Identities {
    pub(crate) async fn new(
        config: &Config,
        store: &Arc<Store>,
        merge_scores: MergeScores,
    ) -> anyhow::Result<Self> {
        // The store has logged any failure, and an account can still be found by its exact name.
        let _ = store.write(&Payer::SERVER, Quota::Exempt, sql::refresh_skeletons).await;
        Ok(Self {
            events: Bus::default(),
            claim: Claim::default(),
            changing: KeyedLock::new(),
            arriving: KeyedLock::new(),
            passwords: Passwords::new(store)?,
            code_guesses: Guesses::new(),
            guest_days: config.limits.guest_days,
            takes_guests: config.guests,
            store: Arc::clone(store),
            online: Arc::new(Online::new(store.read(&Payer::SERVER, sql::highest_id).await?)),
            merge_scores,
        })
    }

    /// Locks a connection's own player. Refused to a connection that a newer one has replaced.
    pub(super) async fn lock(
        &self,
        connection: &Arc<Connection>,
    ) -> Result<KeyGuard<'_, PlayerId>, Refusal> {
        let changing = self.changing.lock(connection.id()).await;
        if !self.online.is_current(connection) {
            return Err(Code::Stale
                .because("You have connected from somewhere else.")
                .advise("Go on there."));
        }
        Ok(changing)
    }

    pub(super) async fn publish_change(
        &self,
        payer: &Payer,
        player: PlayerId,
    ) -> Result<(), Refusal> {
        let unfinished = self.store.read(payer, move |db| sql::unfinished(db, player)).await?;
        self.events.publish(payer, PlayerEvent::Changed { player, unfinished }).await
    }
}
