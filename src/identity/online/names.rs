//! Which connected player has which name, and which names are about to be taken.

use std::collections::{HashMap, HashSet};

use crate::identity::Player;
use crate::ids::PlayerId;
use crate::names::NameSkeleton;

#[derive(Default)]
pub(super) struct Names {
    /// By each half of a name's `NameSkeleton`.
    by_small: HashMap<String, PlayerId>,
    by_capital: HashMap<String, PlayerId>,
    reserved_small: HashSet<String>,
    reserved_capital: HashSet<String>,
}

impl Names {
    pub(super) fn insert(&mut self, player: &Player) {
        if let Some(NameSkeleton { small, capital }) = player.name.skeleton() {
            self.by_small.insert(small, player.id);
            self.by_capital.insert(capital, player.id);
        }
    }

    pub(super) fn remove(&mut self, player: &Player) {
        let Some(NameSkeleton { small, capital }) = player.name.skeleton() else { return };
        // Two accounts can come to look alike, when a release brings new Unicode tables.
        for (holders, key) in [(&mut self.by_small, small), (&mut self.by_capital, capital)] {
            if holders.get(&key) == Some(&player.id) {
                holders.remove(&key);
            }
        }
    }

    pub(super) fn holder(&self, name: &NameSkeleton) -> Option<PlayerId> {
        self.by_small.get(&name.small).copied()
    }

    pub(super) fn holders(&self) -> impl Iterator<Item = PlayerId> {
        self.by_small.values().copied()
    }

    /// Fails if the name is reserved already, or held by anyone not `allowed`.
    pub(super) fn reserve(
        &mut self,
        NameSkeleton { small, capital }: &NameSkeleton,
        allowed: &[PlayerId],
    ) -> bool {
        let mut holders =
            [self.by_small.get(small), self.by_capital.get(capital)].into_iter().flatten();
        let is_free = holders.all(|holder| allowed.contains(holder))
            && !self.reserved_small.contains(small)
            && !self.reserved_capital.contains(capital);
        if is_free {
            self.reserved_small.insert(small.clone());
            self.reserved_capital.insert(capital.clone());
        }
        is_free
    }

    pub(super) fn release(&mut self, name: &NameSkeleton) {
        self.reserved_small.remove(&name.small);
        self.reserved_capital.remove(&name.capital);
    }
}
