//! Whether memory and descriptors level off while people join, play, watch and drop.

use std::time::Duration;

use anyhow::{Result, ensure};
use tokio::io::{self, AsyncWriteExt};
use tokio::time::{Instant, sleep, sleep_until, timeout};

use crate::bench::Bench;
use crate::bot::Bot;
use crate::client::{Dialect, Endpoint};
use crate::questline::Questline;
use crate::report::{Row, memory};
use crate::script::Script;
use crate::tasks;

const MINUTE: Duration = Duration::from_secs(60);
const THINKING_TIME: Duration = Duration::from_millis(200);
const WATCHING_TIME: Duration = Duration::from_secs(3);
/// Players drop after up to this many lines: some in their first game, and some after several.
const LONGEST_VISIT: usize = 47;
/// Growth over the second half of the soak that still counts as level.
const LEVEL: f64 = 1.1;

pub(super) async fn run(bench: &Bench) -> Result<()> {
    let (server, count, start) = (Questline::start()?, bench.crowd(500), Instant::now());
    // The visits outlast the last reading, so that every reading is of a busy server.
    let end = start + MINUTE * bench.soak_minutes + Duration::from_secs(1);
    let visitors = (0..count).zip(Dialect::OURS.into_iter().cycle()).map(|(number, dialect)| {
        keep_visiting(server.endpoint(dialect), bench.games.usual.clone(), number, end)
    });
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

/// One visit in three is to watch, and none says goodbye. Returns how many there were.
async fn keep_visiting(
    endpoint: Endpoint,
    games: Vec<Script>,
    number: usize,
    end: Instant,
) -> Result<usize> {
    let mut visits = 0;
    while Instant::now() < end {
        let (mut client, turn) = (endpoint.connect().await?, number + visits);
        if turn % 3 == 0 {
            // News may follow the prompt at once, so the reply is read with the rest.
            client.stream.write_all(b"watch\r\n").await?;
            let read = timeout(WATCHING_TIME, io::copy(&mut client.stream, &mut io::sink())).await;
            ensure!(read.is_err(), "a watcher was cut off: {read:?}");
        } else {
            let mut bot = Bot::new(client, &games[turn / 3 % games.len()]);
            for _ in 0..=turn % LONGEST_VISIT {
                bot.step().await?;
                sleep(THINKING_TIME).await;
            }
        }
        visits += 1;
    }
    Ok(visits)
}
