//! One connected person, as other sessions can reach them.

use std::collections::{HashSet, VecDeque};
use std::net::IpAddr;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::Notify;

use crate::model::{Access, Chat, GameId, Race};
use crate::player::{Name, Player, PlayerId, Settings};
use crate::table::Cursor;
use crate::util::clock::Clock;
use crate::util::pace::Pace;
use crate::view::Topic;

/// Beyond this, the oldest letters make way, and the person is told how many they missed.
const MOST_LETTERS: usize = 256;

/// Where someone is, as far as others need to know.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Spot {
    Lobby,
    Playing(GameId),
    /// `None` while waiting for a game to watch.
    Watching(Option<GameId>),
    /// In a race that has not started.
    Waiting(GameId),
}

#[derive(Clone)]
pub(crate) enum Letter {
    Chat(Arc<Chat>),
    Note(Topic, Arc<str>),
    Race { race: Arc<Race>, news: Arc<str> },
}

/// All that has come for a person since they last looked.
#[derive(Default)]
pub(crate) struct Post {
    pub letters: VecDeque<Letter>,
    pub missed: usize,
    /// A game for someone who is waiting to watch one.
    pub offer: Option<Cursor>,
    /// Why this connection must now end.
    pub dismissal: Option<Arc<str>>,
    pub banned: bool,
}

pub(crate) struct Person {
    pub address: IpAddr,
    clock: Clock,
    bell: Notify,
    post: Mutex<Post>,
    pub(super) state: Mutex<State>,
}

pub(super) struct State {
    pub player: Player,
    pub access: Access,
    pub spot: Spot,
    pub chat_pace: Pace,
}

impl Person {
    pub(super) fn new(player: Player, address: IpAddr, clock: Clock) -> Self {
        let access = Access {
            player: player.id,
            blocked_by: HashSet::new(),
            refereeing: Vec::new(),
            today: clock.today(),
            dailies_done: Vec::new(),
        };
        let state = State { player, access, spot: Spot::Lobby, chat_pace: Pace::default() };
        Self {
            address,
            clock,
            bell: Notify::new(),
            post: Mutex::default(),
            state: Mutex::new(state),
        }
    }

    pub(crate) fn player(&self) -> Player {
        self.state.lock().player.clone()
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

    pub(crate) fn access(&self) -> Access {
        Access { today: self.clock.today(), ..self.state.lock().access.clone() }
    }

    pub(crate) fn spot(&self) -> Spot {
        self.state.lock().spot
    }

    pub(crate) fn set_muted(&self, muted: bool) {
        self.state.lock().player.muted = muted;
    }

    fn leave_post(&self, add: impl FnOnce(&mut Post)) {
        add(&mut self.post.lock());
        self.bell.notify_one();
    }

    pub(crate) fn send(&self, letter: Letter) {
        self.leave_post(|post| {
            if post.letters.len() == MOST_LETTERS {
                post.letters.pop_front();
                post.missed += 1;
            }
            post.letters.push_back(letter);
        });
    }

    pub(super) fn offer(&self, cursor: Cursor) {
        self.leave_post(|post| post.offer = Some(cursor));
    }

    pub(crate) fn dismiss(&self, why: impl Into<Arc<str>>) {
        self.leave_post(|post| post.dismissal = Some(why.into()));
    }

    pub(crate) fn ban(&self) {
        self.leave_post(|post| {
            post.dismissal = Some("A host has banned you.".into());
            post.banned = true;
        });
    }

    /// Resolves when there may be post. Cancel safe.
    pub(crate) async fn rung(&self) {
        self.bell.notified().await;
    }

    pub(crate) fn take_post(&self) -> Post {
        std::mem::take(&mut self.post.lock())
    }
}
