//! `questline check`: says what each file holds and how hard it is, or all that is wrong with it.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use super::print;
use crate::files::{self, Fault, Loaded, printable};
use crate::games::Layout;
use crate::games::quest::{Labyrinth, win_rate};
use crate::games::rivals::suited_parties;
use crate::games::zero::{Assessment, assess};
use crate::util::words::{count, list};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Labyrinths and boards, in any mix
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub(super) fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let mut status = ExitCode::SUCCESS;
    for path in &args.files {
        match files::load(path, None) {
            Ok(loaded) => describe(path, &loaded)?,
            Err(bad) => {
                complain(&bad.faults);
                status = ExitCode::FAILURE;
            }
        }
    }
    Ok(status)
}

fn describe(path: &Path, loaded: &Loaded) -> anyhow::Result<()> {
    let name = printable(&path.display().to_string());
    complain(&loaded.warnings);
    match &loaded.layout {
        Layout::Labyrinth(labyrinth) => {
            let caves = count(labyrinth.caves().len(), "cave");
            let (difficulty, rivals) = (labyrinth_difficulty(labyrinth), suitability(labyrinth));
            print(&format!("{name}: labyrinth, {caves}\n  {difficulty}\n  {rivals}\n"))
        }
        Layout::Rivals(_) => Ok(()),
        Layout::Board(puzzle) => {
            let (height, width) = (puzzle.board.height(), puzzle.board.width());
            let (target, fewest) = (puzzle.target, assess(puzzle));
            if let Some(cause) = doubt_about(target, fewest) {
                complain(&[Fault::warning(&name, loaded.last_line, cause)]);
            }
            let difficulty = board_difficulty(fewest);
            print(&format!("{name}: board, {height}x{width}, target {target}\n  {difficulty}\n"))
        }
    }
}

fn labyrinth_difficulty(labyrinth: &Arc<Labyrinth>) -> String {
    match win_rate(labyrinth) {
        Some(rate) => format!("win rate {rate}% with sensible play"),
        None => "win rate unknown: its quests are too long to simulate".into(),
    }
}

fn suitability(labyrinth: &Labyrinth) -> String {
    match suited_parties(labyrinth) {
        Ok(parties) => format!("suits Rivals for {} parties", list(parties, "or")),
        Err(why) => format!("does not suit Rivals: {why}"),
    }
}

fn board_difficulty(Assessment { best, lower_bound }: Assessment) -> String {
    if best == lower_bound {
        format!("fewest steps {best}, proven")
    } else {
        format!(
            "fewest steps between {lower_bound} and {best}: 'questline solve' can search longer"
        )
    }
}

fn doubt_about(target: u32, Assessment { best, lower_bound }: Assessment) -> Option<String> {
    if target < lower_bound {
        let needed = count(lower_bound, "step");
        Some(format!("the target of {target} is unreachable: the board takes at least {needed}"))
    } else if best < target {
        let enough = count(best, "step");
        Some(format!("the target of {target} can be beaten: the board can be cleared in {enough}"))
    } else {
        None
    }
}

/// Shows each line once, under its faults.
fn complain(faults: &[Fault]) {
    for of_one_line in faults.chunk_by(|one, next| one.line == next.line) {
        let mut text: String = of_one_line.iter().map(|fault| format!("{fault}\n")).collect();
        if let Some(excerpt) = of_one_line.iter().find_map(|fault| fault.excerpt.as_ref()) {
            text += &format!("    | {excerpt}\n");
        }
        // With standard error closed there is nowhere left to say so.
        _ = io::stderr().write_all(text.as_bytes());
    }
}
