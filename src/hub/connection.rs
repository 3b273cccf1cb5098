//! One connection, as other sessions see and reach it.

use std::collections::HashSet;
use std::net::IpAddr;

use jiff::civil::Date;
use parking_lot::Mutex;
use tokio::time::Instant;

use super::inbox::Inbox;
use crate::games::Kind;
use crate::model::{Access, GameId, Racing, Seen, WayIn};
use crate::player::{Name, Player, PlayerId, Settings};
use crate::util::clock::Clock;
use crate::util::pace::Pace;

/// What a connection is doing, as far as others need to know.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Activity {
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
    pub inbox: Inbox,
    arrived: Instant,
    clock: Clock,
    pub(super) state: Mutex<State>,
}

pub(super) struct State {
    /// Who this connection is now. Signing in or out changes it.
    pub player: Player,
    /// The same player with a change that is on its way to the store.
    pub being_stored: Option<Box<Player>>,
    /// The hash of the password that this connection has shown it knows, which may since be reset.
    pub password_hash: Option<String>,
    pub activity: Activity,
    pub blocked_by: HashSet<PlayerId>,
    pub refereeing: Vec<GameId>,
    pub racing: Vec<Racing>,
    pub dailies_done: Vec<(Date, Kind)>,
    pub talk_pace: Pace,
    /// Of the gatherings that the lobby is told this connection has opened.
    pub opening_pace: Pace,
    /// Someone has looked this connection up by name.
    pub was_named: bool,
    /// Something has been said under its present name.
    pub has_spoken: bool,
}

impl Connection {
    pub(super) fn new(player: Player, address: IpAddr, way_in: WayIn, clock: Clock) -> Self {
        let state = State {
            player,
            being_stored: None,
            password_hash: None,
            activity: Activity::Lobby,
            blocked_by: HashSet::new(),
            refereeing: Vec::new(),
            racing: Vec::new(),
            dailies_done: Vec::new(),
            talk_pace: Pace::default(),
            opening_pace: Pace::default(),
            was_named: false,
            has_spoken: false,
        };
        let (inbox, arrived) = (Inbox::default(), Instant::now());
        Self { address, way_in, inbox, arrived, clock, state: Mutex::new(state) }
    }

    pub(super) fn seen(&self) -> Seen {
        let seconds = self.arrived.elapsed().as_secs();
        Seen { connected: true, address: self.address, way_in: self.way_in, seconds }
    }

    pub(crate) fn player(&self) -> Player {
        self.state.lock().player.clone()
    }

    pub(super) fn player_as_being_stored(&self) -> Player {
        let state = self.state.lock();
        state.being_stored.as_deref().unwrap_or(&state.player).clone()
    }

    /// A mute stays with the connection, even one that came while `player` was being stored.
    pub(super) fn set_player(&self, mut player: Player) {
        let mut state = self.state.lock();
        player.muted = state.player.muted || (player.muted && player.id != state.player.id);
        state.has_spoken &= player.name == state.player.name;
        state.player = player;
    }

    pub(crate) fn id(&self) -> PlayerId {
        self.state.lock().player.id
    }

    pub(crate) fn name(&self) -> Name {
        self.state.lock().player.name.clone()
    }

    pub(crate) fn settings(&self) -> Settings {
        self.state.lock().player.settings
    }

    pub(crate) fn activity(&self) -> Activity {
        self.state.lock().activity
    }

    /// Races and dailies are as of the last `Records::refresh_access`.
    pub(crate) fn access(&self) -> Access {
        let (today, state) = (self.clock.today(), self.state.lock());
        Access {
            player: state.player.id,
            blocked_by: state.blocked_by.clone(),
            refereeing: state.refereeing.clone(),
            racing: state.racing.clone(),
            today,
            dailies_done: state.dailies_done.clone(),
        }
    }
}
