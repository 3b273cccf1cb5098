//! Questions about stored games.

use std::ops::Range;
use std::sync::Arc;

use jiff::civil::Date;

use super::Connection;
use crate::games::Kind;
use crate::model::{Course, GameId, HistoryRow, Mark, RaceRow, ScoreRow};
use crate::player::PlayerId;
use crate::refusal::Refusal;
use crate::store::results::Attempt;
use crate::store::{Playback, Store, games, marks, races, results, standings, wins};

pub(crate) struct Records(Arc<Store>);

impl Records {
    pub(super) fn new(store: &Arc<Store>) -> Self {
        Self(Arc::clone(store))
    }

    /// A game before its first move, or a refusal if there is no such game.
    pub(crate) async fn playback(&self, id: GameId) -> Result<Playback, Refusal> {
        Playback::open(&self.0.reader, id).await?.ok_or_else(|| id.not_found())
    }

    /// The games and races that a player can go back to, latest first.
    pub(crate) async fn unfinished(&self, player: PlayerId) -> Result<Vec<GameId>, Refusal> {
        self.0.read(move |db| games::unfinished(db, player)).await
    }

    pub(crate) async fn latest_finished(
        &self,
        player: PlayerId,
        kind: Option<Kind>,
    ) -> Result<Option<GameId>, Refusal> {
        self.0.read(move |db| results::latest_finished(db, player, kind)).await
    }

    pub(crate) async fn latest_race(&self, player: PlayerId) -> Result<Option<GameId>, Refusal> {
        self.0.read(move |db| standings::latest(db, player)).await
    }

    pub(crate) async fn races(
        &self,
        player: PlayerId,
        rows: Range<u32>,
    ) -> Result<Vec<RaceRow>, Refusal> {
        self.0.read(move |db| standings::list(db, player, rows)).await
    }

    pub(crate) async fn marks(&self, race: GameId) -> Result<Vec<Mark>, Refusal> {
        self.0.read(move |db| marks::of_race(db, race)).await
    }

    pub(crate) async fn history(
        &self,
        player: PlayerId,
        asker: PlayerId,
        rows: Range<u32>,
    ) -> Result<Vec<HistoryRow>, Refusal> {
        self.0.read(move |db| results::history(db, player, asker, rows)).await
    }

    /// Some `rows` of a course's scores, and the asker's own wherever it stands.
    pub(crate) async fn scores(
        &self,
        course: Arc<Course>,
        asker: PlayerId,
        rows: Range<u32>,
    ) -> Result<(Vec<ScoreRow>, Option<ScoreRow>), Refusal> {
        let query = move |db: &_| match course.kind() {
            Kind::Rivals => wins::scores(db, asker, rows),
            _ => results::scores(db, &course, asker, rows),
        };
        self.0.read(query).await
    }

    pub(crate) async fn unranked_wins(
        &self,
        course: Arc<Course>,
        player: PlayerId,
    ) -> Result<u32, Refusal> {
        self.0.read(move |db| results::unranked_wins(db, &course, player)).await
    }

    pub(crate) async fn daily_attempts(
        &self,
        player: PlayerId,
        day: Date,
    ) -> Result<Vec<Attempt>, Refusal> {
        self.0.read(move |db| results::daily_attempts(db, player, day)).await
    }

    /// Reads again which races a connection's player referees and is racing in, and which dailies they have done.
    pub(crate) async fn refresh_access(&self, connection: &Connection) -> Result<(), Refusal> {
        let (id, day) = (connection.id(), self.0.clock.today());
        let query = move |db: &_| {
            Ok((
                races::refereed_by(db, id)?,
                races::racing(db, id)?,
                results::daily_attempts(db, id, day)?,
            ))
        };
        let (refereeing, racing, attempts) = self.0.read(query).await?;
        let done = attempts.iter().filter(|attempt| attempt.finished);
        let mut state = connection.state.lock();
        (state.refereeing, state.racing) = (refereeing, racing);
        state.dailies_done = done.map(|attempt| (day, attempt.kind)).collect();
        Ok(())
    }
}
