//! What SSH and TLS cost: memory for each connection, and a bystander's wait while a crowd shakes hands.
//!
//! Each of 2,000 SSH clients has a key and a terminal. The bystander plays in text, beside 500
//! more.

use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use tokio::sync::oneshot;
use tokio::task::LocalSet;

use super::crowd::PROMPT_REPLY;
use crate::bench::Bench;
use crate::bot::{self, Bot};
use crate::client::{Dialect, Endpoint};
use crate::cover::Cover;
use crate::measure::Spread;
use crate::questline::Questline;
use crate::repertoire::LONG_GAME;
use crate::report::{Row, memory, time};
use crate::tasks;

const MAX_KIB: f64 = 80.0;
const THINKING_TIME: Duration = Duration::from_millis(5);

pub(super) async fn run(bench: &Bench) -> Result<()> {
    for cover in [Cover::Ssh, Cover::Tls] {
        weigh(bench, cover).await?;
        stand_by(bench, cover).await?;
    }
    Ok(())
}

async fn weigh(bench: &Bench, cover: Cover) -> Result<()> {
    let (count, server) = (bench.crowd(2_000), Questline::start_with_certificate()?);
    let empty = server.process.resident_kib()?;
    let clients = server.endpoint_under(cover).connect_many(count).await?;
    let bots = bot::advance(Bot::cast(clients, &bench.games.long), 1 + LONG_GAME).await?;
    let each = (server.process.resident_kib()? - empty) / count as f64;
    Row::new(
        format!("memory a connection, {count} at move {LONG_GAME} of a game, {cover}"),
        memory(each),
    )
    .target(memory(MAX_KIB), each <= MAX_KIB)
    .print();
    server.kill_and_audit(&bots)
}

async fn stand_by(bench: &Bench, cover: Cover) -> Result<()> {
    let (count, mut alone, mut beside, mut arrivals) =
        (bench.crowd(500), Vec::new(), Vec::new(), Vec::new());
    for _ in 0..bench.rounds {
        let server = Questline::start_with_certificate()?;
        let mut bystander = server.players(Dialect::Text, 1, &bench.games.usual).await?.remove(0);
        for _ in 0..100 {
            alone.push(wait_for_a_move(&mut bystander).await?);
        }
        let mut arrived = arrive_on_a_thread(server.endpoint_under(cover), count);
        arrivals.push(loop {
            beside.push(wait_for_a_move(&mut bystander).await?);
            match arrived.try_recv() {
                Err(oneshot::error::TryRecvError::Empty) => {}
                done => break done.map_err(|_| anyhow!("the crowd's thread failed"))??,
            }
        });
    }
    let [alone, beside, arrivals] = [alone, beside, arrivals].map(Spread::from_iter);
    Row::new(format!("all greeted, {count} arriving at once, {cover}"), time(arrivals.median()))
        .print();
    for (name, percent) in [("median", 50), ("p99", 99)] {
        let (alone, beside) = (time(alone.percentile(percent)), beside.percentile(percent));
        Row::new(
            format!("a bystander's {name} wait for a move meanwhile ({alone} alone)"),
            time(beside),
        )
        .target(time(PROMPT_REPLY), beside <= PROMPT_REPLY)
        .print();
    }
    Ok(())
}

async fn wait_for_a_move(bot: &mut Bot) -> Result<Duration> {
    tokio::time::sleep(THINKING_TIME).await;
    let start = Instant::now();
    bot.step().await?;
    Ok(start.elapsed())
}

/// On the driver's own thread, the clients' half of each handshake would hold up the bystander.
fn arrive_on_a_thread(endpoint: Endpoint, count: usize) -> oneshot::Receiver<Result<Duration>> {
    let (tell, arrived) = oneshot::channel();
    let arrive = move || {
        let (runtime, start) =
            (tokio::runtime::Builder::new_current_thread().enable_all().build()?, Instant::now());
        // An SSH client must be dropped inside its runtime.
        LocalSet::new().block_on(&runtime, async {
            let _connected = tasks::all((0..count).map(|_| endpoint.connect())).await?;
            Ok(start.elapsed())
        })
    };
    std::thread::spawn(move || tell.send(arrive()));
    arrived
}
