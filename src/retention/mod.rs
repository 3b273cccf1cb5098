//! Removing old games: those that guests have abandoned, and those that a host prunes or deletes.
//!
//! It never removes a game that someone is at, and no setting of the date makes it remove anything.

pub(crate) mod deletion;
mod removal;
pub(crate) mod sql;
mod sweeper;

pub(crate) use removal::Removal;
pub(crate) use sweeper::Sweeper;
