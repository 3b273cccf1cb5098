//! Measures how hard a labyrinth is, by playing it many times as the advice says.

use std::sync::Arc;

use super::labyrinth::Row;
use super::{Labyrinth, Outcome, Quest, advise};
use crate::dice::Seed;
use crate::game::Game;

const MAX_QUESTS: u64 = 1_000;
/// The fewest quests that a rate is taken from. With fewer, it would be mostly luck.
const MIN_QUESTS: u64 = 24;
/// A move costs this much work, and one more for each cave visited so far.
const WORK_OF_A_MOVE: usize = 20;
/// The work after which no more quests are started, if there have been enough.
const USUAL_WORK: usize = 1_000_000;
const MAX_WORK: usize = 6_000_000;

/// The share of quests that deliver the code, in percent, and the same on every machine.
/// `None` if quests here are too long to play enough of them.
pub fn win_rate(labyrinth: &Arc<Labyrinth>) -> Option<u8> {
    let has_traps = labyrinth.caves().iter().any(|cave| cave.reachable && !cave.reaches_api);
    let views = views(labyrinth)?;
    let mut trial = Trial { has_traps, work: 0 };
    let mut quests = 0;
    let mut wins = 0;
    while quests < MIN_QUESTS || (quests < MAX_QUESTS && trial.work < USUAL_WORK) {
        match trial.delivers(&views[quests as usize % views.len()], Seed(quests)) {
            Some(delivered) => wins += u64::from(delivered),
            None => break,
        }
        quests += 1;
    }
    if quests >= MIN_QUESTS { Some(((100 * wins + quests / 2) / quests) as u8) } else { None }
}

/// The labyrinth turned and mirrored in all eight ways. The advice breaks ties by the compass, so
/// on one view alone a trap would catch every quest or none.
pub(super) fn views(labyrinth: &Labyrinth) -> Option<Vec<Arc<Labyrinth>>> {
    let view = |number: usize| {
        let turn = |mut row: Row| {
            let [_, exits @ ..] = &mut row;
            exits.rotate_left(number / 2);
            if number % 2 == 1 {
                exits.reverse();
            }
            row
        };
        Labyrinth::try_from(labyrinth.rows().map(turn).collect::<Vec<_>>()).ok().map(Arc::new)
    };
    (0..8).map(view).collect()
}

struct Trial {
    /// Whether a Fellowship can walk into a cave that has no route to Mount Api.
    has_traps: bool,
    work: usize,
}

impl Trial {
    /// Plays one quest, unless the work runs out.
    fn delivers(&mut self, labyrinth: &Arc<Labyrinth>, seed: Seed) -> Option<bool> {
        let mut quest = Quest::new(Arc::clone(labyrinth), seed);
        while self.work < MAX_WORK {
            let scene = quest.scene(&[]);
            if let Some(summary) = scene.summary {
                return Some(summary.outcome == Outcome::Delivered);
            }
            // Nothing can go wrong from here, and in a large labyrinth most of the walk is left.
            if scene.safe && scene.has_code() && !self.has_traps {
                return Some(true);
            }
            self.work += WORK_OF_A_MOVE + scene.visited.len();
            for event in quest.decide(&advise(&scene)?.mv).ok()? {
                quest.apply(&event);
            }
        }
        None
    }
}
