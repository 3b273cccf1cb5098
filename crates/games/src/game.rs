//! The trait that every game implements.

use std::fmt::Debug;
use std::sync::Arc;

use protocol::{Code, Phase, Refusal};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::declaration::Role;
use crate::dice::Dice;
use crate::level::Level;
use crate::lineup::Lineup;
use crate::plan::Plan;
use crate::race_progress::RaceProgress;

/// The most seats that any game has.
pub const MAX_SEATS: usize = 6;

/// A game as plain data. [`Game::decide`] turns a move into events, and [`Game::apply`] turns an
/// event into the next state.
///
/// The methods without a body are enough for a game of one player. The rest are in groups, and a
/// game needs only the groups that its [`GameSpec`](crate::GameSpec) calls for.
pub trait Game: Clone + Debug + Send + Sync + 'static {
    type Move;
    /// One result of a move. Events are stored, so add to them and never rename a word.
    type Event: Clone + Debug + Serialize + DeserializeOwned + Send + Sync;
    /// All that a player or a watcher may see. It holds no seed and nothing undiscovered.
    type Scene: Send + Sync;

    fn phase(&self) -> Phase;

    fn progress(&self) -> Progress;

    /// `players` are in seat order. There are none in a game that is played alone.
    fn scene(&self, players: &[Occupant]) -> Self::Scene;

    /// Reads a seat's answer to the game's question. `line` is trimmed and in lower case.
    fn read(&self, seat: usize, line: &str) -> Result<Self::Move, Refusal>;

    /// Every throw of the dice happens here, so that `apply` needs none.
    fn decide(&self, mv: &Self::Move) -> Result<Vec<Self::Event>, Refusal>;

    fn apply(&mut self, event: &Self::Event);

    /// The move by which a seat gives up. `None` if the others simply play on without it.
    fn resignation(&self, seat: usize, is_last_player: bool) -> Option<Self::Move>;

    // Optional in any game.

    /// What happens before anyone moves.
    fn opening(&self) -> Vec<Self::Event> {
        Vec::new()
    }

    /// The move that a command stands for, if this game has it.
    fn control(_: Control) -> Option<Self::Move> {
        None
    }

    /// Whether `line` would be played here as one step of a walk, which goes on while that is so.
    /// It is in lower case.
    fn repeats(&self, _line: &str) -> bool {
        false
    }

    /// A hint leaves the position and the turn as they were.
    fn is_hint(_: &Self::Event) -> bool {
        false
    }

    /// The next move of a game that only computers play. Where a game has no computers of its own
    /// choosing, they are of this `level`.
    fn computers_move(&self, _level: Level, _: &mut Dice) -> Option<Self::Move> {
        None
    }

    // For a game that can be raced.

    fn race_progress(&self) -> RaceProgress {
        RaceProgress::default()
    }

    /// The events of a resignation, with the race's reason as the outcome.
    fn stop(&self, _: Stop) -> Result<Vec<Self::Event>, Refusal> {
        Err(Code::WrongPlace.because("This game is no part of a race."))
    }

    /// Adds an event to the record of how a game was won. Returns whether the plan is now whole.
    fn add_to_plan(_: &Self::Event, _: &mut Plan) -> bool {
        false
    }

    // For a game of several seats.

    /// False while players can still join.
    fn has_begun(&self) -> bool {
        true
    }

    /// The [`Role::word`] that someone who joins may have meant. `typed` is in lower case.
    fn role_word(typed: &str) -> String {
        typed.into()
    }

    /// The move that begins play. `roles` has one entry for each seat, and `args` is what was
    /// typed after `start`, in lower case.
    fn start(&self, _roles: &[Option<Role>], _args: &str) -> Result<Self::Move, Refusal> {
        Err(Code::WrongPlace.because("This game has already started."))
    }

    /// The move that begins play at a table that has not gathered, as in a series.
    fn deal(_: Lineup) -> Option<Self::Move> {
        None
    }

    // For a game that several players share.

    /// One seat's move or order, in full. An order is stored so, and `read` must give it back.
    fn line_of(_: &Self::Move) -> Option<String> {
        None
    }

    // For `Turns::BySeat`.

    /// Every move that would be accepted now.
    fn legal_moves(&self) -> Vec<Self::Move> {
        Vec::new()
    }

    /// The only seat that may make a move. `None` lets any seat make it.
    fn owner(&self, _: &Self::Move, _seats: &[SeatState]) -> Option<usize> {
        None
    }

    // For `Turns::AllAtOnce`. There, what `read` gives is one seat's order.

    /// The round that is open for orders.
    fn round(&self) -> Option<u32> {
        None
    }

    /// Whether a seat gives an order in that round.
    fn takes_order_from(&self, _seat: usize) -> bool {
        false
    }

    /// Whether that round takes milliseconds to play, and not microseconds.
    fn is_slow_to_close(&self) -> bool {
        false
    }

    /// The move that plays a round, with the orders that have come in.
    fn close_round(&self, _orders: Vec<Self::Move>) -> Option<Self::Move> {
        None
    }
}

/// A command that acts as a move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Control {
    Hint,
    Undo,
    Restart,
}

/// The player in a seat, as a scene shows them.
#[derive(Clone, Debug)]
pub struct Occupant {
    pub name: Arc<str>,
    /// The name, with any mark that tells a guest from an account of the same name.
    pub label: Arc<str>,
    pub has_resigned: bool,
    pub is_away: bool,
    /// A program plays the seat.
    pub is_bot: bool,
    /// Whether they have given an order in the open round. What it is stays secret.
    pub has_ordered: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SeatState {
    Present,
    /// Not connected, or too slow with this move.
    Away,
    Resigned,
}

/// Why a race ends a game that its player has not given up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stop {
    OutOfTime,
    Removed,
}

/// How a game is going, for scores and standings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// The outcome's word, once the game is over.
    pub ending: Option<&'static str>,
    /// The moves of a delivery, or the fewest steps of any clear.
    pub score: Option<u32>,
    /// The same, but only if it was reached without starting again.
    pub first_try: Option<u32>,
    /// Whether the board has been started again.
    pub restarted: bool,
    /// Whether a hint or an undo was used.
    pub helped: bool,
    /// Once a game against others is over.
    pub finishes: Finishes,
}

/// By seat, and then those of the computers, who have no seats.
pub type Finishes = [Option<Finish>; MAX_SEATS];

/// How one side ended a game against others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finish {
    /// `None` if the game ended with no places.
    pub place: Option<u8>,
    /// How well the computer played it, or would have.
    pub level: Level,
    /// Whether its player left most of their turns to the clock.
    pub was_idle: bool,
}
