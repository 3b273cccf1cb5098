//! What a race does by itself: its updates, and ending on time. Neither task keeps the server's
//! parts alive while it sleeps.
//!
//! A racer's move only marks its race as moved. One task then reads the standings, at most once in
//! a tick, and every follower is sent the same bulletin. So a race costs its moves plus its
//! readers. A round's limit is stored as a date, and its task is set again when the server starts.

use std::collections::HashMap;
use std::convert::Infallible;
use std::sync::{Arc, Weak};
use std::time::Duration;

use futures::future::{OptionFuture, join_all};
use parking_lot::Mutex;
use tokio::sync::{mpsc, oneshot};
use tokio::time::{sleep, timeout};

use super::sql::Deadline;
use super::{LiveRace, Race, Races};
use crate::cost::Payer;
use crate::ids::GameId;

/// The least time between two updates, so a race costs its moves plus its readers.
const TICK: Duration = Duration::from_millis(300);
/// How long to wait before trying again to end a round, after a failed write.
const RETRY: Duration = Duration::from_secs(1);

/// Puts a race in memory, with a ticker that lasts until it is unloaded.
pub(super) fn go_live(races: &Arc<Races>, race: Arc<Race>) -> Arc<LiveRace> {
    let (ticker, requests) = mpsc::channel(1);
    let live = LiveRace::new(race, ticker);
    tokio::spawn(tick(Arc::downgrade(races), Arc::downgrade(&live), requests));
    live
}

async fn tick(
    races: Weak<Races>,
    live: Weak<LiveRace>,
    mut requests: mpsc::Receiver<Arc<LiveRace>>,
) {
    loop {
        let until_warning = {
            let Some(live) = live.upgrade() else { return };
            live.writing.lock().await.until_warning(&live.race())
        };
        let woken = tokio::select! {
            requested = requests.recv() => requested,
            Some(()) = OptionFuture::from(until_warning.map(sleep)) => live.upgrade(),
        };
        let (Some(woken), Some(races)) = (woken, races.upgrade()) else { return };
        Box::pin(races.tick(&woken)).await;
        // Neither is kept alive through the pause.
        drop((woken, races));
        sleep(TICK).await;
    }
}

/// The rounds whose time limit is being waited for, each by its race and its number. Nothing is ever
/// sent: dropping a round's sender is what wakes its task.
#[derive(Default)]
pub(super) struct Alarms(Mutex<HashMap<(GameId, u32), oneshot::Sender<Infallible>>>);

impl Alarms {
    pub(super) fn cancel(&self, race: GameId, round: u32) {
        self.0.lock().remove(&(race, round));
    }
}

/// Ends a round on time, whether or not anyone is at it then. If the round ends sooner, so does
/// the task. `payer` began the round, and pays for its end.
pub(super) fn set_alarm(races: &Arc<Races>, payer: Payer, deadline: Deadline) {
    let (keep, cancelled) = oneshot::channel();
    races.alarms.0.lock().insert((deadline.race, deadline.round), keep);
    let weak = Arc::downgrade(races);
    tokio::spawn(async move {
        let has_ended_sooner = timeout(deadline.time_left, cancelled).await.is_ok();
        while let Some(races) = weak.upgrade() {
            if has_ended_sooner {
                // Should this fail, the server's next start clears it.
                let _ = Box::pin(races.clear_deadline(deadline)).await;
                return;
            }
            if Box::pin(races.expire_round(&payer, deadline)).await.is_ok() {
                return races.alarms.cancel(deadline.race, deadline.round);
            }
            drop(races);
            sleep(RETRY).await;
        }
    });
}

/// At the server's start. A round whose time ran out meanwhile ends before anyone can move in it.
pub(super) async fn restore_alarms(races: &Arc<Races>, deadlines: Vec<Deadline>) {
    let restore = |deadline: Deadline| async move {
        let has_ended = deadline.time_left.is_zero()
            && races.expire_round(&Payer::SERVER, deadline).await.is_ok();
        if !has_ended {
            set_alarm(races, Payer::SERVER, deadline);
        }
    };
    join_all(deadlines.into_iter().map(restore)).await;
}
