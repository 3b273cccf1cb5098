//! Whether memory and descriptors level off while people join, play, watch and drop.
//!
//! Visitors come 500 at a time, by every way in, and leave without a goodbye.

use std::time::Duration;

use anyhow::{Result, ensure};
use tokio::io;
use tokio::time::{Instant, sleep, sleep_until, timeout};

use crate::bench::Bench;
use crate::bot::Bot;
use crate::client::{Client, Dialect, Endpoint};
use crate::cover::Cover;
use crate::questline::Questline;
use crate::report::{Row, memory};
use crate::script::Script;
use crate::tasks;

const MINUTE: Duration = Duration::from_secs(60);
const THINKING_TIME: Duration = Duration::from_millis(200);
const WATCHING_TIME: Duration = Duration::from_secs(3);
/// Players drop after up to this many lines: some in their first game, and some after several.
const MAX_VISIT: usize = 47;
/// Growth over the second half of the soak that still counts as level.
const LEVEL: f64 = 1.1;

pub(super) async fn run(bench: &Bench) -> Result<()> {
    let (server, count, start) =
        (Questline::start_with_certificate()?, bench.crowd(500), Instant::now());
    // The visits outlast the last reading, so that every reading is of a busy server.
    let end = start + MINUTE * bench.soak_minutes + Duration::from_secs(1);
    let plain = [Dialect::Text, Dialect::Json, Dialect::WebSocket].map(|it| server.endpoint(it));
    let ways_in =
        plain.into_iter().chain([Cover::Ssh, Cover::Tls].map(|it| server.endpoint_under(it)));
    let visitors = (0..count)
        .zip(ways_in.cycle())
        .map(|(number, endpoint)| keep_visiting(endpoint, bench.games.usual.clone(), number, end));
    let take_readings = async {
        let mut readings = Vec::new();
        for minute in 1..=bench.soak_minutes {
            sleep_until(start + MINUTE * minute).await;
            let (kib, open) = (server.process.resident_kib()?, server.process.descriptors()?);
            let what = format!("soak of {count} at a time, minute {minute}");
            Row::new(what, format!("{}, {open} descriptors", memory(kib))).print();
            readings.push([kib, open as f64]);
        }
        Ok(readings)
    };
    let (visits, readings) = tokio::try_join!(tasks::all(visitors), take_readings)?;

    let visits: usize = visits.iter().sum();
    let (halfway, last) = (readings[readings.len() / 2 - 1], readings[readings.len() - 1]);
    for (index, what) in ["memory", "descriptors"].into_iter().enumerate() {
        let growth = last[index] / halfway[index];
        Row::new(
            format!("{what} over the second half of {visits} visits"),
            format!("{growth:.2}x"),
        )
        .target(format!("{LEVEL}x"), growth <= LEVEL)
        .print();
    }
    Ok(())
}

/// One visit in four is to watch, one is to Rivals, and none says goodbye. Returns how many there were.
async fn keep_visiting(
    endpoint: Endpoint,
    games: Vec<Script>,
    number: usize,
    end: Instant,
) -> Result<usize> {
    let mut visits = 0;
    while Instant::now() < end {
        let (mut client, turn) = (endpoint.connect().await?, number + visits);
        if turn % 4 == 0 {
            look_on(&mut client, &["watch"]).await?;
        } else if turn % 4 == 1 {
            // In private, since the others' scripts expect no news in the lobby.
            client.ask("private on").await?;
            client.ask_for("rivals new", "wait").await?;
            look_on(&mut client, &["start 4", "", "", "", ""]).await?;
        } else {
            let mut bot = Bot::new(client, &games[turn / 4 % games.len()]);
            for _ in 0..=turn % MAX_VISIT {
                bot.step().await?;
                sleep(THINKING_TIME).await;
            }
        }
        visits += 1;
    }
    Ok(visits)
}

/// News may follow a prompt at once, so the replies are read with the rest.
async fn look_on(client: &mut Client, lines: &[&str]) -> Result<()> {
    for line in lines {
        client.send(line).await?;
        let time = WATCHING_TIME / lines.len() as u32;
        let read = timeout(time, io::copy(&mut client.stream, &mut io::sink())).await;
        ensure!(read.is_err(), "a visitor was cut off: {read:?}");
    }
    Ok(())
}
