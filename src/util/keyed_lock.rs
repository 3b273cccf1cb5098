//! A lock for each key, which exists only while someone holds it or waits for it.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::{Mutex as AsyncMutex, OwnedMutexGuard};

pub(crate) struct KeyedLock<K>(Mutex<HashMap<K, Arc<AsyncMutex<()>>>>);

pub(crate) struct KeyGuard<'a, K: Eq + Hash> {
    locks: &'a KeyedLock<K>,
    key: K,
    held: Option<OwnedMutexGuard<()>>,
}

impl<K: Copy + Eq + Hash> KeyedLock<K> {
    pub(crate) fn new() -> Self {
        Self(Mutex::default())
    }

    pub(crate) async fn lock(&self, key: K) -> KeyGuard<'_, K> {
        let lock = Arc::clone(self.0.lock().entry(key).or_default());
        // Made before the wait, so that a waiter who is cancelled also clears the key away.
        let mut guard = KeyGuard { locks: self, key, held: None };
        guard.held = Some(lock.lock_owned().await);
        guard
    }
}

impl<K: Eq + Hash> Drop for KeyGuard<'_, K> {
    fn drop(&mut self) {
        let mut locks = self.locks.0.lock();
        self.held = None;
        if locks.get(&self.key).is_some_and(|lock| Arc::strong_count(lock) == 1) {
            locks.remove(&self.key);
        }
    }
}

#[cfg(test)]
mod tests {
    use futures::FutureExt;

    use super::*;

    #[tokio::test]
    async fn only_the_same_key_waits_and_nothing_is_kept() {
        let locks = KeyedLock::new();
        let (first, mut second) = (locks.lock(1).await, Box::pin(locks.lock(1)));
        assert!((&mut second).now_or_never().is_none());
        assert!(locks.lock(2).now_or_never().is_some());
        drop(first);
        drop(second.await);
        assert!(locks.0.lock().is_empty());
    }

    #[tokio::test]
    async fn a_waiter_who_is_cancelled_leaves_nothing_behind() {
        let locks = KeyedLock::new();
        let holder = locks.lock(1).await;
        let mut waiter = Box::pin(locks.lock(1));
        assert!((&mut waiter).now_or_never().is_none());
        drop(holder);
        drop(waiter);
        assert!(locks.0.lock().is_empty());
    }
}
