//! The order of the SuperBombs, settled only as far as the Bombs between them demand.
//!
//! Each Bomb picks which of the SuperBombs that it overlaps come before it. That builds a partial
//! order, and a pick that would close a cycle is never made. SuperBombs that no Bomb comes between
//! are never put in order at all.

use std::iter;

use super::field::Stamp;
use crate::zero::Placement;

/// Some of the chosen SuperBombs, one bit for each.
pub(super) type Supers = u64;

/// When a Bomb is played: after all of `before`, and ahead of all of `after`.
#[derive(Clone, Copy, Default)]
pub(super) struct Timing {
    pub before: Supers,
    pub after: Supers,
}

/// A partial order: for each SuperBomb, itself and all that must come before it.
pub(super) struct Order(Vec<Supers>);

impl Order {
    /// Copies of one SuperBomb are interchangeable, so they start out in a row.
    pub(super) fn new(supers: &[&Stamp]) -> Self {
        let copies_up_to = |last: usize| {
            let copies = (0..=last).filter(|&i| supers[i].placement == supers[last].placement);
            copies.map(|i| 1 << i).sum()
        };
        Self((0..supers.len()).map(copies_up_to).collect())
    }

    /// Every way to play a Bomb among the SuperBombs that it `meets`, latest first.
    /// `fits` says whether it can wait for some of them; if not, it cannot wait for more.
    pub(super) fn timings(
        &self,
        meets: Supers,
        fits: impl Fn(Supers) -> bool,
    ) -> impl Iterator<Item = Timing> {
        let mut pending = vec![Timing::default()];
        iter::from_fn(move || {
            loop {
                let Timing { before, after } = pending.pop()?;
                let undecided = meets & !(before | after);
                if undecided == 0 {
                    return Some(Timing { before, after });
                }
                let next = undecided.trailing_zeros() as usize;
                pending.push(Timing { before, after: after | 1 << next });
                let before = before | self.0[next];
                if before & after == 0 && fits(before) {
                    pending.push(Timing { before, after });
                }
            }
        })
    }

    /// This order, with room for a Bomb at `timing`.
    pub(super) fn with(&self, Timing { before, after }: Timing) -> Self {
        let settle = |&up_to: &Supers| if up_to & after == 0 { up_to } else { up_to | before };
        Self(self.0.iter().map(settle).collect())
    }

    /// The moves in an order to play them in: each Bomb as soon as its SuperBombs have gone.
    pub(super) fn play(&self, supers: &[&Stamp], bombs: &[(Placement, Timing)]) -> Vec<Placement> {
        let mut turns: Vec<usize> = (0..supers.len()).collect();
        turns.sort_by_key(|&i| self.0[i].count_ones());
        let mut moves = Vec::new();
        let mut waiting = bombs.to_vec();
        let mut gone = 0;
        for turn in turns {
            let ready = waiting.extract_if(.., |(_, timing)| timing.before & !gone == 0);
            moves.extend(ready.map(|(bomb, _)| bomb));
            moves.push(supers[turn].placement);
            gone |= 1 << turn;
        }
        moves.extend(waiting.iter().map(|&(bomb, _)| bomb));
        moves
    }
}
