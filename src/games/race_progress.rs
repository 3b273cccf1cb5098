//! How far a game has got, told so roughly that it gives no move away.

use super::zero::Board;
use super::{Layout, Scene};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct RaceProgress {
    /// How much of the board is gone, or of the labyrinth explored, in tens. Only success is 100.
    /// The distance to Mount Api would tell a racer which way to go.
    pub percent: u8,
    /// The steps of this attempt, or the exits taken.
    pub spent: u32,
}

impl RaceProgress {
    pub(crate) fn of(layout: &Layout, scene: &Scene) -> Self {
        match (layout, scene) {
            (Layout::Board(puzzle), Scene::Zero(scene)) => {
                let whole = total(&puzzle.board);
                let percent = match &scene.board {
                    board if board.is_clear() => 100,
                    board if board.is_ruined() => 0,
                    board => in_tens(whole.saturating_sub(total(board)), whole),
                };
                Self { percent, spent: scene.steps }
            }
            (Layout::Labyrinth(labyrinth), Scene::Quest(scene)) => {
                let is_delivered = scene.summary.as_ref().is_some_and(|it| it.deliverer.is_some());
                let explored = in_tens(scene.visited.len(), labyrinth.caves().len());
                Self { percent: if is_delivered { 100 } else { explored }, spent: scene.moves }
            }
            _ => Self::default(),
        }
    }
}

fn total(board: &Board) -> usize {
    board.cells().iter().map(|&value| usize::from(value.unsigned_abs())).sum()
}

/// Rounded up, so that a first move shows.
fn in_tens(part: usize, whole: usize) -> u8 {
    (part * 10).div_ceil(whole.max(1)).min(9) as u8 * 10
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_advance_shows_and_none_passes_for_the_finish() {
        let percents = [0, 1, 100, 101, 999, 1_000].map(|part| in_tens(part, 1_000));
        assert_eq!(percents, [0, 10, 10, 20, 90, 90]);
    }
}
