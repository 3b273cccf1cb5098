//! The command line: flags, subcommands and logs. It holds no rule of the server or a game.

mod admin;
mod arena;
mod check;
mod data;
mod environment;
mod generate;
mod local;
mod logs;
mod serve;
mod solve;
mod values;

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use protocol::Kind;

const AFTER_HELP: &str = "\
Examples:
  questline                               serve this machine; play with nc 127.0.0.1 4000, ssh or a browser
  questline --listen 0.0.0.0:4000         let other machines in
  questline --domain games.example.org    serve the page over HTTPS, with a certificate of its own
  questline quest barrow --seed 7         play in this terminal
  questline check maze.txt board.csv      find every fault in your own files
  questline generate board > new.txt      make a puzzle
  questline solve new.txt                 prove its fewest steps
  questline arena rivals easy normal      compare two bots, or your own
  questline admin backup games.db         back up a running server

A flag wins over its variable, and both win over the config file. An empty variable counts as
unset, and the log names any QUESTLINE_ variable that is no flag.

The exit status is 0 for success, 1 for a bad file or a failure, and 2 for a wrong call.";

#[derive(Parser)]
#[command(version, about, after_help = AFTER_HELP, args_conflicts_with_subcommands = true)]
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
    ///
    /// With no argument, it plays labyrinth.txt if this folder has one. The quest's summary is
    /// written to fellowship.txt, and nothing else is stored. Ctrl-C, 'leave', 'quit' and the end
    /// of input all resign. A lost game still has the exit status 0.
    Quest(local::QuestArgs),
    /// Play Set All to Zero in this terminal
    ///
    /// Nothing is stored. Ctrl-C, 'leave', 'quit' and the end of input all resign. A lost game
    /// still has the exit status 0.
    Zero(local::Args),
    /// Check labyrinth and board files, and say how hard they are
    ///
    /// It tells the two kinds apart by their content. Good files are described on standard output.
    /// Errors and warnings go to standard error, up to 100 of each for a file, and the exit status
    /// is 1 if any file has an error.
    Check(check::Args),
    /// Find the fewest steps that clear a board
    ///
    /// The file's target plays no part in the search. If time runs out, it prints the best clear
    /// that it has found, and a lower bound: no clear takes fewer steps than that.
    Solve(solve::Args),
    /// Write a new board or labyrinth to standard output
    Generate(generate::Args),
    /// Play bots against each other, and say which is the better
    ///
    /// Rivals takes 2 to 6 bots, which sit at one table. A labyrinth and its dice are used again
    /// until each bot has had each door. Quest and zero take up to 16 bots, and each plays the same
    /// games alone. A win is a delivery of the code, or a board cleared within its target.
    ///
    /// In a quest, 'easy' sends anyone to a fight, 'normal' follows the hints but not the slope,
    /// and 'hard' follows every hint. On a board, 'easy' places any Bomb that does no harm,
    /// 'normal' places the one that takes most, and 'hard' follows the solver.
    ///
    /// The shell runs each command line, and one that it cannot find or run stops the arena. ID is
    /// a series of up to 100 games, on a private server that listens only on loopback and keeps
    /// nothing. Up to one series runs on each core, each with its own copy of the program. A bot's
    /// standard output is thrown away, and it gets no QUESTLINE_TOKEN. When the run ends, so does
    /// each bot, with every process in its group. Ctrl-C stops the run, reports on the games so
    /// far, and gives the exit status 130.
    ///
    /// A bot forfeits a game if it stops, does not join within 10 seconds, makes no move for 5,
    /// sends 20 bad moves in a row, has not finished after 2,000 moves, or resigns from Rivals. It
    /// is started again for the next game. In Rivals the others play that game again without it,
    /// and the last one left wins by finishing a game against 'easy'.
    ///
    /// Each bot is compared with the next in the table by wins, and in quest and zero by scores too.
    /// Each bot's three worst games are kept in a new folder, inside the system's temporary one.
    Arena(arena::Args),
    /// Look after a server's accounts and stored games
    ///
    /// Every task but 'claim' works whether or not the server is running. None creates a database
    /// or changes its format.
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
    fn every_flag_of_serve_has_a_variable_of_the_same_name() {
        let cli = Cli::command();
        for flag in cli.find_subcommand("serve").unwrap().get_arguments() {
            let name = flag.get_long().unwrap();
            let variable = format!("QUESTLINE_{}", name.to_uppercase().replace('-', "_"));
            assert_eq!(flag.get_env(), Some(variable.as_ref()));
        }
    }

    #[test]
    fn the_flags_that_read_a_class_list_are_refused_beside_typed_names() {
        for flags in [["--header", "0"], ["--columns", "2"]] {
            let call = ["questline", "admin", "add", "--class", "7B"].into_iter().chain(flags);
            assert!(Cli::try_parse_from(call.clone()).is_ok());
            assert!(Cli::try_parse_from(call.chain(["ada"])).is_err());
        }
    }
}
