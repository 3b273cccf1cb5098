//! Rate-limits any link. A line over the limit is delayed, and never dropped.

use std::io;
use std::sync::Arc;
use std::task::Poll;
use std::time::Duration;

use net::{Arrival, LinePrompt, Link, LinkEvent, Reply, Terminal};
use tokio::time::sleep;

use crate::config::Limits;
use crate::cost::{BURST_LINES, Payer};
use crate::util::rate_limit::RateLimit;

/// This many reads that end no line count as one line, so a flood of any bytes is slowed.
const READS_PER_LINE: u32 = 512;
/// A line of a pasted file is only kept, so this many count as one.
const PASTED_PER_LINE: u32 = 10;

pub(crate) struct RateLimited<L> {
    link: L,
    limit: RateLimit,
    line_time: Duration,
    payer: Payer,
    /// More input is likely to be ready at once, so other sessions and our own news go first.
    should_yield: bool,
    is_pasting: bool,
}

impl<L> RateLimited<L> {
    pub(crate) fn new(link: L, limits: &Limits, payer: Payer) -> Self {
        Self {
            link,
            limit: RateLimit::default(),
            line_time: limits.line_time(),
            payer,
            should_yield: false,
            is_pasting: false,
        }
    }

    fn wait(&self) -> Duration {
        self.limit.wait(self.line_time * BURST_LINES).max(self.payer.wait_for_line())
    }

    fn book(&mut self, time: Duration) {
        self.limit.book(time);
        self.payer.book_line(time);
    }
}

impl<L: Link> Link for RateLimited<L> {
    fn arrival(&mut self) -> Option<Arrival> {
        self.link.arrival()
    }

    async fn listen(&mut self) -> LinkEvent {
        // Another connection of this address may have taken the turn meanwhile.
        while let wait = self.wait()
            && !wait.is_zero()
        {
            Box::pin(sleep(wait)).await;
        }
        if std::mem::take(&mut self.should_yield) {
            tokio::task::yield_now().await;
        }
        // A link can use CPU and yield no line, as a WebSocket does on a flood of empty frames.
        let must_rest = || !self.payer.wait_for_line().is_zero();
        let heard = {
            let mut listening = std::pin::pin!(self.link.listen());
            std::future::poll_fn(|context| match listening.as_mut().poll(context) {
                Poll::Pending if must_rest() => Poll::Ready(LinkEvent::NoLine),
                poll => poll,
            })
            .await
        };
        let (time, should_yield) = match heard {
            LinkEvent::Input { .. } if self.is_pasting => (self.line_time / PASTED_PER_LINE, true),
            LinkEvent::Input { typed_ahead, .. } => (self.line_time, typed_ahead),
            LinkEvent::NoLine | LinkEvent::End => (self.line_time / READS_PER_LINE, true),
        };
        self.book(time);
        self.should_yield = should_yield;
        heard
    }

    fn send(&mut self, reply: Reply) -> impl Future<Output = io::Result<()>> + Send {
        self.is_pasting = reply.prompt.map_or(self.is_pasting, |prompt| prompt == LinePrompt::File);
        self.link.send(reply)
    }

    fn page_url(&self) -> Option<Arc<str>> {
        self.link.page_url()
    }

    fn terminal(&self) -> Terminal {
        self.link.terminal()
    }

    fn close(&mut self) -> impl Future<Output = ()> + Send {
        self.link.close()
    }
}
