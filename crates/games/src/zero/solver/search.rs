//! The outer search: every choice of SuperBombs that the prices allow, each once and in no order.
//!
//! A cell of value `v` that is halved `h` times needs Bombs to take at least `v >> h` off it,
//! whatever the order. So it is enough to try each multiset of SuperBombs.

use std::cmp::Reverse;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::thread;

use super::cover::cover;
use super::field::{Field, Stamp};
use super::order::Supers;
use super::prices::{Prices, max_gain};
use super::{BudgetExhausted, Meter};
use crate::zero::Placement;

/// The most steps that are searched. Each SuperBomb needs a bit, and this bounds the stack too.
/// Past it, a region's lower bound rises no further.
const DEEPEST: u32 = 2 * Supers::BITS;

/// Threads share out the choices of this many SuperBombs, and each goes on from there alone.
const SHARED_DEPTH: usize = 2;

/// A clear in at most `steps`, or `None` if there is proven to be none.
pub(super) fn clear_within(
    field: &Field,
    steps: u32,
    meter: &mut Meter,
) -> Result<Option<Vec<Placement>>, BudgetExhausted> {
    if steps > DEEPEST {
        return Err(BudgetExhausted);
    }
    let claimed = AtomicUsize::new(0);
    let search = |meter: &mut Meter| {
        let bombs = field.bombs.iter().collect();
        let mut search = Search { field, bombs, chosen: Vec::new(), claimed: &claimed, passed: 0 };
        search.choose(&field.values, &Vec::from_iter(&field.supers), steps, meter)
    };
    if meter.threads > 1 { on_threads(meter, search) } else { search(meter) }
}

/// Runs `search` on each of the meter's threads, until one finds a clear or all are done.
fn on_threads(
    meter: &Meter,
    search: impl Fn(&mut Meter) -> Result<Option<Vec<Placement>>, BudgetExhausted> + Sync,
) -> Result<Option<Vec<Placement>>, BudgetExhausted> {
    let found = OnceLock::new();
    let cut_short = AtomicBool::new(false);
    let stop = || found.get().is_some() || (meter.stop)();
    let work = || match search(&mut Meter { work: meter.work, stop: &stop, threads: 1 }) {
        Ok(Some(moves)) => drop(found.set(moves)),
        Ok(None) => {}
        Err(BudgetExhausted) => cut_short.store(true, Relaxed),
    };
    thread::scope(|scope| {
        for _ in 1..meter.threads {
            // If a thread cannot start, the others take its share of the work.
            drop(thread::Builder::new().spawn_scoped(scope, work));
        }
        work();
    });
    match found.into_inner() {
        None if cut_short.into_inner() => Err(BudgetExhausted),
        moves => Ok(moves),
    }
}

struct Search<'a> {
    field: &'a Field,
    bombs: Vec<&'a Stamp>,
    chosen: Vec<&'a Stamp>,
    /// How many of the shared choices some thread has taken, and how many this one has come to.
    claimed: &'a AtomicUsize,
    passed: usize,
}

impl<'a> Search<'a> {
    /// Finishes with Bombs alone, or else with more of `supers`. `need` is what the chosen leave.
    fn choose(
        &mut self,
        need: &[u32],
        supers: &[&'a Stamp],
        steps: u32,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Placement>>, BudgetExhausted> {
        let mine = self.chosen.len() > SHARED_DEPTH || self.claim();
        if !mine && self.chosen.len() == SHARED_DEPTH {
            return Ok(None);
        }
        meter.spend(self.bombs.len() + supers.len() + need.len())?;
        let prices = Prices::new(need, &self.bombs);
        if mine
            && prices.total <= max_gain(steps)
            && let Some(moves) = cover(self.field, &self.chosen, need, &prices, steps, meter)?
        {
            return Ok(Some(moves));
        }
        if steps < 2 {
            return Ok(None);
        }

        let gains = supers.iter().map(|&stamp| (prices.halved(stamp, need), stamp));
        let mut ranked: Vec<_> = gains.filter(|&(gain, _)| gain > 0).collect();
        ranked.sort_by_key(|&(gain, _)| Reverse(gain));
        let supers: Vec<_> = ranked.iter().map(|&(_, stamp)| stamp).collect();
        for (i, &(gain, stamp)) in ranked.iter().enumerate() {
            // Only `supers[i..]` may follow, and none of them will ever gain more than this one.
            let pays =
                |count| prices.total <= gain * u64::from(count) + max_gain(steps - 2 * count);
            if !pays(1) && !pays(steps / 2) {
                break;
            }
            let mut halved = need.to_vec();
            stamp.strike(&mut halved);
            self.chosen.push(stamp);
            if let Some(moves) = self.choose(&halved, &supers[i..], steps - 2, meter)? {
                return Ok(Some(moves));
            }
            self.chosen.pop();
        }
        Ok(None)
    }

    /// Every thread comes to the shared choices in the same order, and the first there takes it.
    fn claim(&mut self) -> bool {
        self.passed += 1;
        self.claimed.fetch_max(self.passed, Relaxed) < self.passed
    }
}
