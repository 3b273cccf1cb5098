//! What is kept about each address, for as long as it is of use.

use std::collections::HashMap;
use std::net::IpAddr;

pub(super) struct ByAddress<T> {
    entries: HashMap<IpAddr, T>,
    /// Entries of no more use are cleared at this size, which costs each new one a constant on average.
    clear_at: usize,
}

impl<T> Default for ByAddress<T> {
    fn default() -> Self {
        Self { entries: HashMap::new(), clear_at: 0 }
    }
}

impl<T> ByAddress<T> {
    pub(super) fn get(&mut self, address: IpAddr) -> Option<&mut T> {
        self.entries.get_mut(&address)
    }

    pub(super) fn get_or_add(
        &mut self,
        address: IpAddr,
        new: impl FnOnce() -> T,
        is_in_use: impl Fn(&T) -> bool,
    ) -> &mut T {
        if self.entries.len() >= self.clear_at {
            self.entries.retain(|_, entry| is_in_use(entry));
            self.clear_at = 64 + 2 * self.entries.len();
        }
        self.entries.entry(address).or_insert_with(new)
    }
}
