//! One connection, as other sessions see and reach it.

use std::collections::HashSet;
use std::net::IpAddr;

use parking_lot::Mutex;
use protocol::{Seen, WayIn};
use tokio::time::Instant;

use super::inbox::Inbox;
use crate::cost::Payer;
use crate::identity::{Identity, Player, Settings};
use crate::ids::{GameId, PlayerId};
use crate::names::Name;
use crate::util::rate_limit::RateLimit;

/// What a connection is doing, as far as others need to know.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Activity {
    #[default]
    Lobby,
    Playing(GameId),
    /// `None` while waiting for a game to watch.
    Watching(Option<GameId>),
    /// In a race that has not started.
    Waiting(GameId),
}

pub(crate) struct Connection {
    pub address: IpAddr,
    pub way_in: WayIn,
    pub payer: Payer,
    pub inbox: Inbox,
    pub state: Mutex<State>,
    /// Only `Online::try_change` replaces it.
    pub(in crate::identity) identity: Mutex<Identity>,
    blocked_by: Mutex<HashSet<PlayerId>>,
    arrived: Instant,
}

#[derive(Default)]
pub(crate) struct State {
    pub talk_limit: RateLimit,
    /// Limits how often the lobby is told that this connection has opened a gathering.
    pub announcement_limit: RateLimit,
    /// Something has been said under its present name.
    pub has_spoken: bool,
    pub(super) activity: Activity,
    /// Someone has looked this connection up by name.
    pub(super) was_named: bool,
    /// Its player with a change that is on its way to the store.
    pub(in crate::identity) being_stored: Option<Box<Player>>,
}

impl Connection {
    pub(super) fn new(guest: PlayerId, address: IpAddr, way_in: WayIn, payer: Payer) -> Self {
        Self {
            address,
            way_in,
            payer,
            inbox: Inbox::default(),
            state: Mutex::default(),
            identity: Mutex::new(Identity::guest(guest)),
            blocked_by: Mutex::default(),
            arrived: Instant::now(),
        }
    }

    pub(super) fn seen(&self) -> Seen {
        let seconds = self.arrived.elapsed().as_secs();
        Seen { connected: true, address: self.address, way_in: self.way_in, seconds }
    }

    pub(crate) fn identity(&self) -> Identity {
        self.identity.lock().clone()
    }

    pub(crate) fn player(&self) -> Player {
        self.identity.lock().player()
    }

    pub(super) fn player_as_being_stored(&self) -> Player {
        let being_stored = self.state.lock().being_stored.clone();
        being_stored.map_or_else(|| self.player(), |player| *player)
    }

    pub(crate) fn id(&self) -> PlayerId {
        self.identity.lock().id()
    }

    pub(crate) fn name(&self) -> Name {
        self.identity.lock().name().clone()
    }

    pub(crate) fn settings(&self) -> Settings {
        self.identity.lock().settings()
    }

    pub(crate) fn is_account(&self) -> bool {
        self.identity.lock().is_account()
    }

    pub(crate) fn is_host(&self) -> bool {
        self.identity.lock().is_host()
    }

    pub(crate) fn activity(&self) -> Activity {
        self.state.lock().activity
    }

    pub(crate) fn is_blocked_by(&self, player: PlayerId) -> bool {
        self.blocked_by.lock().contains(&player)
    }

    /// Wakes its session, so that it checks whether it may still see the game in view.
    pub(crate) fn add_blockers(&self, players: impl IntoIterator<Item = PlayerId>) {
        for player in players {
            self.blocked_by.lock().insert(player);
            self.inbox.wake();
        }
    }

    pub(crate) fn remove_blocker(&self, player: PlayerId) {
        self.blocked_by.lock().remove(&player);
    }

    pub(in crate::identity) fn clear_blockers(&self) {
        self.blocked_by.lock().clear();
    }
}
