//! Both games as plain data, behind one face: `decide` turns a move into events, and `apply`
//! turns events into the next state. Nothing here knows of sockets, clocks or storage.

pub(crate) mod dice;
pub(crate) mod quest;
pub(crate) mod rivals;
pub(crate) mod zero;

use std::sync::Arc;

use dice::Seed;
use quest::{Labyrinth, MemberId, Quest};
use serde::{Deserialize, Serialize};
use zero::{Puzzle, Zero};

use crate::refusal::{Code, Refusal};

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    strum::Display,
    strum::EnumString,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub(crate) enum Kind {
    Quest,
    Zero,
}

impl Kind {
    pub(crate) const ALL: [Self; 2] = [Self::Quest, Self::Zero];

    /// What this game is played on.
    pub(crate) fn ground(self) -> &'static str {
        match self {
            Self::Quest => "labyrinth",
            Self::Zero => "board",
        }
    }

    /// What this game's score counts.
    pub(crate) fn unit(self) -> &'static str {
        match self {
            Self::Quest => "move",
            Self::Zero => "step",
        }
    }
}

/// What a game is asking for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Phase {
    /// A shared Fellowship that is still gathering.
    Wait,
    Party,
    Fight,
    Way,
    Zero,
    Again,
    Over,
}

/// A whole labyrinth or board.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Layout {
    Labyrinth(Arc<Labyrinth>),
    Board(Arc<Puzzle>),
}

impl Layout {
    pub(crate) fn kind(&self) -> Kind {
        match self {
            Self::Labyrinth(_) => Kind::Quest,
            Self::Board(_) => Kind::Zero,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Game {
    Quest(Quest),
    Zero(Zero),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Move {
    Quest(quest::Move),
    Zero(zero::Move),
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub(crate) enum Event {
    Quest(quest::Event),
    Zero(zero::Event),
}

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub(crate) enum Scene {
    Quest(quest::Scene),
    Zero(zero::Scene),
}

/// How a game is going, for scores and standings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Progress {
    /// The outcome's word, once the game is over.
    pub ending: Option<&'static str>,
    /// The moves of a delivery, or the fewest steps of any clear.
    pub score: Option<u32>,
    /// The same, but only if it was reached without starting again.
    pub first_try: Option<u32>,
    /// Whether a hint or an undo was used.
    pub helped: bool,
}

impl Game {
    pub(crate) fn new(layout: &Layout, seed: Seed) -> Self {
        match layout {
            Layout::Labyrinth(labyrinth) => Self::Quest(Quest::new(Arc::clone(labyrinth), seed)),
            Layout::Board(puzzle) => Self::Zero(Zero::new(Arc::clone(puzzle))),
        }
    }

    /// What happens before anyone moves.
    pub(crate) fn opening(&self) -> Vec<Event> {
        match self {
            Self::Quest(_) => Vec::new(),
            Self::Zero(zero) => zero.opening().into_iter().map(Event::Zero).collect(),
        }
    }

    pub(crate) fn phase(&self) -> Phase {
        match self {
            Self::Quest(quest) => quest.phase(),
            Self::Zero(zero) => zero.phase(),
        }
    }

    pub(crate) fn progress(&self) -> Progress {
        match self {
            Self::Quest(quest) => quest.progress(),
            Self::Zero(zero) => zero.progress(),
        }
    }

    /// Empty on a board, and until a quest's party is picked.
    pub(crate) fn party(&self) -> &[quest::Member] {
        if let Self::Quest(quest) = self { quest.party() } else { &[] }
    }

    pub(crate) fn scene(&self) -> Scene {
        match self {
            Self::Quest(quest) => Scene::Quest(quest.scene()),
            Self::Zero(zero) => Scene::Zero(zero.scene()),
        }
    }

    /// Reads the answer to the game's own question. `me` is the typist's member in a quest.
    pub(crate) fn read(&self, line: &str, me: MemberId) -> Result<Move, Refusal> {
        let line = line.trim().to_lowercase();
        match self {
            Self::Quest(quest) => quest.read(&line, me).map(Move::Quest),
            Self::Zero(zero) => zero::Move::read(&line, zero.phase()).map(Move::Zero),
        }
    }

    pub(crate) fn decide(&self, mv: &Move) -> Result<Vec<Event>, Refusal> {
        match (self, mv) {
            (Self::Quest(quest), Move::Quest(mv)) => {
                Ok(quest.decide(mv)?.into_iter().map(Event::Quest).collect())
            }
            (Self::Zero(zero), Move::Zero(mv)) => {
                Ok(zero.decide(*mv)?.into_iter().map(Event::Zero).collect())
            }
            _ => Err(Code::WrongPlace.because("That move belongs to the other game. Try 'help'.")),
        }
    }

    pub(crate) fn apply(&mut self, events: &[Event]) {
        for event in events {
            match (&mut *self, event) {
                (Self::Quest(quest), Event::Quest(event)) => quest.apply(event),
                (Self::Zero(zero), Event::Zero(event)) => zero.apply(event),
                _ => {}
            }
        }
    }
}

impl Scene {
    pub(crate) fn quest(&self) -> Option<&quest::Scene> {
        if let Self::Quest(scene) = self { Some(scene) } else { None }
    }

    pub(crate) fn zero(&self) -> Option<&zero::Scene> {
        if let Self::Zero(scene) = self { Some(scene) } else { None }
    }
}

impl Move {
    pub(crate) fn resign(kind: Kind) -> Self {
        match kind {
            Kind::Quest => Self::Quest(quest::Move::Resign),
            Kind::Zero => Self::Zero(zero::Move::Resign),
        }
    }

    pub(crate) fn is_resignation(&self) -> bool {
        matches!(self, Self::Quest(quest::Move::Resign) | Self::Zero(zero::Move::Resign))
    }

    /// Taking a hint, which changes nothing but the game's standing.
    pub(crate) fn hint(kind: Kind) -> Self {
        match kind {
            Kind::Quest => Self::Quest(quest::Move::Hint),
            Kind::Zero => Self::Zero(zero::Move::Hint),
        }
    }
}

impl Event {
    pub(crate) fn zero(&self) -> Option<&zero::Event> {
        if let Self::Zero(event) = self { Some(event) } else { None }
    }

    pub(crate) fn is_hint(&self) -> bool {
        matches!(self, Self::Quest(quest::Event::Hinted) | Self::Zero(zero::Event::Hinted))
    }

    /// Reads a stored list of events. The games share some words, so the kind must be given.
    pub(crate) fn read_all(kind: Kind, json: &str) -> serde_json::Result<Vec<Self>> {
        Ok(match kind {
            Kind::Quest => {
                serde_json::from_str::<Vec<_>>(json)?.into_iter().map(Self::Quest).collect()
            }
            Kind::Zero => {
                serde_json::from_str::<Vec<_>>(json)?.into_iter().map(Self::Zero).collect()
            }
        })
    }
}

/// The words of a move, which spaces or commas separate.
fn split(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty())
}
