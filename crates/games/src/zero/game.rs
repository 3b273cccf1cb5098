//! Set All to Zero as a [`Game`].

use protocol::{Code, Kind, Phase, Refusal};

use super::rules::UNDO_DEPTH;
use super::{Board, Event, Move, Outcome, Scene, Zero, computer};
use crate::declaration::{GameSpec, Scoring, Turns};
use crate::dice::Dice;
use crate::game::{Control, Game, Occupant, Progress, Stop};
use crate::level::Level;
use crate::plan::Plan;
use crate::race_progress::{RaceProgress, in_tens};

pub(crate) const SPEC: GameSpec = GameSpec {
    turns: Turns::OnePlayer,
    scoring: Scoring::Score,
    unit: "step",
    max_seats: 1,
    roles: &[],
    course_noun: "board",
    courses_of: Some(Kind::Zero),
    default_course: "game01",
    has_dice: false,
};

impl Game for Zero {
    type Move = Move;
    type Event = Event;
    type Scene = Scene;

    fn phase(&self) -> Phase {
        match self.outcome {
            _ if self.over => Phase::Over,
            Some(_) => Phase::Again,
            None => Phase::Zero,
        }
    }

    fn progress(&self) -> Progress {
        Progress {
            ending: if self.over { self.outcome.map(Into::into) } else { None },
            score: self.best,
            first_try: self.first_try,
            restarted: self.restarted,
            helped: self.helped,
            ..Progress::default()
        }
    }

    fn scene(&self, _: &[Occupant]) -> Scene {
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

    fn decide(&self, &mv: &Move) -> Result<Vec<Event>, Refusal> {
        match (self.phase(), mv) {
            (Phase::Over, _) => Err(Code::GameOver.because("This game is over.")),
            (Phase::Zero, Move::Place(placement)) => self.place(placement),
            (_, Move::Place(_)) => Err(super::moves::no_answer()),
            (_, Move::Restart) => Ok(vec![Event::Restarted]),
            (_, Move::Undo) => self.undo(),
            (_, Move::Hint) if self.helped => Ok(Vec::new()),
            (_, Move::Hint) => Ok(vec![Event::Hinted]),
            (_, Move::Resign) => {
                Ok(vec![Event::Ended { outcome: self.outcome.unwrap_or(Outcome::Resigned) }])
            }
        }
    }

    fn apply(&mut self, event: &Event) {
        match event {
            Event::Played(play) => {
                self.change_board(play);
                if self.undoable.len() == UNDO_DEPTH {
                    self.undoable.pop_front();
                }
                self.undoable.push_back(play.clone());
            }
            Event::Undone(play) => {
                self.change_board(play);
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

    /// What happens before any move: a board of zeros is won at once.
    fn opening(&self) -> Vec<Event> {
        self.verdict(&self.board, 0)
    }

    fn read(&self, _: usize, line: &str) -> Result<Move, Refusal> {
        Move::read(line, self.phase())
    }

    fn resignation(&self, _: usize, _: bool) -> Option<Move> {
        Some(Move::Resign)
    }

    fn control(control: Control) -> Option<Move> {
        Some(match control {
            Control::Hint => Move::Hint,
            Control::Undo => Move::Undo,
            Control::Restart => Move::Restart,
        })
    }

    fn is_hint(event: &Event) -> bool {
        *event == Event::Hinted
    }

    fn computers_move(&self, level: Level, dice: &mut Dice) -> Option<Move> {
        if self.phase() == Phase::Again {
            return Some(Move::Resign);
        }
        computer::choose(&self.board, level, dice).map(Move::Place)
    }

    fn race_progress(&self) -> RaceProgress {
        let whole = total(&self.puzzle.board);
        let percent = if self.board.is_clear() {
            100
        } else if self.board.is_ruined() {
            0
        } else {
            in_tens(whole.saturating_sub(total(&self.board)), whole)
        };
        RaceProgress { percent, spent: self.steps }
    }

    /// A board that is already cleared or lost keeps that outcome.
    fn stop(&self, why: Stop) -> Result<Vec<Event>, Refusal> {
        let mut events = self.decide(&Move::Resign)?;
        if let Some(Event::Ended { outcome: outcome @ Outcome::Resigned }) = events.last_mut() {
            *outcome = why.into();
        }
        Ok(events)
    }

    fn add_to_plan(event: &Event, plan: &mut Plan) -> bool {
        match event {
            Event::Played(play) => plan.push(super::plan::step(play.placement, &play.changes)),
            Event::Restarted => plan.moves.clear(),
            Event::Cleared { steps, .. } => return *steps == plan.score,
            _ => {}
        }
        false
    }
}

fn total(board: &Board) -> usize {
    board.cells().iter().map(|&value| usize::from(value.unsigned_abs())).sum()
}
