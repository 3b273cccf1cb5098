//! Small tools that know no feature and no rule of a game.

pub(crate) mod cache;
pub(crate) mod clock;
pub(crate) mod keyed_lock;
mod loaded;
pub(crate) mod rate_limit;
mod registry;

pub(crate) use loaded::Loaded;
pub(crate) use registry::Registry;
