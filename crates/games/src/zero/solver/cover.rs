//! The inner search: the Bombs that clear what a choice of SuperBombs leaves.
//!
//! A Bomb played after `k` halvings of a cell counts `2^k` times against its starting value, and
//! the cell ends at zero if all its halvings bring what is left to zero.
//!
//! The search branches on the cell with the fewest Bombs over it. It first ignores timing, and asks
//! only whether Bombs can take between `v >> h` and `v` off every cell of value `v` with `h`
//! halvings. Nearly every choice of SuperBombs fails there.

use super::field::{Field, Hit, Stamp};
use super::order::{Order, Supers, Timing};
use super::prices::{Prices, max_gain};
use super::{BudgetExhausted, Meter};
use crate::zero::Placement;

/// Each cell's part of the problem.
#[derive(Clone)]
struct Cells {
    /// The starting value, less the Bombs so far: the most that further Bombs may take.
    left: Vec<u32>,
    /// What the SuperBombs leave of that: the least that further Bombs must take.
    need: Vec<u32>,
}

/// The Bombs still worth playing. The first `choices` are over one cell, which needs one of them.
struct Fork<'a> {
    bombs: Vec<&'a Stamp>,
    choices: usize,
    /// How many more may be played.
    steps: u32,
}

/// All the moves of a clear with exactly these `supers`, and at most `steps` Bombs.
/// `need` is what the SuperBombs leave of each cell, and `prices` are for that.
pub(super) fn cover(
    field: &Field,
    supers: &[&Stamp],
    need: &[u32],
    prices: &Prices,
    steps: u32,
    meter: &mut Meter,
) -> Result<Option<Vec<Placement>>, BudgetExhausted> {
    let cells = Cells { left: field.values.clone(), need: need.to_vec() };
    let fork = Fork::priced(need, field.bombs.iter().collect(), prices, steps);
    if !could_cover(&cells, &fork, meter)? {
        return Ok(None);
    }
    let schedule = Schedule::new(supers, need.len());
    schedule.cover(&cells, &fork, &Order::new(supers), &mut Vec::new(), meter)
}

/// Whether the Bombs would do if each could pick its timing cell by cell. That is far quicker to
/// answer than the real question, and a yes is rarely wrong.
fn could_cover(cells: &Cells, fork: &Fork, meter: &mut Meter) -> Result<bool, BudgetExhausted> {
    for (bomb, rest) in fork.choices() {
        let mut next = cells.clone();
        for &Hit { cell, number } in &bomb.hits {
            next.left[cell] -= number;
            next.need[cell] = next.need[cell].saturating_sub(number);
        }
        let fork = Fork::new(&next, rest, fork.steps - 1, meter)?;
        if could_cover(&next, &fork, meter)? {
            return Ok(true);
        }
    }
    Ok(cells.are_clear())
}

/// The real question, in which each Bomb also needs a place among the SuperBombs.
struct Schedule<'a> {
    supers: &'a [&'a Stamp],
    /// The SuperBombs over each cell.
    over: Vec<Supers>,
}

impl<'a> Schedule<'a> {
    fn new(supers: &'a [&'a Stamp], cells: usize) -> Self {
        let mut over = vec![0; cells];
        for (i, stamp) in supers.iter().enumerate() {
            stamp.hits.iter().for_each(|hit| over[hit.cell] |= 1 << i);
        }
        Self { supers, over }
    }

    fn cover(
        &self,
        cells: &Cells,
        fork: &Fork,
        order: &Order,
        played: &mut Vec<(Placement, Timing)>,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Placement>>, BudgetExhausted> {
        for (bomb, rest) in fork.choices() {
            let meets = bomb.hits.iter().fold(0, |meets, hit| meets | self.over[hit.cell]);
            let fits = |before| {
                bomb.hits.iter().all(|hit| hit.number <= self.halve(cells, hit.cell, before))
            };
            // A Bomb of one cell loses nothing by going last.
            let tries = if bomb.hits.len() == 1 { 1 } else { usize::MAX };
            for timing in order.timings(meets, fits).take(tries) {
                let next = self.strike(cells, bomb, timing);
                let fork = Fork::new(&next, rest, fork.steps - 1, meter)?;
                played.push((bomb.placement, timing));
                if let Some(moves) = self.cover(&next, &fork, &order.with(timing), played, meter)? {
                    return Ok(Some(moves));
                }
                played.pop();
            }
        }
        Ok(if cells.are_clear() { Some(order.play(self.supers, played)) } else { None })
    }

    fn strike(&self, cells: &Cells, bomb: &Stamp, timing: Timing) -> Cells {
        let mut next = cells.clone();
        for &Hit { cell, number } in &bomb.hits {
            next.left[cell] -= number << (self.over[cell] & timing.before).count_ones();
            next.need[cell] = self.halve(&next, cell, Supers::MAX);
        }
        next
    }

    /// What `supers` make of what is left of a cell.
    fn halve(&self, cells: &Cells, cell: usize, supers: Supers) -> u32 {
        cells.left[cell].unbounded_shr((self.over[cell] & supers).count_ones())
    }
}

impl Cells {
    fn are_clear(&self) -> bool {
        self.need.iter().all(|&need| need == 0)
    }
}

impl<'a> Fork<'a> {
    fn new(
        cells: &Cells,
        bombs: &[&'a Stamp],
        steps: u32,
        meter: &mut Meter,
    ) -> Result<Self, BudgetExhausted> {
        meter.spend(bombs.len() + cells.need.len())?;
        let mut bombs = bombs.to_vec();
        bombs.retain(|bomb| bomb.fits(&cells.left));
        let prices = Prices::new(&cells.need, &bombs);
        Ok(Self::priced(&cells.need, bombs, &prices, steps))
    }

    fn priced(need: &[u32], mut bombs: Vec<&'a Stamp>, prices: &Prices, steps: u32) -> Self {
        if steps == 0 || prices.total > max_gain(steps) {
            return Self { bombs, choices: 0, steps };
        }
        // A Bomb must earn whatever the steps after it cannot.
        let least = prices.total.saturating_sub(max_gain(steps - 1)).max(1);
        bombs.retain(|bomb| u64::from(prices.earned(bomb, need)) >= least);

        let mut choices = vec![0; need.len()];
        bombs.iter().flat_map(|bomb| &bomb.hits).for_each(|hit| choices[hit.cell] += 1);
        let open = (0..need.len()).filter(|&cell| need[cell] > 0);
        let Some(tightest) = open.min_by_key(|&cell| choices[cell]) else {
            return Self { bombs, choices: 0, steps };
        };
        bombs.sort_by_key(|bomb| !bomb.covers(tightest));
        Self { bombs, choices: choices[tightest], steps }
    }

    /// Each Bomb to try, with those that may follow it: one that has had its turn may not.
    fn choices(&self) -> impl Iterator<Item = (&'a Stamp, &[&'a Stamp])> {
        (0..self.choices).map(|i| (self.bombs[i], &self.bombs[i..]))
    }
}
