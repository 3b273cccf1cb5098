//! Starts the real binary, and talks to it over real sockets.

// The tests stop servers by signals, and drive clients through pseudo-terminals.
#![cfg(unix)]

mod accounts;
mod arena;
mod class;
mod cli;
mod clients;
mod coming_back;
mod crowd;
#[cfg(all(feature = "tls", feature = "web"))]
mod domain;
mod editor;
mod environment;
mod friends;
mod games;
mod harness;
mod hosts;
mod layers;
mod library;
mod limits;
mod manual;
mod model;
mod newcomers;
mod news;
mod races;
mod records;
mod rivals;
mod scores;
#[cfg(feature = "ssh")]
mod ssh;
mod starting;
mod storage;
mod talk;
#[cfg(feature = "tls")]
mod tls;
mod watching;
#[cfg(feature = "web")]
mod web;
mod wire;

// A test that needs a program is ignored if that is missing when the tests are compiled. Reading
// `PATH` here has them compiled again whenever it changes.
const _: Option<&str> = option_env!("PATH");
