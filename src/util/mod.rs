//! Small tools that know nothing of the games.

pub(crate) mod clock;
pub(crate) mod pace;
pub(crate) mod words;
pub(crate) mod worker;
