//! What the rest of the server says of Set All to Zero.

use protocol::Prompt;

use super::scene::BYE;
use crate::screens::GameText;

pub(crate) const TEXT: GameText = GameText {
    title: "Set All to Zero",
    rules: RULES,
    answers: &[
        (Prompt::Zero, "three numbers: a bomb, then the row and column for its top-left corner"),
        (Prompt::Again, "'yes' to play again, or 'no'"),
    ],
    farewell: BYE,
    daily_note: ", ranked unless you start again",
    ..GameText::DEFAULT
};

const RULES: &[(&str, &str)] = &[
    ("Goal", "Bring every number to exactly zero, within the target number of steps."),
    (
        "Moves",
        "Type a bomb, a row and a column, counted from 0. The bomb's top-left corner goes on \
         that cell, and all of it must be on the board.",
    ),
    ("Bombs", "Bombs 0 to 5 cost 1 step, and subtract their numbers from the cells under them."),
    ("Super", "SuperBombs, 6 to 8, cost 2 steps, and halve the cells under them, rounding down."),
    ("Failure", "Any number goes below zero. You can then play again."),
];
