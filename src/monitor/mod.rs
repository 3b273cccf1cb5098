//! How the server is doing: its counters, `stats`, and what directories of games are told.
//!
//! It only reads the other features. A command that succeeds updates no metric.

pub(crate) mod commands;
mod meters;
pub(crate) mod mssp;
mod screens;
mod service;

pub(crate) use meters::{Meters, TurnedAway};
pub(crate) use service::Monitor;
