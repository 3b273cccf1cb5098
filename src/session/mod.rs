//! One connection: its loop, where its client is, and the table of commands.
//!
//! It owns nothing that another connection can see. Each feature's `commands` work on a [`Client`],
//! which has no way to reach the socket.

mod client;
pub(crate) mod commands;
mod deadlines;
pub(crate) mod enter;
mod follow_race;
pub(crate) mod paste;
mod place;
mod run;
mod screens;
pub(crate) mod updates;
mod watched;
mod watching;

pub(crate) use client::{Client, CommandResult, LongReply};
pub(crate) use commands::Args;
pub(crate) use commands::args::{
    first_word, last_word, split_at_keyword, split_page, strip_last_word,
};
pub(crate) use place::{AtRace, Place, Replaying, Seated};
pub(crate) use run::Session;
pub(crate) use screens::{draw_goodbye, lobby::draw_lesson};
pub(crate) use watched::Watched;
pub(crate) use watching::Watching;
