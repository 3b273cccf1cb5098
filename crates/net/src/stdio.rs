//! A link to the terminal that the program runs in.

use std::io::{self, IsTerminal, stdin, stdout};

use futures::StreamExt;
use terminal_size::{Width, terminal_size_of};
use tokio::io::{AsyncWriteExt, Stdin, Stdout};
use tokio_util::codec::FramedRead;

use crate::console::Console;
use crate::{Link, LinkEvent, Reply, Terminal};

pub struct Stdio {
    lines: FramedRead<Stdin, Console>,
    output: Stdout,
    terminal: Terminal,
    echoes: bool,
}

impl Default for Stdio {
    fn default() -> Self {
        let plain = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
            || std::env::var_os("TERM").is_some_and(|term| term == "dumb");
        let width = terminal_size_of(stdout()).map(|(Width(columns), _)| columns);
        let colour = stdout().is_terminal() && !plain && system::enable_colour();
        Self {
            lines: FramedRead::new(tokio::io::stdin(), Console::default()),
            output: tokio::io::stdout(),
            terminal: Terminal { colour, width, ..Terminal::default() },
            echoes: stdin().is_terminal(),
        }
    }
}

impl Link for Stdio {
    async fn listen(&mut self) -> LinkEvent {
        let Some(Ok(input)) = self.lines.next().await else { return LinkEvent::End };
        if self.echoes {
            self.lines.decoder_mut().note_echo_of(&input);
        }
        LinkEvent::Input { input, typed_ahead: false }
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
