//! What a browser costs: CPU for a `look` over a WebSocket, and memory for each socket in a game.
//!
//! Its floor is the same HTTP and WebSocket libraries, sending a fixed reply.

use anyhow::Result;

use super::look::{Stage, looking};
use crate::bench::Bench;
use crate::bot;
use crate::client::Dialect;
use crate::measure::{Round, flat_out};
use crate::questline::Questline;
use crate::repertoire::LONG_GAME;
use crate::report::{Row, memory};
use crate::yardstick::Yardstick;

const MAX_KIB: f64 = 16.0;

pub(super) async fn run(bench: &Bench) -> Result<()> {
    for count in [100, 10_000].map(|count| bench.crowd(count)) {
        let mut rounds = Vec::new();
        for _ in 0..bench.rounds {
            let ours = looking(bench, Dialect::WebSocket, count, Stage::InAGame).await?;
            let echo = Yardstick::web_floor(ours.mean_size())?;
            let floor =
                flat_out(&echo.process, &mut echo.bots(count).await?, bench.run_time).await?;
            rounds.push(Round { ours, floor, redis: None });
        }
        Row::against_floor(&format!("CPU a `look`, {count} connections, WebSocket"), &rounds, 1.5)
            .print();
    }

    let (count, server) = (bench.crowd(10_000), Questline::start()?);
    let empty = server.process.resident_kib()?;
    let bots = server.players(Dialect::WebSocket, count, &bench.games.long).await?;
    let bots = bot::advance(bots, LONG_GAME).await?;
    let each = (server.process.resident_kib()? - empty) / count as f64;
    Row::new(
        format!("memory a connection, {count} at move {LONG_GAME} of a game, WebSocket"),
        memory(each),
    )
    .target(memory(MAX_KIB), each <= MAX_KIB)
    .print();
    server.kill_and_audit(&bots)
}
