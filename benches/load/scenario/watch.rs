//! CPU for each delivery of a move to a game's watchers.
//!
//! A move waits until everyone has the one before, so no server can put two in one write.
//!
//! There are twenty moves of a quest and twenty of a board, and watchers have `pace off`. Redis
//! does pub/sub.

use anyhow::{Result, ensure};

use crate::bench::Bench;
use crate::client::{Client, Dialect, ask_all};
use crate::measure::{Sample, paired};
use crate::process::Process;
use crate::questline::Questline;
use crate::repertoire::LONG_GAME;
use crate::report::Row;
use crate::script::Script;
use crate::yardstick::Yardstick;

pub(super) async fn run(bench: &Bench) -> Result<()> {
    for count in [1_000, 5_000].map(|count| bench.crowd(count)) {
        for dialect in Dialect::OURS {
            let ours = async || watch_games(bench, dialect, count).await;
            let other = async |server| watch_yardstick(server, count).await;
            let rounds = paired(bench.rounds, ours, other).await?;
            let what = format!("CPU a delivery, {count} watchers, {dialect}");
            Row::against_floor(&what, &rounds, 1.25).print();
        }
    }
    Ok(())
}

/// The opening of a quest and then of a board. Storing the moves is part of the cost.
pub(super) async fn watch_games(bench: &Bench, dialect: Dialect, count: usize) -> Result<Sample> {
    let server = Questline::start()?;
    let mut player = server.endpoint(dialect).connect().await?;
    let mut watchers =
        ask_all(server.endpoint(dialect).connect_many(count).await?, "pace off").await?;
    let mut sample = Sample::default();
    for Script(steps) in &bench.games.long[..2] {
        player.ask_for(&steps[0].line, &steps[0].prompt).await?;
        watchers = ask_all(watchers, "watch").await?;
        let moves = steps[1..=LONG_GAME].iter().map(|step| step.line.as_str());
        deliver(&server.process, &mut player, moves, &mut watchers, &mut sample).await?;
        watchers = ask_all(watchers, "leave").await?;
        player.ask_for("resign", "lobby").await?;
    }
    Ok(sample)
}

async fn watch_yardstick(server: Yardstick, count: usize) -> Result<Sample> {
    let mut player = server.endpoint.connect().await?;
    let mut watchers =
        ask_all(server.endpoint.connect_many(count).await?, server.subscribe).await?;
    let (moves, mut sample) = ([server.publish.as_str(); 2 * LONG_GAME], Sample::default());
    deliver(&server.process, &mut player, moves, &mut watchers, &mut sample).await?;
    Ok(sample)
}

/// Sends each line, and fails unless every listener is told the same of it.
pub(super) async fn deliver(
    server: &Process,
    speaker: &mut Client,
    lines: impl IntoIterator<Item = &str>,
    listeners: &mut [Client],
    sample: &mut Sample,
) -> Result<()> {
    let mark = server.cpu_mark()?;
    for line in lines {
        speaker.ask(line).await?;
        let mut first = None;
        for listener in &mut *listeners {
            let news = listener.news().await?;
            ensure!(news == *first.get_or_insert(news), "two were told differently of {line:?}");
            sample.count(news.len());
        }
    }
    sample.cpu += server.cpu_since(&mark)?;
    Ok(())
}
