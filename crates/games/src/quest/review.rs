//! Was it luck? Splits each change in a finished quest's chance into a choice and a throw of the dice.

use std::sync::Arc;

use super::chance::Forecast;
use super::{Event, Folk, Labyrinth, MOUNT_API, Move, Quest, Scene, advise};
use crate::dice::Seed;
use crate::game::Game;

/// A choice must cost this many points to be called bad. Less could be the error of the figures.
const MIN_COST: u8 = 5;
/// The same for a throw of the dice, whose two figures each have an error of their own.
const MIN_BAD_LUCK: i32 = 10;
const MAX_WORK: usize = 60_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review {
    /// The chance before the party was chosen.
    pub start: u8,
    pub steps: Vec<Step>,
}

/// One move, with chances in percent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub mv: Move,
    pub before: u8,
    /// Once the move was chosen, and before its dice were thrown.
    pub chosen: u8,
    pub after: u8,
    /// The best move, if this one was clearly worse.
    pub better: Option<Better>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Better {
    pub mv: Move,
    /// How many points more it would have given.
    pub points: u8,
    /// Both moves led to caves that no one had seen.
    pub was_unseen: bool,
}

impl Step {
    pub fn luck(&self) -> i32 {
        i32::from(self.after) - i32::from(self.chosen)
    }
}

impl Review {
    /// The points that the dice gave, or took. With `choices`, they lead from the first chance to the last.
    pub fn luck(&self) -> i32 {
        self.steps.iter().map(Step::luck).sum()
    }

    /// The points that the moves gained, or lost, against the computer's own.
    pub fn choices(&self) -> i32 {
        self.steps.iter().map(|step| i32::from(step.chosen) - i32::from(step.before)).sum()
    }

    /// Among those that were clearly worse than the computer's own. With its number, counted from 1.
    pub fn worst_choice(&self) -> Option<(usize, &Step, &Better)> {
        self.costliest(|step| step.before.saturating_sub(step.chosen) >= MIN_COST)
    }

    /// The same among all moves, and so also those in which the computer would have done no better.
    pub fn worst_with_hindsight(&self) -> Option<(usize, &Step, &Better)> {
        self.costliest(|_| true)
    }

    fn costliest(&self, counts: impl Fn(&Step) -> bool) -> Option<(usize, &Step, &Better)> {
        let counted = self.numbered().filter(|(_, step)| counts(step));
        let with_better = counted.filter_map(|(n, step)| Some((n, step, step.better.as_ref()?)));
        with_better.max_by_key(|(.., better)| better.points)
    }

    /// With its number, counted from 1.
    pub fn worst_throw(&self) -> Option<(usize, &Step)> {
        let bad = self.numbered().filter(|(_, step)| step.luck() <= -MIN_BAD_LUCK);
        bad.min_by_key(|(_, step)| step.luck())
    }

    fn numbered(&self) -> impl Iterator<Item = (usize, &Step)> {
        (1..).zip(&self.steps)
    }
}

/// `moves` has the events of each move. `None` if the quest or its labyrinth is too large to judge.
pub fn review(labyrinth: &Arc<Labyrinth>, moves: &[Vec<Event>]) -> Option<Review> {
    // Events hold their results, so no dice are thrown with this seed.
    let mut quest = Quest::new(Arc::clone(labyrinth), Seed(0));
    let mut judge = Judge { labyrinth, work: 0 };
    let mut scene = quest.scene(&[]);
    let start = judge.chance(&scene, None)?;
    let mut before = start;
    let mut steps = Vec::new();
    for events in moves {
        let mv = move_of(events);
        events.iter().for_each(|event| quest.apply(event));
        let next = quest.scene(&[]);
        let after = judge.chance(&next, None)?;
        let (chosen, better) = match mv {
            // No dice are thrown, and there is no lesson in naming a better move.
            Move::Hint | Move::Resign => (after, None),
            _ => judge.choice(&scene, &mv, before)?,
        };
        steps.push(Step { mv, before, chosen, after, better });
        scene = next;
        before = after;
    }
    Some(Review { start, steps })
}

struct Judge<'a> {
    labyrinth: &'a Arc<Labyrinth>,
    work: usize,
}

impl Judge<'_> {
    fn chance(&mut self, scene: &Scene, first: Option<&Move>) -> Option<u8> {
        let mut forecast = Forecast::new(self.labyrinth, scene);
        let chance = forecast.chance(first);
        self.work += forecast.work + scene.visited.len();
        if self.work < MAX_WORK { chance } else { None }
    }

    /// The chance that `made` left, and any move that was clearly better. `before` is the chance
    /// with the advised move.
    fn choice(&mut self, scene: &Scene, made: &Move, before: u8) -> Option<(u8, Option<Better>)> {
        if before == 100 {
            return Some((before, None));
        }
        let advised = advise(scene)?.mv;
        let chosen = if *made == advised { before } else { self.chance(scene, Some(made))? };
        let mut best = &advised;
        let mut best_chance = before;
        for other in scene.options.iter().filter(|&other| other != made && *other != advised) {
            let chance = self.chance(scene, Some(other))?;
            if chance > best_chance {
                best = other;
                best_chance = chance;
            }
        }
        let points = best_chance.saturating_sub(chosen);
        if points < MIN_COST {
            return Some((chosen, None));
        }
        let was_unseen = leads_to_the_unseen(scene, made) && leads_to_the_unseen(scene, best);
        Some((chosen, Some(Better { mv: best.clone(), points, was_unseen })))
    }
}

fn leads_to_the_unseen(scene: &Scene, mv: &Move) -> bool {
    let Move::Go(way) = mv else { return false };
    scene.exits.towards(*way).is_some_and(|cave| cave != MOUNT_API && scene.visit(cave).is_none())
}

/// The move that brought these events about.
fn move_of(events: &[Event]) -> Move {
    match events.first() {
        Some(Event::SetOut { party }) => {
            let folk = party.iter().map(|member| member.folk);
            Move::Party(folk.filter(|&folk| folk != Folk::Hobbit).collect())
        }
        Some(&Event::Moved { direction, .. }) => Move::Go(direction),
        Some(Event::Fought(fight)) => Move::Fight { member: fight.member, weapon: fight.weapon },
        Some(Event::Hinted) => Move::Hint,
        _ => Move::Resign,
    }
}
