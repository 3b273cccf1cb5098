//! Why a game cannot be joined or seen, in the words that every feature uses.

use protocol::{Code, Refusal};

use super::GameId;

impl GameId {
    pub(crate) fn not_open(self) -> Refusal {
        Code::NotOpen
            .because(format!("Game {self} is not looking for players."))
            .advise("'invite' gathers your own.")
    }

    pub(crate) fn closed(self) -> Refusal {
        Code::Blocked
            .because(format!("Game {self} is closed to you."))
            .advise("'games' lists others.")
    }

    pub(crate) fn not_live(self, is_over: bool) -> Refusal {
        if is_over {
            Code::NotFound
                .because(format!("Game {self} is over."))
                .advise(format!("'replay {self}' shows it."))
        } else {
            Code::NotFound
                .because(format!("Game {self} has been put aside."))
                .advise("'games' lists the live ones.")
        }
    }

    /// `instead` is the command that would take the player to it.
    pub(crate) fn not_over(self, instead: &str) -> Refusal {
        Code::Unfinished
            .because(format!("Game {self} is not over yet."))
            .advise(format!("Try '{instead} {self}'."))
    }

    /// A private game gets the same answer as one that never was.
    pub(crate) fn not_found(self) -> Refusal {
        Code::NotFound
            .because(format!("There is no game {self} for you to see."))
            .advise("'games' lists live ones, and 'history' yours.")
    }
}
