//! Removes the guests' games that have lain untouched for `guest_days`.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use tokio::time::sleep;

use super::races::Races;
use super::tables::Tables;
use crate::config::Limits;
use crate::refusal::Refusal;
use crate::store::sweep::{self, Candidate};
use crate::store::{Adds, Store};

/// Up to this much of each run of the server goes uncounted.
const LONGEST_REST: Duration = Duration::from_secs(600);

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
        let Some(kept_for) = self.kept_for else { return std::future::pending().await };
        let rest = kept_for.clamp(Duration::from_secs(1), LONGEST_REST);
        loop {
            sleep(rest).await;
            // The store has logged any failure, and the next round tries again.
            if let Ok(games @ 1..) = self.sweep(rest, kept_for).await {
                tracing::info!(games, "removed guests' abandoned games");
            }
        }
    }

    /// Returns how many were removed.
    async fn sweep(&self, rested: Duration, kept_for: Duration) -> Result<usize, Refusal> {
        let uptime =
            self.store.write(Adds::Little, move |db| sweep::add_uptime(db, rested)).await?;
        let (mut removed, mut last) = (0, None);
        loop {
            let page = self.store.read(move |db| sweep::candidates(db, last)).await?;
            let Some(&end) = page.last() else { return Ok(removed) };
            last = Some(end);
            let note = move |db: &_| {
                let expired = |&(_, it): &(_, Candidate)| {
                    sweep::has_expired(db, it, uptime, kept_for)
                        .map(|yes| yes.then_some(it))
                        .transpose()
                };
                page.iter().filter_map(expired).collect::<Result<Vec<_>, _>>()
            };
            for candidate in self.store.write(Adds::Little, note).await? {
                removed += usize::from(self.remove(candidate, uptime, kept_for).await?);
            }
        }
    }

    /// Leaves alone one that someone is at, or has just come back to.
    async fn remove(
        &self,
        candidate: Candidate,
        uptime: i64,
        kept_for: Duration,
    ) -> Result<bool, Refusal> {
        let id = candidate.id;
        let claims =
            self.tables.loaded.claim_for_removal(id).zip(self.races.loaded.claim_for_removal(id));
        let remove = move |db: &_| {
            Ok(sweep::has_expired(db, candidate, uptime, kept_for)?
                && sweep::remove(db, id).map(|()| true)?)
        };
        Ok(claims.is_some() && self.store.write(Adds::Little, remove).await?)
    }
}
