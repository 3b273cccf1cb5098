//! The owner of every change to a player. Its methods are in the files beside this one.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use net::PublicKey;
use protocol::{Code, Refusal};

use super::guesses::Guesses;
use super::passwords::Passwords;
use super::{Connection, GuestId, Online, PlayerId, Traces};
use crate::config::Config;
use crate::cost::Payer;
use crate::model::GameId;
use crate::store::{Store, games};
use crate::util::bus::Bus;
use crate::util::keyed_lock::{KeyGuard, KeyedLock};

pub(crate) enum PlayerEvent {
    /// A guest is about to become an account. If a listener fails, they are not signed in, and
    /// trying again finishes the job.
    Merging { guest: GuestId, account: PlayerId },
    /// Their name or their privacy has changed, or a guest's games have become theirs.
    Changed { player: PlayerId, unfinished: Vec<GameId> },
    /// They can never come back.
    Deleted { player: PlayerId, traces: Traces },
}

pub(crate) struct Identities {
    pub events: Bus<PlayerEvent>,
    /// Held while a player is changed or signed in to.
    pub(super) changing: KeyedLock<PlayerId>,
    /// Of two connections that come at once with one key, the second must find the first.
    pub(super) arriving: KeyedLock<PublicKey>,
    pub(super) passwords: Passwords,
    pub(super) code_guesses: Guesses,
    pub(super) guests_kept_for: Option<Duration>,
    pub(super) takes_guests: bool,
    pub(super) store: Arc<Store>,
    pub(super) online: Arc<Online>,
}

impl Identities {
    pub(crate) fn new(
        config: &Config,
        store: &Arc<Store>,
        online: &Arc<Online>,
    ) -> io::Result<Self> {
        Ok(Self {
            events: Bus::default(),
            changing: KeyedLock::new(),
            arriving: KeyedLock::new(),
            passwords: Passwords::new(store)?,
            code_guesses: Guesses::new(),
            guests_kept_for: config.limits.guest_days.duration(),
            takes_guests: config.guests,
            store: Arc::clone(store),
            online: Arc::clone(online),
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
        let unfinished = self.store.read(payer, move |db| games::unfinished(db, player)).await?;
        self.events.publish(payer, PlayerEvent::Changed { player, unfinished }).await
    }
}
