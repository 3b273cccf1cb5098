//! Remembers the latest answers to a costly question.

use std::hash::Hash;
use std::num::NonZeroUsize;

use lru::LruCache;
use parking_lot::Mutex;

pub(crate) struct Cache<K, V>(Mutex<LruCache<K, V>>);

impl<K: Eq + Hash, V: Clone> Cache<K, V> {
    pub(crate) fn new(max: usize) -> Self {
        Self(Mutex::new(LruCache::new(NonZeroUsize::new(max).unwrap_or(NonZeroUsize::MIN))))
    }

    pub(crate) fn get(&self, key: &K) -> Option<V> {
        self.0.lock().get(key).cloned()
    }

    pub(crate) fn put(&self, key: K, value: V) {
        self.0.lock().put(key, value);
    }

    /// For a value that is quick to make, and must be made only once.
    pub(crate) fn get_or_insert(&self, key: K, make: impl FnOnce() -> V) -> V {
        self.0.lock().get_or_insert(key, make).clone()
    }

    /// The lock is not held while `work` runs.
    pub(crate) fn get_or(&self, key: K, work: impl FnOnce(&K) -> V) -> V {
        self.get(&key).unwrap_or_else(|| {
            let value = work(&key);
            self.put(key, value.clone());
            value
        })
    }
}
