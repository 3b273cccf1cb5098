//! The house Fellowship: one quest after another, each in a new labyrinth.

use std::sync::Arc;

use games::Level;
use protocol::{Kind, Refusal};
use tokio::sync::Mutex;

use super::sql;
use crate::catalog::Catalog;
use crate::cost::Payer;
use crate::db::Store;
use crate::ids::GameId;
use crate::table::{Mode, Record, Table, Tables, draw_seed};

pub(crate) struct House {
    store: Arc<Store>,
    catalog: Arc<Catalog>,
    tables: Arc<Tables>,
    /// Held while a quest is found or made, so that all who ask at once get the same one.
    latest: Mutex<Option<GameId>>,
}

impl House {
    pub(super) fn new(store: &Arc<Store>, catalog: &Arc<Catalog>, tables: &Arc<Tables>) -> Self {
        Self {
            store: Arc::clone(store),
            catalog: Arc::clone(catalog),
            tables: Arc::clone(tables),
            latest: Mutex::default(),
        }
    }

    /// The quest that is under way, or else a new one. The server pays, since others wait for it too.
    pub(crate) async fn quest(&self) -> Result<Arc<Table>, Refusal> {
        let is_under_way = |table: &Arc<Table>| !table.read(Record::is_over);
        let mut latest = self.latest.lock().await;
        if let Some(table) = latest.and_then(|id| self.tables.get(id)).filter(is_under_way) {
            return Ok(table);
        }
        let table = match self.stored().await?.filter(is_under_way) {
            Some(table) => table,
            None => self.begin().await?,
        };
        *latest = Some(table.id);
        Ok(table)
    }

    async fn stored(&self) -> Result<Option<Arc<Table>>, Refusal> {
        match self.store.read(&Payer::SERVER, sql::unfinished_house_quest).await? {
            Some(id) => self.tables.load(&Payer::SERVER, id).await,
            None => Ok(None),
        }
    }

    async fn begin(&self) -> Result<Arc<Table>, Refusal> {
        let payer = &Payer::SERVER;
        let course =
            self.catalog.generator.make(payer, Kind::Quest, Level::Normal, draw_seed()?).await?;
        self.tables.create_for_crowd(payer, course, Mode::House).await
    }
}
