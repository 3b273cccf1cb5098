//! Where a client is. Each place holds RAII guards, so leaving it gives up its seat or its watch.

use protocol::{Gathering, Kind, Phase, Prompt};
use tokio::time::Instant;

use super::watched::wait_until;
use super::{Watched, Watching};
use crate::identity::Activity;
use crate::ids::{GameId, PlayerId, Seq};
use crate::race::Attendance;
use crate::screens::{Entry, Viewpoint, gathering};
use crate::table::{Cursor, Replay};

pub(crate) enum Place {
    Lobby,
    Playing(Seated),
    Watching(Watching),
    Race(AtRace),
    Replaying(Box<Replaying>),
}

pub(crate) struct Seated {
    pub cursor: Cursor,
    pub player: PlayerId,
    /// The last event that had been sent when the line at hand arrived.
    pub seen: Seq,
    pub watchers_told: usize,
    pub race: Option<Attendance>,
    /// The other racers' progress, as it was last shown.
    pub race_told: String,
}

pub(crate) struct AtRace {
    pub attendance: Attendance,
    /// A racer who is seated at each start, or the referee.
    pub taking_part: bool,
    /// Whether this client is a racer who waits for a start. Everyone else here is watching.
    pub waiting: bool,
    /// The game that this client has last been seated at.
    pub played: Option<GameId>,
}

impl AtRace {
    pub(crate) fn new(attendance: Attendance, taking_part: bool) -> Self {
        Self { attendance, taking_part, waiting: taking_part, played: None }
    }
}

pub(crate) struct Replaying {
    pub replay: Replay,
    /// The turns that can be shown. Turn 0 is the start.
    pub steps: std::ops::RangeInclusive<usize>,
    /// When the next turn is due, while it plays by itself.
    pub next_at: Option<Instant>,
}

impl Place {
    pub(crate) fn prompt(&self) -> Prompt {
        match self {
            Self::Lobby => Prompt::Lobby,
            Self::Playing(Seated { cursor, player, .. }) => {
                let scene = &cursor.current.scene;
                // An order can be changed, so its prompt stays for the whole round.
                let is_asked = scene.is_in_a_round() || scene.is_turn_of(*player);
                if is_asked { scene.phase.into() } else { Prompt::Wait }
            }
            Self::Race(AtRace { waiting: true, .. }) => Prompt::Wait,
            Self::Watching(_) | Self::Race(_) => Prompt::Watch,
            Self::Replaying(_) => Prompt::Replay,
        }
    }

    /// The prompt of the move that this watcher may vote on.
    pub(crate) fn vote_prompt(&self) -> Option<Prompt> {
        let game = self.watched().filter(|game| game.voter.is_some())?;
        Some(game.cursor.current.scene.phase.into())
    }

    pub(super) fn to_message(&self) -> protocol::Place {
        use protocol::PlaceKind::{Game, Lobby, Race, Replay, Watch};

        let (at, id) = match self {
            Self::Lobby => (Lobby, None),
            Self::Playing(seat) => (Game, Some(seat.cursor.table.id)),
            Self::Watching(_) => (Watch, self.watched().map(|game| game.cursor.table.id)),
            Self::Race(at_race) => (Race, Some(at_race.attendance.live.race().id)),
            Self::Replaying(replaying) => (Replay, Some(replaying.replay.record().header.id)),
        };
        protocol::Place { at, id: id.map(|id| id.0) }
    }

