//! The ways of loading a server, which are the same whichever server it is.

use std::time::Duration;

use anyhow::Result;
use tokio::time::{Instant, sleep_until};

use crate::bot::Bot;
use crate::process::Process;
use crate::tasks;
use crate::yardstick::Yardstick;

/// What one run cost a server.
#[derive(Default)]
pub(crate) struct Sample {
    pub cpu: Duration,
    pub elapsed: Duration,
    /// Replies, or deliveries to watchers.
    pub messages: usize,
    pub bytes: usize,
    /// What the cost is shared among: the messages, or only those that answer a move.
    pub work: usize,
}

impl Sample {
    pub(crate) fn cpu_each(&self) -> Duration {
        self.cpu.div_f64(self.work.max(1) as f64)
    }

    pub(crate) fn mean_size(&self) -> usize {
        self.bytes / self.messages.max(1)
    }

    pub(crate) fn count(&mut self, message_size: usize) {
        self.messages += 1;
        self.work += 1;
        self.bytes += message_size;
    }

    fn of_sizes(sizes: impl IntoIterator<Item = usize>, cpu: Duration, elapsed: Duration) -> Self {
        let mut sample = Self { cpu, elapsed, ..Self::default() };
        sizes.into_iter().for_each(|size| sample.count(size));
        sample
    }
}

/// Each bot sends its next line as soon as it has a reply.
pub(crate) async fn flat_out(
    server: &Process,
    bots: &mut Vec<Bot>,
    run_time: Duration,
) -> Result<Sample> {
    let (mark, start) = (server.cpu_mark()?, Instant::now());
    let play = |mut bot: Bot| async move {
        let mut sizes = vec![bot.step().await?];
        while start.elapsed() < run_time {
            sizes.push(bot.step().await?);
        }
        Ok((bot, sizes))
    };
    let played = tasks::all(bots.drain(..).map(play)).await?;
    let (cpu, elapsed) = (server.cpu_since(&mark)?, start.elapsed());
    let sizes: Vec<_>;
    (*bots, sizes) = played.into_iter().unzip();
    Ok(Sample::of_sizes(sizes.into_iter().flatten(), cpu, elapsed))
}

/// Each bot sends `lines` lines, one every `period`, with the bots spread evenly over the period.
///
/// A wait counts from when its line was due, so a stall is charged for the lines that it held up.
pub(crate) async fn paced(
    server: &Process,
    bots: &mut Vec<Bot>,
    period: Duration,
    lines: u32,
) -> Result<(Sample, Spread)> {
    // Time for every bot's task to start before the first line is due.
    let start = Instant::now() + Duration::from_millis(100);
    let (mark, gap) = (server.cpu_mark()?, period / bots.len() as u32);
    let play = |(mut bot, place): (Bot, u32)| async move {
        let mut replies = Vec::new();
        for due in (0..lines).map(|line| start + gap * place + period * line) {
            sleep_until(due).await;
            replies.push((bot.step().await?, due.elapsed()));
        }
        Ok((bot, replies))
    };
    let played = tasks::all(bots.drain(..).zip(0..).map(play)).await?;
    let (cpu, elapsed) = (server.cpu_since(&mark)?, start.elapsed());
    let replies: Vec<_>;
    (*bots, replies) = played.into_iter().unzip();
    let (sizes, waits): (Vec<_>, Vec<_>) = replies.into_iter().flatten().unzip();
    Ok((Sample::of_sizes(sizes, cpu, elapsed), waits.into_iter().collect()))
}

/// Questline's run, and the same load on the others straight after it.
pub(crate) struct Round {
    pub ours: Sample,
    pub floor: Sample,
    pub redis: Option<Sample>,
}

/// Every run has a fresh server to itself. The others' messages take the mean size of ours.
pub(crate) async fn paired(
    rounds: usize,
    run_ours: impl AsyncFn() -> Result<Sample>,
    run_other: impl AsyncFn(Yardstick) -> Result<Sample>,
) -> Result<Vec<Round>> {
    let mut done = Vec::new();
    for _ in 0..rounds {
        let ours = run_ours().await?;
        let floor = run_other(Yardstick::floor(ours.mean_size())?).await?;
        let redis = match Yardstick::redis(ours.mean_size())? {
            Some(redis) => Some(run_other(redis).await?),
            None => None,
        };
        done.push(Round { ours, floor, redis });
    }
    Ok(done)
}

/// Figures in rising order, of which there is at least one.
pub(crate) struct Spread<T = Duration>(Vec<T>);

impl<T: Copy> Spread<T> {
    /// Between two figures, takes the higher.
    pub(crate) fn percentile(&self, percent: usize) -> T {
        self.0[(self.0.len() * percent / 100).min(self.0.len() - 1)]
    }

    pub(crate) fn median(&self) -> T {
        self.percentile(50)
    }
}

impl<T: PartialOrd> FromIterator<T> for Spread<T> {
    fn from_iter<I: IntoIterator<Item = T>>(figures: I) -> Self {
        let mut figures = Vec::from_iter(figures);
        figures.sort_by(|a, b| a.partial_cmp(b).expect("no figure is NaN"));
        Self(figures)
    }
}

pub(crate) fn median<T: Copy + PartialOrd>(figures: impl IntoIterator<Item = T>) -> T {
    Spread::from_iter(figures).median()
}
