//! Times `questline solve` by CPU on boards made from fixed seeds, and any other solver with it.
//!
//! `cargo bench --bench solver -- --against 'COMMAND'` runs `COMMAND FILE` on each board, and
//! reads the first word of its output as the fewest steps.
//!
//! The boards come from seeds 1 to 20, so tune on others. A quick solver goes round until it has
//! used 3 s, and the mean round is given.

use std::fs;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use clap::Parser;

const QUESTLINE: &str = env!("CARGO_BIN_EXE_questline");

/// Kept for this benchmark alone: tune the solver on other seeds.
const SEEDS: RangeInclusive<u64> = 1..=20;

/// A shell's clock may count in hundredths, so a quick solver goes round until it has used this.
const MIN_SECONDS: f64 = 3.0;

#[derive(Parser)]
struct Args {
    /// Another solver's command, to which each board's path is added
    #[arg(long, value_name = "COMMAND")]
    against: Option<String>,
    /// The boards' height and width
    #[arg(long, value_name = "HxW", default_value = "6x6")]
    size: String,
    /// The boards' fewest steps
    #[arg(long, value_name = "N", default_value_t = 10)]
    steps: u32,
    /// Passed by `cargo bench`, and not by `cargo test`
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    if !std::env::args().any(|arg| arg == "--bench") {
        return Ok(());
    }
    let args = Args::parse();
    let folder = tempfile::tempdir()?;
    let boards: Vec<PathBuf> =
        SEEDS.map(|seed| generate(&args, seed, folder.path())).collect::<Result<_>>()?;
    println!("{} boards of {}, {} steps, seeds {SEEDS:?}", boards.len(), args.size, args.steps);

    let ours = cpu_seconds(r#""$QUESTLINE" solve --seconds 3600"#, &boards, args.steps)?;
    println!("{ours:9.3} s of CPU  questline solve");
    if let Some(command) = &args.against {
        let theirs = cpu_seconds(command, &boards, args.steps)?;
        println!("{theirs:9.3} s of CPU  {command} ({:.1} times ours)", theirs / ours);
    }
    Ok(())
}

fn generate(args: &Args, seed: u64, folder: &Path) -> Result<PathBuf> {
    let mut command = Command::new(QUESTLINE);
    command.args(["generate", "board", "--size", &args.size]);
    command.args(["--steps", &args.steps.to_string(), "--seed", &seed.to_string()]);
    let path = folder.join(format!("seed-{seed}.txt"));
    fs::write(&path, output(&mut command)?)?;
    Ok(path)
}

/// The mean CPU time that `solver` takes for one round of all the boards.
fn cpu_seconds(solver: &str, boards: &[PathBuf], steps: u32) -> Result<f64> {
    let (mut seconds, mut rounds) = (0.0, 0);
    while seconds < MIN_SECONDS {
        // Each batch doubles the rounds, which keeps the clock's rounding small beside the total.
        let batch = rounds.max(1);
        seconds += time_batch(solver, &vec![boards; batch].concat(), steps)?;
        rounds += batch;
    }
    Ok(seconds / rounds as f64)
}

/// Runs `solver` on each board, checks its answers, and returns its user and system time.
fn time_batch(solver: &str, boards: &[PathBuf], steps: u32) -> Result<f64> {
    let script =
        format!(r#"set -ef; for board; do said=$({solver} "$board"); echo $said; done; times"#);
    let mut shell = Command::new("sh");
    let said = output(shell.env("QUESTLINE", QUESTLINE).args(["-c", &script, "sh"]).args(boards))?;
    let mut lines = said.lines();
    for board in boards {
        let answer = lines.next().and_then(|line| line.split(' ').next()).unwrap_or_default();
        ensure!(answer.parse() == Ok(steps), "{solver} said '{answer}' for {}", board.display());
    }
    // The last line of `times` is for the shell's children, such as `0m1.25s 0m0.04s`.
    let seconds = |time: &str| {
        let (minutes, seconds) = time.strip_suffix('s')?.split_once('m')?;
        Some(60.0 * minutes.parse::<f64>().ok()? + seconds.replace(',', ".").parse::<f64>().ok()?)
    };
    let times = lines.last().and_then(|line| line.split_whitespace().map(seconds).sum());
    times.context("the shell's 'times' could not be read")
}

fn output(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output()?;
    ensure!(output.status.success(), "{:?} failed: {}", command.get_program(), output.status);
    Ok(String::from_utf8(output.stdout)?)
}
