//! Runs the voting in each crowd's quest: one task, which lasts for as long as the quest is watched.
//!
//! A session listens for votes only once it is due another count, so a poll costs its votes plus
//! its readers.

use std::collections::HashMap;
use std::sync::{Arc, Weak};
use std::time::Duration;

use games::Stop;
use games::quest::Move;
use parking_lot::Mutex;
use protocol::{Code, Refusal};
use tokio::time::{Instant, sleep, timeout_at};

use super::poll::Poll;
use super::{Analyst, Voter, screens, sql};
use crate::config::Limits;
use crate::cost::Payer;
use crate::db::{Quota, Store};
use crate::ids::GameId;
use crate::table::{Record, Table, Tables};

/// A glance counts as watching for this long. The page's lobby takes one every few seconds.
const GLANCE_TIME: Duration = Duration::from_secs(5);
/// Voters could walk up and down for ever, and no one can resign for them.
const MAX_MOVES: u32 = 1_000;
/// After a move that could not be worked out or stored.
const RETRY_TIME: Duration = Duration::from_secs(1);

pub(crate) struct Polls {
    running: Mutex<HashMap<GameId, Running>>,
    length: Option<Duration>,
    store: Arc<Store>,
    tables: Arc<Tables>,
    analyst: Arc<Analyst>,
}

struct Running {
    poll: Arc<Poll>,
    glanced_at: Option<Instant>,
}

impl Polls {
    pub(super) fn new(
        limits: &Limits,
        store: &Arc<Store>,
        tables: &Arc<Tables>,
        analyst: &Arc<Analyst>,
    ) -> Self {
        Self {
            running: Mutex::default(),
            length: limits.vote_seconds.duration(),
            store: Arc::clone(store),
            tables: Arc::clone(tables),
            analyst: Arc::clone(analyst),
        }
    }

    /// Gives a watcher a vote, if this is a crowd's quest.
    pub(crate) fn join(self: &Arc<Self>, table: &Arc<Table>) -> Option<Voter> {
        if !table.mode.is_crowd() {
            return None;
        }
        Some(self.with_running(table, |running| Voter::new(&running.poll)))
    }

    /// Keeps a quest moving for someone who sees it from the lobby, and has no vote.
    pub(super) fn glance(self: &Arc<Self>, table: &Arc<Table>) {
        self.with_running(table, |running| running.glanced_at = Some(Instant::now()));
    }

    fn with_running<T>(
        self: &Arc<Self>,
        table: &Arc<Table>,
        act: impl FnOnce(&mut Running) -> T,
    ) -> T {
        let mut running = self.running.lock();
        act(running.entry(table.id).or_insert_with(|| {
            let poll = Poll::new(table, self.length);
            tokio::spawn(run(Arc::downgrade(self), Arc::clone(&poll)));
            Running { poll, glanced_at: None }
        }))
    }

    /// Returns whether the poll has stopped. Only its own task calls this, so a quest never has two.
    fn stop_if_idle(&self, poll: &Poll) -> bool {
        let id = poll.table.id;
        let mut running = self.running.lock();
        let glanced_at = running.get(&id).and_then(|running| running.glanced_at);
        let is_watched =
            poll.ballots().watchers > 0 || glanced_at.is_some_and(|at| at.elapsed() < GLANCE_TIME);
        if is_watched && !poll.table.read(Record::is_over) {
            return false;
        }
        running.remove(&id);
        true
    }

    /// Makes the move that a closed vote comes to. `has_had_votes` is whether the store knows of any.
    async fn carry_out(
        &self,
        table: &Table,
        counts: &[(Move, usize)],
        has_had_votes: &mut bool,
    ) -> Result<(), Refusal> {
        let id = table.id;
        let payer = &Payer::SERVER;
        if table.read(|record| record.moves) >= MAX_MOVES {
            return self.tables.stop(payer, id, None, Stop::OutOfTime).await;
        }
        if !counts.is_empty() && !*has_had_votes {
            self.store.write(payer, Quota::Move, move |db| sql::note_voted(db, id)).await?;
            *has_had_votes = true;
        }
        let most = counts.first().map(|&(_, count)| count);
        let leaders = counts.iter().filter(|&&(_, count)| Some(count) == most);
        let leaders = Vec::from_iter(leaders.map(|(mv, _)| mv.clone()));
        let (mv, why) = if let [winner] = &leaders[..] {
            (winner.clone(), screens::won(counts))
        } else {
            let advice = self.analyst.choose(&table.latest(), leaders.clone()).await;
            let advice =
                advice.ok_or_else(|| Code::Busy.because("The computer is too busy to move."))?;
            (advice.mv.clone(), screens::chosen(&advice, &leaders))
        };
        self.tables.steer(table, &mv.to_string(), why).await
    }
}

/// Closes each vote when it is due, and makes the move.
async fn run(polls: Weak<Polls>, poll: Arc<Poll>) {
    let mut has_had_votes = false;
    while let Some(polls) = polls.upgrade()
        && !polls.stop_if_idle(&poll)
    {
        let counts = poll.ballots().close_if_due();
        let Some(counts) = counts else {
            drop(polls);
            wait_for_close(&poll).await;
            continue;
        };
        // A full queue passes, and the store has logged any failure of its own. The vote
        // stays closed, so the same counts are tried again.
        if polls.carry_out(&poll.table, &counts, &mut has_had_votes).await.is_err() {
            drop(polls);
            sleep(RETRY_TIME).await;
        }
    }
}

/// It may return early.
async fn wait_for_close(poll: &Poll) {
    let closes_at = poll.ballots().closes_at;
    let alarm = poll.alarm.notified();
    match closes_at {
        Some(at) => drop(timeout_at(at, alarm).await),
        None => alarm.await,
    }
}
