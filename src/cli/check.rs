//! `questline check`: says what each file holds and how hard it is, or all that is wrong with it.

use std::path::PathBuf;
use std::process::ExitCode;

use games::files::{self, Fault, Report, printable};

use super::{print, warn};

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
            Ok(loaded) => {
                let name = printable(&path.display().to_string());
                let Report { findings, warnings } = Report::of(&name, &loaded);
                complain(&warnings);
                let summary = findings.summary();
                let details = findings.details().join("\n  ");
                print(&format!("{name}: {summary}\n  {details}\n"))?;
            }
            Err(bad) => {
                complain(&bad.faults);
                status = ExitCode::FAILURE;
            }
        }
    }
    Ok(status)
}

fn complain(faults: &[Fault]) {
    for (of_one_line, excerpt) in Fault::by_line(faults) {
        of_one_line.iter().for_each(warn);
        if let Some(excerpt) = excerpt {
            warn(format_args!("    | {excerpt}"));
        }
    }
}
