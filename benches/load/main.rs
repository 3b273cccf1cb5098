//! Loads the server over loopback, and prints its costs beside the floor's and Redis's.
//!
//! `cargo bench --bench load [-- SCENARIO... --rounds N --seconds N]`. Linux only: it reads `/proc`.

mod bench;
mod bot;
mod callgrind;
mod client;
mod cover;
mod floor;
mod measure;
mod process;
mod questline;
mod repertoire;
mod report;
mod scenario;
mod script;
mod tasks;
mod vast;
mod web_floor;
mod yardstick;

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use bench::Bench;
use clap::{Parser, ValueEnum, value_parser};
use repertoire::Repertoire;
use scenario::Scenario;
use tokio::task::LocalSet;

/// The floor runs in this program, and must have the same allocator as the server.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[derive(Parser)]
struct Args {
    /// What to measure [default: all but soak]
    #[arg(value_name = "SCENARIO")]
    scenarios: Vec<Scenario>,
    /// Paired runs for each comparison, of which the median is shown
    #[arg(long, value_name = "N", default_value = "3")]
    rounds: NonZeroUsize,
    /// The length of each flat-out run; a paced run takes a few times as long
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u64).range(1..=600))]
    seconds: u64,
    /// The length of the soak
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u32).range(2..=1_440))]
    minutes: u32,
    /// Divide every crowd by this, for a quick check or a small machine
    #[arg(long, value_name = "N", default_value = "1")]
    shrink: NonZeroUsize,
    /// Be the floor, with replies of this many bytes
    #[arg(long, hide = true)]
    floor: Option<usize>,
    /// The same, over a WebSocket
    #[arg(long, hide = true)]
    web_floor: Option<usize>,
    /// Become this command, and die with the parent
    #[arg(long, hide = true, num_args = 1.., allow_hyphen_values = true)]
    tethered: Vec<OsString>,
    /// Passed by `cargo bench`, and not by `cargo test`
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    if !std::env::args().any(|arg| arg == "--bench") {
        return Ok(());
    }
    let args = Args::parse();
    if let [program, arguments @ ..] = &args.tethered[..] {
        return process::become_tethered(program, arguments);
    }
    if let Some(reply_size) = args.floor {
        return floor::serve(reply_size);
    }
    if let Some(reply_size) = args.web_floor {
        return web_floor::serve(reply_size);
    }
    // One thread drives, which leaves the other cores to the server under test.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    LocalSet::new().block_on(&runtime, drive(args))
}

async fn drive(Args { mut scenarios, rounds, seconds, minutes, shrink, .. }: Args) -> Result<()> {
    if scenarios.is_empty() {
        scenarios.extend(Scenario::value_variants().iter().filter(|&&one| one != Scenario::Soak));
    }
    let bench = Bench {
        rounds: rounds.get(),
        run_time: Duration::from_secs(seconds),
        soak_minutes: minutes,
        shrink,
        games: Repertoire::learn().await.context("cannot learn the games")?,
    };
    let needed = bench.crowd(10_000) as u64 + 200;
    ensure!(
        rlimit::increase_nofile_limit(u64::MAX)? >= needed,
        "this takes {needed} open files: raise 'ulimit -Hn', or pass --shrink 10"
    );
    report::print_heading(&bench)?;
    for scenario in scenarios {
        scenario.run(&bench).await.with_context(|| format!("{scenario:?} failed"))?;
    }
    Ok(())
}
