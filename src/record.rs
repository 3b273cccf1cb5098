//! A game and a race as they are stored, and who may see them.

use std::collections::HashSet;
use std::fmt;
use std::sync::Arc;

use jiff::civil::Date;
use jiff::tz::TimeZone;
use serde::Serialize;
use sha2::{Digest, Sha256};

use crate::games::dice::Seed;
use crate::games::quest::Folk;
use crate::games::{Event, Game, Kind, Layout};
use crate::player::{Name, Player, PlayerId};
use crate::refusal::{Code, Refusal};

/// Stored with each game, so that a later release knows which rules it was begun under.
pub(crate) const RULES_VERSION: u32 = 1;

/// Games and races share one sequence of ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub(crate) struct GameId(pub i64);

/// Counts a game's events from 1.
pub(crate) type Seq = u32;

/// A labyrinth or a board with its name.
#[derive(Debug)]
pub(crate) struct Course {
    pub name: String,
    pub layout: Layout,
    /// Scores go by content, so an edited file starts afresh and a renamed one does not.
    pub digest: [u8; 32],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    Solo,
    Shared,
    /// `veiled`: the race is neither open nor over, so its moves are secret.
    Race {
        race: GameId,
        veiled: bool,
    },
    Daily(Date),
}

/// What is settled when a game is made.
#[derive(Clone, Debug)]
pub(crate) struct Header {
    pub id: GameId,
    pub course: Arc<Course>,
    pub seed: Seed,
    pub mode: Mode,
    pub ranked: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Seat {
    pub player: PlayerId,
    pub name: Name,
    /// What this player joined a shared Fellowship as. The first seat is the hobbit regardless.
    pub folk: Folk,
    pub resigned: bool,
    pub private: bool,
}

/// One move's events. `seq` is that of the last of them, and `seat` is whose move it was.
#[derive(Clone, Debug)]
pub(crate) struct StoredMove {
    pub seq: Seq,
    pub seat: Option<usize>,
    pub events: Vec<Event>,
}

/// A game rebuilt from its events, up to `seq`.
#[derive(Clone, Debug)]
pub(crate) struct Record {
    pub header: Header,
    pub seats: Vec<Seat>,
    pub game: Game,
    pub seq: Seq,
}

/// Someone who wants to see a game, with all that bears on whether they may.
#[derive(Clone, Debug)]
pub(crate) struct Viewer {
    pub id: PlayerId,
    pub blocked_by: HashSet<PlayerId>,
    pub refereeing: Vec<GameId>,
    pub dailies_done: Vec<(Date, Kind)>,
}

#[derive(Clone, Debug)]
pub(crate) struct Race {
    pub id: GameId,
    pub course: Arc<Course>,
    pub open: bool,
    pub owner: PlayerId,
    pub owner_name: Name,
    /// The owner runs the race without playing.
    pub refereed: bool,
    pub started: bool,
    /// Every racer is done, or everyone left before the start.
    pub over: bool,
    /// The owner is playing in private, so only those who enter may know of it.
    pub private: bool,
    /// Those who are done, best first, and then the rest in the order they joined.
    pub racers: Vec<Racer>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Racer {
    #[serde(skip)]
    pub id: PlayerId,
    pub player: Name,
    /// `None` until this racer is done.
    pub rank: Option<usize>,
    pub outcome: Option<String>,
    pub score: Option<u32>,
    pub game: Option<GameId>,
    /// Only those in the race may know of this racer.
    #[serde(skip)]
    pub private: bool,
}

/// A game in a player's history.
#[derive(Serialize)]
pub(crate) struct Past {
    pub game: GameId,
    pub kind: Kind,
    pub name: String,
    pub date: String,
    /// `None` while the game is unfinished.
    pub outcome: Option<String>,
    pub score: Option<u32>,
    pub ranked: bool,
    pub shared: bool,
    pub race: Option<GameId>,
    pub private: bool,
}

/// A player's best result on a course.
#[derive(Serialize)]
pub(crate) struct Best {
    pub rank: u32,
    pub player: Name,
    pub score: u32,
    pub game: GameId,
    pub date: String,
}

impl Course {
    pub(crate) fn new(name: impl Into<String>, layout: Layout) -> Arc<Self> {
        let digest = Sha256::digest(layout_json(&layout)).into();
        Arc::new(Self { name: name.into(), layout, digest })
    }

