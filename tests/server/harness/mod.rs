//! A server in a scratch folder, and clients for it. Everything waits on output.

mod bot;
mod client;
mod deadline;
mod program;
mod schema;
mod screen;
mod server;

use std::time::Duration;

pub(crate) use bot::{Bot, LOBBY_PROMPT, Reply};
pub(crate) use client::Client;
pub(crate) use deadline::{ChildExt, CommandExt};
pub(crate) use program::Program;
pub(crate) use schema::{fits_schema, parse_message};
pub(crate) use screen::Screen;
pub(crate) use server::{Server, Setup, isolated, questline};

/// Only a test that is failing ever waits this long.
pub(crate) const TIMEOUT: Duration = Duration::from_secs(60);

/// The moves that win `game01`.
pub(crate) const GAME01: [&str; 3] = ["0 0 0", "6 2 2", "1 2 2"];

pub(crate) const PASSWORD: &str = "correct horse";

#[track_caller]
pub(crate) fn assert_has(text: &str, wanted: &str) {
    // Prose is wrapped, so a phrase may span lines.
    let flat = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(flat(text).contains(&flat(wanted)), "{wanted:?} is not in:\n{text}");
}
