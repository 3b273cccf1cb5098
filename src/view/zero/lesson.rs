//! What a board teaches as it is played: the goal, how to move, and why a try was lost.

use protocol::Phase;

use crate::games::zero::{Board, Placement, Scene};
use crate::util::words::count;
use crate::view::{Ink, Page, TableScene};

pub(super) fn draw_goal(page: &mut Page, table: &TableScene, scene: &Scene) {
    if table.would_be_unranked_by_help() {
        page.say_in(Ink::Faint, "'hint' and 'undo' can help, but they make the game unranked.");
    }
    let steps = count(scene.target, "step");
    page.say(format!("Bring every number to 0 in {steps}. If any goes below 0, you lose."));
}

pub(in crate::view) fn question(table: &TableScene, scene: &Scene) -> String {
    if scene.phase == Phase::Again {
        let undo = match table.race {
            Some(_) => "",
            None if table.ranked => {
                " 'undo' takes back the last move, and makes the game unranked."
            }
            None => " 'undo' takes back the last move.",
        };
        let daily =
            if table.daily && table.ranked { " Only this first try is ranked." } else { "" };
        return format!("Play again? Type 'yes' or 'no'.{daily}{undo}");
    }
    if scene.steps > 0 {
        return "Next move: bomb, row, column?".into();
    }
    match table.example {
        Some(placement @ Placement { item, row, col }) => format!(
            "Type bomb, row, column: '{placement}' puts the top-left corner of {item} on row {row}, column {col}."
        ),
        None => {
            "Type three numbers: a bomb, then the row and column for its top-left corner.".into()
        }
    }
}

/// Names the first cell that is below zero.
pub(super) fn draw_cause_of_loss(page: &mut Page, board: &Board) {
    let mut below = board.cells().iter().enumerate().filter(|&(_, &value)| value < 0);
    let Some((place, value)) = below.next() else { return };
    let (row, col) = (place / board.width(), place % board.width());
    let others = match below.count() {
        0 => String::new(),
        others => format!(", with {}", count(others, "other cell")),
    };
    let mark = if page.style.reader { "" } else { " (X)" };
    page.say(format!(
        "Row {row}, column {col} went below zero{mark}{others}: the bomb took {} more than it held.",
        -value
    ));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::Layout;
    use crate::games::dice::Seed;
    use crate::games::zero::{self, Puzzle};
    use crate::model::{Course, GameId, Header, Mode, Record};
    use crate::table::Table;

    #[test]
    fn the_question_shows_the_example_that_it_is_given_and_works_none_out() {
        let puzzle = Puzzle { board: vec![vec![1]].try_into().unwrap(), target: 1 };
        let example = zero::example(&puzzle);
        let header = Header {
            id: GameId(1),
            course: Course::new("one", Layout::Board(puzzle.into())),
            seed: Seed(0),
            mode: Mode::Solo,
            ranked: true,
            began_private: false,
        };
        let asked = [example, None].map(|example| {
            let record = Record { example, ..Record::new(header.clone(), Vec::new()) };
            let table = &Table::new(record, None).latest().scene;
            question(table, table.scene.zero().unwrap())
        });
        assert_eq!(asked.map(|question| question.contains("on row 0")), [true, false]);
    }
}
