//! The rules of Set All to Zero.

use std::collections::VecDeque;
use std::sync::Arc;

use protocol::{Code, Phase, Refusal};

use super::{Board, Change, Event, Outcome, Placement, Play, Puzzle};

/// How many moves in a row can be taken back.
pub(super) const UNDO_DEPTH: usize = 100;

#[derive(Clone, Debug, PartialEq)]
pub struct Zero {
    pub(super) puzzle: Arc<Puzzle>,
    pub(super) board: Board,
    pub(super) steps: u32,
    pub(super) outcome: Option<Outcome>,
    pub(super) over: bool,
    pub(super) undoable: VecDeque<Play>,
    pub(super) restarted: bool,
    /// The fewest steps of any clear, and those of a clear made before any restart.
    pub(super) best: Option<u32>,
    pub(super) first_try: Option<u32>,
    pub(super) helped: bool,
}

/// All that a player or a watcher may know of a board.
#[derive(Clone, Debug)]
pub struct Scene {
    pub phase: Phase,
    pub options: &'static [&'static str],
    pub board: Board,
    pub steps: u32,
    pub target: u32,
    pub outcome: Option<Outcome>,
}

impl Zero {
    pub fn new(puzzle: Arc<Puzzle>) -> Self {
        Self {
            board: puzzle.board.clone(),
            puzzle,
            steps: 0,
            outcome: None,
            over: false,
            undoable: VecDeque::new(),
            restarted: false,
            best: None,
            first_try: None,
            helped: false,
        }
    }

    pub(super) fn place(&self, placement: Placement) -> Result<Vec<Event>, Refusal> {
        let changes = self.board.changes(placement).ok_or_else(|| self.overhang(placement))?;
        let steps = self.steps.saturating_add(placement.item.cost());
        let mut board = self.board.clone();
        board.change(&changes);
        let mut events = vec![Event::Played(Play { placement, steps, changes: changes.into() })];
        events.extend(self.verdict(&board, steps));
        Ok(events)
    }

    /// What follows from a board that stands so after `steps`: a loss, a clear, or nothing.
    pub(super) fn verdict(&self, board: &Board, steps: u32) -> Vec<Event> {
        if board.is_ruined() {
            vec![Event::Lost]
        } else if !board.is_clear() {
            vec![]
        } else if steps <= self.puzzle.target {
            let outcome = Outcome::Won;
            vec![Event::Cleared { steps, outcome }, Event::Ended { outcome }]
        } else {
            vec![Event::Cleared { steps, outcome: Outcome::Finished }]
        }
    }

    fn overhang(&self, Placement { item, .. }: Placement) -> Refusal {
        let side = item.side();
        match self.board.last_corner(item) {
            Some((row, col)) => Code::OffBoard
                .because(format!("{item} is {side}x{side} and would hang over the edge there."))
                .advise(format!(
                    "Its top-left corner can go on rows 0 to {row} and columns 0 to {col}."
                )),
            None => Code::OffBoard
                .because(format!("{item} is {side}x{side}, too big for this board."))
                .advise("Try a smaller bomb."),
        }
    }

    pub(super) fn undo(&self) -> Result<Vec<Event>, Refusal> {
        let last = self.undoable.back().ok_or_else(|| {
            Code::NothingToUndo.because("There is no move to take back.").advise(format!(
                "'undo' reaches {UNDO_DEPTH} moves back, and 'restart' goes to the start."
            ))
        })?;
        Ok(vec![Event::Undone(Play {
            placement: last.placement,
            steps: self.steps.saturating_sub(last.placement.item.cost()),
            changes: last
                .changes
                .iter()
                .map(|&Change(r, c, old, new)| Change(r, c, new, old))
                .collect(),
        })])
    }

    /// For a move that is made, and for one that is taken back.
    pub(super) fn change_board(&mut self, play: &Play) {
        self.board.change(&play.changes);
        self.steps = play.steps;
        self.outcome = None;
    }
}
