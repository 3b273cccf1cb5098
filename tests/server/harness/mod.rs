//! A server in a scratch folder, and clients for it. Everything waits on output.

mod bot;
mod client;
mod program;
mod screen;
mod server;

use std::env;
use std::io::Write;
use std::time::Duration;

pub(crate) use bot::{Bot, Reply};
pub(crate) use client::Client;
pub(crate) use program::Program;
pub(crate) use screen::Screen;
pub(crate) use server::{Server, Setup, questline};

/// Only a test that is failing ever waits this long.
pub(crate) const PATIENCE: Duration = Duration::from_secs(60);

/// The moves that win `game01`.
pub(crate) const GAME01: [&str; 3] = ["0 0 0", "6 2 2", "1 2 2"];

pub(crate) const PASSWORD: &str = "correct horse";

#[track_caller]
pub(crate) fn assert_has(text: &str, wanted: &str) {
    // Prose is wrapped, so a phrase may span lines.
    let flat = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(flat(text).contains(&flat(wanted)), "{wanted:?} is not in:\n{text}");
}

/// Says so if a program is missing, past the capture that would hide it. CI skips nothing.
pub(crate) fn are_installed(programs: &[&str]) -> bool {
    let path = env::var_os("PATH").unwrap_or_default();
    let is_there = |program| env::split_paths(&path).any(|folder| folder.join(program).is_file());
    let Some(missing) = programs.iter().find(|program| !is_there(*program)) else { return true };
    assert!(!env::var("CI").is_ok_and(|ci| ci == "true"), "{missing} is not installed");
    let test = std::thread::current().name().unwrap_or_default().to_owned();
    let mut uncaptured = std::io::stderr();
    writeln!(uncaptured, "SKIPPED {test}: {missing} is not installed").unwrap();
    false
}
