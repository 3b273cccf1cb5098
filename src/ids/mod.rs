//! The numbers that everything else goes by.

mod refusals;

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};

/// Counts a game's events from 1.
pub(crate) type Seq = u32;

/// Also the number in a guest's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct PlayerId(pub i64);

impl PlayerId {
    #[cfg(feature = "web")]
    pub(crate) const NO_ONE: Self = Self(0);
}

/// Games and races share one sequence of ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct GameId(pub i64);

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ClassId(pub i64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct AssignmentId(pub i64);

/// The session that caused something. When that comes back to it, it is part of its reply, and to
/// everyone else it is news.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Author(u64);

impl Author {
    /// No session.
    pub(crate) const SERVER: Self = Self(0);

    pub(crate) fn unique() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}
