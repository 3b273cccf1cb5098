//! Digs a labyrinth that runs downhill, to the south and east, one stage after another.
//!
//! Only a passage that leads downhill is ever one-way. A player who knows that can tell a fork's
//! short way from its safe one at first sight. No cave is a trap: each has a route to Mount Api.

use std::ops::RangeInclusive;

use super::Direction::{self, East, North, South, West};
use super::dig::Dig;
use super::{Labyrinth, Spot};
use crate::dice::Dice;

const DOWNHILL: [Direction; 2] = [East, South];
/// One step of a slope in this many splits in two, and meets again.
const SPLITS_ONE_IN: usize = 3;

/// Each has a size that is rolled from its range.
pub(super) enum Stage {
    /// So many caves joined both ways, where a party can rest and win the code back.
    Hall(RangeInclusive<usize>),
    /// So many one-way steps.
    Slope(RangeInclusive<usize>),
    /// A chute of so many one-way caves, and a longer two-way gallery that goes round it.
    Fork(RangeInclusive<usize>),
    /// A fork whose chute opens both east and south, so that only one way in three is the gallery.
    /// That is as short as it can be, which leaves little time to make the labyrinth safe.
    Brink(RangeInclusive<usize>),
}

/// The caves that the stages leave over become a last hall.
/// `None` if the stages took more than `caves`, or ran into each other.
pub(super) fn dig(stages: &[Stage], caves: usize, dice: &mut Dice) -> Option<Labyrinth> {
    let mut descent = Descent { dig: Dig::default(), dice };
    let start = descent.dig.hollow(Spot::default());
    let foot = stages.iter().try_fold(start, |top, stage| descent.add(stage, top))?;
    let Descent { mut dig, dice } = descent;
    dig.spread(foot, caves, dice);
    let labyrinth = dig.finish(start, foot, dice).ok()?;
    if dig.len() == caves { Some(labyrinth) } else { None }
}

struct Descent<'a> {
    dig: Dig,
    dice: &'a mut Dice,
}

impl Descent<'_> {
    /// Digs a stage from its `top`, and returns its foot.
    fn add(&mut self, stage: &Stage, top: usize) -> Option<usize> {
        use Stage::{Brink, Fork, Hall, Slope};
        let (Hall(sizes) | Slope(sizes) | Fork(sizes) | Brink(sizes)) = stage;
        let size = self.dice.among(sizes.clone());
        match stage {
            Hall(_) => self.hall(top, size),
            Slope(_) => self.slope(top, size),
            Fork(_) => self.fork(top, size, false),
            Brink(_) => self.fork(top, size, true),
        }
    }

    fn hall(&mut self, top: usize, caves: usize) -> Option<usize> {
        self.dig.spread(top, self.dig.len() + caves, self.dice);
        (top..self.dig.len()).max_by_key(|&cave| self.dig.spot(cave).x + self.dig.spot(cave).y)
    }

    fn slope(&mut self, mut cave: usize, mut steps: usize) -> Option<usize> {
        while steps > 0 {
            if steps >= 2 && self.dice.roll(SPLITS_ONE_IN) == 0 {
                cave = self.split(cave)?;
                steps -= 2;
            } else {
                let way = self.dice.pick(&DOWNHILL)?;
                cave = self.fall(cave, way)?;
                steps -= 1;
            }
        }
        Some(cave)
    }

    /// Two steps, east and south in either order.
    fn split(&mut self, top: usize) -> Option<usize> {
        let east = self.fall(top, East)?;
        let south = self.fall(top, South)?;
        let foot = self.fall(east, South)?;
        self.dig.lead(south, East, foot);
        Some(foot)
    }

    /// The gallery sets out `uphill`, runs `along` beside the chute, and turns `inward` to its foot.
    fn fork(&mut self, top: usize, chute_caves: usize, is_brink: bool) -> Option<usize> {
        let (uphill, along, inward) =
            self.dice.pick(&[(West, South, East), (North, East, South)])?;
        let mut chute = Vec::new();
        let mut ledge = top;
        if is_brink {
            chute.extend(DOWNHILL);
            ledge = self.split(top)?;
        }
        while chute.len() < chute_caves {
            let way = self.dice.pick(&DOWNHILL)?;
            chute.push(way);
            ledge = self.fall(ledge, way)?;
        }

        // The gallery makes every step that the chute does, and undoes those that it took uphill.
        let climb = if is_brink { 1 } else { self.dice.among(1..=2) };
        let mut cave = (0..climb).try_fold(top, |cave, _| self.tunnel(cave, uphill))?;
        let mut steps = [chute, vec![along], vec![inward; climb - 1]].concat();
        self.dice.shuffle(&mut steps);
        while !steps.is_empty() {
            let open = steps.iter().position(|&way| self.dig.is_rock(cave, way))?;
            cave = self.tunnel(cave, steps.remove(open))?;
        }

        // Were this last passage two-way, the gallery would lead back to the top of the chute.
        let foot = self.fall(ledge, along)?;
        self.dig.lead(cave, inward, foot);
        Some(foot)
    }

    /// A new cave, down a one-way passage.
    fn fall(&mut self, from: usize, way: Direction) -> Option<usize> {
        let cave = self.hollow(from, way)?;
        self.dig.lead(from, way, cave);
        Some(cave)
    }

    /// A new cave, through a two-way passage.
    fn tunnel(&mut self, from: usize, way: Direction) -> Option<usize> {
        let cave = self.hollow(from, way)?;
        self.dig.join(from, way, cave);
        Some(cave)
    }

    fn hollow(&mut self, from: usize, way: Direction) -> Option<usize> {
        let spot = self.dig.spot(from).beyond(way);
        if self.dig.is_rock(from, way) { Some(self.dig.hollow(spot)) } else { None }
    }
}
