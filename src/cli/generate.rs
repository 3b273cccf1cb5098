//! `questline generate`: writes a new board or labyrinth to standard output.

use std::sync::Arc;

use clap::builder::RangedU64ValueParser;
use clap::value_parser;
use games::files::{self, Content};
use games::quest::{self, MAX_CAVES, MIN_GENERATED_CAVES};
use games::zero::{self, MAX_SIDE, MAX_STEPS};
use games::{Level, Seed};

use super::values::{draw_short_seed, level};
use super::{print, warn};

const DEFAULT_CAVES: usize = 12;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(subcommand)]
    course: NewCourse,
    /// The same seed gives the same file on any machine [default: drawn at random]
    #[arg(long, global = true, value_name = "N")]
    seed: Option<u64>,
}

#[derive(clap::Subcommand)]
enum NewCourse {
    /// A board whose target is its proven fewest steps
    ///
    /// The search is bounded. If it finds no such board, it says so, and the exit status is 1.
    Board {
        /// Height and width, each from 1 to 32
        #[arg(long, value_name = "HxW", default_value = "5x5", value_parser = size)]
        size: (usize, usize),
        /// The target, from 1 to 30
        #[arg(long, value_name = "N", default_value_t = 6, value_parser = value_parser!(u32).range(1..=i64::from(MAX_STEPS)))]
        steps: u32,
        /// The size and the target of 'zero new', in place of --size and --steps
        #[arg(long, value_name = "LEVEL", value_parser = level(), conflicts_with_all = ["size", "steps"])]
        difficulty: Option<Level>,
    },
    /// A labyrinth that fits a grid, with loops
    ///
    /// Unless it is normal or hard, every passage leads both ways, and 'check' has no warning for
    /// it. A normal one needs 12 caves, and a hard one 18. With fewer than 38, a hard one has only
    /// one fork, and more fights that can strand a quest.
    Labyrinth {
        /// How many caves, from 4 to 10000 [default: 12, or what suits the difficulty]
        #[arg(long, value_name = "N", value_parser = cave_count())]
        caves: Option<usize>,
        /// A win rate of 90% or more, 55 to 80%, or 20 to 50%. Only normal and hard ones have
        /// one-way passages
        #[arg(long, value_name = "LEVEL", value_parser = level())]
        difficulty: Option<Level>,
    },
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    let seed = match args.seed {
        Some(chosen) => Seed(chosen),
        None => {
            let drawn = draw_short_seed()?;
            warn(format_args!("seed {0}: add '--seed {0}' to get this file again", drawn.0));
            drawn
        }
    };
    let content = match args.course {
        NewCourse::Board { difficulty: Some(level), .. } => {
            Content::Board(Arc::new(zero::generate_at(level, seed)?))
        }
        NewCourse::Board { size: (height, width), steps, .. } => {
            Content::Board(Arc::new(zero::generate(height, width, steps, seed)?))
        }
        NewCourse::Labyrinth { caves, difficulty: Some(level) } => {
            Content::Labyrinth(quest::generate_at(level, caves, seed)?)
        }
        NewCourse::Labyrinth { caves, difficulty: None } => {
            Content::Labyrinth(Arc::new(quest::generate(caves.unwrap_or(DEFAULT_CAVES), seed)?))
        }
    };
    print(&files::write(&content))
}

fn size(typed: &str) -> Result<(usize, usize), zero::NoBoard> {
    let (height, width) = typed.split_once(['x', 'X', '×']).ok_or(zero::NoBoard::Size)?;
    let side = |text: &str| match text.trim().parse() {
        Ok(side @ 1..=MAX_SIDE) => Ok(side),
        _ => Err(zero::NoBoard::Size),
    };
    Ok((side(height)?, side(width)?))
}

fn cave_count() -> RangedU64ValueParser<usize> {
    (MIN_GENERATED_CAVES as u64..=MAX_CAVES as u64).into()
}
