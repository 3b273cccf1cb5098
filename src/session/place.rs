//! Where a session is. Leaving a place is dropping it, which gives up whatever it held.

use super::Session;
use crate::hub::{Following, Pass, Spot};
use crate::model::Seq;
use crate::player::PlayerId;
use crate::table::{Cursor, Replay};
use crate::view::{Entry, Prompt, Role};

pub(super) enum Place {
    Lobby,
    Playing(Seated),
    Watching(Watching),
    Race(AtRace),
    Replaying(Box<Replaying>),
}

pub(super) struct Seated {
    pub cursor: Cursor,
    pub player: PlayerId,
    /// The last event that had been sent when the line at hand arrived.
    pub seen: Seq,
    pub watchers_told: usize,
    pub race: Option<Pass>,
}

pub(super) struct Watching {
    pub cursor: Option<Cursor>,
    /// `None` for someone who asked for one game by its id.
    pub following: Option<Following>,
    /// The hub will offer the next game that suits.
    pub waiting: bool,
}

pub(super) struct AtRace {
    pub pass: Pass,
    /// A racer or the referee, before the start. Everyone else here is looking on.
    pub waiting: bool,
}

pub(super) struct Replaying {
    pub replay: Replay,
    pub moves: usize,
}

impl Place {
    pub(super) fn prompt(&self) -> Prompt {
        match self {
            Self::Lobby => Prompt::Lobby,
            Self::Playing(Seated { cursor, player, .. }) => {
                let scene = &cursor.current.scene;
                if scene.is_turn_of(*player) { scene.phase.into() } else { Prompt::Wait }
            }
            Self::Race(AtRace { waiting: true, .. }) => Prompt::Wait,
            Self::Watching(_) | Self::Race(_) => Prompt::Watch,
            Self::Replaying(_) => Prompt::Replay,
        }
    }

    fn spot(&self) -> Spot {
        match self {
            Self::Lobby | Self::Replaying(_) => Spot::Lobby,
            Self::Playing(seat) => Spot::Playing(seat.cursor.table.header.id),
            Self::Watching(watching) => {
                Spot::Watching(watching.cursor.as_ref().map(|c| c.table.header.id))
            }
            Self::Race(AtRace { pass, waiting: true }) => Spot::Waiting(pass.room.race().id),
            Self::Race(AtRace { pass, .. }) => Spot::Watching(Some(pass.room.race().id)),
        }
    }

    pub(super) fn seat(&self) -> Option<&Seated> {
        if let Self::Playing(seat) = self { Some(seat) } else { None }
    }

    pub(super) fn cursor_mut(&mut self) -> Option<&mut Cursor> {
        match self {
            Self::Playing(seat) => Some(&mut seat.cursor),
            Self::Watching(watching) => watching.cursor.as_mut(),
            _ => None,
        }
    }

    /// The game on this person's screen.
    pub(super) fn showing(&self) -> Option<(&Entry, Role)> {
        match self {
            Self::Playing(Seated { cursor, .. })
            | Self::Watching(Watching { cursor: Some(cursor), .. }) => {
                Some((&cursor.current, cursor.role()))
            }
            Self::Replaying(replay) => Some((replay.replay.current(), Role::Watcher)),
            _ => None,
        }
    }

    /// The race that this person is at, or playing in.
    pub(super) fn pass(&self) -> Option<&Pass> {
        match self {
            Self::Playing(seat) => seat.race.as_ref(),
            Self::Race(at_race) => Some(&at_race.pass),
            _ => None,
        }
    }

    /// Notes what the player could have seen before typing the line that has just arrived.
    pub(super) fn stamp(&mut self) {
        if let Self::Playing(seat) = self {
            seat.seen = seat.cursor.current.scene.seq;
        }
    }

    /// Resolves when the table may have more to read. Cancel safe.
    pub(super) async fn woken(&mut self) {
        match self.cursor_mut() {
            Some(cursor) => cursor.woken().await,
            None => std::future::pending().await,
        }
    }
}

impl Session {
    pub(super) fn go(&mut self, place: Place) {
        self.place = place;
        self.publish_spot();
        if self.local && matches!(self.place, Place::Lobby) {
            self.ending = Some("the game is over");
        }
    }

    pub(super) fn publish_spot(&self) {
        self.hub.people.move_to(&self.me, self.place.spot());
    }
}
