//! A link to the terminal that the program runs in.

use std::io::{self, IsTerminal, stdin, stdout};

use futures::StreamExt;
use tokio::io::{AsyncWriteExt, Stdin, Stdout};
use tokio_util::codec::FramedRead;

use super::console::Console;
use super::{Heard, Link};
use crate::view::{Reply, Terminal};

pub(crate) struct Stdio {
    lines: FramedRead<Stdin, Console>,
    output: Stdout,
    terminal: Terminal,
    echoes: bool,
}

impl Stdio {
    pub(crate) fn new() -> Self {
        let plain = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
            || std::env::var_os("TERM").is_some_and(|term| term == "dumb");
        let width = terminal_size::terminal_size_of(stdout()).map(|(width, _)| width.0);
        let colour = stdout().is_terminal() && !plain;
        Self {
            lines: FramedRead::new(tokio::io::stdin(), Console::default()),
            output: tokio::io::stdout(),
            terminal: Terminal { colour, width, ..Terminal::default() },
            echoes: stdin().is_terminal(),
        }
    }
}

impl Link for Stdio {
    async fn listen(&mut self) -> Heard {
        let Some(Ok(input)) = self.lines.next().await else { return Heard::End };
        if self.echoes {
            self.lines.decoder_mut().note_echo_of(&input);
        }
        Heard::Input { input, typed_ahead: false }
    }

    async fn send(&mut self, reply: Reply) -> io::Result<()> {
        let text = self.lines.decoder_mut().lay_out(reply, None).replace("\r\n", "\n");
        self.output.write_all(text.as_bytes()).await?;
        self.output.flush().await
    }

    fn terminal(&self) -> Terminal {
        self.terminal
    }

    /// Standard output stays open, and each `send` has flushed it.
    async fn close(&mut self) {}
}
