//! One address's budget, and the handle through which costs are booked to it.

use std::net::IpAddr;
use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use jiff::civil::Date;
use parking_lot::Mutex;
use protocol::{Code, Refusal};
use system::thread_cpu_time;
use tokio::time::Instant;

use crate::config::{Cap, Limits};
use crate::ids::Author;
use crate::util::clock::Clock;
use crate::util::rate_limit::RateLimit;

/// How many lines a connection may send at once.
pub(crate) const BURST_LINES: u32 = 200;

/// CPU time counts double, which limits an address to half a core.
const WORK_FACTOR: u32 = 2;
/// Enough for a class that signs in, or asks for hints, all at once.
const WORK_BURST: Duration = Duration::from_secs(10);
/// An address with more work than this booked ahead has its queries run apart from the rest.
const HEAVY_WORK: Duration = Duration::from_millis(50);
/// A step of a session that takes longer than this, such as drawing a vast map, keeps other sessions
/// from their thread. So such steps get a much smaller burst.
const SLOW_STEP: Duration = Duration::from_micros(200);
const SLOW_STEP_BURST: Duration = Duration::from_millis(500);

/// An address gets 1,000 HTTP requests a second, after enough for a class to load the page.
#[cfg(feature = "web")]
const REQUEST_TIME: Duration = Duration::from_millis(1);
#[cfg(feature = "web")]
const REQUEST_BURST: Duration = Duration::from_secs(10);

const LOG_LINE_TIME: Duration = Duration::from_secs(1);
const BURST_LOG_LINES: u32 = 1_000;

/// Who pays for a piece of work: a client's address, or the server itself, which has no limits.
#[derive(Clone)]
pub(crate) struct Payer {
    budget: Option<Arc<Budget>>,
    is_urgent: bool,
    /// Kept here, since everything that a session causes is already handed its payer.
    author: Author,
}

pub(super) struct Budget {
    client_ip: IpAddr,
    /// Zero if the host has lifted `lines_per_second`, which lifts all of this budget.
    line_time: Duration,
    connections: Cap,
    rows_per_day: Cap,
    clock: Clock,
    spent: Mutex<Spent>,
}

#[derive(Default)]
struct Spent {
    lines: RateLimit,
    work: RateLimit,
    slow_steps: RateLimit,
    #[cfg(feature = "web")]
    requests: RateLimit,
    log: RateLimit,
    skipped_log_lines: u64,
    /// The UTC day that `rows` counts.
    day: Option<Date>,
    rows: usize,
}

impl Budget {
    pub(super) fn new(client_ip: IpAddr, limits: &Limits, clock: Clock) -> Self {
        Self {
            client_ip,
            line_time: limits.line_time(),
            connections: limits.connections_per_address,
            rows_per_day: limits.moves_per_address_per_day,
            clock,
            spent: Mutex::default(),
        }
    }

    fn with_rows_today<T>(&self, change: impl FnOnce(&mut usize) -> T) -> T {
        let today = Some(self.clock.today());
        let mut spent = self.spent.lock();
        if spent.day != today {
            spent.day = today;
            spent.rows = 0;
        }
        change(&mut spent.rows)
    }
}

impl Payer {
    pub(crate) const SERVER: Self = Self { budget: None, is_urgent: false, author: Author::SERVER };

    pub(super) fn with(budget: Arc<Budget>) -> Self {
        Self { budget: Some(budget), ..Self::SERVER }
    }

    /// The same budget, for one session and all that it causes.
    pub(crate) fn for_session(&self) -> Self {
        Self { author: Author::unique(), ..self.clone() }
    }

    /// The same budget, for work that outlasts the reply, such as a timer's.
    pub(crate) fn detached(&self) -> Self {
        Self { author: Author::SERVER, ..self.clone() }
    }

    pub(crate) fn author(&self) -> Author {
        self.author
    }

    /// For small work under a lock that others may want. It is booked as usual, but does not queue
    /// behind the address's other work.
    pub(crate) fn urgent(&self) -> Self {
        Self { is_urgent: true, ..self.clone() }
    }

    /// Whose turn this payer's jobs wait for in a worker's queue. `None` is the server's.
    pub(crate) fn queue_key(&self) -> Option<IpAddr> {
        if self.is_urgent { None } else { Some(self.budget.as_ref()?.client_ip) }
    }

    fn limited(&self) -> Option<&Budget> {
        self.budget.as_deref().filter(|budget| !budget.line_time.is_zero())
    }

    /// An address's share of lines and of work follows from its number of connections.
    fn rate_limited(&self) -> Option<&Budget> {
        self.limited().filter(|budget| budget.connections.0 != 0)
    }

