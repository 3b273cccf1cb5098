//! The bytes of telnet's commands, from RFC 854.

pub(super) const IAC: u8 = 255;
pub(super) const DONT: u8 = 254;
pub(super) const DO: u8 = 253;
pub(super) const WONT: u8 = 252;
pub(super) const WILL: u8 = 251;
pub(super) const SB: u8 = 250;
pub(super) const GA: u8 = 249;
pub(super) const SE: u8 = 240;
