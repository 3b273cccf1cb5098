//! A game as it is stored.

use games::{GameSpec, Role, Turns};
use protocol::{Code, Kind, Phase, Refusal};

use super::game::{Action, AnyGame, new_game};
use super::{Header, Mode};
use crate::identity::Player;
use crate::ids::{PlayerId, Seq};
use crate::names::{Name, NameOwner};

/// Bounds what one game stores, and how long it takes to load.
const MAX_MOVES: u32 = 100_000;

#[derive(Clone, Debug)]
pub(crate) struct Seat {
    pub player: PlayerId,
    /// In a finished game, the name that it was played under.
    pub name: Name,
    pub name_owner: NameOwner,
    /// What this player joined as. [`Record::role_of`] says what they are now.
    pub role: Option<Role>,
    pub resigned: bool,
    pub private: bool,
    /// It is at a table of a race, which its player entered as a program.
    pub entered_as_bot: bool,
}

/// One move's events. `seq` is that of the last of them, and `seat` is whose move it was.
pub(crate) struct StoredMove {
    pub seq: Seq,
    pub seat: Option<usize>,
    /// As JSON.
    pub events: String,
}

/// A game rebuilt from its events, up to `seq`.
#[derive(Clone)]
pub(crate) struct Record {
    pub header: Header,
    pub seats: Vec<Seat>,
    pub game: Box<dyn AnyGame>,
    pub seq: Seq,
    pub moves: u32,
    /// Whether the game has ended, even if `seq` is not yet at its end.
    pub is_finished: bool,
}

impl Seat {
    pub(crate) fn new(player: &Player, role: Option<Role>) -> Self {
        let private = player.settings.private;
        Self {
            player: player.id,
            name: player.name.clone(),
            name_owner: player.name_owner(),
            role,
            resigned: false,
            private,
            entered_as_bot: false,
        }
    }
}

impl Record {
    pub(crate) fn new(header: Header, seats: Vec<Seat>) -> Self {
        Self {
            game: new_game(&header.course.layout, header.seed),
            header,
            seats,
            seq: 0,
            moves: 0,
            is_finished: false,
        }
    }

    pub(super) fn replay(&mut self, stored: &StoredMove) -> serde_json::Result<()> {
        self.game.replay(&stored.events)?;
        self.seq = stored.seq;
        self.moves += 1;
        Ok(())
    }

    /// Refuses a move past `MAX_MOVES`, unless it ends the game.
    pub(super) fn check_has_room_for(&self, action: Action) -> Result<(), Refusal> {
        if self.moves >= MAX_MOVES && !matches!(action, Action::Resign { .. } | Action::Stop(_)) {
            let cause = "This game has had 100,000 moves, which is the most there can be. They are all kept.";
            return Err(Code::TooManyMoves.because(cause).advise("'resign' ends it."));
        }
        Ok(())
    }

    pub(crate) fn kind(&self) -> Kind {
        self.header.course.kind()
    }

    pub(crate) fn spec(&self) -> &'static GameSpec {
        self.header.course.spec()
    }

    /// How turns are taken at this table. A game that is not shared is always one player's.
    pub(super) fn turns(&self) -> Turns {
        if self.header.is_shared() { self.spec().turns } else { Turns::OnePlayer }
    }

    /// Whoever moves up to the first seat takes its role.
    pub(crate) fn role_of(&self, seat: usize) -> Option<Role> {
        if seat == 0 { self.spec().roles.first().copied() } else { self.seats.get(seat)?.role }
    }

    pub(crate) fn is_over(&self) -> bool {
        self.game.phase() == Phase::Over
    }

    /// Whether this is a shared game that has not begun.
    pub(crate) fn is_gathering(&self) -> bool {
        self.header.mode == Mode::Shared && !self.game.has_begun()
    }

    pub(super) fn is_raced(&self) -> bool {
        self.header.mode.race().is_some()
    }

    /// Whether this is a table of a race, and its first round is still open.
    pub(super) fn is_freshly_dealt(&self) -> bool {
        self.is_raced() && self.game.round() == Some(1)
    }

    pub(crate) fn is_full(&self) -> bool {
        self.seats.len() >= self.spec().max_seats
    }

    /// Whether everyone else has resigned.
    pub(crate) fn is_last_to_play(&self, seat: usize) -> bool {
        let mut seats = self.seats.iter().enumerate();
        seats.all(|(index, other)| index == seat || other.resigned)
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
