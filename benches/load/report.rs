//! Prints the Markdown table, a row at a time.

use std::fmt::Display;
use std::time::Duration;

use anyhow::Result;

use crate::bench::Bench;
use crate::measure::{Round, Spread, median};

pub(crate) fn print_heading(bench: &Bench) -> Result<()> {
    let cores = std::thread::available_parallelism()?;
    let build = if cfg!(debug_assertions) { "DEBUG" } else { "Release" };
    let rounds = bench.rounds;
    println!("{build} build on {cores} cores, shared with the driver.");
    println!("Paired runs: {rounds}. A ratio to the floor is their median, with their range.\n");
    println!("| what | Questline | floor | Redis | ratio | target | met |");
    println!("|---|--:|--:|--:|--:|--:|---|");
    Ok(())
}

#[derive(Default)]
#[must_use = "a row shows nothing until it is printed"]
pub(crate) struct Row {
    what: String,
    ours: String,
    floor: String,
    redis: String,
    ratio: String,
    target: String,
    met: &'static str,
}

impl Row {
    pub(crate) fn new(what: impl Into<String>, ours: impl Display) -> Self {
        Self { what: what.into(), ours: ours.to_string(), ..Self::default() }
    }

    /// CPU for each piece of work, which should be `at_most` this many times the floor's.
    pub(crate) fn against_floor(what: &str, rounds: &[Round], at_most: f64) -> Self {
        let size = median(rounds.iter().map(|round| round.ours.mean_size()));
        let ours = median(rounds.iter().map(|round| round.ours.cpu_each()));
        let floor = median(rounds.iter().map(|round| round.floor.cpu_each()));
        let redis: Option<Spread> =
            rounds.iter().map(|round| Some(round.redis.as_ref()?.cpu_each())).collect();
        let ratio = |round: &Round| round.ours.cpu_each().div_duration_f64(round.floor.cpu_each());
        let ratios: Spread<f64> = rounds.iter().map(ratio).collect();
        let [least, ratio, most] = [0, 50, 100].map(|percent| ratios.percentile(percent));
        Self {
            floor: time(floor),
            redis: redis.map(|redis| time(redis.median())).unwrap_or_default(),
            ratio: format!("{ratio:.2}x ({least:.2}-{most:.2})"),
            ..Self::new(format!("{what} ({size} bytes)"), time(ours))
        }
        .target(format!("{at_most}x"), ratio <= at_most)
    }

    /// A cost before and after its load grew tenfold, which it should not outgrow.
    pub(crate) fn tenfold(what: String, small: Duration, large: Duration) -> Self {
        Self::grown(what, small, large, 10.0)
    }

    /// A time that should grow to `at_most` this many times what it was.
    pub(crate) fn grown(what: String, before: Duration, after: Duration, at_most: f64) -> Self {
        let ratio = after.div_duration_f64(before);
        let row = Self::new(what, format!("{} to {}", time(before), time(after)));
        Self { ratio: format!("{ratio:.2}x"), ..row }
            .target(format!("{at_most}x"), ratio <= at_most)
    }

    pub(crate) fn floor(self, floor: impl Display) -> Self {
        Self { floor: floor.to_string(), ..self }
    }

    pub(crate) fn target(self, target: impl Display, is_met: bool) -> Self {
        Self { target: target.to_string(), met: if is_met { "yes" } else { "**no**" }, ..self }
    }

    pub(crate) fn print(self) {
        let Self { what, ours, floor, redis, ratio, target, met } = self;
        println!("| {what} | {ours} | {floor} | {redis} | {ratio} | {target} | {met} |");
    }
}

pub(crate) fn time(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds @ ..1e-3 => format!("{:.1} µs", seconds * 1e6),
        seconds @ ..1.0 => format!("{:.1} ms", seconds * 1e3),
        seconds => format!("{seconds:.2} s"),
    }
}

pub(crate) fn memory(kib: f64) -> String {
    if kib < 1_024.0 { format!("{kib:.1} KiB") } else { format!("{:.1} MiB", kib / 1_024.0) }
}
