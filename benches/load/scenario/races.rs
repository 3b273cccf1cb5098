//! Whether ten full races cost their moves plus their readers, and not the two multiplied.
//!
//! They run for 8 s, four times over: with a move from each racer every 2 s or every 0.2 s, and
//! with 10 or 100 watchers each. If the two only add, raising both costs what raising each does,
//! summed.

use std::time::Duration;

use anyhow::{Context, Result};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::time::{Instant, interval_at, sleep_until};

use crate::bench::Bench;
use crate::bot::Bot;
use crate::client::{Client, Dialect, ask_all};
use crate::questline::Questline;
use crate::report::{Row, time};
use crate::script::Script;
use crate::tasks;

const RACES: usize = 10;
const SLOW: Duration = Duration::from_secs(2);
const FAST: Duration = Duration::from_millis(200);
const LENGTH: Duration = Duration::from_secs(8);
/// Each changes a racer's progress on `game01`, so there is always something to tell.
const MOVES: [&str; 2] = ["0 0 0\n", "restart\n"];
const MAX_OVER_THE_SUM: f64 = 1.25;

pub(super) async fn run(bench: &Bench) -> Result<()> {
    let (racers, many) = (bench.crowd(64), bench.crowd(100));
    let few = many.div_ceil(10);
    for dialect in Dialect::OURS {
        let mut costs = Vec::new();
        for (pace, watchers) in [(SLOW, few), (FAST, few), (SLOW, many), (FAST, many)] {
            let cost = measure(dialect, racers, watchers, pace).await?;
            let (load, pace) = (format!("{RACES} races of {racers}"), time(pace));
            let what =
                format!("CPU a second, {load} moving every {pace}, {watchers} watchers each");
            Row::new(format!("{what}, {dialect}"), time(cost)).print();
            costs.push(cost.as_secs_f64());
        }
        let &[base, more_moves, more_watchers, both] = &costs[..] else { continue };
        let ratio = both / (more_moves + more_watchers - base);
        let what = format!("ten times the moves and the watchers, over the sum of each, {dialect}");
        Row::new(what, format!("{ratio:.2}x"))
            .target(format!("{MAX_OVER_THE_SUM}x"), ratio <= MAX_OVER_THE_SUM)
            .print();
    }
    Ok(())
}

/// The server's CPU for each second of racing.
async fn measure(
    dialect: Dialect,
    racers: usize,
    watchers: usize,
    pace: Duration,
) -> Result<Duration> {
    let server = Questline::start()?;
    let (mut playing, mut watching) = (Vec::new(), Vec::new());
    for _ in 0..RACES {
        let mut referee = server.endpoint(Dialect::Json).connect().await?;
        let opened = referee.ask_json("race zero game01 referee").await?;
        let id = opened.iter().find_map(|it| it["race"].as_u64()).context("no race opened")?;
        let field = arrive(&server, dialect, racers, &format!("join {id}"), "wait").await?;
        watching.extend(arrive(&server, dialect, watchers, &format!("watch {id}"), "watch").await?);
        referee.send("start").await?;
        playing.extend(tasks::all(field.into_iter().map(await_start)).await?);
        watching.push(referee);
    }

    let start = Instant::now() + Duration::from_millis(500);
    let (end, gap) = (start + LENGTH, pace / playing.len() as u32);
    let racing = playing.into_iter().zip(0..);
    let racing =
        racing.map(|(client, place)| take_part(client, Some((start + gap * place, pace)), end));
    let everyone = racing.chain(watching.into_iter().map(|client| take_part(client, None, end)));
    let timing = async {
        sleep_until(start).await;
        let mark = server.process.cpu_mark()?;
        sleep_until(end).await;
        server.process.cpu_since(&mark)
    };
    let (bots, cpu) = tokio::try_join!(tasks::all(everyone), timing)?;
    server.kill_and_audit(&bots)?;
    Ok(cpu.div_f64(LENGTH.as_secs_f64()))
}

/// `count` new clients, each of which has typed `line` and come to `prompt`.
async fn arrive(
    server: &Questline,
    dialect: Dialect,
    count: usize,
    line: &str,
    prompt: &str,
) -> Result<Vec<Client>> {
    let signs = [format!("{prompt}> "), format!(r#""prompt":"{prompt}""#)];
    let clients = server.endpoint(dialect).connect_many(count).await?;
    // The reply to a first line waits on a probe for telnet, and holds its bytes, which are no text.
    let mut clients = ask_all(clients, "name").await?;
    for client in &mut clients {
        client.send(line).await?;
        client.read_past(&[&signs[0], &signs[1]]).await?;
    }
    Ok(clients)
}

async fn await_start(mut client: Client) -> Result<Client> {
    client.read_past(&["zero> ", r#""phase":"zero""#]).await?;
    Ok(client)
}

/// Reads all that comes until the `end`. A racer also moves, from a first moment and at a pace.
async fn take_part(
    mut client: Client,
    moving: Option<(Instant, Duration)>,
    end: Instant,
) -> Result<Bot> {
    let (first, pace) = moving.unwrap_or((end + LENGTH, LENGTH));
    let (mut turns, mut moves, mut piece) = (interval_at(first, pace), 0, vec![0; 32 << 10]);
    while Instant::now() < end {
        tokio::select! {
            read = client.stream.read(&mut piece) => anyhow::ensure!(read? > 0, "the server hung up"),
            _ = turns.tick() => {
                client.stream.write_all(MOVES[moves % 2].as_bytes()).await?;
                moves += 1;
            }
            () = sleep_until(end) => {}
        }
    }
    // The server hangs up only once it has answered every line before this one.
    client.send("quit").await?;
    while client.stream.read(&mut piece).await? > 0 {}
    let mut bot = Bot::new(client, &Script::repeating("look", "lobby"));
    bot.moves = moves as u32;
    Ok(bot)
}
