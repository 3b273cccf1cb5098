//! What a crowd's votes cost as the crowd grows tenfold, and what they cost a player beside it.
//!
//! Everyone votes on each of five moves, spread evenly over 2 s. The CPU covers the votes, the
//! counts, the move and its chance. The player is timed by the same thread that reads for all of
//! the voters.

use std::rc::Rc;
use std::time::Duration;

use anyhow::{Context, Result};
use serde_json::Value;
use tokio::time::{Instant, sleep_until};

use super::crowd::THINKING_TIME;
use crate::bench::Bench;
use crate::client::{Client, Dialect};
use crate::measure::paced;
use crate::questline::Questline;
use crate::report::{Row, time};
use crate::tasks;

const ROUNDS: usize = 5;
const PLAYERS_PERIOD: Duration = Duration::from_millis(20);

#[derive(Default)]
struct Poll {
    cpu: Duration,
    votes: usize,
    /// How many counts were sent, the answers to votes among them.
    counts: usize,
}

pub(super) async fn run(bench: &Bench) -> Result<()> {
    let sizes = [500, 5_000].map(|count| bench.crowd(count));
    for dialect in Dialect::OURS {
        let mut cpu_each = Vec::new();
        for count in sizes {
            let Poll { cpu, votes, counts } = poll(&server()?, dialect, count).await?;
            cpu_each.push(cpu / votes as u32);
            let counts = format!("{:.1}", counts as f64 / votes as f64);
            Row::new(format!("counts sent to each of {count} voters a move, {dialect}"), counts)
                .print();
        }
        let what = format!("CPU a voter a move, {} to {} voters, {dialect}", sizes[0], sizes[1]);
        Row::grown(what, cpu_each[0], cpu_each[1], 1.5).print();
    }

    let server = server()?;
    let mut player = server.players(Dialect::Text, 1, &bench.games.usual).await?;
    let lines = ROUNDS as u32 * THINKING_TIME.div_duration_f64(PLAYERS_PERIOD) as u32;
    let playing = paced(&server.process, &mut player, PLAYERS_PERIOD, lines);
    let (_, (_, waits)) = tokio::try_join!(poll(&server, Dialect::Json, sizes[1]), playing)?;
    Row::new(format!("a player's p99 wait beside {} voters", sizes[1]), time(waits.percentile(99)))
        .print();
    Ok(())
}

fn server() -> Result<Questline> {
    Questline::start_with("lines_per_second = 0\nvote_seconds = 60")
}

/// Everyone votes for the same move, spread evenly over the time that a person takes to think.
async fn poll(server: &Questline, dialect: Dialect, count: usize) -> Result<Poll> {
    let mut teacher = server.endpoint(Dialect::Json).connect().await?;
    let opened = teacher.ask_json("crowd warren").await?;
    let game =
        opened.iter().find_map(|object| object["game"].as_u64()).context("no quest opened")?;
    teacher.ask_json("abstain").await?;
    let voters = server.endpoint(dialect).connect_many(count).await?;
    let mut voters = tasks::all(voters.into_iter().map(|voter| arrive(voter, game))).await?;

    let mut poll = Poll::default();
    let mark = server.process.cpu_mark()?;
    for _ in 0..ROUNDS {
        let line: Rc<str> = next_move(&mut teacher).await?.into();
        let (start, gap) = (Instant::now(), THINKING_TIME / count as u32);
        let votes = voters.into_iter().zip(0..);
        let votes = votes.map(|(voter, place)| vote(voter, Rc::clone(&line), start + gap * place));
        let counts: Vec<usize>;
        (voters, counts) = tasks::all(votes).await?.into_iter().unzip();
        poll.votes += count;
        poll.counts += counts.iter().sum::<usize>();
    }
    poll.cpu = server.process.cpu_since(&mark)?;
    Ok(poll)
}

/// News of the others can follow the prompt at once, so no reply here is read up to its prompt alone.
async fn arrive(mut voter: Client, game: u64) -> Result<Client> {
    // The first reply has telnet's offer in it, which is not text.
    voter.ask("chat off").await?;
    voter.send(&format!("watch {game}")).await?;
    voter.read_past(&["No votes yet"]).await.context("a voter never arrived")?;
    Ok(voter)
}

/// The last option is a weapon in a fight, so the quest outlasts the run.
async fn next_move(teacher: &mut Client) -> Result<String> {
    teacher.send("look").await?;
    let reply = teacher.read_past(&[r#""type":"prompt""#]).await?;
    let scene = reply.lines().rfind(|line| line.starts_with(r#"{"type":"scene""#));
    let scene: Value = serde_json::from_str(scene.context("no scene")?)?;
    let last = scene["options"].as_array().and_then(|options| options.last()?.as_str());
    Ok(last.unwrap_or("elf elf elf").into())
}

/// Returns once the move has come, with how many counts came before it.
async fn vote(mut voter: Client, line: Rc<str>, due: Instant) -> Result<(Client, usize)> {
    sleep_until(due).await;
    voter.send(&line).await?;
    let seen = voter.read_past(&["The vote goes to"]).await;
    let counts =
        seen.with_context(|| format!("{line:?} was not played"))?.matches("Votes: ").count();
    Ok((voter, counts))
}
