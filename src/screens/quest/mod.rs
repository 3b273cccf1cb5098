//! Fellowship of Code on the screen.

mod compass;
mod flavour;
pub(super) mod json;
mod map;
mod review;
mod scene;
mod slope;
mod status;
mod story;
mod view;
mod watched;
mod words;

pub(crate) use flavour::Flavour;
pub(crate) use review::draw_review;
pub(crate) use scene::draw_advice;
pub(crate) use status::draw_summary;
pub(crate) use watched::question as vote_question;
pub(super) use words::TEXT;

#[cfg(feature = "web")]
pub(crate) use json::labyrinth_rules;
