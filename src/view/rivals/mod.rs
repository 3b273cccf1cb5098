//! Rivals on the screen.

mod cast;
mod map;
mod question;
mod roster;
mod screen;
mod story;
mod table;
#[cfg(test)]
mod tests;

pub(super) use cast::Cast;
pub(super) use question::draw_question;
pub(super) use screen::{draw, draw_news};
pub(super) use story::tell;
pub(crate) use table::{Receipt, draw_map, draw_receipt};
pub(super) use table::{draw_gathering, how_to_start};
