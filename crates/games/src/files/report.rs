//! What `check` and `submit` say of a good file: what it holds, and how hard it is.

use super::{Content, Fault, GoodFile};
use crate::quest::win_rate;
use crate::rivals::suited_parties;
use crate::words::{count, list};
use crate::zero::{Assessment, assess};

pub struct Report {
    pub findings: Findings,
    pub warnings: Vec<Fault>,
}

pub enum Findings {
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
    pub fn of(name: &str, file: &GoodFile) -> Self {
        let findings = Findings::of(&file.content);
        let mut warnings = file.warnings.clone();
        if let Findings::Board { target, fewest, .. } = findings {
            let doubt = target_warning(target, fewest);
            warnings.extend(doubt.map(|cause| Fault::warning(name, file.last_line, cause)));
        }
        Self { findings, warnings }
    }
}

impl Findings {
    /// Simulates a labyrinth or solves a board, which may take seconds.
    pub fn of(content: &Content) -> Self {
        match content {
            Content::Labyrinth(labyrinth) => Self::Labyrinth {
                caves: labyrinth.caves().len(),
                win_rate: win_rate(labyrinth),
                rivals: suited_parties(labyrinth).map_err(|why| why.to_string()),
            },
            Content::Board(puzzle) => Self::Board {
                height: puzzle.board.height(),
                width: puzzle.board.width(),
                target: puzzle.target,
                fewest: assess(puzzle),
            },
        }
    }

    /// `labyrinth, 6 caves`
    pub fn summary(&self) -> String {
        match *self {
            Self::Labyrinth { caves, .. } => format!("labyrinth, {}", count(caves, "cave")),
            Self::Board { height, width, target, .. } => {
                format!("board, {height}x{width}, target {target}")
            }
        }
    }

    /// The lines that go under the summary.
    pub fn details(&self) -> Vec<String> {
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

fn target_warning(target: u32, Assessment { best, lower_bound }: Assessment) -> Option<String> {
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
