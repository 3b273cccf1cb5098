//! Flags that come from the environment.

use std::env;

use clap::error::{ContextKind, ContextValue};
use clap::{Arg, Command, CommandFactory, FromArgMatches};

/// Reads the command line and the environment, or else says what is wrong and exits.
pub(super) fn parse<T: CommandFactory + FromArgMatches>() -> T {
    let mut command = without_variables(T::command(), is_empty);
    // The flags at the top are the server's, and a bad one is no reason for another command to fail.
    if env::args_os().nth(1).is_some_and(|first| command.find_subcommand(first).is_some()) {
        command = command.mut_args(|flag| flag.env(None));
    }
    let parsed = command.try_get_matches().and_then(|matches| T::from_arg_matches(&matches));
    parsed.unwrap_or_else(|error| blame_variable(error, T::command()).exit())
}

/// An image sets this, since a container's runtime keeps all that it prints.
pub(super) const IN_CONTAINER: &str = "QUESTLINE_IN_CONTAINER";

/// Such a variable does not stop the start, since Kubernetes and others add some of their own.
pub(super) fn warn_of_unknown_variables<T: clap::Args>() {
    let command = T::augment_args(Command::default());
    for (name, _) in env::vars_os() {
        let is_a_flag = command.get_arguments().any(|flag| flag.get_env() == Some(&name));
        if name.as_encoded_bytes().starts_with(b"QUESTLINE_") && !is_a_flag && name != IN_CONTAINER
        {
            tracing::warn!(
                "{} is ignored. 'questline --help' lists the variables, and other settings go in a config file",
                name.display()
            );
        }
    }
}

/// Compose and systemd pass on a variable that has no value as an empty one.
fn is_empty(flag: &Arg) -> bool {
    flag.get_env().and_then(env::var_os).is_some_and(|value| value.is_empty())
}

fn without_variables(command: Command, is_dropped: fn(&Arg) -> bool) -> Command {
    command
        .mut_args(|flag| if is_dropped(&flag) { flag.env(None) } else { flag })
        .mut_subcommands(|subcommand| without_variables(subcommand, is_dropped))
}

/// clap names the flag for a bad value, even when no one has typed that flag.
fn blame_variable(mut error: clap::Error, mut command: Command) -> clap::Error {
    let fails_with_no_variables =
        without_variables(command.clone(), |_| true).try_get_matches().is_err();
    if fails_with_no_variables {
        return error;
    }
    command.build();
    let named = error.get(ContextKind::InvalidArg).map(ToString::to_string);
    let flag = command.get_arguments().find(|flag| Some(flag.to_string()) == named);
    if let Some(variable) = flag.and_then(Arg::get_env) {
        let name = ContextValue::String(variable.display().to_string());
        error.insert(ContextKind::InvalidArg, name);
    }
    error
}
