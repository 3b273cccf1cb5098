//! What a stranger waits, beside the connections of one address that loop a costly command.
//!
//! The default limits apply. The stranger's commands are timed less their times on an idle server,
//! and a row names the worst.

use std::convert::Infallible;
use std::net::Ipv4Addr;
use std::time::{Duration, Instant};

use anyhow::Result;
use futures::future::try_join_all;
use tokio::time::sleep;

use crate::bench::Bench;
use crate::client::{Client, Dialect, Endpoint};
use crate::measure::median;
use crate::questline::Questline;
use crate::report::{Row, time};
use crate::vast;

const TARGET: Duration = Duration::from_secs(1);
const CROWD_ADDRESS: Ipv4Addr = Ipv4Addr::new(127, 0, 0, 2);
const PASSWORD: &str = "correct horse";
const ASKED: [&str; 6] = ["name", "resume", "login", "hint", "labyrinths", "a move"];
/// Long enough for an address to use up the work that it may do at once, so that its share shows.
const LEAD_IN: Duration = Duration::from_secs(12);

/// In its lines, `WAY_BACK` leads to a connection's own long game, `ROW` and `COL` are a cell of its
/// own, `UNIQUE` is never the same twice, `REFEREE` signs in as the long series' referee, and `BOARD`
/// is a new 32x32 one.
struct Loop {
    what: &'static str,
    connections: usize,
    opening: &'static [&'static str],
    lines: &'static [&'static str],
}

const LOOPS: [Loop; 10] = [
    Loop {
        what: "`hint` on a 32x32 board",
        connections: 100,
        opening: &["zero field"],
        lines: &["5 ROW COL", "hint"],
    },
    Loop {
        what: "`register`",
        connections: 100,
        opening: &[],
        lines: &["register uUNIQUE", PASSWORD, PASSWORD, "logout"],
    },
    Loop { what: "`name`", connections: 100, opening: &["WAY_BACK"], lines: &["name nUNIQUE"] },
    Loop {
        what: "page 4,900 of a `history`",
        connections: 100,
        opening: &[],
        lines: &["history walker page 4900"],
    },
    Loop {
        what: "`resume` of 10,000 moves",
        connections: 100,
        opening: &["WAY_BACK"],
        lines: &["leave", "resume"],
    },
    Loop {
        what: "`replay` of 10,000 moves to its `end`",
        connections: 100,
        opening: &[],
        lines: &["replay 2", "end", "back", "end", "leave"],
    },
    Loop {
        what: "`map` of 10,000 caves in JSON",
        connections: 100,
        opening: &["json", "watch 1"],
        lines: &["map"],
    },
    Loop {
        what: "`results` of a 64 by 100 series",
        connections: 1,
        opening: &["REFEREE"],
        lines: &["results"],
    },
    Loop {
        what: "`submit` of a 32x32 board",
        connections: 11,
        opening: &["register authorUNIQUE", PASSWORD, PASSWORD],
        lines: &["submit mine", "BOARD", "."],
    },
    Loop {
        what: "`quest new hard`",
        connections: 11,
        opening: &[],
        lines: &["quest new hard", "resign"],
    },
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
    let referee = vast::long_series(&server).await?;
    let mut stranger = Stranger::new(&server).await?;
    server.process.kill();
    vast::lengthen_games(&server)?;
    vast::lengthen_history(&server)?;
    server.write("config.toml", "")?;

    for costly in &LOOPS {
        server.restart()?;
        let endpoint = server.endpoint(Dialect::Text);
        let mut walker = endpoint.connect().await?;
        walker.ask_for(&walkers_way_back, "way").await?;
        stranger.waits(endpoint).await?;
        let alone = stranger.waits(endpoint).await?;
        let scores_alone = median_scores(endpoint).await?;

        let crowd = ways_back.iter().take(costly.connections).enumerate().map(|(number, way)| {
            keep_asking(endpoint.from(CROWD_ADDRESS), costly, number, way, &referee)
        });
        let measuring = async {
            let start = Instant::now();
            let mut worst = (Duration::ZERO, "");
            for _ in 0..2 * bench.rounds {
                sleep(bench.run_time / 2).await;
                let beside = stranger.waits(endpoint).await?;
                let extra =
                    (0..ASKED.len()).map(|at| (beside[at].saturating_sub(alone[at]), ASKED[at]));
                worst = extra.fold(worst, Ord::max);
            }
            sleep(LEAD_IN.saturating_sub(start.elapsed())).await;
            let (mark, start) = (server.process.cpu_mark()?, Instant::now());
            let scores = median_scores(endpoint).await?;
            let cores = server.process.cpu_since(&mark)?.div_duration_f64(start.elapsed());
            anyhow::Ok((worst, scores, cores))
        };
        let ((extra, asked), scores, cores) = tokio::select! {
            measured = measuring => measured?,
            Err(failure) = try_join_all(crowd) => return Err(failure),
        };
        let what = costly.what;
        Row::new(format!("a stranger's worst extra wait ({asked}), beside {what}"), time(extra))
            .target(time(TARGET), extra <= TARGET)
            .print();
        let what = format!("their median `scores`, alone and then beside its {cores:.2} cores");
        Row::grown(what, scores_alone, scores, 2.0).print();
    }
    Ok(())
}

async fn keep_asking(
    endpoint: Endpoint,
    Loop { opening, lines, .. }: &Loop,
    number: usize,
    way_back: &str,
    referee: &str,
) -> Result<Infallible> {
    let mut client = endpoint.connect().await?;
    for (count, line) in opening.iter().chain(lines.iter().cycle()).enumerate() {
        let text = line
            .replace("WAY_BACK", way_back)
            .replace("UNIQUE", &format!("{number}x{count}"))
            .replace("ROW", &(number / 10).to_string())
            .replace("COL", &(number % 10).to_string())
            .replace("REFEREE", referee);
        let text = if text == "BOARD" { vast::board(count * 100 + number) } else { text };
        for line in text.lines() {
            client.ask_patiently(line).await?;
        }
    }
    unreachable!("a cycle has no end")
}

/// Asked for five seconds, at a pace that the limit on lines allows.
async fn median_scores(endpoint: Endpoint) -> Result<Duration> {
    let mut client = endpoint.connect().await?;
    let mut waits = Vec::new();
    for _ in 0..80 {
        sleep(Duration::from_millis(60)).await;
        waits.push(timed(&mut client, "scores", "lobby").await?);
    }
    Ok(median(waits))
}

async fn timed(client: &mut Client, line: &str, prompt: &str) -> Result<Duration> {
    let start = Instant::now();
    client.ask_for(line, prompt).await?;
    Ok(start.elapsed())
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
