//! A host's powers over people: whois, kicks, mutes and bans.
//!
//! It never decides who is a host. That is `identity`, and `questline admin grant`.

pub(crate) mod commands;
mod screens;
mod service;
pub(crate) mod sql;

pub(crate) use service::Moderation;
