//! The command line: flags, subcommands, logs and signals. It holds no rule of the server or a
//! game.

mod admin;
mod check;
mod generate;
mod local;
mod logs;
mod serve;
mod signals;
mod solve;

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use protocol::Kind;

const EXAMPLES: &str = "\
Examples:
  questline                               serve this machine; play with nc 127.0.0.1 4000, ssh or a browser
  questline --listen 0.0.0.0:4000         let other machines in
  questline quest barrow --seed 7         play in this terminal
  questline check maze.txt board.csv      find every fault in your own files
  questline generate board > new.txt      make a puzzle
  questline solve new.txt                 prove its fewest steps
  questline admin backup games.db         back up a running server";

#[derive(Parser)]
#[command(version, about, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: serve::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Host the games, for terminals and browsers (the default)
    Serve(serve::Args),
    /// Play Fellowship of Code in this terminal
    Quest(local::QuestArgs),
    /// Play Set All to Zero in this terminal
    Zero(local::Args),
    /// Check labyrinth and board files, and say how hard they are
    Check(check::Args),
    /// Find the fewest steps that clear a board
    Solve(solve::Args),
    /// Write a new board or labyrinth to standard output
    Generate(generate::Args),
    /// Look after a server's accounts and stored games
    Admin(admin::Args),
    /// Print the JSON Schema of every object that the server sends
    Schema,
}

pub(crate) fn run() -> ExitCode {
    let cli = Cli::parse();
    let done = match cli.command.unwrap_or(Command::Serve(cli.serve)) {
        Command::Serve(args) => serve::run(args),
        Command::Quest(quest) => local::run(Kind::Quest, quest.args, quest.seed),
        Command::Zero(args) => local::run(Kind::Zero, args, None),
        Command::Check(args) => return check::run(&args).unwrap_or_else(fail),
        Command::Solve(args) => solve::run(&args),
        Command::Generate(args) => generate::run(&args),
        Command::Admin(args) => admin::run(args),
        Command::Schema => print(&protocol::json_schema()),
    };
    done.map_or_else(fail, |()| ExitCode::SUCCESS)
}

fn fail(error: anyhow::Error) -> ExitCode {
    logs::with_timeout(move || warn(format_args!("{error:#}")));
    ExitCode::FAILURE
}

/// Writes to standard output. A reader that has had enough, as `head` does, is no failure.
fn print(text: &str) -> anyhow::Result<()> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            anyhow::bail!("cannot write to standard output: {error}")
        }
        _ => Ok(()),
    }
}

/// Writes a line to standard error. With that closed, there is nowhere left to say so.
fn warn(line: impl Display) {
    _ = writeln!(io::stderr(), "{line}");
}
