//! Where the lair, the doors and the forges go, so that every party has as far to walk.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::{Chart, PARTIES, Unsuitable};
use crate::dice::{Seed, Throw};
use crate::quest::{CaveId, Labyrinth, generate};

/// The moves from every door to the lair.
const REACH: u8 = 5;
const FORGES: usize = 3;
/// The moves from the lair to a forge, and the fewest between two forges, where there is room.
const FORGE_REACH: RangeInclusive<u8> = 2..=4;
const FORGE_GAP: u8 = 3;
/// A generated labyrinth's map must fit a screen of 80 by 24.
const MAX_WIDTH: usize = 9;
const MAX_HEIGHT: usize = 7;
/// Far more than any seed needs: it only keeps the search bounded.
const MAX_DRAWS: usize = 2_000;

#[derive(Debug)]
pub(super) struct Site {
    pub chart: Chart,
    pub lair: CaveId,
    pub doors: Vec<CaveId>,
    pub forges: Vec<CaveId>,
}

impl Site {
    pub(super) fn new(labyrinth: &Labyrinth, parties: usize) -> Result<Self, Unsuitable> {
        Self::lay_out(Chart::new(labyrinth)?, parties)
    }

    /// Draws new labyrinths until one suits.
    pub(super) fn generate(parties: usize, seed: Seed) -> Result<Self, Unsuitable> {
        let caves = if parties <= 3 { 24 } else { 30 };
        let mut dice = seed.dice(Throw::Site);
        (0..MAX_DRAWS)
            .filter_map(|_| Chart::new(&generate(caves, dice.seed()).ok()?).ok())
            .filter(|chart| chart.size().is_some_and(|(x, y)| x <= MAX_WIDTH && y <= MAX_HEIGHT))
            .find_map(|chart| Self::lay_out(chart.with_open_walls()?, parties).ok())
            .ok_or(too_small(parties))
    }

    fn lay_out(chart: Chart, parties: usize) -> Result<Self, Unsuitable> {
        let (lair, doors) = best_layout(&chart, parties).ok_or(too_small(parties))?;
        let mut site = Self { chart, lair, doors, forges: Vec::new() };
        for _ in 0..FORGES {
            site.forges.extend(site.next_forge());
        }
        Ok(site)
    }

    /// A side cave near the lair and apart from the other forges, so that rearming costs a detour.
    fn next_forge(&self) -> Option<CaveId> {
        let Self { chart, lair, doors, forges } = self;
        let is_free =
            |cave: &CaveId| cave != lair && !doors.contains(cave) && !forges.contains(cave);
        chart.caves().filter(is_free).max_by_key(|&cave| {
            let from_lair = chart.distance(*lair, cave);
            let is_near = FORGE_REACH.contains(&from_lair);
            let is_apart = nearest(chart, cave, forges).is_none_or(|moves| moves >= FORGE_GAP);
            let is_aside =
                nearest(chart, cave, doors).is_none_or(|moves| moves + from_lair > REACH);
            (is_near, is_apart, is_aside, Reverse(from_lair), Reverse(cave))
        })
    }
}

/// The numbers of parties that can play in a labyrinth, or why none can.
pub(crate) fn suited_parties(labyrinth: &Labyrinth) -> Result<Vec<usize>, Unsuitable> {
    let chart = Chart::new(labyrinth)?;
    let suited: Vec<_> =
        PARTIES.filter(|&parties| best_layout(&chart, parties).is_some()).collect();
    if suited.is_empty() { Err(too_small(*PARTIES.start())) } else { Ok(suited) }
}

/// The lair and the doors, unless even the best leave too small a gap.
fn best_layout(chart: &Chart, parties: usize) -> Option<(CaveId, Vec<CaveId>)> {
    let layouts = chart.caves().flat_map(|lair| {
        door_sets(chart, lair, parties).into_iter().map(move |doors| (lair, doors))
    });
    // Of equals, `min_by_key` keeps the first.
    layouts
        .min_by_key(|(lair, doors)| Reverse((gap(chart, doors), neighbours(chart, *lair))))
        .filter(|(_, doors)| gap(chart, doors) >= least_gap(parties))
}

/// Doors stand on the ring of caves that are [`REACH`] from the lair. There is a set for each first
/// door, with each further door as far from the earlier ones as it can be.
fn door_sets(chart: &Chart, lair: CaveId, parties: usize) -> Vec<Vec<CaveId>> {
    let ring: Vec<_> = chart.caves().filter(|&cave| chart.distance(lair, cave) == REACH).collect();
    let spread_from = |&first: &CaveId| {
        let mut doors = vec![first];
        while doors.len() < parties {
            let free = ring.iter().filter(|cave| !doors.contains(cave));
            let farthest = free.min_by_key(|&&cave| Reverse(nearest(chart, cave, &doors)))?;
            doors.push(*farthest);
        }
        Some(doors)
    };
    ring.iter().filter_map(spread_from).collect()
}

fn nearest(chart: &Chart, from: CaveId, caves: &[CaveId]) -> Option<u8> {
    caves.iter().map(|&cave| chart.distance(from, cave)).min()
}

/// The least distance between two doors.
fn gap(chart: &Chart, doors: &[CaveId]) -> u8 {
    let to_earlier = |(place, &door)| nearest(chart, door, &doors[..place]);
    doors.iter().enumerate().filter_map(to_earlier).min().unwrap_or(0)
}

fn neighbours(chart: &Chart, cave: CaveId) -> usize {
    chart.exits(cave).iter().map(|(_, to)| to).collect::<BTreeSet<_>>().len()
}

fn least_gap(parties: usize) -> u8 {
    if parties <= 4 { 4 } else { 2 }
}

fn too_small(parties: usize) -> Unsuitable {
    Unsuitable::Cramped { doors: parties, reach: REACH, gap: least_gap(parties) }
}
