//! What is on offer, and what came of handing something in or of a `reload`.

mod offered;
mod reload;
mod submission;
mod submitted;

pub(super) use offered::draw_offered;
pub(super) use reload::draw_reload;
pub(super) use submission::{draw_faults, draw_stored, draw_withdrawn};
pub(super) use submitted::draw_submissions;
