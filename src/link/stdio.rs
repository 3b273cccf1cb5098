//! A link to the terminal that the program runs in.

use std::io::{IsTerminal, stdin, stdout};

use tokio_util::either::Either;

use super::{Link, Probe, Terminal};
use crate::config::Limits;

#[derive(Clone, Copy)]
pub(super) struct Local {
    pub terminal: Terminal,
    pub echoes: bool,
}

impl Link {
    pub(crate) fn stdio() -> Self {
        let plain = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
            || std::env::var_os("TERM").is_some_and(|term| term == "dumb");
        let width = terminal_size::terminal_size_of(stdout()).map(|(width, _)| width.0);
        let terminal = Terminal { telnet: false, colour: stdout().is_terminal() && !plain, width };
        let streams = tokio::io::join(tokio::io::stdin(), tokio::io::stdout());
        Self {
            probe: Probe::Done,
            local: Some(Local { terminal, echoes: stdin().is_terminal() }),
            ..Self::over(Either::Right(Box::new(streams)), &Limits::lifted())
        }
    }
}
