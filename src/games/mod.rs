//! Every game as plain data, behind one face: `decide` turns a move into events, and `apply`
//! turns events into the next state. Nothing here knows of sockets, clocks or storage.

pub(crate) mod dice;
mod level;
mod plan;
pub(crate) mod quest;
mod race_progress;
pub(crate) mod rivals;
pub(crate) mod zero;

use std::sync::Arc;

use protocol::{Code, Phase, Refusal};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use dice::Seed;
use quest::{Labyrinth, MemberId, Quest};
use rivals::{MAX_PARTIES, Rivals};
use zero::{Puzzle, Zero};

pub(crate) use level::Level;
pub(crate) use plan::Plan;
pub(crate) use race_progress::RaceProgress;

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
    strum::EnumIter,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub(crate) enum Kind {
    Quest,
    Zero,
    Rivals,
}

impl Kind {
    pub(crate) const ALL: [Self; 3] = [Self::Quest, Self::Zero, Self::Rivals];
    /// The games that are played against a course, and so have files, races and dailies.
    pub(crate) const SOLO: [Self; 2] = [Self::Quest, Self::Zero];

    pub(crate) fn is_solo(&self) -> bool {
        Self::SOLO.contains(self)
    }

    /// What this game is played on.
    pub(crate) fn ground(self) -> &'static str {
        match self {
            Self::Quest | Self::Rivals => "labyrinth",
            Self::Zero => "board",
        }
    }

    /// What this game's score counts.
    pub(crate) fn unit(self) -> &'static str {
        match self {
            Self::Quest => "move",
            Self::Zero => "step",
            Self::Rivals => "win",
        }
    }
}

/// A whole labyrinth or board.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Layout {
    Labyrinth(Arc<Labyrinth>),
    Board(Arc<Puzzle>),
    /// A labyrinth to play Rivals in. `None` has one drawn at the start.
    Rivals(Option<Arc<Labyrinth>>),
}

