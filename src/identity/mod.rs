//! Who someone is: guests and accounts, their names and settings, and their ways back in.
//!
//! [`Identity`] says who one connection is. [`Identities`] stores each of its transitions, and then
//! publishes a [`PlayerEvent`]. This never changes a live game or a race: those listen, and follow.

mod accounts;
mod authority;
pub(crate) mod commands;
mod connection;
mod deletion;
mod guesses;
mod guests;
mod keys;
mod name;
mod names;
mod online;
mod passwords;
mod player;
mod profiles;
mod recent;
pub(crate) mod screens;
pub(crate) mod secret;
mod service;
mod sign_in;
pub(crate) mod sql;
mod state;

pub(crate) use connection::{Activity, Connection};
pub(crate) use deletion::Traces;
pub(crate) use name::{DELETED, Name, NameSkeleton};
pub(crate) use online::Online;
pub(crate) use player::{Player, PlayerId, Settings};
pub(crate) use service::{Identities, PlayerEvent};
pub(crate) use state::{GuestId, Identity};
