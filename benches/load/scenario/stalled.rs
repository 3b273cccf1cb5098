//! The memory that a watcher who has stopped reading holds, deep in the largest labyrinth.
//!
//! It is the growth of resident memory over 400 moves, while a JSON watcher reads nothing.

use anyhow::Result;

use crate::client::Dialect;
use crate::report::{Row, memory};
use crate::vast;

const TARGET_KIB: f64 = 4_096.0;
/// More moves than a table's log has entries.
const ROUND_TRIPS: usize = 200;

pub(super) async fn run() -> Result<()> {
    let server = vast::server()?;
    let (mut player, _) = vast::deep_quest(&server).await?;
    let mut watcher = server.endpoint(Dialect::Json).with_small_buffer().connect().await?;
    watcher.ask("watch walker").await?;
    // The same moves with a watcher who reads, so that the allocator has settled.
    for line in ["west", "east"].repeat(5) {
        player.ask_for(line, "way").await?;
        watcher.news().await?;
    }
    let before = server.process.resident_kib()?;
    for line in ["west", "east"].repeat(ROUND_TRIPS) {
        player.ask_for(line, "way").await?;
    }
    let growth = (server.process.resident_kib()? - before).max(0.0);
    Row::new(
        format!("memory for a stalled watcher, {} caves into a quest", vast::CAVES),
        memory(growth),
    )
    .target(memory(TARGET_KIB), growth <= TARGET_KIB)
    .print();
    Ok(())
}
