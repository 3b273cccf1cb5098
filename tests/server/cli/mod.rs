//! The command line.

mod files;
mod local;
#[cfg(feature = "web")]
mod reference;
mod saved_on_windows;
mod solve;
