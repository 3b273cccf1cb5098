//! What one player may see and do, as things stand at the moment of asking.

use std::sync::Arc;

use games::Course;
use jiff::civil::Date;
use protocol::{Code, Kind, Refusal};

use super::{Access, RacerGame};
use crate::identity::Connection;
use crate::ids::{GameId, PlayerId};
use crate::screens::text_of;
use crate::table::{Cursor, Mode, Record, Table};

/// It caches nothing, so it is never stale. It takes no other lock while it holds one.
pub(crate) struct Viewer {
    pub player: PlayerId,
    /// `None` for someone who is not connected at all.
    connection: Option<Arc<Connection>>,
    access: Arc<Access>,
}

impl Viewer {
    pub(super) fn new(access: &Arc<Access>, connection: &Arc<Connection>) -> Self {
        Self {
            player: connection.id(),
            connection: Some(Arc::clone(connection)),
            access: Arc::clone(access),
        }
    }

    /// Someone who has only a link, and so may see what everyone may.
    #[cfg(feature = "web")]
    pub(crate) fn stranger(access: &Arc<Access>) -> Self {
        Self { player: PlayerId::NO_ONE, connection: None, access: Arc::clone(access) }
    }

    /// Whether this player may see `game` now.
    pub(crate) fn check_game(&self, game: &Record) -> Result<(), Refusal> {
        let id = game.header.id;
        if !game.is_listed_for(self.player) && !self.marks(game) {
            return Err(id.not_found());
        }
        let seat = game.seats.iter().find(|seat| seat.player == self.player);
        // A seat that was given up is no way round a block while the others play on.
        let is_outsider = seat.is_none_or(|seat| seat.resigned && !game.is_finished);
        if is_outsider && self.is_blocked_from(game) && !self.marks(game) {
            return Err(id.closed());
        }
        if seat.is_none() {
            match game.header.mode {
                Mode::Race { race, round } => self.check_round(id, race, round)?,
                Mode::Daily(day) => self.check_daily(id, day, game.kind())?,
                Mode::Solo | Mode::Homework(_) | Mode::Shared | Mode::Crowd | Mode::House => {}
            }
        }
        self.check_is_not_racing_on(id, &game.header.course)
    }

    /// Whether this is a host, and `game` is work for a class. Neither privacy nor a block hides that.
    pub(crate) fn marks(&self, game: &Record) -> bool {
        let is_for_a_class = match game.header.mode {
            Mode::Race { race, .. } => self.access.assigned_races.read().contains(&race),
            mode => mode.assignment().is_some(),
        };
        is_for_a_class && self.connection.as_ref().is_some_and(|connection| connection.is_host())
    }

    fn check_round(&self, id: GameId, race: GameId, round: u32) -> Result<(), Refusal> {
        let secrecy = self.access.races.read().by_id.get(&race).and_then(|facts| facts.secrecy);
        if secrecy.is_some_and(|it| round >= it.from_round && it.referee != Some(self.player)) {
            return Err(Code::Hidden
                .because(format!("Game {id} is secret until its race is over."))
                .advise(format!("'watch {race}' shows the standings.")));
        }
        Ok(())
    }

    fn check_daily(&self, id: GameId, day: Date, kind: Kind) -> Result<(), Refusal> {
        if day == self.access.clock.today() && !self.access.has_done_daily(self.player, day, kind) {
            return Err(Code::Hidden
                .because(format!("Game {id} is today's daily."))
                .advise(format!("Finish your own first: 'daily {kind}'.")));
        }
        Ok(())
    }

    /// A racer sees no game on their race's course but their own.
    fn check_is_not_racing_on(&self, id: GameId, course: &Course) -> Result<(), Refusal> {
        let Some(RacerGame { race, game, .. }) =
            self.racer_game_where(|it| it.course == Some(course.digest))
        else {
            return Ok(());
        };
        if self.racer_game_where(|it| it.game == id).is_some() {
            return Ok(());
        }
        Err(Code::InRace
            .because(format!(
                "Not while you are in race {race} on the same {}.",
                course.spec().course_noun
            ))
            .advise(format!("'resume {game}', and finish it or 'resign'.")))
    }

    /// A racer gets no help on any course, since theirs can be copied with a small change.
    pub(crate) fn check_may_get_help(&self) -> Result<(), Refusal> {
        let Some(RacerGame { race, game, .. }) = self.racer_game_where(|_| true) else {
            return Ok(());
        };
        Err(Code::InRace
            .because(format!("There is no help from the computer while you are in race {race}."))
            .advise(format!("'resume {game}', and finish it or 'resign'.")))
    }

    pub(crate) fn is_racing_on(&self, course: &Course) -> bool {
        self.racer_game_where(|it| it.course == Some(course.digest)).is_some()
    }

    fn racer_game_where(&self, is_wanted: impl Fn(&RacerGame) -> bool) -> Option<RacerGame> {
        self.access.races.read().by_racer.get(&self.player)?.iter().copied().find(is_wanted)
    }

    pub(crate) fn is_blocked_by(&self, player: PlayerId) -> bool {
        self.connection.as_ref().is_some_and(|connection| connection.is_blocked_by(player))
    }

    fn is_blocked_from(&self, game: &Record) -> bool {
        game.seats.iter().any(|seat| self.is_blocked_by(seat.player))
    }

    pub(crate) fn watch(&self, table: &Arc<Table>) -> Result<Cursor, Refusal> {
        Cursor::watch(table, self.player, |record| self.check_game(record))
    }

    /// How many are watching, if the game is live and this player may see it.
    pub(crate) fn watchers_at(&self, table: &Table) -> Option<usize> {
        table.watchers_if(|record| self.check_game(record).is_ok())
    }

    /// A private gathering can be joined by its id.
    pub(crate) fn check_may_join(&self, game: &Record) -> Result<(), Refusal> {
        let id = game.header.id;
        if !game.is_gathering() && !game.is_listed_for(self.player) {
            Err(id.not_found())
        } else if self.is_blocked_from(game) {
            Err(id.closed())
        } else if game.seats.is_empty() || !game.is_gathering() {
            Err(id.not_open())
        } else if game.is_full() {
            Err(Code::Full
                .because(text_of(game.kind()).is_full)
                .advise(format!("'watch {id}' looks on.")))
        } else {
            Ok(())
        }
    }
}
