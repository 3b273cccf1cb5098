//! Why a line was not carried out: a stable code for programs, and words for people.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

/// Why a line was refused. It has then changed no game.
///
/// | code | cause |
/// |---|---|
/// | `unknown_command`, `wrong_place`, `usage` | No such command; not at this prompt; not with these arguments. |
/// | `line_too_long` | Over 1,024 bytes. |
/// | `not_found` | No such game, player, labyrinth or board, or none that you may know of. |
/// | `bad_party`, `bad_fighter`, `no_weapon`, `bad_way`, `closed_way` | A quest's move that cannot be read or is not allowed. |
/// | `bad_move`, `off_board`, `bad_answer`, `nothing_to_undo` | The same for a board. |
/// | `bad_order` | An order in Rivals that cannot be played. Any earlier order stands. |
/// | `unsuitable` | The labyrinth does not suit Rivals for that many parties; the client cannot do as `edit` asks; a line of talk or a name holds a secret. |
/// | `not_in_class` | The race is set for a class, and this is no pupil of it. |
/// | `bad_claim` | The secret of `claim` is wrong, or the server has a host already. |
/// | `game_over` | The game ended before your line was played. |
/// | `not_your_turn`, `stale` | The move is another player's, or you are dazed; another player moved, or the round closed, before your line arrived. |
/// | `not_owner`, `not_open`, `full` | Only the owner may; it cannot be joined or started now; there is no room. |
/// | `in_race` | A racer who is not done gets no hint, undo or review, and cannot watch or replay another game on the race's labyrinth or board. |
/// | `hidden` | A running race's game, or a daily game that you have not finished. Help with homework that is not due. |
/// | `unfinished` | Only a finished game can be replayed or reviewed. |
/// | `too_many_games` | You have as many unfinished games as the host allows. |
/// | `too_many_moves`, `daily_limit` | The game has had 100,000 moves; your address has stored all that it may today. |
/// | `bad_file` | A submission has faults, or is too large. |
/// | `bad_name`, `name_taken` | The name is not allowed, or is another's. |
/// | `bad_resume`, `bad_login`, `bad_password` | A wrong resume code or token; a wrong name or password; a new password that is short or mistyped. |
/// | `account` | That needs an account, or needs you to be a guest. |
/// | `blocked`, `muted`, `banned`, `too_fast`, `not_host` | You may not reach, speak or do that. |
/// | `busy`, `storage` | The server cannot do it now, or cannot use its disk. Try again. |
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    JsonSchema,
    TS,
    strum::EnumIter,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Code {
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
    BadClaim,
    NotInClass,
}

/// A refusal, as it is sent.
#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct ErrorMessage {
    pub code: Code,
    /// The cause, followed by advice on what to type.
    pub text: String,
    /// What is wrong, with no advice on what to type.
    pub cause: String,
}

/// A line that was not carried out. `Display` gives its cause, then its advice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    pub code: Code,
    cause: Box<str>,
    suggestion: Suggestion,
    advice: Box<str>,
    shows_only_advice: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Suggestion {
    None,
    /// A word was not recognised, and nothing close to it has been found yet.
    Wanted,
    Word(Box<str>),
}

impl Code {
    /// `cause` says what is wrong. What to type instead goes in [`Refusal::advise`].
    pub fn because(self, cause: impl Into<String>) -> Refusal {
        Refusal {
            code: self,
            cause: cause.into().into(),
            suggestion: Suggestion::None,
            advice: Box::default(),
            shows_only_advice: false,
        }
    }

    /// As [`Self::because`], for a word that was not recognised, and so may be a misspelt command.
    pub fn unknown_word(self, cause: impl Into<String>) -> Refusal {
        Refusal { suggestion: Suggestion::Wanted, ..self.because(cause) }
    }
}

impl Refusal {
    /// Adds advice for someone at a terminal, after any that there is.
    #[must_use]
    pub fn advise(self, advice: impl AsRef<str>) -> Self {
        let advice = format!("{} {}", self.advice, advice.as_ref());
        Self { advice: advice.trim().into(), ..self }
    }

    /// For advice that makes the cause plain, so that a terminal shows nothing else.
    #[must_use]
    pub fn advise_only(self, advice: impl AsRef<str>) -> Self {
        Self { shows_only_advice: true, ..self.advise(advice) }
    }

    /// Adds "Did you mean ...?", if there is a `word`.
    #[must_use]
    pub fn suggest(self, word: Option<String>) -> Self {
        match word {
            Some(word) => Self { suggestion: Suggestion::Word(word.into()), ..self },
            None => self,
        }
    }

    pub fn wants_suggestion(&self) -> bool {
        self.suggestion == Suggestion::Wanted
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.shows_only_advice {
            return f.write_str(&self.advice);
        }
        f.write_str(&self.cause)?;
        if let Suggestion::Word(word) = &self.suggestion {
            write!(f, " Did you mean '{word}'?")?;
        }
        if !self.advice.is_empty() {
            write!(f, " {}", self.advice)?;
        }
        Ok(())
    }
}

impl std::error::Error for Refusal {}

impl From<&Refusal> for ErrorMessage {
    fn from(refusal: &Refusal) -> Self {
        Self { code: refusal.code, text: refusal.to_string(), cause: refusal.cause.to_string() }
    }
}
