//! The subcommands that need no server.

mod files;
mod local;
mod solve;
