//! The day's two games. They are drawn at random and stored, so the date tells nothing of them.

use std::sync::Arc;

use futures::future::BoxFuture;
use games::Course;
use jiff::civil::Date;
use protocol::{Kind, Refusal};

use super::sql::{Daily, dailies};
use crate::access::Access;
use crate::bus::Listener;
use crate::catalog::Catalog;
use crate::cost::Payer;
use crate::db::{Quota, Store};
use crate::identity::PlayerEvent;
use crate::table::{Mode, TableEvent, draw_seed};

pub(crate) struct Dailies {
    store: Arc<Store>,
    catalog: Arc<Catalog>,
    access: Arc<Access>,
}

impl Dailies {
    pub(crate) async fn new(
        store: &Arc<Store>,
        catalog: &Arc<Catalog>,
        access: &Arc<Access>,
    ) -> Result<Self, Refusal> {
        let today = store.clock.today();
        let done = store.read(&Payer::SERVER, move |db| dailies::done(db, today)).await?;
        for (player, kind) in done {
            access.note_daily_done(player, today, kind);
        }
        Ok(Self {
            store: Arc::clone(store),
            catalog: Arc::clone(catalog),
            access: Arc::clone(access),
        })
    }

    /// A day's game, if anyone has ever asked for it.
    pub(super) async fn find(
        &self,
        payer: &Payer,
        day: Date,
        kind: Kind,
    ) -> Result<Option<Daily>, Refusal> {
        self.store.read(payer, move |db| dailies::daily(db, day, kind)).await
    }

    /// If several ask for a new day's game at once, each makes one, and the first to be stored stands.
    pub(crate) async fn find_or_make(
        &self,
        payer: &Payer,
        day: Date,
        kind: Kind,
    ) -> Result<Daily, Refusal> {
        if let Some(daily) = self.find(payer, day, kind).await? {
            return Ok(daily);
        }
        let (layout, seed) = self.catalog.generator.make_daily(payer, kind, draw_seed()?).await?;
        let daily = Daily { course: Course::new(dailies::daily_name(day), layout), seed };
        self.store
            .write(payer, Quota::Exempt, move |db| dailies::set_daily_if_new(db, day, &daily))
            .await
    }
}

impl Listener<TableEvent> for Dailies {
    fn on_event<'a>(
        self: Arc<Self>,
        _: &'a Payer,
        event: &'a TableEvent,
    ) -> BoxFuture<'a, Result<(), Refusal>> {
        if let TableEvent::Ended { mode: Mode::Daily(day), kind, players } = event {
            for &player in players {
                self.access.note_daily_done(player, *day, *kind);
            }
        }
        Box::pin(async { Ok(()) })
    }
}

impl Listener<PlayerEvent> for Dailies {
    fn on_event<'a>(
        self: Arc<Self>,
        _: &'a Payer,
        event: &'a PlayerEvent,
    ) -> BoxFuture<'a, Result<(), Refusal>> {
        if let PlayerEvent::Merging { guest, account } = event {
            self.access.share_dailies_done(guest.id(), *account);
        }
        Box::pin(async { Ok(()) })
    }
}
