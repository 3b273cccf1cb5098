//! Why a line was not carried out: a stable word for programs, and a sentence for people.

use serde::Serialize;

/// The `code` of a JSON error. These words are public: add to them, and never rename one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::EnumIter, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Code {
    UnknownCommand,
    WrongPlace,
    Usage,
    LineTooLong,
    NotFound,
    BadParty,
    BadFighter,
    NoWeapon,
    BadWay,
    ClosedWay,
    BadMove,
    OffBoard,
    BadAnswer,
    NothingToUndo,
    GameOver,
    NotYourTurn,
    Stale,
    NotOwner,
    NotOpen,
    Full,
    InRace,
    Hidden,
    Unfinished,
    TooManyGames,
    TooManyMoves,
    DailyLimit,
    BadFile,
    BadName,
    NameTaken,
    BadResume,
    BadLogin,
    BadPassword,
    Account,
    Blocked,
    Muted,
    Banned,
    TooFast,
    NotHost,
    Busy,
    Storage,
    BadOrder,
    Unsuitable,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[error("{text}")]
pub(crate) struct Refusal {
    pub code: Code,
    pub text: String,
}

impl Code {
    /// A refusal whose `text` names the cause and what would work.
    pub(crate) fn because(self, text: impl Into<String>) -> Refusal {
        Refusal { code: self, text: text.into() }
    }
}