    pub(crate) fn kind(&self) -> Kind {
        self.layout.kind()
    }
}

pub(crate) fn layout_json(layout: &Layout) -> String {
    serde_json::to_string(layout).unwrap_or_default()
}

impl Seat {
    pub(crate) fn new(player: &Player, folk: Folk) -> Self {
        let private = player.settings.private;
        Self { player: player.id, name: player.name.clone(), folk, resigned: false, private }
    }
}

impl Record {
    pub(crate) fn new(header: Header, seats: Vec<Seat>) -> Self {
        Self { game: Game::new(&header.course.layout, header.seed), header, seats, seq: 0 }
    }

    pub(crate) fn apply(&mut self, stored: &StoredMove) {
        self.game.apply(&stored.events);
        self.seq = stored.seq;
    }

    pub(crate) fn seat_of(&self, player: PlayerId) -> Option<usize> {
        self.seats.iter().position(|seat| seat.player == player)
    }

    pub(crate) fn is_private(&self) -> bool {
        self.seats.iter().any(|seat| seat.private)
    }

    /// Whether `viewer` may know that this game exists.
    pub(crate) fn is_listed_for(&self, viewer: PlayerId) -> bool {
        !self.is_private() || self.seat_of(viewer).is_some()
    }

    pub(crate) fn blocks(&self, viewer: &Viewer) -> bool {
        self.seats.iter().any(|seat| viewer.blocked_by.contains(&seat.player))
    }

    /// The one check behind watching, replaying and reviewing.
    pub(crate) fn admit(&self, viewer: &Viewer) -> Result<(), Refusal> {
        let (id, kind) = (self.header.id, self.header.course.kind());
        match self.header.mode {
            _ if self.seat_of(viewer.id).is_some() => Ok(()),
            _ if self.is_private() => Err(id.not_found()),
            _ if self.blocks(viewer) => Err(id.closed()),
            Mode::Race { race, veiled: true } if !viewer.refereeing.contains(&race) => {
                Err(Code::Hidden.because(format!(
                    "Game {id} is secret until its race is over. 'watch {race}' shows the standings."
                )))
            }
            Mode::Daily(day) if day == today() && !viewer.dailies_done.contains(&(day, kind)) => {
                Err(Code::Hidden.because(format!(
                    "Game {id} is today's daily. Finish your own first: 'daily {kind}'."
                )))
            }
            _ => Ok(()),
        }
    }

    /// As `admit`, but a seat that was given up is no way round a block.
    pub(crate) fn admit_watcher(&self, viewer: &Viewer) -> Result<(), Refusal> {
        let resigned = self.seats.iter().any(|seat| seat.player == viewer.id && seat.resigned);
        if resigned && self.blocks(viewer) {
            Err(self.header.id.closed())
        } else {
            self.admit(viewer)
        }
    }
}

impl Race {
    pub(crate) const MOST_RACERS: usize = 64;

    pub(crate) fn racer(&self, player: PlayerId) -> Option<&Racer> {
        self.racers.iter().find(|racer| racer.id == player)
    }

    pub(crate) fn includes(&self, player: PlayerId) -> bool {
        self.owner == player || self.racer(player).is_some()
    }

    pub(crate) fn admit(&self, viewer: &Viewer) -> Result<(), Refusal> {
        if self.private && !self.includes(viewer.id) {
            return Err(self.id.not_found());
        }
        self.refuse_blocked(viewer)
    }

    /// Only the owner's blocks count, so that one pupil cannot shut another out of a class's race.
    pub(crate) fn refuse_blocked(&self, viewer: &Viewer) -> Result<(), Refusal> {
        let shut_out = viewer.blocked_by.contains(&self.owner) && !self.includes(viewer.id);
        if shut_out { Err(self.id.closed()) } else { Ok(()) }
    }

    /// The race as an onlooker sees it, without its private racers.
    pub(crate) fn in_public(&self) -> Self {
        let mut race = self.clone();
        race.racers.retain(|racer| !racer.private);
        race
    }
}

impl GameId {
    pub(crate) fn closed(self) -> Refusal {
        Code::Blocked.because(format!("Game {self} is closed to you. 'games' lists others."))
    }

    /// A private game gets the same answer as one that never was.
    pub(crate) fn not_found(self) -> Refusal {
        Code::NotFound.because(format!(
            "There is no game {self} for you to see. 'games' lists live ones, and 'history' yours."
        ))
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The UTC day.
pub(crate) fn today() -> Date {
    TimeZone::UTC.to_datetime(jiff::Timestamp::now()).date()
}
