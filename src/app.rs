//! What all sessions share: one handle for each feature, and the wiring between them.
//!
//! A feature calls only those that are made before it in [`App::new`], and tells later ones through
//! events. `docs/architecture.md` has the order of the locks.

use std::sync::{Arc, OnceLock};

use crate::access::Access;
use crate::catalog::{Catalog, Courses};
use crate::class::{self, Classes};
use crate::config::Config;
use crate::cost::Ledger;
use crate::crowd::Crowds;
use crate::db::{self, Db, Store};
use crate::identity::{Connection, Identities};
use crate::ids::GameId;
use crate::moderation::Moderation;
use crate::monitor::Monitor;
use crate::play::Rematches;
use crate::race::Races;
use crate::retention::Sweeper;
use crate::scores::{self, Scores};
use crate::table::{SummaryFile, Tables, Verdict};
use crate::talk::Talk;
use crate::watch::Watch;

pub(crate) struct App {
    pub config: Config,
    /// The web page's address as players see it, with a slash at its end, once there is one.
    pub page_url: OnceLock<Arc<str>>,
    pub ledger: Ledger,
    pub store: Arc<Store>,
    pub identities: Arc<Identities>,
    pub catalog: Arc<Catalog>,
    pub tables: Arc<Tables>,
    pub access: Arc<Access>,
    pub scores: Scores,
    pub races: Arc<Races>,
    pub crowds: Crowds,
    pub watch: Watch,
    pub talk: Talk,
    pub moderation: Moderation,
    pub classes: Classes,
    pub sweeper: Sweeper,
    pub monitor: Monitor,
    pub rematches: Rematches,
}

impl App {
    pub(crate) async fn new(
        config: &Config,
        store: Store,
        courses: Courses,
        summaries: SummaryFile,
    ) -> anyhow::Result<Arc<Self>> {
        let limits = &config.limits;
        let store = Arc::new(store);
        let identities = Arc::new(Identities::new(config, &store, scores::sql::merge).await?);
        let online = &identities.online;
        let catalog = Arc::new(Catalog::new(config, courses, &store, online)?);
        let tables = Arc::new(Tables::new(&store, limits, summaries, enter_result).await?);
        let access = Arc::new(Access::new(store.clock));
        let scores = Scores::new(&store, &catalog, &access).await?;
        let races = Arc::new(Races::new(&store, online, &catalog, &tables, &access));
        let crowds = Crowds::new(config, &store, &catalog, &tables)?;
        let watch = Watch::new(online, &access, &tables, &races);
        let talk = Talk::new(limits, &store, online, &tables, &watch);
        let moderation = Moderation::new(config, &store, online, &tables, &races).await?;
        let classes = Classes::new(&store, online, &catalog, &access).await?;
        let sweeper = Sweeper::new(&store, limits, &identities, &tables, &races);
        let monitor = Monitor::new(config, &store, online, &tables, &races);

        // Races hear before tables, since a round that began in between would bring new games.
        identities.events.subscribe(&races);
        identities.events.subscribe(&tables);
        identities.events.subscribe(&scores.dailies);
        tables.events.subscribe(&monitor.meters);
        tables.events.subscribe(&races);
        tables.events.subscribe(&scores.dailies);
        tables.events.subscribe(&watch.followers);
        races.restore().await?;

        Ok(Arc::new(Self {
            config: config.clone(),
            page_url: OnceLock::new(),
            ledger: Ledger::new(*limits, store.clock),
            rematches: Rematches::new(&store),
            store,
            identities,
            catalog,
            tables,
            access,
            scores,
            races,
            crowds,
            watch,
            talk,
            moderation,
            classes,
            sweeper,
            monitor,
        }))
    }

    /// Not signed in, on a server that takes no guests.
    pub(crate) fn may_only_watch(&self, connection: &Connection) -> bool {
        !self.config.guests && !connection.is_account()
    }
}

/// Runs in the transaction of each move that changes how a game stands.
fn enter_result(db: &Db, game: GameId, verdict: Verdict) -> db::Result<()> {
    scores::sql::enter(db, game, verdict)?;
    class::sql::work::enter(db, game, verdict)
}
