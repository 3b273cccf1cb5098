//! A game as it is stored.

use protocol::{Code, Phase, Refusal};

use super::{Header, Mode, NameOwner, Seq};
use crate::games::quest::{Folk, MAX_COMPANIONS};
use crate::games::rivals::MAX_PARTIES;
use crate::games::zero::Placement;
use crate::games::{Event, Game, Move};
use crate::identity::{Name, Player, PlayerId};

/// Stored with each game, so that a later release knows which rules it was begun under.
pub(crate) const RULES_VERSION: u32 = 1;
/// Bounds what one game stores, and how long it takes to load.
const MAX_MOVES: u32 = 100_000;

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
    /// Whether the game has ended, even if `seq` is not yet at its end.
    pub is_finished: bool,
    /// A good first move, which a beginner's board shows while it is being played.
    pub example: Option<Placement>,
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
            is_finished: false,
            example: None,
        }
    }

    pub(crate) fn apply(&mut self, stored: &StoredMove) {
        self.game.apply(&stored.events);
        (self.seq, self.moves) = (stored.seq, self.moves + 1);
    }

    /// The rules' answer to a move, while the game has room for one.
    pub(crate) fn decide(&self, mv: &Move) -> Result<Vec<Event>, Refusal> {
        if self.moves >= MAX_MOVES && !mv.is_resignation() {
            return Err(Code::TooManyMoves.because("This game has had 100,000 moves, which is the most there can be. They are all kept.").advise("'resign' ends it."));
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
        self.seats.len() >= if self.is_rivals() { MAX_PARTIES } else { 1 + MAX_COMPANIONS }
    }

    /// Whether this seat's resignation ends the game.
    pub(crate) fn is_last_to_play(&self, seat: usize) -> bool {
        let mut seats = self.seats.iter().enumerate();
        !self.is_gathering() && seats.all(|(place, other)| place == seat || other.resigned)
    }

    pub(crate) fn seat_of(&self, player: PlayerId) -> Option<usize> {
        self.seats.iter().position(|seat| seat.player == player)
    }

    /// Whether `player` has a seat that they can still play.
    pub(crate) fn is_played_by(&self, player: PlayerId) -> bool {
        !self.is_over() && self.seats.iter().any(|seat| seat.player == player && !seat.resigned)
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
}
