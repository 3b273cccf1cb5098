//! Small tools that know nothing of the games.

pub(crate) mod author;
pub(crate) mod bus;
pub(crate) mod cache;
pub(crate) mod clock;
pub(crate) mod fair_queue;
pub(crate) mod keyed_lock;
pub(crate) mod rate_limit;
pub(crate) mod words;
pub(crate) mod worker;
