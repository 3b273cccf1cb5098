//! `questline generate`: writes a new board or labyrinth to standard output.

use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::anyhow;
use clap::builder::RangedU64ValueParser;

use super::check::print;
use crate::files;
use crate::games::dice::Seed;
use crate::games::quest::{FEWEST_GENERATED_CAVES, MOST_CAVES};
use crate::games::{Layout, quest};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(subcommand)]
    ground: Ground,
    /// The same seed gives the same file on any machine [default: drawn at random]
    #[arg(long, global = true, value_name = "N")]
    seed: Option<u64>,
}

#[derive(clap::Subcommand)]
enum Ground {
    /// A labyrinth that fits a grid, with loops and two-way passages
    Labyrinth {
        /// How many caves, from 4 to 10000
        #[arg(long, value_name = "N", default_value_t = 12, value_parser = cave_count())]
        caves: usize,
    },
}

pub(super) fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let seed = Seed(args.seed.map_or_else(draw_seed, Ok)?);
    let layout = match args.ground {
        Ground::Labyrinth { caves } => {
            Layout::Labyrinth(Arc::new(quest::generate(caves, seed).map_err(anyhow::Error::msg)?))
        }
    };
    print(&files::write(&layout))?;
    Ok(ExitCode::SUCCESS)
}

/// Draws a seed short enough to type again, and names it on standard error.
fn draw_seed() -> anyhow::Result<u64> {
    let seed = getrandom::u32().map_err(|error| anyhow!("cannot draw a seed: {error}"))?;
    _ = writeln!(io::stderr(), "seed {seed}: add '--seed {seed}' to get this file again");
    Ok(seed.into())
}

fn cave_count() -> RangedU64ValueParser<usize> {
    (FEWEST_GENERATED_CAVES as u64..=MOST_CAVES as u64).into()
}
