//! Small tools that know nothing of players or games.

pub(crate) mod cache;
pub(crate) mod clock;
pub(crate) mod keyed_lock;
mod loaded;
pub(crate) mod rate_limit;
mod registry;

pub(crate) use loaded::Loaded;
pub(crate) use registry::Registry;
