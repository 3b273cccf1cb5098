//! Times the making of new labyrinths and boards at each level, and rates those labyrinths with
//! dice that their maker never threw.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use clap::Parser;

const QUESTLINE: &str = env!("CARGO_BIN_EXE_questline");

#[derive(Parser)]
struct Args {
    /// How many of each kind and level to make, from seed 1 up
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u64).range(1..))]
    seeds: u64,
    /// Passed by `cargo bench`, and not by `cargo test`
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    if !std::env::args().any(|arg| arg == "--bench") {
        return Ok(());
    }
    let (args, folder) = (Args::parse(), tempfile::tempdir()?);
    println!("{} of each: lowest, median and highest", args.seeds);
    for course_noun in ["labyrinth", "board"] {
        for level in ["easy", "normal", "hard"] {
            let (mut milliseconds, mut rates) = (Vec::new(), Vec::new());
            for seed in 1..=args.seeds {
                let start = Instant::now();
                let file = run(&[
                    "generate",
                    course_noun,
                    "--difficulty",
                    level,
                    "--seed",
                    &seed.to_string(),
                ])?;
                milliseconds.push(start.elapsed().as_millis());
                if course_noun == "labyrinth" {
                    rates.push(win_rate(&renumbered(&file, seed)?, folder.path())?);
                }
            }
            let won = spread(rates).map(|rates| format!(", won {rates} %")).unwrap_or_default();
            println!(
                "{course_noun:9} {level:6} made in {} ms{won}",
                spread(milliseconds).unwrap_or_default()
            );
        }
    }
    Ok(())
}

/// The dice go by a cave's number, so the same labyrinth with other numbers gets other dice.
fn renumbered(file: &str, seed: u64) -> Result<String> {
    let renumber = |number: &str| match number.parse::<u64>()? {
        0 | 100 => Ok(number.to_owned()),
        cave => Ok((cave + 1_000 * seed).to_string()),
    };
    let row =
        |row: &str| Ok(row.split(',').map(renumber).collect::<Result<Vec<_>>>()?.join(",") + "\n");
    file.lines().map(row).collect()
}

fn win_rate(labyrinth: &str, folder: &Path) -> Result<u128> {
    let path = folder.join("labyrinth.txt");
    fs::write(&path, labyrinth)?;
    let said = run(&["check", &path.to_string_lossy()])?;
    let rate = said.split_once("win rate ").and_then(|(_, rest)| rest.split_once('%'));
    Ok(rate.context("'check' gave no win rate")?.0.parse()?)
}

fn spread(mut figures: Vec<u128>) -> Option<String> {
    figures.sort_unstable();
    Some(format!("{} / {} / {}", figures.first()?, figures[figures.len() / 2], figures.last()?))
}

fn run(args: &[&str]) -> Result<String> {
    let output = Command::new(QUESTLINE).args(args).output()?;
    ensure!(output.status.success(), "{args:?}: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}
