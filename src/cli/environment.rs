//! Flags that come from the environment.

use std::env;

use clap::error::{ContextKind, ContextValue};
use clap::{Arg, Command, CommandFactory, FromArgMatches};

/// Reads the command line and the environment, or else says what is wrong and exits.
pub(super) fn parse<T: CommandFactory + FromArgMatches>() -> T {
    let mut command = without_empty_variables(T::command());
    let matches = command.try_get_matches_from_mut(env::args_os());
    let parsed = matches.and_then(|matches| T::from_arg_matches(&matches));
    parsed.unwrap_or_else(|error| blame_variable(error, &command).exit())
}

/// Compose and systemd pass on a variable that has no value as an empty one.
fn without_empty_variables(command: Command) -> Command {
    let is_empty =
        |flag: &Arg| flag.get_env().and_then(env::var_os).is_some_and(|it| it.is_empty());
    command
        .mut_args(|flag| if is_empty(&flag) { flag.env(None) } else { flag })
        .mut_subcommands(without_empty_variables)
}

/// clap names the flag for a bad value, even when no one has typed that flag.
fn blame_variable(mut error: clap::Error, command: &Command) -> clap::Error {
    let named = error.get(ContextKind::InvalidArg).map(ToString::to_string);
    let flag = command.get_arguments().find(|flag| Some(flag.to_string()) == named);
    if let Some(variable) = flag.and_then(Arg::get_env)
        && let Some(ContextValue::String(bad)) = error.get(ContextKind::InvalidValue)
        && env::var(variable).is_ok_and(|value| value.contains(bad))
    {
        let name = ContextValue::String(variable.display().to_string());
        error.insert(ContextKind::InvalidArg, name);
    }
    error
}
