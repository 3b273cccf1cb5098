//! What a teacher does: accounts from a list, work that is handed in, and marks.

pub(crate) mod marks;
pub(crate) mod submissions;
mod term;
