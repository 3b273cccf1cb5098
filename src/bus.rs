//! Carries events upward, from a feature to those that are built on it.

use std::sync::{Arc, Weak};

use futures::future::BoxFuture;
use parking_lot::RwLock;
use protocol::Refusal;

use crate::cost::Payer;

pub(crate) trait Listener<E>: Send + Sync {
    fn on_event<'a>(
        self: Arc<Self>,
        payer: &'a Payer,
        event: &'a E,
    ) -> BoxFuture<'a, Result<(), Refusal>>;
}

/// Listeners are held weakly, since each of them holds the feature that publishes.
pub(crate) struct Bus<E>(RwLock<Vec<Weak<dyn Listener<E>>>>);

impl<E> Default for Bus<E> {
    fn default() -> Self {
        Self(RwLock::default())
    }
}

impl<E> Bus<E> {
    pub(crate) fn subscribe(&self, listener: &Arc<impl Listener<E> + 'static>) {
        let listener: Weak<_> = Arc::downgrade(listener);
        self.0.write().push(listener);
    }

    /// Returns once every listener has dealt with `event`, in the order that they subscribed, so
    /// that a reply shows all that came of a command. One that fails does not stop the rest.
    pub(crate) async fn publish(&self, payer: &Payer, event: E) -> Result<(), Refusal> {
        let listeners: Vec<_> = self.0.read().iter().filter_map(Weak::upgrade).collect();
        let mut outcome = Ok(());
        for listener in listeners {
            let result = listener.on_event(payer, &event).await;
            if outcome.is_ok() {
                outcome = result;
            }
        }
        outcome
    }
}
