//! Who someone is: guests and accounts, their names and settings, and their ways back in.
//!
//! [`Identity`] says who one connection is. [`Identities`] stores each of its transitions, and then
//! publishes a [`PlayerEvent`]. This never changes a live game or a race: those listen, and follow.

mod accounts;
mod admin;
mod claim;
pub(crate) mod commands;
mod deletion;
mod guesses;
mod idle_guests;
mod keys;
mod online;
mod passwords;
mod player;
mod profiles;
mod resume_codes;
pub(crate) mod screens;
pub(crate) mod secret;
mod service;
mod sign_in;
pub(crate) mod sql;
mod state;
mod tokens;

pub(crate) use deletion::DeletedNames;
pub(crate) use online::{
    Activity, Connection, Delivery, Dismissal, Headcount, Message, Online, Update,
};
pub(crate) use player::{Player, Settings};
pub(crate) use service::{Identities, PlayerEvent};
pub(crate) use state::{GuestId, Identity};
