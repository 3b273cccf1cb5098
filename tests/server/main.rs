//! Starts the real binary, and talks to it over real sockets.

mod accounts;
mod clients;
mod coaching;
mod crowd;
mod fellowships;
mod friends;
mod harness;
mod hosts;
mod limits;
mod local;
mod marks;
mod newcomers;
mod news;
mod novelty;
mod onward;
mod places;
mod playing;
mod races;
mod records;
mod rivals;
mod starting;
mod storage;
mod submissions;
mod talk;
mod watching;
#[cfg(feature = "web")]
mod web;
mod wire;
