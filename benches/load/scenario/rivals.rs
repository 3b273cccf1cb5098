//! How long a round of Rivals takes to reach its players, at tables that order at a human pace.
//!
//! Three people at each table give their standing orders every 2 s, for twelve rounds. A wait runs
//! from when the orders were due until all three have the round. There is one run.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use futures::future::try_join_all;
use tokio::time::{Instant, sleep_until};

use super::crowd::{PROMPT_REPLY, THINKING_TIME};
use crate::bench::Bench;
use crate::client::{Client, Dialect, ask_all};
use crate::measure::Spread;
use crate::questline::Questline;
use crate::report::{Row, time};
use crate::tasks;

const PEOPLE: usize = 3;
/// The fifth round is the brawl in the lair, after which some parties are dazed.
const ROUNDS: u32 = 12;

pub(super) async fn run(bench: &Bench) -> Result<()> {
    let count = bench.crowd(1_000);
    for dialect in Dialect::OURS {
        let server = Questline::start()?;
        let clients = server.endpoint(dialect).connect_many(count * PEOPLE).await?;
        // Or the lobby's news of one table could pass for the answer at another.
        let mut clients = ask_all(clients, "chat off").await?.into_iter();
        let tables =
            (0..count).map(|_| Table::start(clients.by_ref().take(PEOPLE).collect(), dialect));
        let tables = tasks::all(tables).await?;

        let (mark, gap) = (server.process.cpu_mark()?, THINKING_TIME / count as u32);
        let start = Instant::now() + Duration::from_millis(100);
        let plays =
            tables.into_iter().zip(0..).map(|(table, place)| table.play(start + gap * place));
        let waits = tasks::all(plays).await?.concat();
        let cpu = server.process.cpu_since(&mark)? / waits.len() as u32;
        let waits = Spread::from_iter(waits);

        let crowd = format!("{count} tables of Rivals, {dialect}");
        let row = |name, percent| {
            Row::new(format!("{name} wait for a round, {crowd}"), time(waits.percentile(percent)))
        };
        row("median", 50).print();
        row("p99", 99).target(time(PROMPT_REPLY), waits.percentile(99) <= PROMPT_REPLY).print();
        Row::new(format!("CPU a round, {crowd}"), time(cpu)).print();
    }
    Ok(())
}

struct Table {
    players: Vec<Player>,
    dialect: Dialect,
}

struct Player {
    client: Client,
    party: char,
    is_dazed: bool,
}

impl Table {
    async fn start(mut clients: Vec<Client>, dialect: Dialect) -> Result<Self> {
        // Or a round would wait for a dazed player to read.
        for client in &mut clients {
            client.ask("pace off").await?;
        }
        let opened = String::from_utf8_lossy(clients[0].ask("rivals new").await?).into_owned();
        let after_id = opened.split_once("'join ").or(opened.split_once(r#""game":"#));
        let id: String = after_id
            .context("no table opened")?
            .1
            .chars()
            .take_while(char::is_ascii_digit)
            .collect();
        for guest in &mut clients[1..] {
            guest.ask(&format!("join {id}")).await?;
        }
        clients[0].send("start").await?;
        let players = clients.into_iter().zip('A'..).map(|(client, party)| Player {
            client,
            party,
            is_dazed: false,
        });
        let mut table = Self { players: players.collect(), dialect };
        table.await_round(1).await?;
        Ok(table)
    }

    /// For each round, the wait from when its orders were due until all three had seen it.
    async fn play(mut self, first: Instant) -> Result<Vec<Duration>> {
        let mut waits = Vec::new();
        for round in 1..=ROUNDS {
            let due = first + THINKING_TIME * (round - 1);
            sleep_until(due).await;
            for player in self.players.iter_mut().filter(|player| !player.is_dazed) {
                player.client.send("").await?;
            }
            let is_over = self.await_round(round + 1).await?;
            waits.push(due.elapsed());
            if is_over {
                break;
            }
        }
        Ok(waits)
    }

    /// Returns whether the game ended instead.
    async fn await_round(&mut self, round: u32) -> Result<bool> {
        let (opening, ending) = match self.dialect {
            Dialect::Json => (format!(r#""round":{round},"last_round""#), r#""phase":"over""#),
            _ => (format!("Round {round} of"), "lobby> "),
        };
        let (opening, dialect) = (&opening, self.dialect);
        let seen = self.players.iter_mut().map(|player| async move {
            let news = player.client.read_past(&[opening, ending]).await?;
            ensure!(!news.contains("not played"), "an order was refused: {news}");
            player.is_dazed = match dialect {
                Dialect::Json => {
                    news.contains(&format!(r#""event":"dazed","party":"{}""#, player.party))
                }
                _ => news.contains("sit this round out"),
            };
            Ok(news.contains(ending))
        });
        Ok(try_join_all(seen).await?.contains(&true))
    }
}
