//! What other sessions have left for one connection.

use std::collections::VecDeque;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::Notify;

use crate::identity::Name;
use crate::identity::secret::ResumeCode;
use crate::model::{Chat, GameId, Invitation};
use crate::race::screens::Bulletin;
use crate::table::Cursor;
use crate::util::author::Author;
use crate::view::Topic;

/// Beyond this, the oldest messages make way, and the client is told how many it missed.
const MAX_MESSAGES: usize = 256;

#[derive(Clone)]
pub(crate) enum Message {
    Chat(Arc<Chat>),
    Note(Topic, Arc<str>),
    Invitation(Arc<Invitation>),
    Race(Arc<Bulletin>),
    /// For a race's owner: someone has tried to enter after the start.
    Latecomer(GameId, Name),
    /// A host has replaced this guest's resume code.
    NewCode(ResumeCode),
}

/// Why the server is ending a connection. Bots are sent these words.
#[derive(Clone, Copy, Debug, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Dismissal {
    Stopping,
    Interrupted,
    Replaced,
    Kicked,
    Banned,
    Deleted,
    PasswordChanged,
}

/// All that has come since the client last looked.
#[derive(Default)]
pub(crate) struct Delivery {
    pub messages: VecDeque<(Message, Author)>,
    pub missed: usize,
    /// A game for someone who is waiting to watch one.
    pub offer: Option<Cursor>,
    pub dismissal: Option<Dismissal>,
}

#[derive(Default)]
pub(crate) struct Inbox {
    waiting: Mutex<Delivery>,
    arrived: Notify,
}

impl Inbox {
    fn add(&self, add: impl FnOnce(&mut Delivery)) {
        add(&mut self.waiting.lock());
        self.arrived.notify_one();
    }

    pub(crate) fn send(&self, message: Message) {
        self.add(|waiting| {
            if let Message::Race(later) = &message {
                // Or a slow reader's talk would be pushed out by figures that are out of date.
                let is_outdated = |(earlier, _): &mut (Message, Author)| {
                    matches!(earlier, Message::Race(earlier) if earlier.gives_way_to(later))
                };
                waiting.messages.pop_back_if(is_outdated);
            }
            if waiting.messages.len() == MAX_MESSAGES {
                waiting.messages.pop_front();
                waiting.missed += 1;
            }
            waiting.messages.push_back((message, Author::current()));
        });
    }

    pub(super) fn offer(&self, cursor: Cursor) {
        self.add(|waiting| waiting.offer = Some(cursor));
    }

    pub(crate) fn dismiss(&self, why: Dismissal) {
        self.add(|waiting| waiting.dismissal = Some(why));
    }

    /// Has the session look again at what it shows.
    pub(crate) fn wake(&self) {
        self.arrived.notify_one();
    }

    /// Resolves when there may be something to take. Cancel safe.
    pub(crate) async fn woken(&self) {
        self.arrived.notified().await;
    }

    pub(crate) fn take(&self) -> Delivery {
        std::mem::take(&mut self.waiting.lock())
    }
}

impl Dismissal {
    pub(crate) fn text(self) -> &'static str {
        match self {
            Self::Stopping => "The server is stopping.",
            Self::Interrupted => "Interrupted.",
            Self::Replaced => "You have connected from somewhere else, so this connection ends.",
            Self::Kicked => "A host has ended your connection.",
            Self::Banned => "A host has banned you.",
            Self::Deleted => "A host has deleted you from this server, with your games.",
            Self::PasswordChanged => {
                "A host has reset your password, so this connection ends. Log in with the new one."
            }
        }
    }
}
