//! What a player suffers while one client pastes a flood, and its watcher never reads.

use std::time::Duration;

use anyhow::{Result, bail};
use tokio::io::{self, AsyncWriteExt};

use super::crowd::PROMPT_REPLY;
use crate::bench::Bench;
use crate::client::{Client, Dialect};
use crate::measure::paced;
use crate::questline::Questline;
use crate::report::{Row, memory, time};
use crate::script::Script;

const PASTED_LINES: usize = 100_000;
/// The player's lines fit the default limit's burst, so none of them is held back.
const PLAYED_LINES: u32 = 200;
const PERIOD: Duration = Duration::from_millis(20);

pub(super) async fn run(bench: &Bench) -> Result<()> {
    for (pace, limits) in [("default pace limit", ""), ("no pace limit", "lines_per_second = 0")] {
        let server = Questline::start_with(limits)?;
        let mut player = server.players(Dialect::Text, 1, &bench.games.usual).await?;
        let mut paster = server.endpoint(Dialect::Text).connect().await?;
        paster.ask_for("name paster", "lobby").await?;
        let mut watcher = server.endpoint(Dialect::Text).with_small_buffer().connect().await?;
        watcher.ask_for("watch paster", "watch").await?;

        let (flood, before) = (flood(&bench.games.usual), server.process.resident_kib()?);
        let (_, waits) = tokio::select! {
            played = paced(&server.process, &mut player, PERIOD, PLAYED_LINES) => played?,
            ended = paste(&mut paster, &flood) => bail!("the paster was cut off: {ended:?}"),
        };
        let (p99, growth) = (waits.percentile(99), server.process.resident_kib()? - before);
        let beside = format!("beside a paste of {PASTED_LINES} lines, {pace}");
        Row::new(format!("p99 wait {beside}"), time(p99))
            .target(time(PROMPT_REPLY), p99 <= PROMPT_REPLY)
            .print();
        Row::new(format!("memory growth {beside}"), memory(growth)).print();
    }
    Ok(())
}

/// Moves, which keep the disk and the watcher busy, between looks, which never wait for the disk.
fn flood(games: &[Script]) -> String {
    let steps = games.iter().flat_map(|Script(steps)| steps.iter()).cycle();
    let lines = steps.flat_map(|step| [&step.line, "look", "look", "look"]);
    lines.take(PASTED_LINES).flat_map(|line| [line, "\r\n"]).collect()
}

/// Writes it all, and reads the replies for as long as the connection lasts.
async fn paste(client: &mut Client, text: &str) -> io::Result<()> {
    let ((mut replies, mut keyboard), mut nowhere) = (io::split(&mut client.stream), io::sink());
    tokio::try_join!(keyboard.write_all(text.as_bytes()), io::copy(&mut replies, &mut nowhere))?;
    Ok(())
}
