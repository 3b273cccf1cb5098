//! The subcommands that need no server.

mod files;
mod local;
#[cfg(feature = "web")]
mod reference;
mod solve;
