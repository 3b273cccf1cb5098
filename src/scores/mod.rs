//! Scores: the tables of results, each player's own bests, and the daily games.
//!
//! Equal scores share a rank, so no one can take a place from another. A result is entered in the
//! transaction of the move that earned it. This never ranks a race, where ties go by time.

pub(crate) mod commands;
mod daily;
mod ladder;
mod rating;
pub(crate) mod screens;
pub(crate) mod sql;

use std::sync::Arc;

use games::{Course, Scoring};
use protocol::{Kind, Refusal, SpreadRow};

use crate::access::Access;
use crate::catalog::Catalog;
use crate::db::Store;
use crate::ids::GameId;
use crate::names::{Name, NameOwner};
use crate::table::{Header, Mode};

pub(crate) use daily::Dailies;
pub(crate) use ladder::Ladder;

pub(crate) struct Scores {
    pub dailies: Arc<Dailies>,
    pub ladder: Ladder,
}

/// Which scores are meant.
#[derive(Clone)]
pub(crate) enum ScoreTable {
    /// A daily's scores are apart from those of any other game on the same course.
    Course {
        course: Arc<Course>,
        is_daily: bool,
    },
    Ratings(Kind),
}

/// A player's result in a table.
pub(crate) struct ScoreRow {
    pub rank: u32,
    pub player: Name,
    pub name_owner: NameOwner,
    pub score: u32,
    /// Where the score is a rating.
    pub wins: Option<u32>,
    pub game: GameId,
    pub date: String,
}

/// What a game against others has done to one player's rating.
#[derive(Clone, Copy)]
pub(crate) enum RatingResult {
    Rated {
        rating: u32,
        change: i32,
    },
    /// A win that was worth nothing, perhaps because its player has left another game `unfinished`.
    NoGain {
        rating: u32,
        unfinished: Option<GameId>,
    },
    AsGuest {
        is_account_now: bool,
    },
    Unranked,
}

/// Part of a table, as one player is shown it.
#[derive(Default)]
pub(crate) struct ScorePage {
    /// How many players have each score, best first.
    pub spread: Vec<SpreadRow>,
    pub rows: Vec<ScoreRow>,
    /// The player's own row, whether or not it is on this page.
    pub own: Option<ScoreRow>,
    /// How many of their own recent results did not count.
    pub unranked: u32,
}

impl ScoreTable {
    /// The table that a game's result belongs in.
    pub(crate) fn of(header: &Header) -> Self {
        let course = Arc::clone(&header.course);
        match course.spec().scoring {
            Scoring::Score => {
                Self::Course { course, is_daily: matches!(header.mode, Mode::Daily(_)) }
            }
            Scoring::Win => Self::Ratings(course.kind()),
        }
    }
}

impl ScoreRow {
    fn to_json(&self) -> protocol::Score {
        let Self { rank, score, wins, game, .. } = *self;
        protocol::Score {
            rank,
            player: self.player.to_string(),
            account: self.name_owner.is_account(),
            score,
            wins,
            game: game.0,
            date: self.date.clone(),
        }
    }
}

impl Scores {
    pub(crate) async fn new(
        store: &Arc<Store>,
        catalog: &Arc<Catalog>,
        access: &Arc<Access>,
    ) -> Result<Self, Refusal> {
        Ok(Self {
            dailies: Arc::new(Dailies::new(store, catalog, access).await?),
            ladder: Ladder::new(store, catalog),
        })
    }
}
