//! `questline arena`: its flags, and what it shows while the games are played.

mod report;

use std::process::ExitCode;

use anyhow::{Context, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::value_parser;
use games::{Level, Seed, spec};
use indicatif::{ProgressBar, ProgressStyle};
use protocol::Kind;

use super::values::{draw_short_seed, level};
use super::{logs, print, warn};
use crate::arena::{self, Bot, Contest, GameResult, Tally};

const MAX_GAMES: i64 = 1_000_000;
/// On a puzzle, each program has a server and a process of its own on each core.
const MAX_BOTS: usize = 16;
/// How many different forfeits are shown for each bot. The rest are only counted.
const FORFEITS_SHOWN: usize = 3;
/// Where there is no terminal to draw a bar on.
const PROGRESS_LINES: u32 = 4;
/// As a shell reports Ctrl-C.
const INTERRUPTED: u8 = 130;

const EXAMPLES: &str = "\
Examples:
  questline arena rivals easy normal
  questline arena rivals \"python3 mine.py\" \"python3 starter.py\"
  questline arena zero --level easy \"java Starter.java\" normal

A bot runs with all of your own rights. It is not sandboxed.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The game to play
    #[arg(value_parser = kind(), ignore_case = true)]
    game: Kind,
    /// easy, normal, hard, or a command line in quotes, which is run with HOST PORT NAME ID added
    #[arg(value_name = "BOT", required = true)]
    bots: Vec<String>,
    /// How many games each bot plays
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = value_parser!(u32).range(1..=MAX_GAMES))]
    games: u32,
    /// The same seed gives the same games, if the bots throw no dice of their own [default: drawn at random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How hard the labyrinths or boards are, in quest and zero [default: normal]
    #[arg(long, value_name = "LEVEL", value_parser = level())]
    level: Option<Level>,
    /// Keep no games, and print {games, seed, bots} as JSON. Each bot is {name, wins, forfeits,
    /// low, high}, in the order that you named them
    #[arg(long)]
    json: bool,
}

fn kind() -> impl TypedValueParser<Value = Kind> {
    PossibleValuesParser::new(["rivals", "quest", "zero"]).try_map(|word| word.parse::<Kind>())
}

pub(super) fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let _logs = logs::start(tracing::Level::WARN);
    let contest = contest(args)?;
    let tally = play(&contest)?;
    let is_whole = tally.games == contest.games;
    if !is_whole {
        warn(format_args!("Stopped after {} of {} games.", tally.games, contest.games));
    }
    if args.json {
        print(&report::json(&contest, &tally)?)?;
    } else if tally.games > 0 {
        print(&report::text(&contest, &tally))?;
        keep_worst_games(&contest, &tally)?;
    }
    Ok(if is_whole { ExitCode::SUCCESS } else { ExitCode::from(INTERRUPTED) })
}

fn contest(args: &Args) -> anyhow::Result<Contest> {
    let bots = Bot::all(&args.bots);
    ensure!(
        bots.iter().all(|bot| !bot.typed.is_empty()),
        "one of the bots is an empty command line"
    );
    let spec = spec(args.game);
    if spec.is_scored() {
        ensure!(bots.len() <= MAX_BOTS, "the arena takes at most {MAX_BOTS} bots");
    } else {
        ensure!(
            (2..=spec.max_seats).contains(&bots.len()),
            "a table takes 2 to {} bots. Each is easy, normal, hard, or a command line in quotes",
            spec.max_seats
        );
        ensure!(
            args.level.is_none(),
            "--level is for quest and zero. To meet a computer, name it as a bot: easy, normal or hard"
        );
    }
    Ok(Contest {
        kind: args.game,
        level: args.level.unwrap_or_default(),
        games: args.games,
        seed: match args.seed {
            Some(chosen) => Seed(chosen),
            None => draw_short_seed()?,
        },
        bots,
    })
}

fn play(contest: &Contest) -> anyhow::Result<Tally> {
    // It draws only on a terminal, and is wiped when it is dropped.
    let style =
        ProgressStyle::with_template("{bar:30} {pos} of {len} games, in {elapsed}. Ctrl-C stops.")?;
    let bar = ProgressBar::new(contest.games.into()).with_style(style.progress_chars("#>-"));
    bar.tick();
    let mut tally = Tally::new(contest.bots.len());
    let mut shown = vec![Vec::new(); contest.bots.len()];
    contest.run(|result: GameResult| {
        tally.add(&result);
        bar.inc(1);
        for (index, entry) in result.entries.iter().enumerate() {
            if let Some(forfeit) = &entry.forfeit
                && shown[index].len() < FORFEITS_SHOWN
                && !shown[index].contains(forfeit)
            {
                shown[index].push(forfeit.clone());
                bar.suspend(|| warn(report::forfeit(&contest.bots[index], result.number, forfeit)));
            }
        }
        if bar.is_hidden() && tally.games.is_multiple_of(contest.games.div_ceil(PROGRESS_LINES)) {
            warn(format_args!("{} of {} games", tally.games, contest.games));
        }
    })?;
    bar.finish_and_clear();
    Ok(tally)
}

/// In a new folder each time, since a server may still be showing the last.
fn keep_worst_games(contest: &Contest, tally: &Tally) -> anyhow::Result<()> {
    let worst = report::worst_games(contest, tally);
    if worst.is_empty() {
        return Ok(());
    }
    let folder = tempfile::Builder::new().prefix("questline-arena-").tempdir();
    let folder = folder.context("cannot keep the worst games")?;
    let entries = worst.iter().map(|(_, game)| &game.entry);
    arena::keep(contest, entries, folder.path()).context("cannot keep the worst games")?;
    print(&report::replays(contest, &worst, &folder.keep()))
}