impl Layout {
    pub(crate) fn kind(&self) -> Kind {
        match self {
            Self::Labyrinth(_) => Kind::Quest,
            Self::Board(_) => Kind::Zero,
            Self::Rivals(_) => Kind::Rivals,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Game {
    Quest(Quest),
    Zero(Zero),
    Rivals(Rivals),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Move {
    Quest(quest::Move),
    Zero(zero::Move),
    Rivals(rivals::Move),
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub(crate) enum Event {
    Quest(quest::Event),
    Zero(zero::Event),
    Rivals(rivals::Event),
}

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub(crate) enum Scene {
    Quest(quest::Scene),
    Zero(zero::Scene),
    /// `None` until the start.
    Rivals(Option<Box<rivals::Scene>>),
}

pub(crate) type Places = [Option<u8>; MAX_PARTIES];

/// Why a race ends a game that its player has not given up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stop {
    OutOfTime,
    Removed,
}

/// How a game is going, for scores and standings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Progress {
    /// The outcome's word, once the game is over.
    pub ending: Option<&'static str>,
    /// The moves of a delivery, or the fewest steps of any clear.
    pub score: Option<u32>,
    /// The same, but only if it was reached without starting again.
    pub first_try: Option<u32>,
    /// Whether the board has been started again.
    pub restarted: bool,
    /// Whether a hint or an undo was used.
    pub helped: bool,
    /// Each seat's place, once a game of Rivals has been won.
    pub places: Places,
}

impl Game {
    pub(crate) fn new(layout: &Layout, seed: Seed) -> Self {
        match layout {
            Layout::Labyrinth(labyrinth) => Self::Quest(Quest::new(Arc::clone(labyrinth), seed)),
            Layout::Board(puzzle) => Self::Zero(Zero::new(Arc::clone(puzzle))),
            Layout::Rivals(labyrinth) => Self::Rivals(Rivals::new(labyrinth.clone(), seed)),
        }
    }

    /// What happens before anyone moves.
    pub(crate) fn opening(&self) -> Vec<Event> {
        match self {
            Self::Quest(_) | Self::Rivals(_) => Vec::new(),
            Self::Zero(zero) => zero.opening().into_iter().map(Event::Zero).collect(),
        }
    }

    /// The events of a resignation, with `why` as the outcome. A board that is already cleared or
    /// lost keeps that outcome.
    pub(crate) fn stop(&self, why: Stop) -> Result<Vec<Event>, Refusal> {
        let resignation = match self {
            Self::Quest(_) => Move::resign(Kind::Quest),
            Self::Zero(_) => Move::resign(Kind::Zero),
            Self::Rivals(_) => return Err(other_game()),
        };
        let mut events = self.decide(&resignation)?;
        match events.last_mut() {
            Some(Event::Quest(quest::Event::Ended { summary })) => summary.outcome = why.into(),
            Some(Event::Zero(zero::Event::Ended {
                outcome: outcome @ zero::Outcome::Resigned,
            })) => {
                *outcome = why.into();
            }
            _ => {}
        }
        Ok(events)
    }

    pub(crate) fn phase(&self) -> Phase {
        match self {
            Self::Quest(quest) => quest.phase(),
            Self::Zero(zero) => zero.phase(),
            Self::Rivals(rivals) => rivals.phase(),
        }
    }

    pub(crate) fn progress(&self) -> Progress {
        match self {
            Self::Quest(quest) => quest.progress(),
            Self::Zero(zero) => zero.progress(),
            Self::Rivals(rivals) => rivals.progress(),
        }
    }

    /// Empty on a board, and until a quest's party is picked.
    pub(crate) fn party(&self) -> &[quest::Member] {
        if let Self::Quest(quest) = self { quest.party() } else { &[] }
    }

    pub(crate) fn rivals(&self) -> Option<&Rivals> {
        if let Self::Rivals(rivals) = self { Some(rivals) } else { None }
    }

    pub(crate) fn scene(&self) -> Scene {
        match self {
            Self::Quest(quest) => Scene::Quest(quest.scene()),
            Self::Zero(zero) => Scene::Zero(zero.scene()),
            Self::Rivals(rivals) => Scene::Rivals(rivals.scene().map(Box::new)),
        }
    }

    /// Reads the answer to the game's own question. `me` is the typist's member in a quest.
    pub(crate) fn read(&self, line: &str, me: MemberId) -> Result<Move, Refusal> {
        let line = line.trim().to_lowercase();
        match self {
            Self::Quest(quest) => quest.read(&line, me).map(Move::Quest),
            Self::Zero(zero) => zero::Move::read(&line, zero.phase()).map(Move::Zero),
            // A line is one order among several, and only a whole round is a move.
            Self::Rivals(_) => Err(other_game()),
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
            (Self::Rivals(rivals), Move::Rivals(mv)) => {
                Ok(rivals.decide(mv)?.into_iter().map(Event::Rivals).collect())
            }
            _ => Err(other_game()),
        }
    }

    pub(crate) fn apply(&mut self, events: &[Event]) {
        for event in events {
            match (&mut *self, event) {
                (Self::Quest(quest), Event::Quest(event)) => quest.apply(event),
                (Self::Zero(zero), Event::Zero(event)) => zero.apply(event),
                (Self::Rivals(rivals), Event::Rivals(event)) => rivals.apply(event),
                _ => {}
            }
        }
    }
}

impl Scene {
    pub(crate) fn rivals(&self) -> Option<&rivals::Scene> {
        if let Self::Rivals(scene) = self { scene.as_deref() } else { None }
    }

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
            Kind::Rivals => Self::Rivals(rivals::Move::Abandon),
        }
    }

    pub(crate) fn is_resignation(&self) -> bool {
        matches!(
            self,
            Self::Quest(quest::Move::Resign)
                | Self::Zero(zero::Move::Resign)
                | Self::Rivals(rivals::Move::Abandon)
        )
    }
}

impl Event {
    pub(crate) fn rivals(&self) -> Option<&rivals::Event> {
        if let Self::Rivals(event) = self { Some(event) } else { None }
    }

    /// Whether its player gives up their seat with it, while the game goes on.
    pub(crate) fn is_handover(&self) -> bool {
        matches!(self, Self::Rivals(rivals::Event::TakenOver { .. }))
    }

    pub(crate) fn quest(&self) -> Option<&quest::Event> {
        if let Self::Quest(event) = self { Some(event) } else { None }
    }

    pub(crate) fn zero(&self) -> Option<&zero::Event> {
        if let Self::Zero(event) = self { Some(event) } else { None }
    }

    pub(crate) fn is_hint(&self) -> bool {
        matches!(self, Self::Quest(quest::Event::Hinted) | Self::Zero(zero::Event::Hinted))
    }

    /// Reads a stored list of events. The games share some words, so the kind must be given.
    pub(crate) fn read_all(kind: Kind, json: &str) -> serde_json::Result<Vec<Self>> {
        fn read<E: DeserializeOwned>(
            json: &str,
            wrap: fn(E) -> Event,
        ) -> serde_json::Result<Vec<Event>> {
            Ok(serde_json::from_str::<Vec<E>>(json)?.into_iter().map(wrap).collect())
        }
        match kind {
            Kind::Quest => read(json, Self::Quest),
            Kind::Zero => read(json, Self::Zero),
            Kind::Rivals => read(json, Self::Rivals),
        }
    }
}

fn other_game() -> Refusal {
    Code::WrongPlace.because("That move belongs to another game.").advise("Try 'help'.")
}

/// The words of a move, without the punctuation around them.
fn split(line: &str) -> impl Iterator<Item = &str> {
    let words = line.split(|c: char| c.is_whitespace() || ",;:=()[]\"".contains(c));
    let bare = words.map(|word| word.trim_end_matches(['.', '!', '?']).trim_matches('\''));
    bare.filter(|word| !word.is_empty())
}
