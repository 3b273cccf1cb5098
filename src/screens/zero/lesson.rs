//! What a board teaches as it is played: the goal, how to move, and why a try was lost.

use std::sync::LazyLock;

use games::words::count;
use games::zero::{Board, Placement, Scene};
use games::{Course, Layout};
use protocol::Phase;

use crate::screens::{Ink, Page, TableScene};
use crate::util::cache::Cache;

pub(super) fn draw_goal(page: &mut Page, table: &TableScene, scene: &Scene) {
    if table.would_be_unranked_by_help() {
        page.say_in(Ink::Faint, "'hint' and 'undo' can help, but they make the game unranked.");
    }
    let steps = count(scene.target, "step");
    page.say(format!("Bring every number to 0 in {steps}. If any goes below 0, you lose."));
}

pub(super) fn question(table: &TableScene, scene: &Scene) -> String {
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
    match example(&table.course) {
        Some(placement @ Placement { item, row, col }) => format!(
            "Type bomb, row, column: '{placement}' puts the top-left corner of {item} on row {row}, column {col}."
        ),
        None => {
            "Type three numbers: a bomb, then the row and column for its top-left corner.".into()
        }
    }
}

/// Worked out once for each board, since that takes a run of the solver.
fn example(course: &Course) -> Option<Placement> {
    const BOARDS_KEPT: usize = 1_024;
    static BY_DIGEST: LazyLock<Cache<[u8; 32], Option<Placement>>> =
        LazyLock::new(|| Cache::new(BOARDS_KEPT));
    let Layout::Board(puzzle) = &course.layout else { return None };
    BY_DIGEST.get_or(course.digest, |_| games::zero::example(puzzle))
}

/// Names the first cell that is below zero.
pub(super) fn draw_cause_of_loss(page: &mut Page, board: &Board) {
    let mut below = board.cells().iter().enumerate().filter(|&(_, &value)| value < 0);
    let Some((place, value)) = below.next() else { return };
    let row = place / board.width();
    let col = place % board.width();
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
    use games::zero::Puzzle;

    use super::*;

    #[test]
    fn only_a_beginners_board_has_an_example() {
        let example_on = |value, target| {
            let puzzle = Puzzle { board: vec![vec![value]].try_into().unwrap(), target };
            example(&Course::new("one", Layout::Board(puzzle.into()))).map(|it| it.to_string())
        };
        assert_eq!(example_on(1, 1).as_deref(), Some("5 0 0"));
        assert_eq!(example_on(9, 9), None);
    }
}
