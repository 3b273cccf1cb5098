//! The day's two games. They are drawn at random and stored, so the date tells nothing of them.

use std::sync::Arc;

use jiff::civil::Date;

use super::Hub;
use crate::games::dice::Seed;
use crate::games::{Kind, Layout, quest, zero};
use crate::model::{Course, draw_seed};
use crate::refusal::{Code, Refusal};
use crate::store::courses::{self, Daily};

const CAVES: usize = 14;
const BOARD_SIDE: usize = 5;
const BOARD_STEPS: u32 = 7;

impl Hub {
    /// Makes the game if no one has asked for it yet.
    pub(crate) async fn daily(&self, day: Date, kind: Kind) -> Result<Daily, Refusal> {
        let _alone = self.making_daily.lock().await;
        if let Some(daily) = self.store.read(move |db| courses::daily(db, day, kind)).await? {
            return Ok(daily);
        }
        let design = draw_seed()?;
        let layout = self.thinker.run(move |()| generate(kind, design)).await?;
        let layout = layout
            .ok_or_else(|| Code::Busy.because("Today's game could not be made. Try again."))?;
        let daily =
            Daily { course: Course::new(courses::daily_name(day), layout), seed: draw_seed()? };
        self.store.write(move |db| courses::set_daily(db, day, &daily).map(|()| daily)).await
    }
}

fn generate(kind: Kind, seed: Seed) -> Option<Layout> {
    Some(match kind {
        Kind::Quest => Layout::Labyrinth(Arc::new(quest::generate(CAVES, seed).ok()?)),
        Kind::Zero => {
            Layout::Board(Arc::new(zero::generate(BOARD_SIDE, BOARD_SIDE, BOARD_STEPS, seed).ok()?))
        }
    })
}
