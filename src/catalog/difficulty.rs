//! How hard a course is, as lists show it and as a submission is stored with it.

use games::files::Findings;
use games::zero::Assessment;
use protocol::Difficulty;
use serde::{Deserialize, Serialize};

/// It is stored as JSON, so never rename a field.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(untagged)]
pub(super) enum StoredDifficulty {
    Labyrinth { caves: usize, win_rate: Option<u8> },
    Board { height: usize, width: usize, target: u32, best: u32, proven: bool },
}

impl StoredDifficulty {
    pub(super) fn of(findings: &Findings) -> Self {
        match *findings {
            Findings::Labyrinth { caves, win_rate, .. } => Self::Labyrinth { caves, win_rate },
            Findings::Board { height, width, target, fewest: Assessment { best, lower_bound } } => {
                Self::Board { height, width, target, best, proven: best == lower_bound }
            }
        }
    }

    pub(super) fn to_json(self) -> Difficulty {
        match self {
            Self::Labyrinth { caves, win_rate } => Difficulty::Labyrinth { caves, win_rate },
            Self::Board { height, width, target, best, proven } => {
                Difficulty::Board { height, width, target, best, proven }
            }
        }
    }
}
