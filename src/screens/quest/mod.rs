//! Fellowship of Code on the screen.

mod compass;
mod flavour;
pub(super) mod json;
mod map;
mod scene;
mod slope;
mod status;
mod story;
mod view;
mod words;

pub(crate) use flavour::Flavour;

pub(crate) use scene::draw_advice;
pub(crate) use status::draw_summary;
pub(super) use words::TEXT;

#[cfg(feature = "web")]
pub(crate) use json::labyrinth_rules;
