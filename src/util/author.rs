//! Which session did something, so that it can tell its own doings from others' when they come back.

use tokio::task;

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Author(Option<task::Id>);

impl Author {
    /// Each session is a task of its own.
    pub(crate) fn current() -> Self {
        Self(task::try_id())
    }
}
