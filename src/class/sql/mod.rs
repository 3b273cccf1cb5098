//! Classes in the database.

pub(crate) mod assignments;
pub(crate) mod classes;
pub(crate) mod slips;
pub(crate) mod work;
