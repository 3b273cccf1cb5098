//! Instructions, system calls and allocations for a `look`, a stored move and a delivery.
//!
//! Each is counted over a fixed piece of work, so that two commits can be compared.

use anyhow::Result;

use super::look::{self, Stage};
use super::watch;
use crate::bench::Bench;
use crate::bot;
use crate::callgrind::{self, Counts};
use crate::client::{Dialect, ask_all};
use crate::measure::Sample;
use crate::questline::Questline;
use crate::repertoire::LONG_GAME;
use crate::report::Row;
use crate::script::Script;

/// Callgrind slows a server about fifty times, so these are small.
const CONNECTIONS: usize = 120;
const LINES_EACH: usize = 60;
const WATCHERS: usize = 500;

pub(super) async fn run(bench: &Bench) -> Result<()> {
    if !callgrind::is_installed() {
        Row::new("counts", "need valgrind").print();
        return Ok(());
    }
    for dialect in Dialect::OURS {
        looks(bench, dialect, Stage::InAGame).await?;
        looks(bench, dialect, Stage::BeforeABoardsFirstMove).await?;
        moves(bench, dialect).await?;
        deliveries(bench, dialect).await?;
    }
    Row::new("the profiles of those counts", callgrind::profiles().display()).print();
    Ok(())
}

async fn looks(bench: &Bench, dialect: Dialect, stage: Stage) -> Result<()> {
    let server = Questline::start_under_callgrind()?;
    let bots = look::lookers(&server, bench, dialect, CONNECTIONS, stage).await?;
    // The first `look` draws a screen that the later ones reuse.
    let bots = bot::advance(bots, 1).await?;
    server.start_counting()?;
    let _still_connected = bot::advance(bots, LINES_EACH).await?;
    let name = if stage == Stage::InAGame { "look" } else { "first-look" };
    let counts = server.finish_counting(&format!("{name}-{dialect}"))?;
    print(&format!("a `look` {stage}, {dialect}"), &counts, CONNECTIONS * LINES_EACH);
    Ok(())
}

/// Starting the next game is counted too, and shared among the moves.
async fn moves(bench: &Bench, dialect: Dialect) -> Result<()> {
    let server = Questline::start_under_callgrind()?;
    let bots = server.players(dialect, CONNECTIONS, &bench.games.usual).await?;
    server.start_counting()?;
    let bots = bot::advance(bots, LINES_EACH).await?;
    let counts = server.finish_counting(&format!("move-{dialect}"))?;
    let moves = bots.iter().map(|bot| bot.moves as usize).sum();
    print(&format!("a stored move, {dialect}"), &counts, moves);
    Ok(())
}

/// A board's moves, since a quest's would add the playouts of its chance.
async fn deliveries(bench: &Bench, dialect: Dialect) -> Result<()> {
    let server = Questline::start_under_callgrind()?;
    // The long games are quests and boards by turns.
    let Script(steps) = &bench.games.long[1];
    let mut player = server.endpoint(dialect).connect().await?;
    player.ask_for(&steps[0].line, &steps[0].prompt).await?;
    let watchers = server.endpoint(dialect).connect_many(WATCHERS).await?;
    let mut watchers = ask_all(ask_all(watchers, "pace off").await?, "watch").await?;
    server.start_counting()?;
    let moves = steps[1..=LONG_GAME].iter().map(|step| step.line.as_str());
    let mut sample = Sample::default();
    watch::deliver(&server.process, &mut player, moves, &mut watchers, &mut sample).await?;
    let counts = server.finish_counting(&format!("delivery-{dialect}"))?;
    print(&format!("a delivery to a watcher, {dialect}"), &counts, sample.work);
    Ok(())
}

fn print(what: &str, counts: &Counts, pieces: usize) {
    let each = |count: u64| count as f64 / pieces as f64;
    let figures = format!(
        "{:.0} instructions, {:.2} system calls, {:.1} allocations",
        each(counts.instructions),
        each(counts.system_calls),
        each(counts.allocations),
    );
    Row::new(what, figures).print();
}
