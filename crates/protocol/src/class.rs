//! Classes: their lists, their assignments and their marks.

use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use crate::{Kind, is_false};

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct ClassRow {
    pub name: String,
    pub pupils: u32,
    pub assignments: u32,
}

/// What enrolling a list would do.
#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct ClassList {
    pub class: String,
    /// Whether there is no such class yet.
    pub new_class: bool,
    /// The one that the file was read in, if that had to be guessed.
    pub encoding: Option<String>,
    /// Each column's heading, or else its first cell.
    pub columns: Vec<String>,
    /// Those that the names are taken from, counted from 1. Empty if they have to be picked.
    pub name_columns: Vec<usize>,
    /// The `line` of the headings.
    pub header: Option<usize>,
    pub rows: Vec<ListRow>,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct ListRow {
    /// Its number in the file.
    pub line: usize,
    /// A pupil's full name, or the start of any other row.
    pub label: String,
    pub action: RowAction,
    pub account: Option<String>,
    /// Why it is passed over, or why its account has a number.
    pub remark: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum RowAction {
    /// The pupil gets a new account.
    Create,
    /// The pupil joins with an account that they have.
    Join,
    /// The pupil is in the class already.
    Keep,
    /// The row is no pupil's.
    Skip,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct PasswordSlip {
    /// As the list has it.
    pub full_name: String,
    /// Their email address or a number, which tells them from a namesake.
    pub id: Option<String>,
    pub name: String,
    pub password: String,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct Assignment {
    pub id: i64,
    pub name: String,
    pub class: String,
    pub task: TaskKind,
    /// The game whose labyrinth or board is to be solved or made.
    pub kind: Option<Kind>,
    pub race: Option<i64>,
    /// The task in words.
    pub about: String,
    /// In the class's time zone, with its offset, as RFC 3339 has it.
    pub due: Option<String>,
    /// Whether that time has passed.
    pub past_due: bool,
    /// Its race is over or called off, so it can no longer be done.
    pub closed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum TaskKind {
    Solve,
    Make,
    Race,
}

/// One pupil's work on one assignment.
#[derive(Clone, Debug, Default, Serialize, JsonSchema, TS)]
pub struct Work {
    pub status: WorkStatus,
    /// From 0 to 100.
    pub mark: Option<u8>,
    #[serde(default, skip_serializing_if = "is_false")]
    pub late: bool,
    /// What a puzzle had earned on time, before a late try did better.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub on_time: Option<u8>,
    /// The mark is a host's, and not the server's.
    #[serde(default, skip_serializing_if = "is_false")]
    pub overruled: bool,
    /// The game that earned the mark, or else the one that is begun.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub game: Option<i64>,
    /// A submission's `OWNER/NAME`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub file: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum WorkStatus {
    #[default]
    Missing,
    Begun,
    Done,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct Homework {
    #[serde(flatten)]
    pub assignment: Assignment,
    #[serde(flatten)]
    pub work: Work,
}

/// A class's pupils by its assignments.
#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct ClassGrid {
    pub class: String,
    pub zone: String,
    pub assignments: Vec<Assignment>,
    /// All of them, in the list's order.
    pub pupils: Vec<GridRow>,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct GridRow {
    pub full_name: String,
    /// Their account's.
    pub name: String,
    /// They have not signed in since they were given a password.
    pub slip_unused: bool,
    /// One for each assignment.
    pub work: Vec<Work>,
}
