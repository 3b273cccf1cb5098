//! `questline arena`: bots play many games, to show which is the better.
//!
//! A program plays as a racer on a private server, by the same protocol and rules as on any other.
//! A game with no program in it needs no server, and is played in memory. This prints nothing, and
//! does not confine the programs that it runs.

mod bot;
mod fixture;
mod keep;
mod program;
mod series;
mod statistics;
mod tally;
mod tap;
mod umpire;

use std::num::NonZero;
use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering};
use std::thread;

use games::{Level, Seed};
use protocol::Kind;
use tokio::runtime::{Builder, Runtime};
use tokio::sync::mpsc;
use tokio_util::sync::CancellationToken;

use crate::race::Terms;
use umpire::Umpire;

pub(crate) use bot::Bot;
pub(crate) use keep::keep;
pub(crate) use program::Forfeit;
pub(crate) use statistics::{Duel, interval};
pub(crate) use tally::{BadGame, Tally};
pub(crate) use umpire::{Entry, GameResult};

/// A batch is one series, with servers and programs of its own, so memory does not grow with the
/// run. Its size never depends on the machine, since a bot may remember its earlier games.
const BATCH: u32 = Terms::MAX_ROUNDS;

pub(crate) struct Contest {
    pub kind: Kind,
    /// Of the labyrinths or boards, in a scored game.
    pub level: Level,
    pub games: u32,
    pub seed: Seed,
    pub bots: Vec<Bot>,
}

impl Contest {
    /// Plays a batch on each core, and hands over each game as it ends, in no fixed order. It stops
    /// early on Ctrl-C. No program is left running when it returns.
    pub(crate) fn run(&self, mut on_game: impl FnMut(GameResult)) -> anyhow::Result<()> {
        let runtime = runtime()?;
        let interrupted = runtime.block_on(async { system::stop_signal() })?;
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let next_batch = AtomicU32::new(0);
        let stop = CancellationToken::new();
        thread::scope(|scope| {
            let (sender, mut results) = mpsc::channel(BATCH as usize);
            // The scope waits for its threads, so every way out of it must stop them.
            let _stop_on_return = stop.drop_guard_ref();
            for _ in 0..cores.min(self.games.div_ceil(BATCH) as usize) {
                let sender = sender.clone();
                let (next_batch, stop) = (&next_batch, &stop);
                thread::Builder::new().spawn_scoped(scope, move || {
                    if let Err(error) = self.play_batches(next_batch, stop, &sender) {
                        _ = sender.blocking_send(Err(error));
                    }
                })?;
            }
            drop(sender);
            let collect = async {
                while let Some(result) = results.recv().await {
                    on_game(result?);
                }
                Ok(())
            };
            runtime.block_on(async {
                tokio::select! {
                    () = interrupted => Ok(()),
                    collected = collect => collected,
                }
            })
        })
    }

    fn play_batches(
        &self,
        next_batch: &AtomicU32,
        stop: &CancellationToken,
        results: &mpsc::Sender<anyhow::Result<GameResult>>,
    ) -> anyhow::Result<()> {
        loop {
            let first = next_batch.fetch_add(BATCH, Ordering::Relaxed);
            if first >= self.games || stop.is_cancelled() {
                return Ok(());
            }
            let batch = self.play_batch(first..self.games.min(first + BATCH), results);
            runtime()?.block_on(stop.run_until_cancelled(batch)).transpose()?;
        }
    }

    async fn play_batch(
        &self,
        numbers: Range<u32>,
        results: &mpsc::Sender<anyhow::Result<GameResult>>,
    ) -> anyhow::Result<()> {
        let mut umpire = Umpire::new(self, numbers.end);
        for number in numbers {
            let result = umpire.play(number).await?;
            if results.send(Ok(result)).await.is_err() {
                break;
            }
            // A game in memory never waits, and Ctrl-C is noticed only here.
            tokio::task::yield_now().await;
        }
        Ok(())
    }
}

fn runtime() -> std::io::Result<Runtime> {
    Builder::new_current_thread().enable_all().build()
}
