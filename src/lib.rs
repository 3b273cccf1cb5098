//! Questline: a game server for `nc`, `telnet`, `ssh` and the browser.
//!
//! [`main`] is the whole command line. To run a server inside another program, give a [`Config`] to
//! [`Listeners::bind`], and the result to [`run()`]. `docs/architecture.md` explains the code.

#![cfg_attr(not(test), deny(clippy::unwrap_used, clippy::expect_used, clippy::panic))]

mod access;
mod app;
mod arena;
mod bus;
mod catalog;
mod class;
mod cli;
mod config;
mod cost;
mod crowd;
mod db;
mod history;
mod identity;
mod ids;
mod moderation;
mod monitor;
mod names;
mod play;
mod race;
mod retention;
mod scores;
mod screens;
mod server;
mod session;
mod table;
mod talk;
mod util;
mod watch;
#[cfg(feature = "web")]
mod web;

pub use config::Config;
pub use server::{Listeners, run};

/// Runs the command line, and returns the status to exit with.
pub fn main() -> std::process::ExitCode {
    cli::run()
}
