//! A host's commands for a class, and what a pupil is told of their homework.

pub(crate) mod assign;
pub(crate) mod classes;
pub(crate) mod delete;
pub(crate) mod enrol;
mod homework;
mod lookup;
pub(crate) mod marks;
pub(crate) mod results;
pub(crate) mod slips;

pub(crate) use homework::{list_homework, remind_of_homework};
