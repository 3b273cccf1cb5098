//! Seeded random runs of a few clients against the real binary, with invariants checked after each
//! action. `QUESTLINE_SEEDS=0..10000` chooses the runs. A failure prints its seed and every line.

mod actions;
mod invariants;
mod snapshot;
mod world;

use std::collections::BTreeMap;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;
use std::thread;

use actions::{ACTIONS, Action};
use rand::seq::IndexedRandom;
use world::World;

const DEFAULT_SEEDS: Range<u64> = 0..24;
const STEPS: usize = 50;
/// More than there are cores, since a deletion waits for the server to notice it.
const THREADS: usize = 6;

fn seeds() -> Range<u64> {
    let Ok(chosen) = std::env::var("QUESTLINE_SEEDS") else { return DEFAULT_SEEDS };
    let (first, end) = chosen.split_once("..").expect("a range such as 0..100");
    first.parse().unwrap()..end.parse().unwrap()
}

/// Returns the actions that the server accepted.
fn run(world: &mut World) -> Vec<Action> {
    let mut accepted = Vec::new();
    for _ in 0..STEPS {
        let before = world.snapshot();
        let (action, who) = loop {
            let (action, _) =
                *ACTIONS.choose_weighted(&mut world.dice, |(_, weight)| *weight).unwrap();
            if let Some(who) = action.choose_client(world, &before) {
                break (action, who);
            }
        };
        if action.perform(world, &before, who) {
            accepted.push(action);
        }
        invariants::check(world, &before);
    }
    accepted
}

#[test]
fn random_runs_keep_every_invariant() {
    let remaining = Mutex::new(seeds());
    let accepted = Mutex::new(BTreeMap::new());
    let failed = Mutex::new(Vec::new());
    let next_seed = || remaining.lock().unwrap().next();
    thread::scope(|scope| {
        for _ in 0..THREADS {
            scope.spawn(|| {
                while let Some(seed) = next_seed() {
                    let mut world = World::new(seed);
                    let Ok(actions) = catch_unwind(AssertUnwindSafe(|| run(&mut world))) else {
                        eprintln!("seed {seed} failed after:\n{}", world.transcript.join("\n"));
                        failed.lock().unwrap().push(seed);
                        continue;
                    };
                    for action in actions {
                        *accepted.lock().unwrap().entry(action).or_insert(0) += 1;
                    }
                }
            });
        }
    });
    assert_eq!(*failed.lock().unwrap(), [0; 0], "these seeds failed");
    let accepted = accepted.into_inner().unwrap();
    eprintln!("accepted: {accepted:?}");
    if seeds().count() >= DEFAULT_SEEDS.count() {
        assert_eq!(accepted.len(), ACTIONS.len(), "some action never worked: {accepted:?}");
    }
}
