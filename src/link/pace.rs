//! Slows any link to a fair pace. Lines wait their turn, and none is dropped.

use std::io;
use std::pin::Pin;
use std::sync::Arc;
use std::task::Poll;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::{Instant, sleep};

use super::{Arrival, Heard, Link};
use crate::config::{Cap, Limits};
use crate::util::pace::Pace;
use crate::view::{Prompt, Reply, Terminal};

const BURST_LINES: u32 = 200;
/// This many reads that end no line count as one line, so a flood of any bytes is slowed.
const READS_PER_LINE: u32 = 512;
/// A line of a pasted file is only kept, so this many count as one.
const PASTED_PER_LINE: u32 = 10;
/// A step of a session that takes longer than this is costly work. An address may spend half of its
/// time on that, and run this far ahead.
const COSTLY_STEP: Duration = Duration::from_micros(200);
const BURST_OF_WORK: Duration = Duration::from_millis(500);

pub(crate) struct Paced<L> {
    link: L,
    pace: Pace,
    line_time: Duration,
    address: Option<Arc<AddressPace>>,
    /// More input is likely to be ready at once, so other sessions and our own news go first.
    should_yield: bool,
    is_pasting: bool,
}

/// The pace that all connections from one address share, and that outlasts them. It allows as many
/// lines as a full number of connections would, so connecting again gains nothing.
pub(crate) struct AddressPace {
    line_time: Duration,
    connections: u32,
    lines_and_work: Mutex<(Pace, Pace)>,
}

fn line_time(limits: &Limits) -> Duration {
    limits.lines_per_second.share_of(Duration::from_secs(1))
}

impl AddressPace {
    /// `None` if either of the limits that it follows from is lifted.
    pub(crate) fn new(limits: &Limits) -> Option<Arc<Self>> {
        let (line_time, Cap(connections)) = (line_time(limits), limits.connections_per_address);
        let pace = Self { line_time, connections, lines_and_work: Mutex::default() };
        (!line_time.is_zero() && connections > 0).then(|| Arc::new(pace))
    }

    fn wait(&self) -> Duration {
        let (lines, work) = *self.lines_and_work.lock();
        lines.wait(self.line_time * BURST_LINES).max(work.wait(BURST_OF_WORK))
    }

    /// How long the address must rest from costly work.
    #[cfg(any(feature = "ssh", feature = "tls"))]
    pub(crate) fn rest_from_work(&self) -> Duration {
        self.lines_and_work.lock().1.wait(BURST_OF_WORK)
    }

    /// Whether nothing is booked, so that forgetting this changes nothing.
    pub(crate) fn is_rested(&self) -> bool {
        let (lines, work) = *self.lines_and_work.lock();
        lines.wait(Duration::ZERO).is_zero() && work.wait(Duration::ZERO).is_zero()
    }

    /// Runs a session, and books its costly steps, such as drawing a vast map.
    pub(crate) async fn meter<T>(
        pace: Option<&Self>,
        mut session: Pin<&mut impl Future<Output = T>>,
    ) -> T {
        let Some(pace) = pace else { return session.await };
        std::future::poll_fn(|context| {
            let began = Instant::now();
            let poll = session.as_mut().poll(context);
            if let Some(excess) = began.elapsed().checked_sub(COSTLY_STEP) {
                pace.lines_and_work.lock().1.book(2 * excess);
            }
            poll
        })
        .await
    }
}

impl<L> Paced<L> {
    pub(crate) fn new(link: L, limits: &Limits, address: Option<Arc<AddressPace>>) -> Self {
        Self {
            link,
            pace: Pace::default(),
            line_time: line_time(limits),
            address,
            should_yield: false,
            is_pasting: false,
        }
    }

    fn wait(&self) -> Duration {
        let shared = self.address.as_ref().map(|address| address.wait());
        self.pace.wait(self.line_time * BURST_LINES).max(shared.unwrap_or_default())
    }

    fn book(&mut self, time: Duration) {
        self.pace.book(time);
        if let Some(address) = &self.address {
            address.lines_and_work.lock().0.book(time / address.connections);
        }
    }
}

impl<L: Link> Link for Paced<L> {
    fn arrival(&mut self) -> Option<Arrival> {
        self.link.arrival()
    }

    async fn listen(&mut self) -> Heard {
        // Another connection of this address may have taken the turn meanwhile.
        while let wait = self.wait()
            && !wait.is_zero()
        {
            Box::pin(sleep(wait)).await;
        }
        if std::mem::take(&mut self.should_yield) {
            tokio::task::yield_now().await;
        }
        // A link may work hard without hearing anything, as on a WebSocket's endless empty frames.
        let must_rest = || self.address.as_ref().is_some_and(|address| !address.wait().is_zero());
        let heard = {
            let mut listening = std::pin::pin!(self.link.listen());
            std::future::poll_fn(|context| match listening.as_mut().poll(context) {
                Poll::Pending if must_rest() => Poll::Ready(Heard::NoLine),
                poll => poll,
            })
            .await
        };
        let (time, should_yield) = match heard {
            Heard::Input { .. } if self.is_pasting => (self.line_time / PASTED_PER_LINE, true),
            Heard::Input { typed_ahead, .. } => (self.line_time, typed_ahead),
            Heard::NoLine | Heard::End => (self.line_time / READS_PER_LINE, true),
        };
        self.book(time);
        self.should_yield = should_yield;
        heard
    }

    fn send(&mut self, reply: Reply) -> impl Future<Output = io::Result<()>> + Send {
        self.is_pasting = reply.prompt.map_or(self.is_pasting, |prompt| prompt == Prompt::File);
        self.link.send(reply)
    }

    fn terminal(&self) -> Terminal {
        self.link.terminal()
    }

    fn close(&mut self) -> impl Future<Output = ()> + Send {
        self.link.close()
    }
}
