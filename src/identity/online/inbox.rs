//! What other sessions have left for one connection.

use std::any::Any;
use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::Poll;

use futures::task::AtomicWaker;
use parking_lot::Mutex;
use protocol::GoodbyeReason;

use crate::ids::Author;
use crate::screens::Output;

/// Beyond this, the oldest messages make way, and the client is told how many it missed.
const MAX_MESSAGES: usize = 256;

#[derive(Clone)]
pub(crate) enum Message {
    Chat(Arc<protocol::Chat>),
    /// It draws itself, in whatever style its reader has.
    Notice(Arc<dyn Fn(&mut Output) + Send + Sync>),
    Update(Arc<dyn Update>),
}

/// The latest on something that a client follows, such as a race. How it is shown depends on where
/// the client is, so the session looks at what it is.
pub(crate) trait Update: Any + Send + Sync {
    /// Whether a reader loses nothing if `later` takes its place.
    fn is_superseded_by(&self, later: &dyn Any) -> bool;
}

/// Why another task is ending a connection.
#[derive(Clone, Copy, Debug, PartialEq)]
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
    pub dismissal: Option<Dismissal>,
}

#[derive(Default)]
pub(crate) struct Inbox {
    waiting: Mutex<Delivery>,
    has_news: AtomicBool,
    /// There is only one. With a `Notify`, it would join and leave a locked list at every line.
    reader: AtomicWaker,
}

impl Inbox {
    fn add(&self, add: impl FnOnce(&mut Delivery)) {
        add(&mut self.waiting.lock());
        self.wake();
    }

    pub(crate) fn send(&self, message: Message, author: Author) {
        self.add(|waiting| {
            if let Message::Update(later) = &message {
                // An outdated update is replaced, so that updates do not push chat out of a slow
                // reader's inbox.
                let is_outdated = |(earlier, _): &mut (Message, Author)| {
                    matches!(earlier, Message::Update(earlier) if earlier.is_superseded_by(&**later))
                };
                waiting.messages.pop_back_if(is_outdated);
            }
            if waiting.messages.len() == MAX_MESSAGES {
                waiting.messages.pop_front();
                waiting.missed += 1;
            }
            waiting.messages.push_back((message, author));
        });
    }

    /// Queues a notice of what someone else has done. It is always shown as news.
    pub(crate) fn notify(&self, draw: impl Fn(&mut Output) + Send + Sync + 'static) {
        self.send(Message::Notice(Arc::new(draw)), Author::SERVER);
    }

    pub(crate) fn dismiss(&self, why: Dismissal) {
        self.add(|waiting| waiting.dismissal = Some(why));
    }

    /// Has the session look again at what it shows.
    pub(crate) fn wake(&self) {
        self.has_news.store(true, Ordering::Release);
        self.reader.wake();
    }

    /// Resolves when there may be something to take. Cancel safe.
    pub(crate) async fn woken(&self) {
        std::future::poll_fn(|context| {
            self.reader.register(context.waker());
            if self.has_news.swap(false, Ordering::Acquire) {
                Poll::Ready(())
            } else {
                Poll::Pending
            }
        })
        .await;
    }

    pub(crate) fn take(&self) -> Delivery {
        std::mem::take(&mut self.waiting.lock())
    }
}

impl Dismissal {
    pub(crate) fn reason(self) -> GoodbyeReason {
        match self {
            Self::Stopping => GoodbyeReason::Stopping,
            Self::Interrupted => GoodbyeReason::Interrupted,
            Self::Replaced => GoodbyeReason::Replaced,
            Self::Kicked => GoodbyeReason::Kicked,
            Self::Banned => GoodbyeReason::Banned,
            Self::Deleted => GoodbyeReason::Deleted,
            Self::PasswordChanged => GoodbyeReason::PasswordChanged,
        }
    }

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
