//! Telling others that a race or a table is gathering: those who are asked for, and the lobby.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use protocol::{Gathering, Invitation, Occasion};

use super::screens;
use super::service::hears_the_lobby;
use crate::identity::{Connection, Online};
use crate::ids::PlayerId;
use crate::util::rate_limit::RateLimit;

/// The lobby hears of one gathering in this time, and of one connection's in the longer time.
const LOBBY_TIME: Duration = Duration::from_secs(20);
const OWNER_TIME: Duration = Duration::from_secs(120);
/// How many more it hears of at once, after a quiet spell.
const LOBBY_BURST: u32 = 2;
const OWNER_BURST: u32 = 1;

pub(crate) struct Invitations {
    lobby_limit: Mutex<RateLimit>,
    online: Arc<Online>,
}

impl Invitations {
    pub(super) fn new(online: &Arc<Online>) -> Self {
        Self { lobby_limit: Mutex::default(), online: Arc::clone(online) }
    }

    /// Reaches those of `players` who are connected, as talk would: not past a mute, `chat off`
    /// or a block. The caller charges it to the sender's rate limit.
    pub(crate) fn send(
        &self,
        from: &Connection,
        players: impl IntoIterator<Item = PlayerId>,
        occasion: Occasion,
        to: Gathering,
    ) {
        if from.player().muted {
            return;
        }
        let deliver = deliver_to(from, occasion, to);
        let connected = players.into_iter().filter_map(|id| self.online.get(id));
        connected.filter(|it| !it.settings().chat_off).for_each(|it| deliver(&it));
    }

    /// Tells someone who has asked for a place that they have it, or that its game has started. A mute
    /// and `chat off` do not stop it, since they asked.
    pub(crate) fn answer(
        &self,
        owner: &Connection,
        player: PlayerId,
        occasion: Occasion,
        to: Gathering,
    ) {
        if let Some(player) = self.online.get(player) {
            deliver_to(owner, occasion, to)(&player);
        }
    }

    /// Says nothing if the lobby has heard enough of late: `look` and `games` still list it.
    pub(crate) fn tell_lobby(&self, owner: &Connection, to: Gathering, but_not: &[PlayerId]) {
        let player = owner.player();
        if player.settings.private || player.muted || !self.try_reserve_lobby_notice(owner) {
            return;
        }
        let is_listening = |connection: &&Arc<Connection>| {
            hears_the_lobby(connection)
                && !connection.settings().chat_off
                && !but_not.contains(&connection.id())
        };
        let deliver = deliver_to(owner, Occasion::Opened, to);
        self.online.with_all(|all| all.values().filter(is_listening).for_each(|it| deliver(it)));
    }

    fn try_reserve_lobby_notice(&self, owner: &Connection) -> bool {
        let mut state = owner.state.lock();
        let mut lobby_limit = self.lobby_limit.lock();
        let has_room = lobby_limit.wait(LOBBY_TIME * LOBBY_BURST).is_zero()
            && state.announcement_limit.wait(OWNER_TIME * OWNER_BURST).is_zero();
        if has_room {
            lobby_limit.book(LOBBY_TIME);
            state.announcement_limit.book(OWNER_TIME);
        }
        has_room
    }
}

/// Hands one invitation to each connection that it is called with, if they could accept it.
fn deliver_to(from: &Connection, occasion: Occasion, to: Gathering) -> impl Fn(&Connection) {
    let sender = from.id();
    let invitation = Arc::new(Invitation { from: from.name().to_string(), occasion, to });
    move |listener| {
        let id = listener.id();
        if id != sender && !from.is_blocked_by(id) && !listener.is_blocked_by(sender) {
            let invitation = Arc::clone(&invitation);
            listener.inbox.notify(move |out| screens::draw_invitation(out, &invitation));
        }
    }
}
