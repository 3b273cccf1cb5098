//! Notes what the server makes of a program's lines, so that a stream of bad moves can be stopped.

use std::io;

use net::{Link, LinkEvent, Reply, Terminal};
use serde::Deserialize;
use tokio::sync::watch;

/// How every error begins in JSON. Looking for it saves reading each scene.
const ERROR: &str = r#"{"type":"error""#;

#[derive(Default)]
pub(super) struct Refusals {
    pub count: u32,
    pub last: Option<String>,
}

pub(super) struct Tap<L> {
    link: L,
    /// It is marked as changed by every reply.
    refusals: watch::Sender<Refusals>,
}

#[derive(Deserialize)]
struct Error {
    cause: String,
}

impl<L> Tap<L> {
    pub(super) fn new(link: L, refusals: watch::Sender<Refusals>) -> Self {
        Self { link, refusals }
    }
}

impl<L: Link> Link for Tap<L> {
    fn listen(&mut self) -> impl Future<Output = LinkEvent> + Send {
        self.link.listen()
    }

    fn send(&mut self, reply: Reply) -> impl Future<Output = io::Result<()>> + Send {
        let errors = reply.text.lines().filter(|line| line.starts_with(ERROR));
        self.refusals.send_modify(|refusals| {
            for Error { cause } in errors.flat_map(serde_json::from_str) {
                refusals.count += 1;
                refusals.last = Some(cause);
            }
        });
        self.link.send(reply)
    }

    fn terminal(&self) -> Terminal {
        self.link.terminal()
    }

    fn close(&mut self) -> impl Future<Output = ()> + Send {
        self.link.close()
    }
}
