//! Sensible play, worked out from a scene alone, so it knows no more than the player does.
//!
//! Following it always ends the quest. Every fight wounds a creature for good, so there are only
//! so many. Between fights each move heals someone, finds a new cave, or nears a fixed goal.

use std::cmp::Reverse;
use std::collections::VecDeque;

use foldhash::HashMap;
use protocol::Phase;

use super::{
    CaveId, Creature, DEADLY_DAMAGE, Direction, Folk, Holder, LOSER_DAMAGE, MOUNT_API, Member,
    Move, Scene, Visit, odds,
};
use crate::words::count;

/// Odds at which a fight is worth risking to keep a weapon for a worse one.
const GOOD_ODDS: u8 = 70;
const BEST_ODDS: u8 = 90;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Advice {
    pub mv: Move,
    pub reason: String,
}

/// `None` when the scene asks for no move.
pub fn advise(scene: &Scene) -> Option<Advice> {
    match scene.phase {
        Phase::Party => Some(party()),
        Phase::Fight => fight(scene),
        Phase::Way => way(scene),
        _ => None,
    }
}

fn party() -> Advice {
    let reason = "With two elves there are three weapons, one for each kind of creature, and \
                  those three kills make the labyrinth safe. The dwarf takes the other fights.";
    Advice { mv: Move::Party(vec![Folk::Elf, Folk::Elf, Folk::Dwarf]), reason: reason.into() }
}

fn fight(scene: &Scene) -> Option<Advice> {
    let foe = scene.foe()?;
    let living = || scene.members().filter(|member| member.alive);
    // Life comes before odds, unless a loss ends the quest whoever lives.
    let champion = living().min_by_key(|member| {
        let at_risk = member.is_frail() && !scene.loss_strands;
        (at_risk, Reverse(odds(member.kind, foe.kind)), member.damage)
    })?;
    // The most wounded uses theirs first, since a weapon dies with its owner.
    let wielder = living().filter(|member| member.weapon).min_by_key(|m| Reverse(m.damage));
    if let Some(wielder) = wielder
        && let Some(reason) = reason_for_a_weapon(scene, foe, champion)
    {
        return Some(Advice { mv: Move::Fight { member: wielder.id, weapon: true }, reason });
    }

    let who = champion.id.spoken();
    let chance = odds(champion.kind, foe.kind);
    let mut reason = if living().any(|member| odds(member.kind, foe.kind) > chance) {
        format!("A loss would kill anyone stronger, so send {who}, at {chance}%.")
    } else {
        format!("No one has better odds against the {} than {who}, at {chance}%.", foe.kind)
    };
    if wielder.is_some() {
        reason += " A weapon will be worth more later.";
    }
    Some(Advice { mv: Move::Fight { member: champion.id, weapon: false }, reason })
}

fn reason_for_a_weapon(scene: &Scene, foe: Creature, champion: &Member) -> Option<String> {
    let kind = foe.kind;
    let chance = odds(champion.kind, foe.kind);
    let weapons = scene.members().filter(|member| member.alive && member.weapon).count();
    let can_spare_one = weapons > scene.left_to_kill.len();
    let is_nearly_dead = foe.damage + LOSER_DAMAGE >= DEADLY_DAMAGE && chance >= GOOD_ODDS;
    Some(if scene.left_to_kill == [kind] {
        format!("Killing this {kind} makes the labyrinth safe, and a weapon cannot miss.")
    } else if scene.loss_strands && (chance < BEST_ODDS || can_spare_one) {
        format!("If the {kind} takes the code, no route leads back to it. A weapon cannot miss.")
    } else if scene.left_to_kill.contains(&kind) && !is_nearly_dead {
        format!("No {kind} has died yet, and the labyrinth turns safe once one of each kind has.")
    } else if champion.is_frail() {
        "A lost fight could kill whoever fights it, and a weapon does its user no harm.".into()
    } else if can_spare_one && (chance < GOOD_ODDS || scene.safe) {
        format!("Without a weapon the odds are {chance}%, and there is one to spare.")
    } else {
        return None;
    })
}

