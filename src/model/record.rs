//! A game as it is stored, and who may see it.

use super::{Access, Header, Mode, NameOwner, Seq};
use crate::games::quest::{Folk, MOST_COMPANIONS};
use crate::games::rivals::MOST_PARTIES;
use crate::games::{Event, Game, Move, Phase};
use crate::player::{Name, Player, PlayerId};
use crate::refusal::{Code, Refusal};

/// Stored with each game, so that a later release knows which rules it was begun under.
pub(crate) const RULES_VERSION: u32 = 1;
/// Bounds what one game stores, and how long it takes to load.
const MOST_MOVES: u32 = 100_000;

#[derive(Clone, Debug)]
pub(crate) struct Seat {
    pub player: PlayerId,
    /// In a finished game, the name that it was played under.
    pub name: Name,
    pub name_owner: NameOwner,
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
    pub moves: u32,
}

impl Seat {
    pub(crate) fn new(player: &Player, folk: Folk) -> Self {
        let private = player.settings.private;
        Self {
            player: player.id,
            name: player.name.clone(),
            name_owner: NameOwner::of(player),
            folk,
            resigned: false,
            private,
        }
    }
}

impl Record {
    pub(crate) fn new(header: Header, seats: Vec<Seat>) -> Self {
        Self {
            game: Game::new(&header.course.layout, header.seed),
            header,
            seats,
            seq: 0,
            moves: 0,
        }
    }

    pub(crate) fn apply(&mut self, stored: &StoredMove) {
        self.game.apply(&stored.events);
        (self.seq, self.moves) = (stored.seq, self.moves + 1);
    }

    /// The rules' answer to a move, while the game has room for one.
    pub(crate) fn decide(&self, mv: &Move) -> Result<Vec<Event>, Refusal> {
        if self.moves >= MOST_MOVES && !mv.is_resignation() {
            return Err(Code::TooManyMoves.because(
                "This game has had 100,000 moves, which is the most there can be. They are all kept. 'resign' ends it.",
            ));
        }
        self.game.decide(mv)
    }

    pub(crate) fn is_over(&self) -> bool {
        self.game.phase() == Phase::Over
    }

    /// Whether this is a shared Fellowship, or a table of Rivals, that has not set out.
    pub(crate) fn is_gathering(&self) -> bool {
        self.header.mode == Mode::Shared && matches!(self.game.phase(), Phase::Party | Phase::Wait)
    }

    pub(crate) fn is_rivals(&self) -> bool {
        self.game.rivals().is_some()
    }

    pub(crate) fn is_full(&self) -> bool {
        self.seats.len() >= if self.is_rivals() { MOST_PARTIES } else { 1 + MOST_COMPANIONS }
    }

    /// Whether this seat's resignation ends the game.
    pub(crate) fn is_last_to_play(&self, seat: usize) -> bool {
        let mut seats = self.seats.iter().enumerate();
        !self.is_gathering() && seats.all(|(place, other)| place == seat || other.resigned)
    }

    /// The seat that a player would get by joining. A private gathering can be joined by its id.
    pub(crate) fn free_seat(&self, access: &Access) -> Result<usize, Refusal> {
        let id = self.header.id;
        match self.seats.len() {
            _ if !self.is_gathering() && !self.is_listed_for(access.player) => Err(id.not_found()),
            _ if self.blocks(access) => Err(id.closed()),
            taken if taken == 0 || !self.is_gathering() => Err(id.not_open()),
            _ if self.is_full() => {
                let full =
                    if self.is_rivals() { "table has its six" } else { "Fellowship has its four" };
                Err(Code::Full.because(format!("That {full}. 'watch {id}' looks on.")))
            }
            taken => Ok(taken),
        }
    }

    pub(crate) fn seat_of(&self, player: PlayerId) -> Option<usize> {
        self.seats.iter().position(|seat| seat.player == player)
    }

    /// Who made a move, if any seat did.
    pub(crate) fn mover(&self, seat: Option<usize>) -> Option<Name> {
        self.seats.get(seat?).map(|seat| seat.name.clone())
    }

    pub(crate) fn is_private(&self) -> bool {
        self.seats.iter().any(|seat| seat.private)
    }

    /// Whether `player` may know that this game exists.
    pub(crate) fn is_listed_for(&self, player: PlayerId) -> bool {
        !self.is_private() || self.seat_of(player).is_some()
    }

    pub(crate) fn blocks(&self, access: &Access) -> bool {
        self.seats.iter().any(|seat| access.blocked_by.contains(&seat.player))
    }

    /// Whether this game may be seen at all: live, in a replay or in a review.
    pub(crate) fn check_access(&self, access: &Access) -> Result<(), Refusal> {
        self.check_is_open_to(access)?;
        access.check_not_racing_on(&self.header.course, Some(self.header.id))
    }

    fn check_is_open_to(&self, access: &Access) -> Result<(), Refusal> {
        let (id, kind) = (self.header.id, self.header.course.kind());
        match self.header.mode {
            _ if self.seat_of(access.player).is_some() => Ok(()),
            _ if self.is_private() => Err(id.not_found()),
            _ if self.blocks(access) => Err(id.closed()),
            Mode::Race { race, secret: true } if !access.refereeing.contains(&race) => {
                Err(Code::Hidden.because(format!(
                    "Game {id} is secret until its race is over. 'watch {race}' shows the standings."
                )))
            }
            Mode::Daily(day) if day == access.today && !access.dailies_done.contains(&(day, kind)) => {
                Err(Code::Hidden.because(format!(
                    "Game {id} is today's daily. Finish your own first: 'daily {kind}'."
                )))
            }
            _ => Ok(()),
        }
    }

    /// As `check_access`, but a seat that was given up is no way round a block.
    pub(crate) fn check_watcher(&self, access: &Access) -> Result<(), Refusal> {
        let resigned = self.seats.iter().any(|seat| seat.player == access.player && seat.resigned);
        if resigned && self.blocks(access) {
            Err(self.header.id.closed())
        } else {
            self.check_access(access)
        }
    }
}
