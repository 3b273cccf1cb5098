//! Each player's past games: the list of them, replays and reviews.
//!
//! It only reads. What it shows, it has asked `access` about.

pub(crate) mod commands;
mod screens;
pub(crate) mod sql;
