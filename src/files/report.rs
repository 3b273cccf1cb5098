//! What `check` and `submit` say of a good file: what it holds, and how hard it is.

use super::{Fault, Loaded};
use crate::games::Layout;
use crate::games::quest::win_rate;
use crate::games::rivals::suited_parties;
use crate::games::zero::{Assessment, assess};
use crate::util::words::{count, list};

pub(crate) struct Report {
    pub findings: Findings,
    pub warnings: Vec<Fault>,
}

pub(crate) enum Findings {
    /// `rivals` is the numbers of parties that it suits, or why it suits none.
    Labyrinth {
        caves: usize,
        win_rate: Option<u8>,
        rivals: Result<Vec<usize>, String>,
    },
    Board {
        height: usize,
        width: usize,
        target: u32,
        fewest: Assessment,
    },
}

impl Report {
    /// Simulates a labyrinth or solves a board, which may take seconds.
    pub(crate) fn of(name: &str, loaded: &Loaded) -> Self {
        let mut warnings = loaded.warnings.clone();
        let findings = match &loaded.layout {
            Layout::Labyrinth(labyrinth) | Layout::Rivals(Some(labyrinth)) => Findings::Labyrinth {
                caves: labyrinth.caves().len(),
                win_rate: win_rate(labyrinth),
                rivals: suited_parties(labyrinth).map_err(|why| why.to_string()),
            },
            Layout::Rivals(None) => unreachable!("no file is read as a labyrinth yet to be drawn"),
            Layout::Board(puzzle) => {
                let (height, width) = (puzzle.board.height(), puzzle.board.width());
                let (target, fewest) = (puzzle.target, assess(puzzle));
                let doubt = doubt_about(target, fewest);
                warnings.extend(doubt.map(|cause| Fault::warning(name, loaded.last_line, cause)));
                Findings::Board { height, width, target, fewest }
            }
        };
        Self { findings, warnings }
    }
}

impl Findings {
    /// `labyrinth, 6 caves`
    pub(crate) fn summary(&self) -> String {
        match *self {
            Self::Labyrinth { caves, .. } => format!("labyrinth, {}", count(caves, "cave")),
            Self::Board { height, width, target, .. } => {
                format!("board, {height}x{width}, target {target}")
            }
        }
    }

    /// The lines that go under the summary.
    pub(crate) fn details(&self) -> Vec<String> {
        match self {
            Self::Labyrinth { win_rate, rivals, .. } => vec![
                match win_rate {
                    Some(rate) => format!("win rate {rate}% with sensible play"),
                    None => "win rate unknown: its quests are too long to simulate".into(),
                },
                match rivals {
                    Ok(parties) => format!("suits Rivals for {} parties", list(parties, "or")),
                    Err(why) => format!("does not suit Rivals: {why}"),
                },
            ],
            Self::Board { fewest: Assessment { best, lower_bound }, .. } if best == lower_bound => {
                vec![format!("fewest steps {best}, proven")]
            }
            Self::Board { fewest: Assessment { best, lower_bound }, .. } => vec![format!(
                "fewest steps between {lower_bound} and {best}: 'questline solve' can search longer"
            )],
        }
    }
}

fn doubt_about(target: u32, Assessment { best, lower_bound }: Assessment) -> Option<String> {
    if target < lower_bound {
        let needed = count(lower_bound, "step");
        Some(format!("the target of {target} is unreachable: the board takes at least {needed}"))
    } else if best < target {
        let enough = count(best, "step");
        Some(format!("the target of {target} can be beaten: the board can be cleared in {enough}"))
    } else {
        None
    }
}