    pub(super) fn in_words(&self) -> &'static str {
        match self {
            Self::Lobby => "You are in the lobby.",
            Self::Playing(_) => "You are at your game.",
            Self::Watching(_) => "You are watching.",
            Self::Race(_) => "You are at a race.",
            Self::Replaying(_) => "You are in a replay.",
        }
    }

    pub(super) fn activity(&self) -> Activity {
        match self {
            Self::Lobby | Self::Replaying(_) => Activity::Lobby,
            Self::Playing(seat) => Activity::Playing(seat.cursor.table.id),
            Self::Watching(_) => {
                Activity::Watching(self.watched().map(|game| game.cursor.table.id))
            }
            Self::Race(AtRace { attendance, waiting: true, .. }) => {
                Activity::Waiting(attendance.live.race().id)
            }
            Self::Race(AtRace { attendance, .. }) => {
                Activity::Watching(Some(attendance.live.race().id))
            }
        }
    }

    pub(crate) fn seat(&self) -> Option<&Seated> {
        if let Self::Playing(seat) = self { Some(seat) } else { None }
    }

    pub(super) fn watched(&self) -> Option<&Watched> {
        if let Self::Watching(watching) = self { watching.game.as_deref() } else { None }
    }

    pub(crate) fn watched_mut(&mut self) -> Option<&mut Watched> {
        if let Self::Watching(watching) = self { watching.game.as_deref_mut() } else { None }
    }

    /// Whose seat this is, or whose place at a race.
    pub(crate) fn player(&self) -> Option<PlayerId> {
        match self {
            Self::Playing(seat) => Some(seat.player),
            Self::Race(at_race) => Some(at_race.attendance.player),
            _ => None,
        }
    }

    pub(crate) fn cursor_mut(&mut self) -> Option<&mut Cursor> {
        match self {
            Self::Playing(seat) => Some(&mut seat.cursor),
            _ => self.watched_mut().map(|game| &mut game.cursor),
        }
    }

    pub(super) fn take_offer(&self) -> Option<Cursor> {
        if let Self::Watching(watching) = self { watching.take_offer() } else { None }
    }

    /// The game on this client's screen.
    pub(crate) fn showing(&self) -> Option<(&Entry, Viewpoint)> {
        match self {
            Self::Playing(Seated { cursor, .. }) => Some((&cursor.current, cursor.viewpoint())),
            Self::Watching(_) => Some((&self.watched()?.cursor.current, Viewpoint::Watcher)),
            Self::Replaying(replaying) => Some((replaying.replay.current(), Viewpoint::Watcher)),
            _ => None,
        }
    }

    pub(crate) fn kind_in_view(&self) -> Option<Kind> {
        self.showing().map(|(entry, _)| entry.scene.kind)
    }

    /// The race that this client is at, or playing in.
    pub(crate) fn attendance(&self) -> Option<&Attendance> {
        match self {
            Self::Playing(seat) => seat.race.as_ref(),
            Self::Race(at_race) => Some(&at_race.attendance),
            _ => None,
        }
    }

    /// The race or table that this client is waiting to start with.
    pub(crate) fn gathering(&self) -> Option<Gathering> {
        match self {
            Self::Playing(Seated { cursor, .. }) if cursor.current.scene.phase == Phase::Wait => {
                Some(gathering::table(cursor.table.id, &cursor.current.scene.course))
            }
            Self::Race(AtRace { attendance, waiting: true, .. }) => {
                let race = attendance.live.race();
                if race.has_started() {
                    None
                } else {
                    Some(gathering::race(race.id, &race.terms.course))
                }
            }
            _ => None,
        }
    }

    /// Whether this client is at a table that is gathering, and may start it.
    pub(crate) fn may_start(&self) -> bool {
        self.seat().is_some_and(|seat| {
            let scene = &seat.cursor.current.scene;
            scene.phase == Phase::Wait && scene.is_turn_of(seat.player)
        })
    }

    /// Notes what the player could have seen before typing the line that has just arrived.
    pub(crate) fn note_seen(&mut self) {
        if let Self::Playing(seat) = self {
            seat.seen = seat.cursor.current.scene.seq;
        }
    }

    /// Resolves when there may be more to show. Cancel safe.
    pub(crate) async fn woken(&mut self) {
        match self {
            Self::Playing(seat) => seat.cursor.woken().await,
            Self::Watching(Watching { game: Some(game), .. }) => game.woken().await,
            Self::Replaying(replaying) if let Some(due) = replaying.next_at => {
                wait_until(due).await
            }
            _ => std::future::pending().await,
        }
    }
}
