//! How the server is doing. It only reads the other parts.

use std::sync::Arc;

use tokio::time::Instant;

use super::Tables;
use super::meters::Meters;
use crate::config::Config;
use crate::identity::Online;
use crate::model::{MsspStatus, Stats, Status};
use crate::race::Races;
use crate::store::{CommitTimes, Store};

pub(crate) struct Monitor {
    name: String,
    website: Option<String>,
    started: Instant,
    started_at: i64,
    store: Arc<Store>,
    meters: Arc<Meters>,
    online: Arc<Online>,
    tables: Arc<Tables>,
    races: Arc<Races>,
}

impl Monitor {
    pub(super) fn new(
        config: &Config,
        store: &Arc<Store>,
        meters: &Arc<Meters>,
        online: &Arc<Online>,
        tables: &Arc<Tables>,
        races: &Arc<Races>,
    ) -> Self {
        Self {
            name: config.name.clone(),
            website: config.public_url.as_ref().map(ToString::to_string),
            started: Instant::now(),
            started_at: store.clock.now().as_second(),
            store: Arc::clone(store),
            meters: Arc::clone(meters),
            online: Arc::clone(online),
            tables: Arc::clone(tables),
            races: Arc::clone(races),
        }
    }

    pub(crate) async fn status(&self) -> Status {
        Status {
            storage: self.store.probe().await,
            name: self.name.clone(),
            version: env!("CARGO_PKG_VERSION"),
            connections: self.connections(),
            headcount: self.online.headcount(),
            uptime_seconds: self.started.elapsed().as_secs(),
        }
    }

    pub(crate) async fn stats(&self) -> Stats {
        let Meters { connections, arrivals, turned_away, finished, refusals } = &*self.meters;
        Stats {
            status: self.status().await,
            ways_in: connections.counts(),
            arrivals: arrivals.counts(),
            turned_away: turned_away.counts(),
            live_games: self.tables.loaded.count(),
            live_races: self.races.count(),
            finished: finished.counts(),
            refusals: refusals.counts(),
            commits: self.commit_times().count.get(),
            commit_seconds: self.commit_times().seconds.get(),
            queue_depth: self.store.queue_depth(),
        }
    }

    pub(crate) fn commit_times(&self) -> &CommitTimes {
        self.store.commit_times()
    }

    /// The directory that asks is no player.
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
