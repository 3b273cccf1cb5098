//! Questline: a game server for `nc`, `telnet`, `ssh` and the browser.
//!
//! The library's one public item is [`main`]. What stays stable between releases is the command
//! line, the wire and the stored data.

#![cfg_attr(not(test), deny(clippy::unwrap_used, clippy::expect_used, clippy::panic))]

mod access;
mod cli;
mod client;
mod commands;
mod config;
mod cost;
mod files;
mod games;
mod hub;
mod identity;
mod model;
mod race;
mod scores;
mod server;
mod session;
mod store;
mod table;
mod util;
mod view;
#[cfg(feature = "web")]
mod web;

/// Runs the command line, and returns the status to exit with.
pub fn main() -> std::process::ExitCode {
    cli::run()
}
