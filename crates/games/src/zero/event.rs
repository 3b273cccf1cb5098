//! What happens on a board. Events hold results, so an old game needs no rules to be rebuilt.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Change, Placement};
use crate::game::Stop;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    Played(Play),
    Undone(Play),
    Cleared { steps: u32, outcome: Outcome },
    Lost,
    Restarted,
    Hinted,
    Ended { outcome: Outcome },
}

/// A placement made or taken back, with the step count after it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Play {
    #[serde(flatten)]
    pub placement: Placement,
    pub steps: u32,
    pub changes: Arc<[Change]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Outcome {
    Won,
    Finished,
    Lost,
    Resigned,
    OutOfTime,
    Removed,
}

impl From<Stop> for Outcome {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::OutOfTime => Self::OutOfTime,
            Stop::Removed => Self::Removed,
        }
    }
}
