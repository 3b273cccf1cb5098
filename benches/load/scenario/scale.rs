//! Whether ten times the players, watchers or stored games cost more than ten times as much.
//!
//! The stored games are really played, and queries of them are timed by the clock.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::crowd::{THINKING_TIME, gather};
use super::watch::{deliver, watch_games};
use crate::bench::Bench;
use crate::bot::{self, Bot};
use crate::client::Dialect;
use crate::measure::{Sample, median, paced};
use crate::questline::Questline;
use crate::repertoire::{LONG_GAME, SMALLEST_BOARD};
use crate::report::Row;

/// How often a command is repeated to time it.
const REPEATS: u32 = 50;
/// Within the burst that a lobby of 10,000 allows.
const SAYINGS: usize = 3;
const GAMES_EACH: usize = 20;

/// Each thing measured, and what it cost.
type Costs = Vec<(&'static str, Duration)>;

pub(super) async fn run(bench: &Bench) -> Result<()> {
    // Playing and storing take too long to repeat, so they get one round.
    tenfold("playing", bench.crowd(1_000), 1, async |count| players(bench, count).await).await?;
    tenfold("in the lobby", bench.crowd(1_000), bench.rounds, lobby).await?;
    let watching = async |count| watchers(bench, count).await;
    tenfold("watchers", bench.crowd(500), bench.rounds, watching).await?;
    let games = bench.crowd(500) * GAMES_EACH;
    tenfold("stored games", games, 1, async |count| stored_games(bench, count).await).await
}

async fn tenfold(
    of_what: &str,
    count: usize,
    rounds: usize,
    measure: impl AsyncFn(usize) -> Result<Costs>,
) -> Result<()> {
    let (mut few, mut many) = (Vec::new(), Vec::new());
    for _ in 0..rounds {
        few.push(measure(count).await?);
        many.push(measure(10 * count).await?);
    }
    for (index, (what, _)) in few[0].iter().enumerate() {
        let [small, large] = [&few, &many].map(|runs| median(runs.iter().map(|run| run[index].1)));
        Row::tenfold(format!("{what}, {count} to {} {of_what}", 10 * count), small, large).print();
    }
    Ok(())
}

async fn players(bench: &Bench, count: usize) -> Result<Costs> {
    let server = Questline::start()?;
    let mut bots = gather(bench, &server, Dialect::Text, count).await?;
    let lines = 2 * bench.run_time.as_secs() as u32;
    let (sample, _) = paced(&server.process, &mut bots, THINKING_TIME, lines).await?;
    let mut costs = vec![("CPU for everyone to move once", sample.cpu / lines)];

    let mut asker = server.endpoint(Dialect::Text).connect().await?;
    for (what, command) in [("CPU a `games`", "games"), ("CPU a `who`", "who")] {
        let mark = server.process.cpu_mark()?;
        for _ in 0..REPEATS {
            asker.ask_for(command, "lobby").await?;
        }
        costs.push((what, server.process.cpu_since(&mark)? / REPEATS));
    }
    server.kill_and_audit(&bots)?;
    Ok(costs)
}

async fn lobby(count: usize) -> Result<Costs> {
    let server = Questline::start()?;
    let mut speaker = server.endpoint(Dialect::Text).connect().await?;
    let mut listeners = server.endpoint(Dialect::Text).connect_many(count).await?;
    let (lines, mut sample) = (["say Who is for a race?"; SAYINGS], Sample::default());
    deliver(&server.process, &mut speaker, lines, &mut listeners, &mut sample).await?;
    Ok(vec![("CPU a `say`", sample.cpu / SAYINGS as u32)])
}

async fn watchers(bench: &Bench, count: usize) -> Result<Costs> {
    let sample = watch_games(bench, Dialect::Text, count).await?;
    Ok(vec![("CPU a watched move", sample.cpu / (2 * LONG_GAME) as u32)])
}

/// By the clock, since a server that has just started may be checking its database meanwhile.
async fn stored_games(bench: &Bench, count: usize) -> Result<Costs> {
    let mut server = Questline::start()?;
    let game = std::slice::from_ref(&bench.games.shortest);
    let clients = server.endpoint(Dialect::Text).connect_many(count / GAMES_EACH).await?;
    bot::advance(Bot::cast(clients, game), GAMES_EACH * game[0].0.len()).await?;

    let mut starts = Vec::new();
    for _ in 0..bench.rounds {
        // The old process goes first, so that its end is not timed.
        server.process.kill();
        let start = Instant::now();
        server.restart()?;
        starts.push(start.elapsed());
    }
    let mut costs = vec![("time to start", median(starts))];

    let mut asker = server.endpoint(Dialect::Json).connect().await?;
    for (what, command) in [
        ("time for `history`", "history guest1".into()),
        ("time for `scores`", format!("scores {SMALLEST_BOARD}")),
        ("time for `replay`", format!("replay {}", count / 2)),
    ] {
        // Parsed once, to be sure that what is timed is no refusal.
        asker.ask_json(&command).await?;
        let mut waits = Vec::new();
        for _ in 0..REPEATS {
            let start = Instant::now();
            asker.ask(&command).await?;
            waits.push(start.elapsed());
        }
        costs.push((what, median(waits)));
    }
    Ok(costs)
}
