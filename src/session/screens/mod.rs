//! The screens that belong to no feature: the lobby, help, and what surrounds a game.

pub(crate) mod editing;
pub(crate) mod help;
pub(crate) mod lobby;
pub(super) mod paste;
pub(super) mod watching;

pub(crate) use help::Section;
pub(crate) use lobby::{ACCOUNTS_ONLY, MENU, draw_goodbye};
