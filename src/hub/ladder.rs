//! A player's way up the lists of labyrinths and boards: what they have won, and what comes next.

use std::sync::Arc;

use super::catalog::Catalog;
use crate::games::{Kind, Level};
use crate::model::{Course, CourseRow, Ending, GameId, Header};
use crate::player::PlayerId;
use crate::refusal::Refusal;
use crate::store::{Db, Store, ladder, results};

pub(crate) struct Ladder {
    store: Arc<Store>,
    catalog: Arc<Catalog>,
}

impl Ladder {
    pub(super) fn new(store: &Arc<Store>, catalog: &Arc<Catalog>) -> Self {
        Self { store: Arc::clone(store), catalog: Arc::clone(catalog) }
    }

    pub(crate) async fn last_played(
        &self,
        player: PlayerId,
        kinds: Vec<Kind>,
    ) -> Result<Option<Header>, Refusal> {
        self.store.read(move |db| ladder::last_played(db, player, &kinds)).await
    }

    /// Fills in how `player` has done on each of the `rows` of a list.
    pub(crate) async fn fill_in_bests(
        &self,
        player: PlayerId,
        kind: Kind,
        rows: &mut [CourseRow],
    ) -> Result<(), Refusal> {
        let mut courses = Vec::new();
        for row in &*rows {
            courses.push(self.catalog.pick(kind, &row.name).await.ok());
        }
        let bests = self.store.read(move |db| {
            let best_on = |course: &Option<Arc<Course>>| {
                let Some(course) = course else { return Ok((None, false)) };
                let best = ladder::own_best(db, player, course, None)?;
                Ok((best, course.is_won_by(best)))
            };
            courses.iter().map(best_on).collect::<Result<Vec<_>, _>>()
        });
        for (row, best) in rows.iter_mut().zip(bests.await?) {
            (row.own_best, row.won) = best;
        }
        Ok(())
    }

    /// What follows the course played `last`: a name, or `new` and a level.
    pub(crate) async fn next(
        &self,
        player: PlayerId,
        kind: Kind,
        last: Option<Arc<Course>>,
    ) -> Result<String, Refusal> {
        let offered = self.catalog.courses();
        self.store.read(move |db| next(db, player, &offered.all(kind), last.as_deref())).await
    }

    /// How a finished `game` on `course` went for one of its players.
    pub(crate) async fn ending(
        &self,
        player: PlayerId,
        game: GameId,
        course: Arc<Course>,
    ) -> Result<Ending, Refusal> {
        let (offered, kind) = (self.catalog.courses(), course.kind());
        let query = move |db: &_| {
            let (score, ranked) = ladder::score_of(db, game)?;
            // First place says little where no one else has played.
            let own = match course.one_off_level() {
                Some(_) => None,
                None => results::scores(db, &course, player, 0..0)?.1,
            };
            Ok(Ending {
                game,
                kind,
                name: course.name.clone(),
                score,
                won: course.is_won_by(score),
                ranked,
                earlier_best: ladder::own_best(db, player, &course, Some(game))?,
                own,
                next: next(db, player, &offered.all(kind), Some(&course))?,
            })
        };
        self.store.read(query).await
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
        let level = if ladder::has_won(db, player, last)? { level.harder() } else { level };
        return Ok(format!("new {level}"));
    }
    let place = last.and_then(|last| list.iter().position(|course| course.name == last.name));
    for course in &list[place.map_or(0, |place| place + 1)..] {
        if !ladder::has_won(db, player, course)? {
            return Ok(course.name.clone());
        }
    }
    Ok(format!("new {}", Level::Hard))
}
