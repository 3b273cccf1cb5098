//! The day's two games. They are drawn at random and stored, so the date tells nothing of them.

use std::sync::Arc;

use jiff::civil::Date;

use super::solver::Solver;
use crate::games::dice::Seed;
use crate::games::{Kind, Layout, quest, zero};
use crate::model::{Course, draw_seed};
use crate::refusal::{Code, Refusal};
use crate::store::courses::{self, Daily};
use crate::store::{Adds, Store};

const CAVES: usize = 14;
const BOARD_SIDE: usize = 5;
const BOARD_STEPS: u32 = 7;

pub(crate) struct Dailies {
    store: Arc<Store>,
    solver: Arc<Solver>,
}

impl Dailies {
    pub(super) fn new(store: &Arc<Store>, solver: &Arc<Solver>) -> Self {
        Self { store: Arc::clone(store), solver: Arc::clone(solver) }
    }

    /// A day's game, if anyone has ever asked for it.
    pub(crate) async fn find(&self, day: Date, kind: Kind) -> Result<Option<Daily>, Refusal> {
        self.store.read(move |db| courses::daily(db, day, kind)).await
    }

    /// If several ask for a new day's game at once, each makes one, and the first to be stored stands.
    pub(crate) async fn find_or_make(&self, day: Date, kind: Kind) -> Result<Daily, Refusal> {
        if let Some(daily) = self.find(day, kind).await? {
            return Ok(daily);
        }
        let design = draw_seed()?;
        let layout = self.solver.run(move || generate(kind, design)).await?;
        let layout = layout
            .ok_or_else(|| Code::Busy.because("Today's game could not be made. Try again."))?;
        let daily =
            Daily { course: Course::new(courses::daily_name(day), layout), seed: draw_seed()? };
        self.store.write(Adds::Little, move |db| courses::set_daily_if_new(db, day, &daily)).await
    }
}

fn generate(kind: Kind, seed: Seed) -> Option<Layout> {
    Some(match kind {
        Kind::Quest => Layout::Labyrinth(Arc::new(quest::generate(CAVES, seed).ok()?)),
        Kind::Rivals => return None,
        Kind::Zero => {
            Layout::Board(Arc::new(zero::generate(BOARD_SIDE, BOARD_SIDE, BOARD_STEPS, seed).ok()?))
        }
    })
}
