//! Set All to Zero on the screen.

mod board;
mod coach;
mod items;
mod lesson;
mod scene;

pub(crate) use board::draw_row;
pub(crate) use coach::{draw_hint, draw_review};
pub(crate) use items::draw_items;
pub(super) use lesson::question;
pub(super) use scene::{draw, draw_after_move, scene_tells, tell};
