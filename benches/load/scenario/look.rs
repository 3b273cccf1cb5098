//! CPU for a reply that stores nothing: a `look`, a few moves into a game.

use anyhow::Result;

use crate::bench::Bench;
use crate::bot::{self, Bot};
use crate::client::Dialect;
use crate::measure::{Sample, flat_out, paired};
use crate::questline::Questline;
use crate::report::Row;
use crate::yardstick::Yardstick;

/// Enough to get a quest past the choice of its party, and into a cave.
const OPENING_MOVES: usize = 2;

pub(super) async fn run(bench: &Bench) -> Result<()> {
    for (count, at_most) in [(bench.crowd(100), 1.25), (bench.crowd(10_000), 1.4)] {
        for dialect in Dialect::OURS {
            let ours = async || looking(bench, dialect, count).await;
            let other = async |server: Yardstick| {
                flat_out(&server.process, &mut server.bots(count).await?, bench.run_time).await
            };
            let rounds = paired(bench.rounds, ours, other).await?;
            let what = format!("CPU a `look`, {count} connections, {dialect}");
            Row::against_floor(&what, &rounds, at_most).print();
        }
    }
    Ok(())
}

pub(super) async fn looking(bench: &Bench, dialect: Dialect, count: usize) -> Result<Sample> {
    let server = Questline::start()?;
    let bots = server.players(dialect, count, &bench.games.usual).await?;
    let mut bots = bot::advance(bots, OPENING_MOVES).await?;
    bots.iter_mut().for_each(Bot::only_look);
    flat_out(&server.process, &mut bots, bench.run_time).await
}