    /// Books a line that costs one connection `time`. An address may send as many lines as its full
    /// number of connections could.
    pub(crate) fn book_line(&self, time: Duration) {
        if let Some(budget) = self.rate_limited() {
            budget.spent.lock().lines.book(time / budget.connections.0);
        }
    }

    /// Books an HTTP request, and returns how long it must wait for its turn.
    #[cfg(feature = "web")]
    pub(crate) fn book_request(&self) -> Duration {
        match &self.budget {
            Some(budget) if budget.connections.0 != 0 => {
                let mut spent = budget.spent.lock();
                spent.requests.book(REQUEST_TIME);
                spent.requests.wait(REQUEST_BURST)
            }
            _ => Duration::ZERO,
        }
    }

    /// How long until the address's next line may be read.
    pub(crate) fn wait_for_line(&self) -> Duration {
        let Some(budget) = self.rate_limited() else { return Duration::ZERO };
        let for_lines = budget.spent.lock().lines.wait(budget.line_time * BURST_LINES);
        for_lines.max(self.wait_for_work())
    }

    /// How long until the address is back within its share of a core.
    pub(crate) fn wait_for_work(&self) -> Duration {
        let Some(budget) = self.rate_limited() else { return Duration::ZERO };
        let spent = budget.spent.lock();
        spent.work.wait(WORK_BURST).max(spent.slow_steps.wait(SLOW_STEP_BURST))
    }

    /// Whether the address has kept the server busy just now, and so is likely to again.
    pub(crate) fn is_heavy(&self) -> bool {
        let is_heavy = |budget: &Budget| !budget.spent.lock().work.wait(HEAVY_WORK).is_zero();
        !self.is_urgent && self.rate_limited().is_some_and(is_heavy)
    }

    /// Runs `job` on this thread, and books its CPU time. By the wall clock, an address would also
    /// pay for the time that others had the core.
    pub(crate) fn meter_job<T>(&self, job: impl FnOnce() -> T) -> T {
        let Some(budget) = self.rate_limited() else { return job() };
        let began = thread_cpu_time();
        let result = job();
        let took = thread_cpu_time().saturating_sub(began);
        budget.spent.lock().work.book(took * WORK_FACTOR);
        result
    }

    /// Runs a session or a handshake, and books the time of each of its steps. That goes by the wall
    /// clock, since reading a thread's CPU time would be a system call for every step.
    pub(crate) async fn meter_task<T>(&self, mut task: Pin<&mut impl Future<Output = T>>) -> T {
        let Some(budget) = self.rate_limited() else { return task.await };
        std::future::poll_fn(|context| {
            let began = Instant::now();
            let poll = task.as_mut().poll(context);
            let took = began.elapsed();
            let mut spent = budget.spent.lock();
            spent.work.book(took * WORK_FACTOR);
            if let Some(excess) = took.checked_sub(SLOW_STEP) {
                spent.slow_steps.book(excess * WORK_FACTOR);
            }
            poll
        })
        .await
    }

    /// Refuses an address that has stored all that it may today.
    pub(crate) fn check_rows(&self) -> Result<(), Refusal> {
        let Some(budget) = self.limited() else { return Ok(()) };
        if budget.with_rows_today(|rows| budget.rows_per_day.is_reached_by(*rows)) {
            return Err(Code::DailyLimit.because(format!(
                "Your address has stored {} moves and games today, which is this server's limit. Nothing is lost: your games go on after midnight UTC, and you can still watch and talk.",
                budget.rows_per_day.0
            )));
        }
        Ok(())
    }

    pub(crate) fn book_rows(&self, count: usize) {
        if let Some(budget) = self.limited() {
            budget.with_rows_today(|rows| *rows += count);
        }
    }

    /// Calls `write`, which logs one line, unless the address has caused too many. The log says
    /// when it begins to skip an address's lines, and later how many it skipped.
    pub(crate) fn log(&self, write: impl FnOnce()) {
        let Some(budget) = self.limited() else { return write() };
        let address = budget.client_ip;
        let mut spent = budget.spent.lock();
        if !spent.log.wait(LOG_LINE_TIME * BURST_LOG_LINES).is_zero() {
            if spent.skipped_log_lines == 0 {
                tracing::warn!(%address, "too many log lines from one address, so some are skipped");
            }
            spent.skipped_log_lines += 1;
            return;
        }
        // The count of skipped lines is logged only after the flood ends, or it would come with
        // each line that is let through.
        let has_calmed = spent.log.wait(LOG_LINE_TIME * BURST_LOG_LINES / 2).is_zero();
        if has_calmed && spent.skipped_log_lines > 0 {
            let skipped = std::mem::take(&mut spent.skipped_log_lines);
            tracing::warn!(%address, skipped, "this address's log lines are all written again");
        }
        spent.log.book(LOG_LINE_TIME);
        drop(spent);
        write();
    }
}
