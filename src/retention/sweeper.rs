//! Removes what guests have left untouched for `guest_days`: games, races, and then the guests.
//! It also removes the quests that were open to votes, and got none.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use protocol::Refusal;
use tokio::time::sleep;

use super::sql::{self, Candidate};
use crate::config::Limits;
use crate::cost::Payer;
use crate::db::{Quota, Store, add_uptime};
use crate::identity::Identities;
use crate::race::{self, Races};
use crate::scores;
use crate::table::Tables;

/// The longest time between sweeps. Each sweep saves the uptime, so a stop loses at most this much
/// of it.
const MAX_INTERVAL: Duration = Duration::from_secs(600);
/// Long enough for its link to be followed that evening, and short of a day.
const UNVOTED_KEPT_FOR: Duration = Duration::from_secs(20 * 3_600);

pub(crate) struct Sweeper {
    kept_for: Option<Duration>,
    store: Arc<Store>,
    identities: Arc<Identities>,
    tables: Arc<Tables>,
    races: Arc<Races>,
}

impl Sweeper {
    pub(crate) fn new(
        store: &Arc<Store>,
        limits: &Limits,
        identities: &Arc<Identities>,
        tables: &Arc<Tables>,
        races: &Arc<Races>,
    ) -> Self {
        Self {
            kept_for: limits.guest_days.duration(),
            store: Arc::clone(store),
            identities: Arc::clone(identities),
            tables: Arc::clone(tables),
            races: Arc::clone(races),
        }
    }

    pub(crate) async fn keep_sweeping(&self) -> Infallible {
        let interval =
            self.kept_for.unwrap_or(MAX_INTERVAL).clamp(Duration::from_secs(1), MAX_INTERVAL);
        // The store has logged any failure, and the next round tries again.
        loop {
            if let Ok(quests @ 1..) = self.sweep_unvoted().await {
                tracing::info!(quests, "removed quests that no one voted in");
            }
            sleep(interval).await;
            if let Some(kept_for) = self.kept_for
                && let Ok(games @ 1..) = self.sweep(interval, kept_for).await
            {
                tracing::info!(games, "removed guests' abandoned games");
            }
        }
    }

    /// These hold no one's work, so they go by the date and not by the uptime. Returns how many went.
    async fn sweep_unvoted(&self) -> Result<usize, Refusal> {
        let payer = &Payer::SERVER;
        let age = self.kept_for.map_or(UNVOTED_KEPT_FOR, |kept_for| kept_for.min(UNVOTED_KEPT_FOR));
        let mut removed = 0;
        for id in self.store.read(payer, move |db| sql::unvoted(db, age)).await? {
            let Some(_claim) = self.tables.loaded.claim_for_removal(id) else { continue };
            let remove = move |db: &_| sql::remove_if_unvoted(db, id);
            removed += usize::from(self.store.write(payer, Quota::Exempt, remove).await?);
        }
        Ok(removed)
    }

    /// Adds the time `elapsed` since the last sweep to the uptime. Returns how many games and races
    /// were removed.
    async fn sweep(&self, elapsed: Duration, kept_for: Duration) -> Result<usize, Refusal> {
        let payer = &Payer::SERVER;
        let uptime =
            self.store.write(payer, Quota::Exempt, move |db| add_uptime(db, elapsed)).await?;
        let mut removed = 0;
        let mut after = None;
        loop {
            let page = self.store.read(payer, move |db| sql::candidates(db, after)).await?;
            let Some(&last) = page.last() else { break };
            after = Some(last);
            let find_expired = move |db: &_| {
                let mut expired = Vec::new();
                for &(_, candidate) in &page {
                    if sql::note_and_check_expiry(db, candidate, uptime, kept_for)? {
                        expired.push(candidate);
                    }
                }
                Ok(expired)
            };
            for candidate in self.store.write(payer, Quota::Exempt, find_expired).await? {
                removed += usize::from(self.remove(candidate, uptime, kept_for).await?);
            }
        }
        self.identities.forget_idle_guests(uptime, kept_for).await?;
        Ok(removed)
    }

    /// Leaves alone one that someone is at, or has just come back to. Returns whether it is gone.
    async fn remove(
        &self,
        candidate: Candidate,
        uptime: i64,
        kept_for: Duration,
    ) -> Result<bool, Refusal> {
        let payer = &Payer::SERVER;
        let id = candidate.id;
        let Some(claim) = self.tables.loaded.claim_for_removal(id) else { return Ok(false) };
        let look_again = move |db: &_| {
            Ok((
                sql::note_and_check_expiry(db, candidate, uptime, kept_for)?,
                sql::players_in(db, id)?,
                race::sql::among(db, &[id])?.pop_first(),
                scores::sql::holds_a_score(db, id)?,
            ))
        };
        let (has_expired, players, race, holds_a_score) =
            self.store.write(payer, Quota::Exempt, look_again).await?;
        if !has_expired {
            return Ok(false);
        }
        if holds_a_score {
            // A score needs its game, so the game is ended and kept.
            drop(claim);
            for player in players {
                self.tables.resign_for(payer, id, player).await?;
            }
            return Ok(false);
        }
        match race {
            Some(race) if candidate.is_race => {
                if !self.races.expire(race).await? {
                    return Ok(false);
                }
            }
            Some(race) => self.races.expire_game(race, id).await?,
            None => {
                self.store.write(payer, Quota::Exempt, move |db| sql::delete_game(db, id)).await?
            }
        }
        for player in players {
            self.identities.forget_if_empty(player).await?;
        }
        Ok(true)
    }
}
