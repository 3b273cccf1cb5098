//! A queue that serves its senders in turn, so that one with many items holds no other up for long.

use std::collections::{HashMap, VecDeque};
use std::hash::Hash;

pub(crate) struct FairQueue<K, T> {
    lanes: HashMap<K, VecDeque<T>>,
    turns: VecDeque<K>,
    /// Served last. It rejoins `turns` only at the next `pop`, behind any that came meanwhile.
    served: Option<K>,
}

impl<K: Copy + Eq + Hash, T> FairQueue<K, T> {
    pub(crate) fn new() -> Self {
        Self { lanes: HashMap::new(), turns: VecDeque::new(), served: None }
    }

    pub(crate) fn waiting(&self, sender: K) -> usize {
        self.lanes.get(&sender).map_or(0, VecDeque::len)
    }

    pub(crate) fn push(&mut self, sender: K, item: T) {
        let open_lane = || {
            self.turns.push_back(sender);
            VecDeque::new()
        };
        self.lanes.entry(sender).or_insert_with(open_lane).push_back(item);
    }

    pub(crate) fn pop(&mut self) -> Option<T> {
        match self.served.take() {
            Some(sender) if self.waiting(sender) > 0 => self.turns.push_back(sender),
            Some(sender) => drop(self.lanes.remove(&sender)),
            None => {}
        }
        self.served = self.turns.pop_front();
        self.lanes.get_mut(&self.served?)?.pop_front()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_newcomer_goes_next_and_each_sender_keeps_its_order() {
        let mut queue = FairQueue::new();
        (1..=3).for_each(|item| queue.push('a', item));
        assert_eq!(queue.pop(), Some(1));
        (10..=11).for_each(|item| queue.push('b', item));
        assert_eq!(Vec::from_iter(std::iter::from_fn(|| queue.pop())), [10, 2, 11, 3]);
        assert!(queue.lanes.is_empty());
    }
}
