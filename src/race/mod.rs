//! Races: many players, each with a game of their own on the same puzzle or, in Rivals, with a seat
//! at one of the round's tables.
//!
//! Every change is a plain function in `changes`, from a [`Race`] to a race or a refusal. [`Races`]
//! alone stores such a change and publishes it. This never makes a move: results are read from the games.
//!
//! A series is one race, whose racers get new games each round. Only the points and ranks of its
//! past rounds are stored.

mod broadcast;
mod changes;
pub(crate) mod commands;
mod draw;
mod events;
mod live;
mod model;
mod next_round;
mod requests;
pub(crate) mod screens;
mod service;
pub(crate) mod sql;
mod standings;
mod timers;

pub(crate) use live::{Attendance, LiveRace};
pub(crate) use model::{Outcome, Race, Racer, Terms};
pub(crate) use next_round::{DrawnTable, NextRound};
pub(crate) use service::Races;
