//! Set All to Zero on the screen.

mod board;
mod coach;
mod items;
mod json;
mod lesson;
mod scene;
mod view;
mod words;

pub(crate) use board::draw_row;
pub(crate) use coach::{draw_hint, draw_review};
pub(crate) use items::draw_items;
pub(crate) use json::grid;
pub(super) use words::TEXT;
