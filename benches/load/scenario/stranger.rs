//! What a stranger waits, beside 100 connections of one address that loop one costly command.

use std::convert::Infallible;
use std::net::Ipv4Addr;
use std::time::{Duration, Instant};

use anyhow::Result;
use futures::future::try_join_all;
use tokio::time::sleep;

use crate::bench::Bench;
use crate::client::{Client, Dialect, Endpoint};
use crate::questline::Questline;
use crate::report::{Row, time};
use crate::vast;

const TARGET: Duration = Duration::from_secs(1);
const CROWD_ADDRESS: Ipv4Addr = Ipv4Addr::new(127, 0, 0, 2);
const PASSWORD: &str = "correct horse";
const ASKED: [&str; 6] = ["name", "resume", "login", "hint", "labyrinths", "a move"];

/// What is looped, the lines that lead there, and the loop. `WAY_BACK` leads to a connection's own
/// long game, `ROW` and `COL` are a cell of its own, and `UNIQUE` is never the same twice.
const LOOPS: [(&str, &[&str], &[&str]); 7] = [
    ("`hint` on a 32x32 board", &["zero field"], &["5 ROW COL", "hint"]),
    ("`register`", &[], &["register uUNIQUE", PASSWORD, PASSWORD, "logout"]),
    ("`name`", &["WAY_BACK"], &["name nUNIQUE"]),
    ("page 4,900 of a `history`", &[], &["history walker page 4900"]),
    ("`resume` of 10,000 moves", &["WAY_BACK"], &["leave", "resume"]),
    ("`replay` of 10,000 moves to its `end`", &[], &["replay 2", "end", "back", "end", "leave"]),
    ("`map` of 10,000 caves in JSON", &["json", "watch 1"], &["map"]),
];

pub(super) async fn run(bench: &Bench) -> Result<()> {
    let mut server = vast::server()?;
    let (_, walkers_way_back) = vast::deep_quest(&server).await?;
    let mut ways_back = Vec::new();
    for number in 0..=bench.crowd(100) {
        let mut client = server.endpoint(Dialect::Text).connect().await?;
        let way_back = client.ask_for_way_back("zero field").await?;
        match number {
            0 => drop(client.ask("resign").await?),
            _ => ways_back.push(way_back),
        }
    }
    let mut stranger = Stranger::new(&server).await?;
    server.process.kill();
    vast::lengthen_games(&server)?;
    vast::lengthen_history(&server)?;
    server.write("config.toml", "")?;

    for (what, opening, lines) in LOOPS {
        server.restart()?;
        let endpoint = server.endpoint(Dialect::Text);
        let mut walker = endpoint.connect().await?;
        walker.ask_for(&walkers_way_back, "way").await?;
        stranger.waits(endpoint).await?;
        let alone = stranger.waits(endpoint).await?;

        let crowd = ways_back.iter().enumerate().map(|(number, way_back)| {
            keep_asking(endpoint.from(CROWD_ADDRESS), number, way_back, opening, lines)
        });
        let worst = async {
            let mut worst = (Duration::ZERO, "");
            for _ in 0..2 * bench.rounds {
                sleep(bench.run_time / 2).await;
                let beside = stranger.waits(endpoint).await?;
                let extra =
                    (0..ASKED.len()).map(|at| (beside[at].saturating_sub(alone[at]), ASKED[at]));
                worst = extra.fold(worst, Ord::max);
            }
            anyhow::Ok(worst)
        };
        let (extra, asked) = tokio::select! {
            worst = worst => worst?,
            Err(failure) = try_join_all(crowd) => return Err(failure),
        };
        Row::new(format!("a stranger's worst extra wait ({asked}), beside {what}"), time(extra))
            .target(time(TARGET), extra <= TARGET)
            .print();
    }
    Ok(())
}

async fn keep_asking(
    endpoint: Endpoint,
    number: usize,
    way_back: &str,
    opening: &[&str],
    lines: &[&str],
) -> Result<Infallible> {
    let mut client = endpoint.connect().await?;
    for count in 0.. {
        let line =
            opening.get(count).unwrap_or_else(|| &lines[(count - opening.len()) % lines.len()]);
        let line =
            line.replace("WAY_BACK", way_back).replace("UNIQUE", &format!("{number}x{count}"));
        let line = line
            .replace("ROW", &(number / 10).to_string())
            .replace("COL", &(number % 10).to_string());
        client.ask_patiently(&line).await?;
    }
    unreachable!("the count has no end")
}

/// Someone at the usual address, with an account and a guest's game.
struct Stranger {
    way_back: String,
    visits: usize,
}

impl Stranger {
    async fn new(server: &Questline) -> Result<Self> {
        let endpoint = server.endpoint(Dialect::Text);
        let mut account = endpoint.connect().await?;
        for line in ["register stranger", PASSWORD, PASSWORD] {
            account.ask(line).await?;
        }
        let way_back = endpoint.connect().await?.ask_for_way_back("zero game01").await?;
        Ok(Self { way_back, visits: 0 })
    }

    /// The time of each of `ASKED`. Each visit's hint is for a position that no one has asked about.
    async fn waits(&mut self, endpoint: Endpoint) -> Result<[Duration; 6]> {
        async fn timed(client: &mut Client, line: &str, prompt: &str) -> Result<Duration> {
            let start = Instant::now();
            client.ask_for(line, prompt).await?;
            Ok(start.elapsed())
        }
        self.visits += 1;
        let (guest, account) = (&mut endpoint.connect().await?, &mut endpoint.connect().await?);
        let list = timed(guest, "labyrinths", "lobby").await?;
        let resume = timed(guest, &self.way_back, "zero").await?;
        let name = timed(guest, &format!("name visitor{}", self.visits), "zero").await?;
        // Halving can never lose the game, and each time adds to the steps.
        let mv = timed(guest, "6 0 0", "zero").await?;
        let hint = timed(guest, "hint", "zero").await?;
        account.ask("login stranger").await?;
        Ok([name, resume, timed(account, PASSWORD, "lobby").await?, hint, list, mv])
    }
}
