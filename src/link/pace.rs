//! Slows any link to a fair pace. Lines wait their turn, and none is dropped.

use std::io;
use std::time::Duration;

use tokio::time::sleep;

use super::{Heard, Link};
use crate::config::Limits;
use crate::util::pace::Pace;
use crate::view::{Reply, Terminal};

const BURST_LINES: u32 = 200;
/// This many reads that end no line count as one line, so a flood of any bytes is slowed.
const READS_PER_LINE: u32 = 512;

pub(crate) struct Paced<L> {
    link: L,
    pace: Pace,
    line_time: Duration,
    /// More input is likely to be ready at once, so other sessions and our own news go first.
    should_yield: bool,
}

impl<L> Paced<L> {
    pub(crate) fn new(link: L, limits: &Limits) -> Self {
        let line_time = limits.lines_per_second.share_of(Duration::from_secs(1));
        Self { link, pace: Pace::default(), line_time, should_yield: false }
    }
}

impl<L: Link> Link for Paced<L> {
    async fn listen(&mut self) -> Heard {
        let wait = self.pace.wait(self.line_time * BURST_LINES);
        if !wait.is_zero() {
            Box::pin(sleep(wait)).await;
        }
        if std::mem::take(&mut self.should_yield) {
            tokio::task::yield_now().await;
        }
        let heard = self.link.listen().await;
        let (time, should_yield) = match heard {
            Heard::Input { typed_ahead, .. } => (self.line_time, typed_ahead),
            Heard::NoLine | Heard::End => (self.line_time / READS_PER_LINE, true),
        };
        self.pace.book(time);
        self.should_yield = should_yield;
        heard
    }

    fn send(&mut self, reply: Reply) -> impl Future<Output = io::Result<()>> + Send {
        self.link.send(reply)
    }

    fn terminal(&self) -> Terminal {
        self.link.terminal()
    }

    fn close(&mut self) -> impl Future<Output = ()> + Send {
        self.link.close()
    }
}
