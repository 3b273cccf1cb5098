//! How long a whole crowd takes to get back into its games after a crash.
//!
//! The server is killed with every guest three moves into a game. The time runs from starting it
//! again until the last has connected and resumed.

use std::time::{Duration, Instant};

use anyhow::Result;

use crate::bench::Bench;
use crate::client::Dialect;
use crate::measure::median;
use crate::questline::Questline;
use crate::report::{Row, time};
use crate::script::Script;
use crate::tasks;

const TARGET: Duration = Duration::from_secs(2);
/// The start of a game, and a few moves.
const LINES_PLAYED: usize = 4;

pub(super) async fn run(bench: &Bench) -> Result<()> {
    let (count, mut server) = (bench.crowd(10_000), Questline::start()?);
    let clients = server.endpoint(Dialect::Text).connect_many(count).await?;
    let games = bench.games.usual.iter().cloned().cycle();
    let play = clients.into_iter().zip(games).zip(0..).map(
        async |((mut client, Script(steps)), number)| {
            client.ask_for(&format!("name player{number}"), "lobby").await?;
            let way_back = client.ask_for_way_back(&steps[0].line).await?;
            for step in &steps[1..LINES_PLAYED] {
                client.ask_for(&step.line, &step.prompt).await?;
            }
            Ok((way_back, steps[LINES_PLAYED - 1].prompt.clone()))
        },
    );
    let players = tasks::all(play).await?;

    let mut times = Vec::new();
    for _ in 0..bench.rounds {
        server.process.kill();
        let start = Instant::now();
        server.restart()?;
        let clients = server.endpoint(Dialect::Text).connect_many(count).await?;
        let resume =
            clients.into_iter().zip(players.clone()).map(async |(mut client, (line, prompt))| {
                client.ask_for(&line, &prompt).await?;
                Ok(client)
            });
        let _back = tasks::all(resume).await?;
        times.push(start.elapsed());
    }
    let took = median(times);
    let what = format!("{count} players back in their games, from the start of a restart");
    Row::new(what, time(took)).target(time(TARGET), took <= TARGET).print();
    Ok(())
}
