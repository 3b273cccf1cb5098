//! The labyrinths and boards on offer: built in, in the host's folders, handed in, or made for one game.
//! It also has the threads that generate, rate and solve them.
//!
//! It never starts a game. A game keeps its own copy of its course, so nothing here changes one.

pub(crate) mod commands;
mod courses;
mod difficulty;
mod folder;
mod generator;
mod screens;
mod service;
mod solver;
pub(crate) mod sql;
mod submissions;
mod title;

pub(crate) use courses::{Courses, Folders};
pub(crate) use folder::name_of;
pub(crate) use generator::Generator;
pub(crate) use service::Catalog;
pub(crate) use solver::Solver;
pub(crate) use submissions::{CheckedFile, MAX_CAVES, Submissions};
pub(crate) use title::Title;
