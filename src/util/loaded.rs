//! Keeps each table or race in memory at most once, without anyone waiting for another's loading.
//!
//! Everyone who wants an id loads it for themselves, and all use the copy that is ready first.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use parking_lot::Mutex;
use protocol::Refusal;

use super::Registry;
use crate::ids::GameId;

pub(crate) struct Loaded<T> {
    registry: Registry<T>,
    busy: Mutex<HashMap<GameId, Busy<T>>>,
}

/// An id that is being loaded or removed.
struct Busy<T> {
    users: usize,
    /// Held until the last loader is done. Otherwise a slow loader could register an older state.
    first_ready: Option<Arc<T>>,
    /// Counts the changes to the store that a loader may have missed.
    changes: u32,
    is_being_removed: bool,
}

/// One user of a `Busy`.
pub(crate) struct Claim<'a, T>(&'a Loaded<T>, GameId);

impl<T> Loaded<T> {
    pub(crate) fn new() -> Self {
        Self { registry: Registry::default(), busy: Mutex::default() }
    }

    pub(crate) fn get(&self, id: GameId) -> Option<Arc<T>> {
        self.registry.get(id)
    }

    pub(crate) fn count(&self) -> usize {
        self.registry.count()
    }

    /// Newest first.
    pub(crate) fn iter(&self) -> impl Iterator<Item = Arc<T>> {
        self.registry.iter()
    }

    /// Adds an item that is new, and not yet stored.
    pub(crate) fn insert(&self, id: GameId, item: &Arc<T>) {
        let mut busy = self.busy.lock();
        busy.entry(id).and_modify(|busy| busy.first_ready = Some(Arc::clone(item)));
        self.registry.insert(id, item);
    }

    pub(crate) fn forget(&self, id: GameId) {
        self.registry.remove(id);
        self.note_change(id);
    }

    /// Call it after changing the stored copy. Anyone who is loading it then reads it again.
    pub(crate) fn note_change(&self, id: GameId) {
        self.busy.lock().entry(id).and_modify(|busy| busy.changes += 1);
    }

    /// `load` is first given `None`. If the stored copy changes meanwhile, it is called again with
    /// what it made, to bring that up to date.
    pub(crate) async fn get_or_load<F>(
        &self,
        id: GameId,
        load: impl Fn(Option<Arc<T>>) -> F,
    ) -> Result<Option<Arc<T>>, Refusal>
    where
        F: Future<Output = Result<Option<Arc<T>>, Refusal>>,
    {
        let _claim = self.claim(&mut self.busy.lock(), id);
        let mut ready: Option<(Arc<T>, u32)> = None;
        loop {
            let changes = {
                let mut all = self.busy.lock();
                let Some(busy) = all.get_mut(&id).filter(|busy| !busy.is_being_removed) else {
                    return Ok(None);
                };
                if let Some(item) = self.get(id) {
                    return Ok(Some(item));
                }
                if let Some((item, _)) = ready.take_if(|(_, changes)| *changes == busy.changes) {
                    self.registry.insert(id, &item);
                    busy.first_ready = Some(Arc::clone(&item));
                    return Ok(Some(item));
                }
                busy.changes
            };
            let Some(item) = load(ready.map(|(outdated, _)| outdated)).await? else {
                return Ok(None);
            };
            ready = Some((item, changes));
        }
    }

    /// Makes an id unloadable until the claim is dropped, unless it is in use.
    pub(crate) fn claim_for_removal(&self, id: GameId) -> Option<Claim<'_, T>> {
        let mut all = self.busy.lock();
        if all.contains_key(&id) || self.get(id).is_some() {
            return None;
        }
        let claim = self.claim(&mut all, id);
        all.entry(id).and_modify(|busy| busy.is_being_removed = true);
        Some(claim)
    }

    fn claim(&self, all: &mut HashMap<GameId, Busy<T>>, id: GameId) -> Claim<'_, T> {
        let unused = Busy { users: 0, first_ready: None, changes: 0, is_being_removed: false };
        all.entry(id).or_insert(unused).users += 1;
        Claim(self, id)
    }
}

impl<T> Drop for Claim<'_, T> {
    fn drop(&mut self) {
        if let Entry::Occupied(mut busy) = self.0.busy.lock().entry(self.1) {
            busy.get_mut().users -= 1;
            if busy.get().users == 0 {
                busy.remove();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU32, Ordering};

    use futures::FutureExt;
    use tokio::sync::Semaphore;

    use super::*;

    const ID: GameId = GameId(1);

    /// A store that holds one number, which a slow loader reads and then waits with.
    struct Slow(AtomicU32, Semaphore);

    impl Slow {
        async fn load(&self) -> Result<Option<Arc<u32>>, Refusal> {
            let read = self.0.load(Ordering::Relaxed);
            drop(self.1.acquire().await);
            Ok(Some(Arc::new(read)))
        }
    }

    #[tokio::test]
    async fn a_quick_loader_does_not_wait_and_a_slow_one_gets_its_copy() {
        let (loaded, store) = (Loaded::new(), Slow(1.into(), Semaphore::new(0)));
        let mut slow = Box::pin(loaded.get_or_load(ID, |_| store.load()));
        assert!((&mut slow).now_or_never().is_none());
        assert!(loaded.claim_for_removal(ID).is_none());
        drop(loaded.get_or_load(ID, |_| async { Ok(Some(Arc::new(2))) }).now_or_never().unwrap());
        store.1.add_permits(1);
        assert_eq!(slow.await, Ok(Some(Arc::new(2))));
        assert!(loaded.get(ID).is_none());
        assert!(loaded.busy.lock().is_empty());
    }

    #[tokio::test]
    async fn a_loader_starts_again_after_a_change_and_finds_nothing_during_a_removal() {
        let (loaded, store) = (Loaded::new(), Slow(1.into(), Semaphore::new(0)));
        let mut slow = Box::pin(loaded.get_or_load(ID, |_| store.load()));
        assert!((&mut slow).now_or_never().is_none());
        store.0.store(2, Ordering::Relaxed);
        loaded.note_change(ID);
        store.1.add_permits(1);
        assert_eq!(slow.await, Ok(Some(Arc::new(2))));

        let _removing = loaded.claim_for_removal(ID).unwrap();
        assert_eq!(loaded.get_or_load(ID, |_| store.load()).await, Ok(None));
    }
}
