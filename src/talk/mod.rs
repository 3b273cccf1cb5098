//! Chat, invitations and blocks: who hears whom, and how often.
//!
//! Nothing that is said is stored, or is any part of a game's record.

mod blocks;
pub(crate) mod commands;
mod invitations;
mod limits;
pub(crate) mod screens;
mod service;

pub(crate) use blocks::Blocks;
pub(crate) use invitations::Invitations;
pub(crate) use service::Talk;
