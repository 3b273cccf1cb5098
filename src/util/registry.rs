//! Finds tables or races by id without keeping them alive: each goes when the last one there leaves.

use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

use parking_lot::Mutex;

use crate::ids::GameId;

pub(crate) struct Registry<T>(Mutex<Entries<T>>);

struct Entries<T> {
    by_id: BTreeMap<GameId, Weak<T>>,
    /// Dead entries are cleared at this size, which costs each insert a constant on average.
    clear_at: usize,
}

impl<T> Default for Registry<T> {
    fn default() -> Self {
        Self(Mutex::new(Entries { by_id: BTreeMap::new(), clear_at: 0 }))
    }
}

impl<T> Registry<T> {
    pub(crate) fn insert(&self, id: GameId, item: &Arc<T>) {
        let mut entries = self.0.lock();
        if entries.by_id.len() >= entries.clear_at {
            entries.by_id.retain(|_, item| item.strong_count() > 0);
            entries.clear_at = 16 + entries.by_id.len() * 5 / 4;
        }
        entries.by_id.insert(id, Arc::downgrade(item));
    }

    pub(crate) fn remove(&self, id: GameId) {
        self.0.lock().by_id.remove(&id);
    }

    pub(super) fn get(&self, id: GameId) -> Option<Arc<T>> {
        self.0.lock().by_id.get(&id)?.upgrade()
    }

    pub(super) fn count(&self) -> usize {
        self.0.lock().by_id.values().filter(|item| item.strong_count() > 0).count()
    }

    /// Newest first. It locks for each step, so a long walk holds no one up.
    pub(crate) fn iter(&self) -> impl Iterator<Item = Arc<T>> {
        let mut below = GameId(i64::MAX);
        std::iter::from_fn(move || {
            let entries = self.0.lock();
            let (id, item) = entries
                .by_id
                .range(..below)
                .rev()
                .find_map(|(id, item)| Some((id, item.upgrade()?)))?;
            below = *id;
            Some(item)
        })
    }
}
