//! Times the making of new labyrinths and boards at each level, and rates those labyrinths with
//! dice that their maker never threw.

use std::sync::Arc;
use std::time::Instant;

use protocol::Kind;
use questline_games::quest::{Labyrinth, MOUNT_API, win_rate, with_hints};
use questline_games::{Layout, Level, Seed};

const SEEDS: u64 = 100;

fn main() {
    // `cargo test` runs a benchmark too, but without this flag.
    if !std::env::args().any(|arg| arg == "--bench") {
        return;
    }
    println!("{SEEDS} of each: lowest, median and highest");
    for level in Level::ALL {
        let made =
            timed(&format!("{level} labyrinth"), |it| Layout::generate(Kind::Quest, level, it));
        let labyrinths =
            Vec::from_iter(made.iter().zip(1..).map(|(it, number)| renumbered(it, number)));
        let hinted = Vec::from_iter(labyrinths.iter().filter_map(with_hints));
        println!(
            "  win rate {} %. With the hints {} %, and {} % of fights could strand",
            spread(labyrinths.iter().filter_map(win_rate)),
            spread(hinted.iter().map(|sample| sample.wins)),
            spread(hinted.iter().map(|sample| sample.stranding_fights)),
        );
    }
    timed("daily labyrinth", |seed| Some(Layout::generate_daily(Kind::Quest, seed)?.0));
    for level in Level::ALL {
        timed(&format!("{level} board"), |seed| Layout::generate(Kind::Zero, level, seed));
    }
}

fn timed(what: &str, make: impl Fn(Seed) -> Option<Layout>) -> Vec<Layout> {
    let mut made = Vec::new();
    let mut milliseconds = Vec::new();
    for seed in 1..=SEEDS {
        let start = Instant::now();
        made.extend(make(Seed(seed)));
        milliseconds.push(start.elapsed().as_millis());
    }
    println!("{what}: {} made, in {} ms", made.len(), spread(milliseconds.into_iter()));
    made
}

/// The dice go by a cave's number, so the same labyrinth with other numbers gets other dice.
fn renumbered(layout: &Layout, number: u64) -> Arc<Labyrinth> {
    let Layout::Labyrinth(labyrinth) = layout else { unreachable!("only labyrinths are rated") };
    let renumber = |id| if id == 0 || id == MOUNT_API.0 { id } else { id + 1_000 * number };
    let rows = Vec::from_iter(labyrinth.rows().map(|row| row.map(renumber)));
    Arc::new(rows.try_into().unwrap())
}

fn spread<T: Ord + std::fmt::Display>(figures: impl Iterator<Item = T>) -> String {
    let mut figures = Vec::from_iter(figures);
    figures.sort_unstable();
    format!("{} / {} / {}", figures[0], figures[figures.len() / 2], figures[figures.len() - 1])
}
