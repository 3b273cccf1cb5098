//! Resident memory for each connection, over that of an empty server. Socket buffers are left out.

use anyhow::Result;

use crate::bench::Bench;
use crate::bot::{self, Bot};
use crate::client::Dialect;
use crate::questline::Questline;
use crate::repertoire::LONG_GAME;
use crate::report::{Row, memory};
use crate::yardstick::Yardstick;

pub(super) async fn run(bench: &Bench) -> Result<()> {
    let count = bench.crowd(10_000);
    let floor = floor_kib(count).await?;
    for dialect in Dialect::OURS {
        let server = Questline::start()?;
        let empty = server.process.resident_kib()?;
        let report = |place: &str, at_most: f64| {
            let each = (server.process.resident_kib()? - empty) / count as f64;
            Row::new(format!("memory a connection, {count} {place}, {dialect}"), memory(each))
                .floor(memory(floor))
                .target(memory(at_most), each <= at_most)
                .print();
            anyhow::Ok(())
        };
        let clients = server.endpoint(dialect).connect_many(count).await?;
        report("in the lobby", 6.0)?;
        let bots = bot::advance(Bot::cast(clients, &bench.games.long), 1 + LONG_GAME).await?;
        report(&format!("at move {LONG_GAME} of a game"), 12.0)?;
        server.kill_and_audit(&bots)?;
    }
    Ok(())
}

async fn floor_kib(count: usize) -> Result<f64> {
    // Its one reply is shared, so the size makes no difference.
    let floor = Yardstick::floor(0)?;
    let empty = floor.process.resident_kib()?;
    let _connected = bot::advance(floor.bots(count).await?, 1).await?;
    Ok((floor.process.resident_kib()? - empty) / count as f64)
}
