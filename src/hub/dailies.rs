//! The day's two games. They are drawn at random and stored, so the date tells nothing of them.

use std::sync::Arc;

use jiff::civil::Date;

use super::maker::Maker;
use crate::games::{Kind, Level};
use crate::model::{Course, draw_seed};
use crate::refusal::Refusal;
use crate::store::courses::{self, Daily};
use crate::store::{Adds, Store};

pub(crate) struct Dailies {
    store: Arc<Store>,
    maker: Arc<Maker>,
}

impl Dailies {
    pub(super) fn new(store: &Arc<Store>, maker: &Arc<Maker>) -> Self {
        Self { store: Arc::clone(store), maker: Arc::clone(maker) }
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
        let layout = self.maker.make(kind, Level::Normal, draw_seed()?).await?.layout.clone();
        let daily =
            Daily { course: Course::new(courses::daily_name(day), layout), seed: draw_seed()? };
        self.store.write(Adds::Little, move |db| courses::set_daily_if_new(db, day, &daily)).await
    }
}
