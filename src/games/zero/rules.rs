//! The rules of Set All to Zero.

use std::collections::VecDeque;
use std::sync::Arc;

use protocol::{Code, Phase, Refusal};
use serde::Serialize;

use super::{Board, Change, Event, Move, Outcome, Placement, Play, Puzzle};
use crate::games::Progress;

/// How many moves in a row can be taken back.
const UNDO_DEPTH: usize = 100;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Zero {
    puzzle: Arc<Puzzle>,
    board: Board,
    steps: u32,
    outcome: Option<Outcome>,
    over: bool,
    undoable: VecDeque<Play>,
    restarted: bool,
    /// The fewest steps of any clear, and those of a clear made before any restart.
    best: Option<u32>,
    first_try: Option<u32>,
    helped: bool,
}

/// All that a player or a watcher may know of a board.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Scene {
    #[serde(skip)]
    pub phase: Phase,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub options: &'static [&'static str],
    pub board: Board,
    pub steps: u32,
    pub target: u32,
    pub outcome: Option<Outcome>,
}

impl Zero {
    pub(crate) fn new(puzzle: Arc<Puzzle>) -> Self {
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

    /// What happens before any move: a board of zeros is won at once.
    pub(crate) fn opening(&self) -> Vec<Event> {
        self.verdict(&self.board, 0)
    }

    pub(crate) fn phase(&self) -> Phase {
        match self.outcome {
            _ if self.over => Phase::Over,
            Some(_) => Phase::Again,
            None => Phase::Zero,
        }
    }

    pub(crate) fn decide(&self, mv: Move) -> Result<Vec<Event>, Refusal> {
        match (self.phase(), mv) {
            (Phase::Over, _) => Err(Code::GameOver.because("This game is over.")),
            (Phase::Zero, Move::Place(placement)) => self.place(placement),
            (_, Move::Place(_)) => Err(super::moves::no_answer()),
            (_, Move::Restart) => Ok(vec![Event::Restarted]),
            (_, Move::Undo) => self.undo(),
            (_, Move::Hint) => Ok(Vec::from_iter((!self.helped).then_some(Event::Hinted))),
            (_, Move::Resign) => {
                Ok(vec![Event::Ended { outcome: self.outcome.unwrap_or(Outcome::Resigned) }])
            }
        }
    }

    fn place(&self, placement: Placement) -> Result<Vec<Event>, Refusal> {
        let changes = self.board.changes(placement).ok_or_else(|| self.overhang(placement))?;
        let steps = self.steps.saturating_add(placement.item.cost());
        let mut board = self.board.clone();
        board.change(&changes);
        let mut events = vec![Event::Played(Play { placement, steps, changes: changes.into() })];
        events.extend(self.verdict(&board, steps));
        Ok(events)
    }

    fn verdict(&self, board: &Board, steps: u32) -> Vec<Event> {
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

    fn undo(&self) -> Result<Vec<Event>, Refusal> {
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

    pub(crate) fn apply(&mut self, event: &Event) {
        match event {
            Event::Played(play) => {
                self.show(play);
                if self.undoable.len() == UNDO_DEPTH {
                    self.undoable.pop_front();
                }
                self.undoable.push_back(play.clone());
            }
            Event::Undone(play) => {
                self.show(play);
                self.undoable.pop_back();
                self.helped = true;
            }
            Event::Cleared { steps, outcome } => {
                self.outcome = Some(*outcome);
                self.best = Some(self.best.map_or(*steps, |best| best.min(*steps)));
                if !self.restarted && self.first_try.is_none() {
                    self.first_try = self.best;
                }
            }
            Event::Lost => self.outcome = Some(Outcome::Lost),
            Event::Restarted => {
                self.board = self.puzzle.board.clone();
                self.steps = 0;
                self.outcome = None;
                self.undoable.clear();
                self.restarted = true;
            }
            Event::Hinted => self.helped = true,
            Event::Ended { outcome } => {
                self.outcome = Some(*outcome);
                self.over = true;
            }
        }
    }

    fn show(&mut self, play: &Play) {
        self.board.change(&play.changes);
        self.steps = play.steps;
        self.outcome = None;
    }

    pub(crate) fn scene(&self) -> Scene {
        let phase = self.phase();
        Scene {
            phase,
            options: if phase == Phase::Again { &["yes", "no"] } else { &[] },
            board: self.board.clone(),
            steps: self.steps,
            target: self.puzzle.target,
            outcome: self.outcome,
        }
    }

    pub(crate) fn progress(&self) -> Progress {
        Progress {
            ending: self.outcome.filter(|_| self.over).map(Into::into),
            score: self.best,
            first_try: self.first_try,
            restarted: self.restarted,
            helped: self.helped,
            ..Progress::default()
        }
    }
}
