//! The command line: flags, subcommands and logs. It holds no rule of the server or a game.

mod admin;
mod arena;
mod check;
mod environment;
mod generate;
mod local;
mod logs;
mod serve;
mod solve;

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use protocol::Kind;

const EXAMPLES: &str = "\
Examples:
  questline                               serve this machine; play with nc 127.0.0.1 4000, ssh or a browser
  questline --listen 0.0.0.0:4000         let other machines in
  questline --domain games.example.org    serve the page over HTTPS, with a certificate of its own
  questline quest barrow --seed 7         play in this terminal
  questline check maze.txt board.csv      find every fault in your own files
  questline generate board > new.txt      make a puzzle
  questline solve new.txt                 prove its fewest steps
  questline arena rivals easy normal      compare two bots, or your own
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
    Serve(Box<serve::Args>),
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
    /// Play bots against each other, and say which is the better
    Arena(arena::Args),
    /// Look after a server's accounts and stored games
    Admin(admin::Args),
    /// Print the JSON Schema of every object that the server sends
    Schema,
}

pub(crate) fn run() -> ExitCode {
    let cli: Cli = environment::parse();
    let done = match cli.command.unwrap_or(Command::Serve(Box::new(cli.serve))) {
        Command::Serve(args) => serve::run(*args),
        Command::Quest(quest) => local::run(Kind::Quest, quest.args, quest.seed),
        Command::Zero(args) => local::run(Kind::Zero, args, None),
        Command::Check(args) => return check::run(&args).unwrap_or_else(fail),
        Command::Solve(args) => solve::run(&args),
        Command::Generate(args) => generate::run(&args),
        Command::Arena(args) => return arena::run(&args).unwrap_or_else(fail),
        Command::Admin(args) => admin::run(args),
        Command::Schema => print(&protocol::json_schema()),
    };
    done.map_or_else(fail, |()| ExitCode::SUCCESS)
}

fn fail(error: anyhow::Error) -> ExitCode {
    logs::with_timeout(move || warn(format_args!("{error:#}")));
    keep_window_open();
    ExitCode::FAILURE
}

/// After a double click, the reason for a failure would vanish with the window.
fn keep_window_open() {
    if system::MAY_OWN_ITS_WINDOW && std::env::args_os().len() == 1 && io::stdin().is_terminal() {
        warn("Press Enter to close.");
        _ = io::stdin().read_line(&mut String::new());
    }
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

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn every_flag_of_serve_has_its_variable_and_is_in_the_manual() {
        let manual = include_str!("../../docs/configuration.md");
        let cli = Cli::command();
        for flag in cli.find_subcommand("serve").unwrap().get_arguments() {
            let name = flag.get_long().unwrap();
            let variable = format!("QUESTLINE_{}", name.to_uppercase().replace('-', "_"));
            assert_eq!(flag.get_env(), Some(variable.as_ref()));
            assert!(manual.contains(&format!("`--{name} ")), "--{name} is not in the manual");
        }
    }
}
