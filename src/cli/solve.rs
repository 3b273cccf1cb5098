//! `questline solve`: the fewest steps that clear a board, and the moves.

use std::num::NonZero;
use std::path::PathBuf;
use std::thread;
use std::time::{Duration, Instant};

use games::files;
use games::words::count;
use games::zero::{self, Board, Budget, Placement, Solution};
use indicatif::{ProgressBar, ProgressStyle};
use protocol::Kind;
use serde::Serialize;

use super::print;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The board file
    file: PathBuf,
    /// How long to search before settling for the best found. With 0, it takes the first
    #[arg(long, value_name = "N", default_value = "10", value_parser = seconds)]
    #[arg(allow_negative_numbers = true)]
    seconds: Duration,
    /// Print {steps, proven, moves, lower_bound} as JSON. Each move is [item, row, column]
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Answer {
    steps: u32,
    proven: bool,
    moves: Vec<[u8; 3]>,
    lower_bound: u32,
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    let files::Content::Board(puzzle) = files::load(&args.file, Some(Kind::Zero))?.content else {
        anyhow::bail!("only a board can be solved");
    };
    let solution = solve(&puzzle.board, args.seconds)?;
    print(&if args.json { json(&solution)? } else { text(&solution, puzzle.target) })
}

fn seconds(typed: &str) -> Result<Duration, &'static str> {
    let seconds = typed.parse().ok().and_then(|number| Duration::try_from_secs_f64(number).ok());
    seconds.ok_or("give a number of seconds, such as 30 or 0.5")
}

fn solve(board: &Board, limit: Duration) -> anyhow::Result<Solution> {
    // It draws only on a terminal, and is wiped when it is dropped.
    let style = ProgressStyle::with_template("{spinner} {elapsed}  {msg}")?.tick_chars(r"|/-\ ");
    let spinner = ProgressBar::new_spinner().with_style(style);
    if !spinner.is_hidden() {
        spinner.enable_steady_tick(Duration::from_millis(200));
    }
    let started = Instant::now();
    let budget = Budget::Until {
        stop: &|| started.elapsed() >= limit,
        threads: thread::available_parallelism().map_or(1, NonZero::get),
        progress: &|steps, lower_bound| {
            spinner.set_message(format!("best so far {steps}, at least {lower_bound}"));
        },
    };
    Ok(zero::solve(board, budget))
}

fn json(solution: &Solution) -> serde_json::Result<String> {
    let numbers = |&Placement { item, row, col }| [item.id(), row, col];
    let answer = Answer {
        steps: solution.steps,
        proven: solution.proven(),
        moves: solution.moves.iter().map(numbers).collect(),
        lower_bound: solution.lower_bound,
    };
    Ok(serde_json::to_string(&answer)? + "\n")
}

fn text(solution: &Solution, target: u32) -> String {
    let &Solution { steps, lower_bound, .. } = solution;
    let mut text = count(steps, "step");
    if solution.proven() {
        text += ", proven the fewest.\n";
    } else {
        text += &format!(
            ", not proven the fewest: no clear takes under {lower_bound}.\n\
             More --seconds may narrow the gap.\n"
        );
    }
    if steps < target {
        text += &format!("The file's target of {target} can be beaten.\n");
    } else if target < lower_bound {
        text += &format!("The file's target of {target} is out of reach.\n");
    }
    if !solution.moves.is_empty() {
        text += "\nItem, row and column of each move:\n";
        text.extend(solution.moves.iter().map(|placement| format!("  {placement}\n")));
    }
    text
}
