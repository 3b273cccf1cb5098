//! Holds the watchers' chance against what really happens, in quests that the computer plays.

use std::sync::Arc;
use std::time::{Duration, Instant};

use games::quest::{Outcome, Quest, advise, chance, generate_at};
use games::{Game, Level, Seed};

const QUESTS: u64 = 2_000;

/// The chances that fell in one tenth of the scale.
#[derive(Clone, Copy, Default)]
struct Tenth {
    chances: u32,
    points: u32,
    delivered: u32,
}

fn main() {
    // `cargo test --benches` runs this too, without the flag, and should not take minutes.
    if !std::env::args().any(|arg| arg == "--bench") {
        return;
    }
    let mut tenths = [Tenth::default(); 10];
    let mut times: Vec<Duration> = Vec::new();
    for number in 0..QUESTS {
        let level = if number % 2 == 0 { Level::Normal } else { Level::Hard };
        let Ok(labyrinth) = generate_at(level, None, Seed(number)) else { continue };
        let mut quest = Quest::new(Arc::clone(&labyrinth), Seed(u64::MAX - number));
        let mut chances = Vec::new();
        let mut scene = quest.scene(&[]);
        while let Some(advice) = advise(&scene) {
            let began = Instant::now();
            chances.extend(chance(&labyrinth, &scene));
            times.push(began.elapsed());
            for event in quest.decide(&advice.mv).into_iter().flatten() {
                quest.apply(&event);
            }
            scene = quest.scene(&[]);
        }
        let delivered = scene.summary.is_some_and(|summary| summary.outcome == Outcome::Delivered);
        for percent in chances {
            let tenth = &mut tenths[usize::from(percent / 10).min(9)];
            tenth.chances += 1;
            tenth.points += u32::from(percent);
            tenth.delivered += u32::from(delivered);
        }
    }
    println!("tenth  chances   said  happened");
    for (Tenth { chances, points, delivered }, from) in tenths.into_iter().zip((0..).step_by(10)) {
        let said = f64::from(points) / f64::from(chances);
        let happened = 100.0 * f64::from(delivered) / f64::from(chances);
        println!("{from:>4}%  {chances:>7}  {said:>5.1}  {happened:>8.1}");
    }
    times.sort();
    let mean = times.iter().sum::<Duration>() / times.len() as u32;
    println!("A chance takes {mean:.1?} on average, and {:.1?} at most.", times[times.len() - 1]);
}
