//! The command line.

mod check;
mod generate;
mod solve;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

#[derive(Parser)]
#[command(version, about)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Check labyrinth and board files, and say how hard they are
    Check(check::Args),
    /// Find the fewest steps that clear a board
    Solve(solve::Args),
    /// Write a new board or labyrinth to standard output
    Generate(generate::Args),
}

pub(crate) fn run() -> ExitCode {
    let done = match Cli::parse().command {
        Command::Check(args) => check::run(&args),
        Command::Solve(args) => solve::run(&args),
        Command::Generate(args) => generate::run(&args),
    };
    done.unwrap_or_else(|error| {
        eprintln!("{error:#}");
        ExitCode::FAILURE
    })
}
