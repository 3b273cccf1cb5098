//! The labyrinths and boards on offer, and those that players hand in.

use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use crate::Kind;

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct CourseRow {
    pub name: String,
    /// The account that handed it in, if it is a submission.
    pub owner: Option<String>,
    #[serde(flatten)]
    pub difficulty: Difficulty,
    /// Whether this player has won it, ranked or not.
    pub won: bool,
    pub own_best: Option<u32>,
    pub playing: usize,
    /// The first few of those playing.
    pub players: Vec<String>,
}

#[derive(Clone, Copy, Debug, Serialize, JsonSchema, TS)]
#[serde(untagged)]
pub enum Difficulty {
    /// This shape is a labyrinth's. `win_rate` is in percent.
    Labyrinth { caves: usize, win_rate: Option<u8> },
    /// This shape is a board's. `best` is the fewest steps that the solver found.
    Board { height: usize, width: usize, target: u32, best: u32, proven: bool },
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct SubmissionRow {
    /// `OWNER/NAME`
    pub name: String,
    pub owner: String,
    pub kind: Kind,
    #[serde(flatten)]
    pub difficulty: Difficulty,
    pub date: String,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct StoredFile {
    pub name: String,
    pub stored: bool,
    pub replaced: bool,
    /// Only warnings.
    pub faults: Vec<Fault>,
    pub kind: Kind,
    pub difficulty: Difficulty,
    /// The numbers of parties that can play Rivals in it.
    pub rivals: Vec<usize>,
    pub findings: Vec<String>,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct Fault {
    pub line: Option<usize>,
    /// A file is stored in spite of its warnings.
    pub warning: bool,
    pub cause: String,
    /// The start of the line, as it was written.
    pub excerpt: Option<String>,
}

/// What came of reading the host's folders again.
#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct Reloaded {
    pub labyrinths: usize,
    pub boards: usize,
    pub faults: Vec<String>,
    /// Files of a type that is not read.
    pub ignored: Vec<String>,
    pub added: Vec<CourseName>,
    pub changed: Vec<CourseName>,
    pub removed: Vec<CourseName>,
    /// The built-in ones that a file stands in for.
    pub replaced: Vec<CourseName>,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct CourseName {
    pub kind: Kind,
    pub name: String,
}
