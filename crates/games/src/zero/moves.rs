//! Reads a typed line as a move on a board.

use protocol::{Code, Phase, Refusal};

use super::{Item, Placement};
use crate::words::{quote, split};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Place(Placement),
    Restart,
    Undo,
    Hint,
    Resign,
}

const FORM: &str = "A move is three numbers on one line: the bomb, then the row and column for its top-left corner.";

const PLAY_AGAIN: &str = "Play again? Type 'yes' or 'no'.";

/// The words that say which of a move's three numbers comes next, in the numbers' usual order.
const LABELS: [&[&str]; 3] = [
    &["bomb", "item", "b", "superbomb", "super"],
    &["row", "r", "at", "on", "("],
    &["column", "col", "c"],
];
const FILLERS: &[&str] =
    &["place", "put", "drop", "use", "play", "the", "a", "and", "in", "please"];

impl Move {
    /// `line` is in lower case.
    pub fn read(line: &str, phase: Phase) -> Result<Self, Refusal> {
        if phase != Phase::Again {
            return placement(line).map(Self::Place);
        }
        let refusal = match line {
            "yes" | "y" => return Ok(Self::Restart),
            "no" | "n" => return Ok(Self::Resign),
            "" => return Err(no_answer()),
            _ if placement(line).is_ok() => {
                Code::BadAnswer.because("This try is over, so no bomb can be placed.")
            }
            _ => Code::BadAnswer.unknown_word(format!("{} is neither yes nor no.", quote(line))),
        };
        Err(refusal.advise(PLAY_AGAIN))
    }
}

pub(super) fn no_answer() -> Refusal {
    Code::BadAnswer.because("This try is over.").advise_only(PLAY_AGAIN)
}

fn not_three_numbers() -> Refusal {
    Code::BadMove.because("That is not three numbers.").advise_only(FORM)
}

fn placement(line: &str) -> Result<Placement, Refusal> {
    let (id, row, col) = match numbers(line)? {
        [Some(id), Some(row), Some(col)] => (id, row, col),
        [None, Some(row), Some(col)] => {
            return Err(Code::BadMove
                .because(format!("Which bomb goes at row {row}, column {col}?"))
                .advise(format!(
                    "Type its number, 0 to 8, and then '{row} {col}', all on one line."
                )));
        }
        [Some(_), Some(_), None] => {
            return Err(Code::BadMove.because("A number is missing.").advise(FORM));
        }
        [Some(_), None, None] => {
            return Err(Code::BadMove.because("Where does it go?").advise(FORM));
        }
        _ => return Err(not_three_numbers()),
    };
    let item = Item::try_from(value(id)).map_err(|_| {
        Code::BadMove.because(format!("There is no bomb {}. The bombs are 0 to 8.", quote(id)))
    })?;
    if line.contains("super") && !item.is_super() {
        return Err(
            Code::BadMove.because(format!("{item} is no SuperBomb. The SuperBombs are 6 to 8."))
        );
    }
    Ok(Placement { item, row: value(row), col: value(col) })
}

/// The bomb, the row and the column, as far as they are given. A number with no label follows on
/// from the one before it.
fn numbers(line: &str) -> Result<[Option<&str>; 3], Refusal> {
    // Three digits can be split in only one way.
    if line.len() == 3 && line.bytes().all(|byte| byte.is_ascii_digit()) {
        return Ok([0, 1, 2].map(|at| line.get(at..=at)));
    }
    // A bracket opens a cell, as in `5 (0,0)`, unless it holds the whole move.
    let holds_a_cell = |inside: &str| {
        split(inside.split(')').next().unwrap_or_default()).filter(|word| is_number(word)).count()
            == 2
    };
    let (before, after) = line.split_once('(').unwrap_or((line, ""));
    let bracket = if holds_a_cell(after) { Some("(") } else { None };
    let words = split(before).chain(bracket).chain(split(after));

    let mut numbers = [None; 3];
    let mut next = 0;
    for word in words.flat_map(label_apart).filter(|word| !FILLERS.contains(word)) {
        if let Some(labelled) = LABELS.iter().position(|labels| labels.contains(&word)) {
            next = labelled;
        } else if !is_number(word) {
            return Err(Code::BadMove
                .unknown_word(format!("{} is not a move.", quote(word)))
                .advise(FORM));
        } else if numbers[next].replace(word).is_some() {
            return Err(not_three_numbers());
        } else {
            next = (next + 1) % numbers.len();
        }
    }
    Ok(numbers)
}

/// `bomb5` is two words.
fn label_apart(word: &str) -> impl Iterator<Item = &str> {
    let label = word.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_label = LABELS.iter().any(|labels| labels.contains(&label));
    let (label, rest) = word.split_at(if is_label { label.len() } else { 0 });
    [label, rest].into_iter().filter(|part| !part.is_empty())
}

fn is_number(word: &str) -> bool {
    let digits = word.strip_prefix(['-', '+']).unwrap_or(word);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// A number too big or negative is still a number: it is refused as off the board.
fn value(number: &str) -> u8 {
    number.parse().unwrap_or(u8::MAX)
}
