//! Removes the guests' games that have lain untouched for `guest_days`.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use tokio::time::sleep;

use super::races::Races;
use super::tables::Tables;
use crate::config::Limits;
use crate::refusal::Refusal;
use crate::store::{Store, sweep};

const LONGEST_REST: Duration = Duration::from_secs(3_600);
/// Games removed in one write, which players' moves may have to wait behind.
const REMOVED_AT_ONCE: usize = 100;

pub(crate) struct Sweeper {
    kept_for: Option<Duration>,
    store: Arc<Store>,
    tables: Arc<Tables>,
    races: Arc<Races>,
}

impl Sweeper {
    pub(super) fn new(
        store: &Arc<Store>,
        limits: &Limits,
        tables: &Arc<Tables>,
        races: &Arc<Races>,
    ) -> Self {
        Self {
            kept_for: limits.guest_days.duration(),
            store: Arc::clone(store),
            tables: Arc::clone(tables),
            races: Arc::clone(races),
        }
    }

    pub(crate) async fn keep_sweeping(&self) -> Infallible {
        let rest =
            self.kept_for.unwrap_or(LONGEST_REST).clamp(Duration::from_secs(1), LONGEST_REST);
        loop {
            sleep(rest).await;
            // The store has logged any failure, and the next round tries again.
            let _ = self.sweep().await;
        }
    }

    pub(crate) async fn sweep(&self) -> Result<(), Refusal> {
        let Some(kept_for) = self.kept_for else { return Ok(()) };
        let mut abandoned = self.store.read(move |db| sweep::abandoned(db, kept_for)).await?;
        let mut claims = Vec::new();
        abandoned.retain(|&id| {
            let claim = self
                .tables
                .loaded
                .claim_for_removal(id)
                .zip(self.races.loaded.claim_for_removal(id));
            claim.map(|claim| claims.push(claim)).is_some()
        });
        for group in abandoned.chunks(REMOVED_AT_ONCE).map(Vec::from) {
            let remove = move |db: &_| group.iter().try_for_each(|&id| sweep::remove(db, id));
            self.store.write(remove).await?;
        }
        if !abandoned.is_empty() {
            tracing::info!(games = abandoned.len(), "removed guests' abandoned games");
        }
        Ok(())
    }
}
