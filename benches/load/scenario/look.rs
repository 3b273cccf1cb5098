//! CPU for a reply that stores nothing: a `look`.

use anyhow::Result;

use crate::bench::Bench;
use crate::bot::{self, Bot};
use crate::client::Dialect;
use crate::measure::{Sample, flat_out, paired};
use crate::questline::Questline;
use crate::report::Row;
use crate::yardstick::Yardstick;

/// Enough to get a quest past the choice of its party, and into a cave.
const OPENING_MOVES: usize = 2;

#[derive(Clone, Copy, PartialEq, strum::Display)]
pub(super) enum Stage {
    #[strum(to_string = "in a game")]
    InAGame,
    /// Its screen then teaches the game, with a move to try.
    #[strum(to_string = "before a board's first move")]
    BeforeABoardsFirstMove,
}

pub(super) async fn run(bench: &Bench) -> Result<()> {
    let cases = [
        (Stage::InAGame, bench.crowd(100), 1.25),
        (Stage::BeforeABoardsFirstMove, bench.crowd(100), 1.25),
        (Stage::InAGame, bench.crowd(10_000), 1.4),
    ];
    for (stage, count, at_most) in cases {
        for dialect in Dialect::OURS {
            let ours = async || looking(bench, dialect, count, stage).await;
            let other = async |server: Yardstick| {
                flat_out(&server.process, &mut server.bots(count).await?, bench.run_time).await
            };
            let rounds = paired(bench.rounds, ours, other).await?;
            let what = format!("CPU a `look` {stage}, {count} connections, {dialect}");
            Row::against_floor(&what, &rounds, at_most).print();
        }
    }
    Ok(())
}

pub(super) async fn looking(
    bench: &Bench,
    dialect: Dialect,
    count: usize,
    stage: Stage,
) -> Result<Sample> {
    let server = Questline::start()?;
    let mut bots = lookers(&server, bench, dialect, count, stage).await?;
    flat_out(&server.process, &mut bots, bench.run_time).await
}

/// Bots that have reached `stage`, and from there only `look`.
pub(super) async fn lookers(
    server: &Questline,
    bench: &Bench,
    dialect: Dialect,
    count: usize,
    stage: Stage,
) -> Result<Vec<Bot>> {
    let mut bots = match stage {
        Stage::InAGame => {
            let bots = server.players(dialect, count, &bench.games.usual).await?;
            bot::advance(bots, OPENING_MOVES).await?
        }
        Stage::BeforeABoardsFirstMove => {
            server.players(dialect, count, &bench.games.boards).await?
        }
    };
    bots.iter_mut().for_each(Bot::only_look);
    Ok(bots)
}
