//! Gathers the figures.

use std::sync::Arc;

use protocol::{Code, Kind, ServerStatus, Stats, WayIn};
use tokio::time::Instant;

use super::meters::counts;
use super::mssp::MsspStatus;
use super::{Meters, TurnedAway};
use crate::config::Config;
use crate::db::{CommitTimes, Store};
use crate::identity::{Headcount, Online};
use crate::race::Races;
use crate::table::Tables;

pub(crate) struct Monitor {
    pub meters: Arc<Meters>,
    name: String,
    website: Option<String>,
    started: Instant,
    started_at: i64,
    store: Arc<Store>,
    online: Arc<Online>,
    tables: Arc<Tables>,
    races: Arc<Races>,
}

impl Monitor {
    pub(crate) fn new(
        config: &Config,
        store: &Arc<Store>,
        online: &Arc<Online>,
        tables: &Arc<Tables>,
        races: &Arc<Races>,
    ) -> Self {
        Self {
            name: config.name.clone(),
            website: config.public_url().map(|url| url.to_string()),
            started: Instant::now(),
            started_at: store.clock.now().as_second(),
            store: Arc::clone(store),
            meters: Arc::default(),
            online: Arc::clone(online),
            tables: Arc::clone(tables),
            races: Arc::clone(races),
        }
    }

    pub(crate) async fn status(&self) -> ServerStatus {
        let Headcount { playing, watching } = self.online.headcount();
        ServerStatus {
            storage: self.store.probe().await,
            name: self.name.clone(),
            version: env!("CARGO_PKG_VERSION"),
            connections: self.connections(),
            playing,
            watching,
            uptime_seconds: self.started.elapsed().as_secs(),
        }
    }

    pub(crate) async fn stats(&self) -> Stats {
        let Meters { arrivals, turned_away, finished, refusals, .. } = &*self.meters;
        Stats {
            status: self.status().await,
            ways_in: self.meters.open_connections(),
            arrivals: counts::<WayIn>(arrivals),
            turned_away: counts::<TurnedAway>(turned_away),
            live_games: self.tables.loaded.count(),
            live_races: self.races.count(),
            finished: counts::<Kind>(finished),
            refusals: counts::<Code>(refusals),
            commits: self.commit_times().count.get(),
            commit_seconds: self.commit_times().seconds.get(),
            queue_depth: self.store.queue_depth(),
        }
    }

    pub(crate) fn commit_times(&self) -> &CommitTimes {
        self.store.commit_times()
    }

    /// The connection that is asking is not counted as a player.
    pub(crate) fn mssp_status(&self) -> MsspStatus {
        MsspStatus {
            name: self.name.clone(),
            players: self.connections().saturating_sub(1),
            started: self.started_at,
            website: self.website.clone(),
        }
    }

    fn connections(&self) -> usize {
        self.online.with_all(|all| all.len())
    }
}
