//! What one game of a contest is played on, and who starts where. It follows from the contest's seed
//! and the game's number alone.

use std::sync::Arc;

use anyhow::Context;
use games::{Course, Layout, Level, Lineup, Seed, Side, Throw, spec};

use super::Contest;

/// A rare seed gives no course, and the next is tried.
const MAX_DESIGNS: usize = 20;

pub(super) struct Fixture {
    pub course: Arc<Course>,
    pub seed: Seed,
    /// For a game against others.
    pub lineup: Option<Lineup>,
    /// Those who play in it, by seat. The programs come first.
    pub bots: Vec<usize>,
}

impl Contest {
    /// The labyrinth or board that every bot gets in one game, and its dice.
    pub(super) fn puzzle(&self, number: u32) -> anyhow::Result<(Arc<Course>, Seed)> {
        let mut dice = self.seed.dice(Throw::Game { number });
        let layout =
            (0..MAX_DESIGNS).find_map(|_| Layout::generate(self.kind, self.level, dice.seed()));
        let layout =
            layout.with_context(|| format!("cannot make a new {}", spec(self.kind).course_noun))?;
        Ok((Course::one_off(self.level, layout), dice.seed()))
    }

    /// Its bots that are programs, by seat.
    pub(super) fn programs_in(&self, fixture: &Fixture) -> Vec<usize> {
        fixture.bots.iter().copied().filter(|&bot| self.bots[bot].level.is_none()).collect()
    }

    /// A table for these `bots`. One labyrinth, with its dice, serves until each has had each door.
    pub(super) fn table(&self, number: u32, bots: &[usize]) -> anyhow::Result<Fixture> {
        let mut rotated = bots.to_vec();
        rotated.rotate_left(number as usize % bots.len());
        let side =
            |(start, bot): (usize, usize)| (bot, Side { start, computer: self.bots[bot].level });
        let mut seated = Vec::from_iter(rotated.into_iter().enumerate().map(side));
        seated.sort_by_key(|(_, side)| side.computer.is_some());
        let (bots, mut sides): (Vec<_>, Vec<_>) = seated.into_iter().unzip();
        // The last bot that has not forfeited must still show that it can finish a game.
        if sides.len() == 1 {
            sides.push(Side { start: 1, computer: Some(Level::Easy) });
        }
        let layout = Layout::for_table(self.kind, None).map_err(anyhow::Error::msg)?;
        Ok(Fixture {
            course: Course::new(spec(self.kind).default_course, layout),
            seed: self.seed.dice(Throw::Game { number: number / self.bots.len() as u32 }).seed(),
            lineup: Some(Lineup(sides)),
            bots,
        })
    }
}
