//! Fellowship of Code on the screen.

mod compass;
mod flavour;
mod map;
mod scene;
mod slope;
mod status;
mod story;

pub(crate) use flavour::Flavour;
pub(crate) use map::draw_map;
pub(crate) use scene::draw_advice;
pub(super) use scene::{draw, draw_after_move, draw_gathering, question};
pub(super) use status::draw_status;
pub(crate) use status::draw_summary;
pub(super) use story::{scene_tells, tell};
