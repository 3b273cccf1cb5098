//! `stats`: how the server is doing, for a host.

use std::cmp::Reverse;

use games::words::{count, span};
use protocol::{Counts, ServerStatus, Stats, StorageHealth, Topic};

use crate::screens::{Ink, Output};

const LABEL_WIDTH: usize = 13;
/// How many of the commonest entries each count shows. JSON has them all.
const MAX_SHOWN: usize = 4;

pub(crate) fn draw_stats(out: &mut Output, stats: &Stats) {
    let ServerStatus { name, version, playing, watching, uptime_seconds, storage, .. } =
        &stats.status;

    out.info(Topic::Stats(Box::new(stats.clone())), |page| {
        page.say_in(
            Ink::Strong,
            format!("{name} has been up for {}, on version {version}.", span(*uptime_seconds)),
        );
        let games = count(stats.live_games, "game");
        let races = count(stats.live_races, "race");
        let mean = 1e3 * stats.commit_seconds / stats.commits.max(1) as f64;
        for (label, text) in [
            ("Connected", breakdown(&stats.ways_in)),
            (
                "Live",
                format!("{games} and {races}, with {playing} playing and {watching} watching"),
            ),
            ("Arrivals", breakdown(&stats.arrivals)),
            ("Turned away", breakdown(&stats.turned_away)),
            ("Finished", breakdown(&stats.finished)),
            ("Refusals", breakdown(&stats.refusals)),
            (
                "Commits",
                format!(
                    "{}, of {mean:.1} ms on average, with {} waiting",
                    stats.commits,
                    count(stats.queue_depth, "write")
                ),
            ),
        ] {
            page.field(label, LABEL_WIDTH, &text);
        }
        match storage {
            StorageHealth::Ok => page.say_in(Ink::Good, "The database takes writes."),
            StorageHealth::NearlyFull => {
                page.say_in(Ink::Warning, "The disk is nearly full, so new games are refused.")
            }
            StorageHealth::Failing => page.say_in(
                Ink::Warning,
                "The database takes no writes, so moves are refused. The log says why.",
            ),
        }
    });
}

/// Such as `12 (telnet 9, web 3)`.
fn breakdown(counts: &Counts) -> String {
    let mut parts: Vec<_> = counts.iter().filter(|(_, number)| **number > 0).collect();
    parts.sort_by_key(|(_, number)| Reverse(**number));
    let shown = parts.iter().take(MAX_SHOWN).map(|(word, number)| format!("{word} {number}"));
    match counts.values().sum::<u64>() {
        0 => "none".into(),
        total => format!("{total} ({})", Vec::from_iter(shown).join(", ")),
    }
}
