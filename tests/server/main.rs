//! Starts the real binary, and talks to it over real sockets.

mod accounts;
mod cli;
mod clients;
mod coaching;
mod crowd;
mod editor;
mod fellowships;
mod friends;
mod harness;
mod hosts;
mod layers;
mod library;
mod limits;
mod local;
mod marks;
mod model;
mod newcomers;
mod news;
mod novelty;
mod onward;
mod places;
mod playing;
mod races;
mod records;
mod rivals;
mod scores;
#[cfg(feature = "ssh")]
mod ssh;
mod starting;
mod storage;
mod submissions;
mod talk;
mod term;
#[cfg(feature = "tls")]
mod tls;
mod watching;
#[cfg(feature = "web")]
mod web;
mod wire;

// A test that needs a program is ignored if that is missing when the tests are compiled. Reading
// `PATH` here has them compiled again whenever it changes.
const _: Option<&str> = option_env!("PATH");