fn way(scene: &Scene) -> Option<Advice> {
    let map = Map::new(scene)?;
    let goal = match scene.code? {
        Holder::Member(_) => MOUNT_API,
        Holder::Cave(lair) => lair,
    };
    let to_goal = map.route(|route| route.end == goal);
    let nearest = to_goal.or_else(|| map.route(|route| map.is_unexplored(route.end)))?;
    let uphill = if to_goal.is_none() { uphill(scene, &map, nearest) } else { None };
    let route = uphill.unwrap_or(nearest);
    let ends_the_danger = route.end == MOUNT_API && route.is_clear;
    if !scene.safe
        && !ends_the_danger
        && let Some(advice) = rest(scene, &map)
    {
        return Some(advice);
    }

    let Route { first, end, moves, .. } = route;
    let away = count(moves, "move");
    let reason = match (to_goal.is_some(), scene.has_code()) {
        (true, true) if moves == 1 => "Mount Api lies that way, and the code is in hand.".into(),
        (true, true) => format!("Mount Api is {away} away, through caves already seen."),
        (true, false) if Some(end) == scene.cave => {
            format!(
                "The thief here fights again only if you step out and come back: {away} in all."
            )
        }
        (true, false) => format!("The thief in {end} has the code, {away} away."),
        (false, _) if uphill.is_some() => {
            format!("Explore {end}, {away} away. It lies uphill, so there is a way back from it.")
        }
        (false, true) => format!("No way to Mount Api is known yet. Explore {end}, {away} away."),
        (false, false) => {
            format!("No way back to the thief in {goal} is known yet. Explore {end}, {away} away.")
        }
    };
    Some(Advice { mv: Move::Go(first), reason })
}

/// A cave to explore that cannot be behind a drop. With the code, that is not worth a longer walk
/// than to the `nearest`.
fn uphill(scene: &Scene, map: &Map, nearest: Route) -> Option<Route> {
    if !scene.fears_a_drop() {
        return None;
    }
    let uphill = map.route(|route| map.is_unexplored(route.end) && !route.last.is_downhill())?;
    if uphill.moves <= nearest.moves || !scene.has_code() { Some(uphill) } else { None }
}

/// Pacing between two quiet caves heals a point a move.
fn rest(scene: &Scene, map: &Map) -> Option<Advice> {
    let patient = scene.members().find(|member| member.is_frail())?.id.spoken();
    let is_restful = |cave| {
        map.places.get(&cave).is_some_and(|&place| {
            let there = &map.visited[place];
            there.living().is_none() && there.exits.iter().any(|(_, to)| to == map.here.cave)
        })
    };
    if map.here.living().is_some() {
        return None;
    }
    let (way, cave) = map.here.exits.iter().find(|&(_, to)| is_restful(to))?;
    let reason = format!(
        "One more lost fight would kill {patient}. Nothing lives in {cave}, so going there heals."
    );
    Some(Advice { mv: Move::Go(way), reason })
}

/// The caves visited, and the passages seen from them. A chance builds and searches thousands.
struct Map<'a> {
    visited: &'a [Visit],
    /// Where each cave is in `visited`.
    places: HashMap<CaveId, usize>,
    here: &'a Visit,
    safe: bool,
}

#[derive(Clone, Copy)]
struct Route {
    first: Direction,
    last: Direction,
    end: CaveId,
    moves: usize,
    /// Whether there is no fight before its end.
    is_clear: bool,
}

impl<'a> Map<'a> {
    fn new(scene: &'a Scene) -> Option<Self> {
        let visited = &scene.visited[..];
        let places = visited.iter().enumerate().map(|(place, visit)| (visit.cave, place)).collect();
        Some(Self { visited, places, here: scene.visit(scene.cave?)?, safe: scene.safe })
    }

    fn is_unexplored(&self, cave: CaveId) -> bool {
        cave != MOUNT_API && !self.places.contains_key(&cave)
    }

    /// The shortest route of one move or more that avoids fights, or failing that the shortest.
    fn route(&self, is_goal: impl Fn(Route) -> bool) -> Option<Route> {
        if let Some(clear) = self.search(&is_goal, true) {
            return Some(clear);
        }
        let has_fights = !self.safe && self.visited.iter().any(|visit| visit.living().is_some());
        if has_fights { self.search(&is_goal, false) } else { None }
    }

    /// Breadth first. With `is_clear`, it passes through no cave where there would be a fight.
    fn search(&self, is_goal: impl Fn(Route) -> bool, is_clear: bool) -> Option<Route> {
        let mut routes = VecDeque::with_capacity(self.visited.len() + Direction::ALL.len());
        for (first, end) in self.here.exits.iter() {
            routes.push_back(Route { first, last: first, end, moves: 1, is_clear });
        }
        let mut seen = vec![false; self.visited.len()];
        while let Some(route) = routes.pop_front() {
            if is_goal(route) {
                return Some(route);
            }
            let Some(&place) = self.places.get(&route.end) else { continue };
            let visit = &self.visited[place];
            if seen[place] || (is_clear && !self.safe && visit.living().is_some()) {
                continue;
            }
            seen[place] = true;
            for (last, end) in visit.exits.iter() {
                routes.push_back(Route { last, end, moves: route.moves + 1, ..route });
            }
        }
        None
    }
}
