//! How long a crowd that plays at a human pace waits for its replies.
//!
//! Lines are spread evenly over 2 s, and timed from when each was due. There is one run.

use std::time::Duration;

use anyhow::Result;

use crate::bench::Bench;
use crate::bot::Bot;
use crate::client::Dialect;
use crate::measure::paced;
use crate::questline::Questline;
use crate::report::{Row, time};
use crate::tasks;
use crate::yardstick::Yardstick;

pub(super) const THINKING_TIME: Duration = Duration::from_secs(2);
/// What 99% of replies should come within.
pub(super) const PROMPT_REPLY: Duration = Duration::from_millis(50);

pub(super) async fn run(bench: &Bench) -> Result<()> {
    let (count, lines) = (bench.crowd(10_000), 4 * bench.run_time.as_secs() as u32);
    for dialect in Dialect::OURS {
        let server = Questline::start()?;
        let mut bots = gather(bench, &server, dialect, count).await?;
        let (sample, ours) = paced(&server.process, &mut bots, THINKING_TIME, lines).await?;
        server.kill_and_audit(&bots)?;
        drop(bots);

        let server = Yardstick::floor(sample.mean_size())?;
        let mut bots = server.bots(count).await?;
        let (_, floor) = paced(&server.process, &mut bots, THINKING_TIME, lines).await?;

        let crowd = format!("{count} moving every {} s, {dialect}", THINKING_TIME.as_secs());
        let row = |name, percent| {
            Row::new(format!("{name} wait, {crowd}"), time(ours.percentile(percent)))
                .floor(time(floor.percentile(percent)))
        };
        row("median", 50).print();
        row("p99", 99).target(time(PROMPT_REPLY), ours.percentile(99) <= PROMPT_REPLY).print();
        row("worst", 100).print();
    }
    Ok(())
}

/// Players at different points in their games, so that the games do not all end together.
pub(super) async fn gather(
    bench: &Bench,
    server: &Questline,
    dialect: Dialect,
    count: usize,
) -> Result<Vec<Bot>> {
    let bots = server.players(dialect, count, &bench.games.usual).await?;
    tasks::all(bots.into_iter().zip((0..5).cycle()).map(|(bot, lead)| bot.advance(lead))).await
}
