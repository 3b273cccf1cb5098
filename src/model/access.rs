//! All that bears on which games and races one player may see.

use std::collections::HashSet;

use jiff::civil::Date;

use super::{Course, GameId};
use crate::games::Kind;
use crate::player::PlayerId;
use crate::refusal::{Code, Refusal};

#[derive(Clone, Debug)]
pub(crate) struct Access {
    pub player: PlayerId,
    pub blocked_by: HashSet<PlayerId>,
    /// The races in which this player may see every racer's game.
    pub refereeing: Vec<GameId>,
    pub racing: Vec<Racing>,
    /// A daily game is hidden only on its own day.
    pub today: Date,
    /// The daily games that this player has finished, and so may see others play.
    pub dailies_done: Vec<(Date, Kind)>,
}

/// One of a player's unfinished games in a race.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Racing {
    pub game: GameId,
    pub race: GameId,
    /// The course's digest.
    pub course: [u8; 32],
}

impl Access {
    /// A racer gets no help on their race's course, and sees no `game` on it but the race's own.
    pub(crate) fn check_not_racing_on(
        &self,
        course: &Course,
        game: Option<GameId>,
    ) -> Result<(), Refusal> {
        let is_own = self.racing.iter().any(|racing| Some(racing.game) == game);
        match self.racing.iter().find(|racing| racing.course == course.digest && !is_own) {
            None => Ok(()),
            Some(Racing { game, race, .. }) => Err(Code::InRace.because(format!(
                "Not while you are in race {race} on the same {}. 'resume {game}', and finish it or 'resign'.",
                course.kind().ground()
            ))),
        }
    }
}
