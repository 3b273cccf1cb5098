//! Reads a typed line as a move on a board.

use super::{Item, Placement};
use crate::games::{Phase, split};
use crate::refusal::{Code, Refusal};
use crate::util::words::quote;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Move {
    Place(Placement),
    Restart,
    Undo,
    Hint,
    Resign,
}

impl Move {
    /// `line` is in lower case.
    pub(crate) fn read(line: &str, phase: Phase) -> Result<Self, Refusal> {
        match (phase, line) {
            (Phase::Again, "yes" | "y") => Ok(Self::Restart),
            (Phase::Again, "no" | "n") => Ok(Self::Resign),
            (Phase::Again, _) => Err(Code::BadAnswer.because("Play again? Type 'yes' or 'no'.")),
            _ => placement(line).map(Self::Place),
        }
    }
}

fn placement(line: &str) -> Result<Placement, Refusal> {
    let malformed = || {
        Code::BadMove.because(
            "A move is three numbers: the item, then the row and column of its top-left corner, \
             such as '5 0 0'.",
        )
    };
    let words: Vec<&str> = split(line).collect();
    let [item, row, col] = words[..] else { return Err(malformed()) };
    // A number too big or negative is still a number: it is refused as off the board.
    let number = |word: &str| {
        let digits = word.strip_prefix(['-', '+']).unwrap_or(word);
        let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        is_number.then(|| word.parse().unwrap_or(u8::MAX)).ok_or_else(malformed)
    };
    let (id, row, col) = (number(item)?, number(row)?, number(col)?);
    let item = Item::try_from(id).map_err(|_| {
        Code::BadMove.because(format!("There is no item {}. The items are 0 to 8.", quote(item)))
    })?;
    Ok(Placement { item, row, col })
}
