//! Measures how hard a labyrinth is, by playing it many times as the advice says.

use std::sync::Arc;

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

/// What came of many quests. It is the same on every machine.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    /// The percentage of them that delivered the code.
    pub wins: u8,
    /// The percentage of their fights in which a loss would have stranded the quest, rounded up.
    pub stranding_fights: u8,
}

/// The percentage of quests that a careless party wins: it fights as advised, but takes any way.
/// `None` if quests here are too long to play enough of them.
pub fn win_rate(labyrinth: &Arc<Labyrinth>) -> Option<u8> {
    let trial = Trial { heeds_the_slope: false, ..Trial::new(labyrinth, MAX_WORK) };
    Some(trial.sample(&views(labyrinth))?.wins)
}

/// How it goes for a party that follows every hint.
pub fn with_hints(labyrinth: &Arc<Labyrinth>) -> Option<Sample> {
    Trial::new(labyrinth, MAX_WORK).sample(std::slice::from_ref(labyrinth))
}

/// The labyrinth turned and mirrored in all eight ways. The advice breaks ties by the compass, so
/// on one view alone a trap would catch every quest or none.
pub(super) fn views(labyrinth: &Labyrinth) -> Vec<Arc<Labyrinth>> {
    let mut views = Vec::new();
    for quarter_turns in 0..4 {
        for is_mirrored in [false, true] {
            views.push(Arc::new(labyrinth.edited(|rows| {
                for [_id, exits @ ..] in rows {
                    exits.rotate_left(quarter_turns);
                    if is_mirrored {
                        exits.reverse();
                    }
                }
            })));
        }
    }
    views
}

/// Rounded to the nearest.
pub(super) fn percent(part: u64, whole: u64) -> u8 {
    ((100 * part + whole / 2) / whole) as u8
}

/// Plays quests to their end as the advice says, within a limit of work.
pub(super) struct Trial {
    /// Whether a Fellowship can walk into a cave that has no route to Mount Api.
    has_traps: bool,
    heeds_the_slope: bool,
    fights: u64,
    stranding_fights: u64,
    pub work: usize,
    max_work: usize,
}

impl Trial {
    pub(super) fn new(labyrinth: &Labyrinth, max_work: usize) -> Self {
        let has_traps = labyrinth.caves().iter().any(|cave| cave.reachable && !cave.reaches_api);
        Self { has_traps, heeds_the_slope: true, fights: 0, stranding_fights: 0, work: 0, max_work }
    }

    /// Plays each of `views` in turn.
    fn sample(mut self, views: &[Arc<Labyrinth>]) -> Option<Sample> {
        let mut quests = 0;
        let mut wins = 0;
        while quests < MIN_QUESTS || (quests < MAX_QUESTS && self.work < USUAL_WORK) {
            let view = Arc::clone(&views[quests as usize % views.len()]);
            let Some(delivered) = self.delivers(Quest::new(view, Seed(quests))) else { break };
            wins += u64::from(delivered);
            quests += 1;
        }
        if quests < MIN_QUESTS {
            return None;
        }
        Some(Sample {
            wins: percent(wins, quests),
            stranding_fights: (100 * self.stranding_fights).div_ceil(self.fights.max(1)) as u8,
        })
    }

    /// Whether `quest` delivers the code, if nothing is left to the dice. In a large labyrinth, that
    /// is known with most of the walk still to come.
    pub(super) fn foregone(&self, quest: &Quest) -> Option<bool> {
        if let Some(summary) = &quest.summary {
            return Some(summary.outcome == Outcome::Delivered);
        }
        let cannot_fail = quest.world.safe && quest.carrier().is_some() && !self.has_traps;
        if cannot_fail { Some(true) } else { None }
    }

    /// Plays on from where `quest` stands, unless the work runs out.
    pub(super) fn delivers(&mut self, mut quest: Quest) -> Option<bool> {
        while self.work < self.max_work {
            if let Some(delivered) = self.foregone(&quest) {
                return Some(delivered);
            }
            let mut scene = quest.scene(&[]);
            if !self.heeds_the_slope {
                scene.runs_downhill = false;
            }
            self.fights += u64::from(scene.foe().is_some());
            self.stranding_fights += u64::from(scene.loss_strands);
            self.work += WORK_OF_A_MOVE + scene.visited.len();
            quest = quest.after(&advise(&scene)?.mv).ok()?;
        }
        None
    }
}
