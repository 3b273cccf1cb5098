//! A bot's running program, the port that is kept for it, and the ways in which it can fail.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::net::{Ipv4Addr, SocketAddr};
use std::process::ExitStatus;
use std::sync::Arc;
use std::time::Duration;

use games::files::printable;
use net::{Ports, Telnet, WriteTimeout, accept_each};
use parking_lot::Mutex;
use protocol::WayIn;
use system::ProcessTree;
use tokio::io::AsyncReadExt;
use tokio::process::ChildStderr;
use tokio::sync::watch;
use tokio::time::timeout;
use tokio_util::task::AbortOnDropHandle;

use super::Bot;
use super::series::{MAX_MOVES, TIME_TO_JOIN, TIME_TO_MOVE};
use super::tap::{Refusals, Tap};
use crate::ids::GameId;
use crate::server::Server;

/// Between two moves. A few are harmless, as when a line arrives just after its round has closed.
const MAX_REFUSALS: u32 = 20;
const MAX_ERROR_BYTES: usize = 4_096;
const MAX_ERROR_LINES: usize = 10;
/// Its error output ends as it dies, unless it has handed that to a process out of our reach.
const TIME_TO_DRAIN: Duration = Duration::from_millis(500);

#[derive(Clone, Copy)]
pub(super) enum Fault {
    Ended(ExitStatus),
    NeverJoined,
    Hung,
    BadMoves,
    Endless,
    Left,
}

#[derive(Clone, PartialEq)]
pub(crate) struct Forfeit {
    /// Completes a sentence that begins with "It".
    pub cause: String,
    /// What the server said to the last line, if it refused one since the last move.
    pub refusal: Option<String>,
    /// The last lines of its error output.
    pub errors: Vec<String>,
}

/// Dropping it kills the program, and all that the program has started.
pub(super) struct Program {
    process: ProcessTree,
    refusals: watch::Sender<Refusals>,
    /// The other end of `refusals`, which every reply to the program marks as changed.
    replies: watch::Receiver<Refusals>,
    errors: Arc<Mutex<VecDeque<u8>>>,
    reading_errors: Option<AbortOnDropHandle<()>>,
    _accepting: AbortOnDropHandle<Infallible>,
}

impl Program {
    pub(super) fn start(server: &Server, bot: &Bot, race: GameId) -> anyhow::Result<Self> {
        let listener = net::listen(
            SocketAddr::from((Ipv4Addr::LOCALHOST, 0)),
            "the arena",
            WriteTimeout(None),
        )?;
        let address = listener.local_addr()?;
        let arguments = [
            address.ip().to_string(),
            address.port().to_string(),
            bot.name.to_string(),
            race.to_string(),
        ];
        // A token is for another server, and this one would refuse it.
        let (process, error_output) =
            ProcessTree::spawn(&bot.typed, &arguments, "QUESTLINE_TOKEN")?;

        let (refusals, replies) = watch::channel(Refusals::default());
        let noted = refusals.clone();
        let server = server.clone();
        let ports = Arc::new(Ports::default());
        let accepting = tokio::spawn(accept_each(listener, move |socket, peer| {
            let link = Telnet::new(socket, WriteTimeout(None), &ports);
            server.receive(peer, WayIn::Telnet, Tap::new(link, noted.clone()));
        }));
        let errors = Arc::default();
        let reading_errors = tokio::spawn(keep_tail(error_output, Arc::clone(&errors)));
        Ok(Self {
            process,
            refusals,
            replies,
            errors,
            reading_errors: Some(AbortOnDropHandle::new(reading_errors)),
            _accepting: AbortOnDropHandle::new(accepting),
        })
    }

    /// Resolves when the server has answered it or it has exited, with any fault. Cancel safe.
    pub(super) async fn next_reply(&mut self) -> Option<Fault> {
        tokio::select! {
            Ok(status) = self.process.wait() => Some(Fault::Ended(status)),
            _ = self.replies.changed() => {
                if self.replies.borrow().count >= MAX_REFUSALS { Some(Fault::BadMoves) } else { None }
            }
        }
    }

    pub(super) async fn ended(&mut self) {
        _ = self.process.wait().await;
    }

    pub(super) fn forget_refusals(&self) {
        self.refusals.send_replace(Refusals::default());
    }

    pub(super) async fn forfeit(&mut self, fault: Fault) -> Forfeit {
        let cause = match fault {
            Fault::Ended(status) => format!("stopped ({status})"),
            Fault::NeverJoined => format!("did not join within {} seconds", TIME_TO_JOIN.as_secs()),
            Fault::Hung => format!("made no move for {} seconds", TIME_TO_MOVE.as_secs()),
            Fault::BadMoves => format!("sent {MAX_REFUSALS} bad moves in a row"),
            Fault::Endless => format!("made {MAX_MOVES} moves without finishing"),
            Fault::Left => "resigned".into(),
        };
        let refusal = self.replies.borrow().last.clone();
        Forfeit { cause, refusal, errors: self.stop().await }
    }

    /// Kills it, and returns the last lines of its error output.
    pub(super) async fn stop(&mut self) -> Vec<String> {
        self.process.kill();
        self.ended().await;
        if let Some(reading) = self.reading_errors.take() {
            _ = timeout(TIME_TO_DRAIN, reading).await;
        }
        let text = String::from_utf8_lossy(self.errors.lock().make_contiguous()).into_owned();
        let lines = Vec::from_iter(text.trim_end().lines());
        let last = &lines[lines.len().saturating_sub(MAX_ERROR_LINES)..];
        last.iter().map(|line| printable(&line.replace('\t', "    "))).collect()
    }
}

async fn keep_tail(mut output: ChildStderr, kept: Arc<Mutex<VecDeque<u8>>>) {
    let mut piece = [0; MAX_ERROR_BYTES];
    while let Ok(length @ 1..) = output.read(&mut piece).await {
        let mut kept = kept.lock();
        kept.extend(&piece[..length]);
        let excess = kept.len().saturating_sub(MAX_ERROR_BYTES);
        kept.drain(..excess);
    }
}
