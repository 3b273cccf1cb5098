//! How long the last of a crowd that connects all at once waits to be greeted.

use std::time::{Duration, Instant};

use anyhow::Result;

use crate::bench::Bench;
use crate::client::{Dialect, Endpoint};
use crate::measure::median;
use crate::questline::Questline;
use crate::report::{Row, time};
use crate::tasks;
use crate::yardstick::Yardstick;

const TARGET: Duration = Duration::from_secs(1);

pub(super) async fn run(bench: &Bench) -> Result<()> {
    let count = bench.crowd(500);
    let (mut ours, mut floors) = (Vec::new(), Vec::new());
    for _ in 0..bench.rounds {
        let server = Questline::start()?;
        let endpoint = server.endpoint(Dialect::Text);
        ours.push(greet(endpoint, count).await?);
        // In the lobby, `look` shows the greeting again.
        let size = endpoint.connect().await?.ask_for("look", "lobby").await?;
        drop(server);
        let floor = Yardstick::floor(size)?;
        floors.push(greet(floor.endpoint, count).await?);
    }
    let ours = median(ours);
    Row::new(format!("all greeted, {count} arriving at once"), time(ours))
        .floor(time(median(floors)))
        .target(time(TARGET), ours <= TARGET)
        .print();
    Ok(())
}

async fn greet(endpoint: Endpoint, count: usize) -> Result<Duration> {
    let start = Instant::now();
    let _connected = tasks::all((0..count).map(|_| endpoint.connect())).await?;
    Ok(start.elapsed())
}
