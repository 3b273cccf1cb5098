//! The commands that start a game, gather one, and move in it.
//!
//! It keeps nothing but which rematch follows which game. Every move goes through `table`.

pub(crate) mod commands;
mod rematches;
mod sql;

pub(crate) use rematches::Rematches;
