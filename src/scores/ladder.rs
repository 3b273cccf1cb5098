//! A player's way up the lists of labyrinths and boards: what they have won, and what comes next.

use std::sync::Arc;

use games::{Course, Level};
use protocol::{Code, CourseRow, Ending, Kind, Refusal};

use super::sql;
use crate::catalog::Catalog;
use crate::cost::Payer;
use crate::db::{Db, Store};
use crate::ids::PlayerId;
use crate::table::{Header, Mode};

/// How a finished game went for one of its players.
pub(crate) struct GameResult {
    pub ending: Ending,
    /// It is the ranked attempt at a daily, so its score is that of the first try.
    pub is_first_try: bool,
    /// It is a private daily, whose link would show a friend nothing.
    pub hides_link: bool,
    pub is_homework: bool,
}

pub(crate) struct Ladder {
    store: Arc<Store>,
    catalog: Arc<Catalog>,
}

impl Ladder {
    pub(super) fn new(store: &Arc<Store>, catalog: &Arc<Catalog>) -> Self {
        Self { store: Arc::clone(store), catalog: Arc::clone(catalog) }
    }

    /// Fills in how `player` has done on each of the `rows` of a list.
    pub(crate) async fn fill_in_bests(
        &self,
        payer: &Payer,
        player: PlayerId,
        kind: Kind,
        rows: &mut [CourseRow],
    ) -> Result<(), Refusal> {
        let mut courses = Vec::new();
        for (index, row) in rows.iter().enumerate() {
            match self.catalog.pick(payer, kind, &row.name).await {
                Ok(course) => courses.push((index, course)),
                // It was withdrawn after the list was read.
                Err(refusal) if refusal.code == Code::NotFound => {}
                Err(refusal) => return Err(refusal),
            }
        }
        let read_bests = move |db: &_| {
            let mut bests = Vec::new();
            for (index, course) in courses {
                let best = sql::ladder::own_best(db, player, &course, None)?;
                bests.push((index, best, course.is_won_by(best)));
            }
            Ok(bests)
        };
        for (index, best, won) in self.store.read(payer, read_bests).await? {
            rows[index].own_best = best;
            rows[index].won = won;
        }
        Ok(())
    }

    /// What follows the course played `last`: a name, or `new` and a level.
    pub(crate) async fn next(
        &self,
        payer: &Payer,
        player: PlayerId,
        kind: Kind,
        last: Option<Arc<Course>>,
    ) -> Result<String, Refusal> {
        let offered = self.catalog.courses();
        self.store
            .read(payer, move |db| next(db, player, &offered.all(kind), last.as_deref()))
            .await
    }

    /// How a finished game went for one of its players.
    pub(crate) async fn ending(
        &self,
        payer: &Payer,
        player: PlayerId,
        header: Header,
    ) -> Result<GameResult, Refusal> {
        let offered = self.catalog.courses();
        let day = if let Mode::Daily(day) = header.mode { Some(day) } else { None };
        let is_daily = day.is_some();
        let is_homework = header.mode.assignment().is_some();
        let clock = self.store.clock;
        let Header { id: game, course, .. } = header;
        let kind = course.kind();
        let query = move |db: &_| {
            let (score, ranked) =
                sql::result_of(db, game, player)?.ok_or(rusqlite::Error::QueryReturnedNoRows)?;
            // No one else has played a one-off course, so a rank on it would mean nothing.
            let own = match course.one_off_level() {
                Some(_) => None,
                None => sql::own_row(db, &course, is_daily, player)?,
            };
            let ending = Ending {
                game: game.0,
                kind,
                name: course.name.clone(),
                score,
                won: course.is_won_by(score),
                ranked,
                earlier_best: sql::ladder::own_best(db, player, &course, Some(game))?,
                own: own.map(|row| row.to_json()),
                next: next(db, player, &offered.all(kind), Some(&course))?,
                replay: None,
                share: None,
                daily: day
                    .map(|day| sql::dailies::compare(db, player, day, &course, score, clock))
                    .transpose()?,
            };
            let hides_link = is_daily && sql::is_private(db, game)?;
            Ok(GameResult { ending, is_first_try: ranked && is_daily, hides_link, is_homework })
        };
        self.store.read(payer, query).await
    }
}

/// The first course after `last` in the `list` that is not won yet, and past its end new hard ones.
/// A new one leads to another, which is a level harder after a win.
fn next(
    db: &Db,
    player: PlayerId,
    list: &[Arc<Course>],
    last: Option<&Course>,
) -> rusqlite::Result<String> {
    if let Some(last) = last
        && let Some(level) = last.one_off_level()
    {
        let level = if sql::ladder::has_won(db, player, last)? { level.harder() } else { level };
        return Ok(format!("new {level}"));
    }
    let place = last.and_then(|last| list.iter().position(|course| course.name == last.name));
    for course in &list[place.map_or(0, |place| place + 1)..] {
        if !sql::ladder::has_won(db, player, course)? {
            return Ok(course.name.clone());
        }
    }
    Ok(format!("new {}", Level::Hard))
}
