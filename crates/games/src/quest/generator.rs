//! Makes new labyrinths: of a size, or of a level, which is checked by playing them.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::descent::{self, Stage};
use super::dig::Dig;
use super::{Direction, Labyrinth, MAX_CAVES, Sample, Spot, win_rate, with_hints};
use crate::dice::{Dice, Seed, Throw};
use crate::level::Level;

/// The smallest loop on a grid.
pub const MIN_GENERATED_CAVES: usize = 4;
/// Drafts are quick to dig, and many are too large or run into themselves.
const MAX_DRAFTS: usize = 10_000;
/// Trials take nearly all of the time.
const MAX_TRIALS: usize = 14;
/// With the hints followed, at most this percentage of fights should be for the whole quest.
const MAX_STRANDING_FIGHTS: u8 = 20;
/// A hard labyrinth of this size has a fork at its start, and of this size a second one.
const ROOM_FOR_A_BRINK: usize = 24;
const ROOM_FOR_TWO_FORKS: usize = 38;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoLabyrinth {
    #[error("a generated labyrinth has 4 to 10,000 caves")]
    Size,
    #[error("a {0} labyrinth needs at least {fewest} caves", fewest = fewest_caves(*.0))]
    TooSmallFor(Level),
    #[error("no labyrinth of that size had that difficulty: try another seed, or fewer caves")]
    OffLevel,
}

/// Every passage is two-way, so it has no warning and is nearly a sure win.
pub fn generate(caves: usize, seed: Seed) -> Result<Labyrinth, NoLabyrinth> {
    check_size(caves)?;
    dig_two_way(caves, &mut seed.dice(Throw::NewLabyrinth)).ok_or(NoLabyrinth::Size)
}

/// A labyrinth whose win rate is that of `level`, and whose choices matter. Without `caves`, it has
/// a size that suits.
pub fn generate_at(
    level: Level,
    caves: Option<usize>,
    seed: Seed,
) -> Result<Arc<Labyrinth>, NoLabyrinth> {
    let dice = &mut seed.dice(Throw::AtLevel(level));
    let caves = caves.unwrap_or_else(|| dice.among(usual_caves(level)));
    check_size(caves)?;
    if caves < fewest_caves(level) {
        return Err(NoLabyrinth::TooSmallFor(level));
    }
    let drafts = (0..MAX_DRAFTS).filter_map(|_| draft(level, caves, dice)).map(Arc::new);
    let mut near_misses = Vec::new();
    for draft in drafts.take(MAX_TRIALS) {
        match shortfall(level, &draft) {
            Some(0) => return Ok(draft),
            Some(points) => near_misses.push((points, draft)),
            None => {}
        }
    }
    let nearest = near_misses.into_iter().min_by_key(|&(points, _)| points);
    nearest.map(|(_, draft)| draft).ok_or(NoLabyrinth::OffLevel)
}

/// By how many points a draft leaves too much to luck. `None` if its win rate is not the level's.
fn shortfall(level: Level, draft: &Arc<Labyrinth>) -> Option<u8> {
    let careless = win_rate(draft).filter(|rate| wanted_rates(level).contains(rate))?;
    // The points of win rate that following the hints must gain over careless play.
    let least_lead = match level {
        Level::Easy => return Some(0),
        Level::Normal => 5,
        Level::Hard => 15,
    };
    let Sample { wins, stranding_fights } = with_hints(draft)?;
    let missing_lead = (careless + least_lead).saturating_sub(wins);
    Some(missing_lead + stranding_fights.saturating_sub(MAX_STRANDING_FIGHTS))
}

fn check_size(caves: usize) -> Result<(), NoLabyrinth> {
    let fits = (MIN_GENERATED_CAVES..=MAX_CAVES).contains(&caves);
    if fits { Ok(()) } else { Err(NoLabyrinth::Size) }
}

/// The levels promise 90 or more, 55 to 80, and 20 to 45. A trial is only a sample, so it has to
/// come out well inside them. Only a hard one may be at its limit: none that keeps to
/// [`MAX_STRANDING_FIGHTS`] is won much less often.
fn wanted_rates(level: Level) -> RangeInclusive<u8> {
    match level {
        Level::Easy => 94..=100,
        Level::Normal => 60..=76,
        Level::Hard => 24..=45,
    }
}

fn usual_caves(level: Level) -> RangeInclusive<usize> {
    match level {
        Level::Easy => 9..=13,
        Level::Normal => 17..=22,
        Level::Hard => 40..=44,
    }
}

fn fewest_caves(level: Level) -> usize {
    match level {
        Level::Easy => MIN_GENERATED_CAVES,
        Level::Normal => 12,
        Level::Hard => 18,
    }
}

/// What makes a quest hard is a run of one-way caves before there has been time to make the
/// labyrinth safe. So a hard one has a long slope, after a fork at its very start.
fn draft(level: Level, caves: usize, dice: &mut Dice) -> Option<Labyrinth> {
    use Stage::{Brink, Fork, Hall, Slope};
    let stages: &[Stage] = match level {
        Level::Easy => return dig_two_way(caves, dice),
        Level::Normal => &[Hall(0..=3), Slope(1..=3), Fork(2..=3), Slope(1..=3)],
        Level::Hard if caves < ROOM_FOR_A_BRINK => &[Slope(7..=9), Fork(2..=4), Slope(2..=4)],
        Level::Hard if caves < ROOM_FOR_TWO_FORKS => &[Brink(2..=2), Slope(12..=18)],
        Level::Hard => &[Brink(2..=2), Slope(4..=5), Brink(2..=4), Slope(9..=11)],
    };
    descent::dig(stages, caves, dice)
}

fn dig_two_way(caves: usize, dice: &mut Dice) -> Option<Labyrinth> {
    let mut dig = Dig::default();
    // A ring comes first, so that there is a loop whatever the dice say.
    let ring = [(0, 0), (0, -1), (1, -1), (1, 0)].map(|(x, y)| dig.hollow(Spot { x, y }));
    for (place, way) in Direction::ALL.into_iter().enumerate() {
        dig.join(ring[place], way, ring[(place + 1) % ring.len()]);
    }
    dig.spread(0, caves, dice);
    let start = dig.nearest_first(0).pop()?;
    dig.finish(start, start, dice).ok()
}
