//! Classes: the teacher's list, the assignments, the marks, and the results of games as a spreadsheet.
//!
//! It never starts a game, and keeps no list or mark in memory, since `admin` changes them too. A
//! puzzle's mark is stored with the move that earned it. Any other follows from a submission or a race.
//!
//! A list passes through `list`, which says who is in each row, and `enrolment`, which makes a
//! plan. Every way in shows that plan, and then carries it out in one transaction. The page sends
//! the file over its socket, as a paste, so it needs no second way to prove that it is a host.

mod assignment;
pub(crate) mod commands;
mod due;
pub(crate) mod enrolment;
pub(crate) mod gradebook;
mod handing_in;
pub(crate) mod list;
mod marks;
mod playing;
pub(crate) mod results;
mod roster;
pub(crate) mod screens;
mod service;
pub(crate) mod sql;

pub(crate) use assignment::{Assignment, Task};
pub(crate) use roster::{Class, ClassName, Pupil, Roster, RosterRow};
pub(crate) use service::Classes;
