//! A quest that tests can play by typing, with the dice searched for the story that they need.

mod advice;
mod chance;
mod dice;
mod endings;
mod fights;
mod generator;
mod levels;
mod properties;
mod spelling;
mod ways;

use std::sync::Arc;

use protocol::{Code, Phase};

use super::{World, *};
use crate::dice::Seed;
use crate::game::Game;

const EMPTY: Option<Breed> = None;
const GOBLIN: Option<Breed> = Some(Breed::Goblin);
const ORC: Option<Breed> = Some(Breed::Orc);
const TROLL: Option<Breed> = Some(Breed::Troll);

fn labyrinth(rows: &[[u64; 5]]) -> Arc<Labyrinth> {
    Arc::new(rows.to_vec().try_into().unwrap())
}

/// Caves 1, 2, 3 and on from west to east, joined both ways, and then Mount Api.
fn corridor(length: u64) -> Vec<[u64; 5]> {
    (1..=length).map(|id| [id, 0, if id == length { 100 } else { id + 1 }, 0, id - 1]).collect()
}

fn member(name: &str) -> MemberId {
    name.to_owned().try_into().unwrap()
}

struct Play {
    quest: Quest,
    /// What the last line brought about.
    events: Vec<Event>,
}

impl Play {
    /// A quest whose seed puts these occupants in the first caves listed.
    fn new(rows: &[[u64; 5]], occupants: &[Option<Breed>]) -> Self {
        let labyrinth = labyrinth(rows);
        let suits = |&seed: &Seed| {
            let world = World::new(Arc::clone(&labyrinth), seed);
            let occupant = |row: &[u64; 5]| world.roll_occupant(CaveId(row[0])).map(|c| c.kind);
            rows.iter().zip(occupants).all(|(row, &wanted)| occupant(row) == wanted)
        };
        let seed = (0..).map(Seed).find(suits).unwrap();
        Self { quest: Quest::new(labyrinth, seed), events: Vec::new() }
    }

    fn corridor(occupants: &[Option<Breed>]) -> Self {
        Self::new(&corridor(occupants.len() as u64), occupants)
    }

    fn decide(&self, line: &str) -> Result<Vec<Event>, Code> {
        let mv = self.quest.read(0, line);
        mv.and_then(|mv| self.quest.decide(&mv)).map_err(|refusal| refusal.code)
    }

    #[track_caller]
    fn types(&mut self, line: &str) -> &mut Self {
        let events = self.decide(line).unwrap();
        self.happen(events)
    }

    fn happen(&mut self, events: Vec<Event>) -> &mut Self {
        events.iter().for_each(|event| self.quest.apply(event));
        self.events = events;
        self
    }

    fn wins(&mut self, fighter: &str) -> &mut Self {
        self.fights_until(fighter, true)
    }

    fn loses(&mut self, fighter: &str) -> &mut Self {
        self.fights_until(fighter, false)
    }

    /// Passes over this cave's rolls until one gives the result.
    fn fights_until(&mut self, fighter: &str, won: bool) -> &mut Self {
        loop {
            let events = self.decide(fighter).unwrap();
            if matches!(events[0], Event::Fought(fight) if fight.won == won) {
                return self.happen(events);
            }
            self.quest.world.visit_mut(self.quest.cave).unwrap().fights += 1;
        }
    }

    fn wound(&mut self, name: &str, damage: u8) -> &mut Self {
        self.quest.party.iter_mut().find(|m| m.id == member(name)).unwrap().damage = damage;
        self
    }

    fn wound_foe(&mut self, damage: u8) -> &mut Self {
        let visit = self.quest.world.visit_mut(self.quest.cave).unwrap();
        visit.creature.as_mut().unwrap().damage = damage;
        self
    }

    fn damage(&self) -> Vec<u8> {
        self.quest.party.iter().map(|member| member.damage).collect()
    }

    fn creature(&self, cave: u64) -> Option<Creature> {
        self.quest.scene(&[]).visit(CaveId(cave)).unwrap().creature
    }

    /// The stable words of the last line's events.
    fn story(&self) -> String {
        let word = |event| serde_json::to_value(event).unwrap()["event"].as_str().map(String::from);
        self.events.iter().filter_map(word).collect::<Vec<_>>().join(" ")
    }

    fn options(&self) -> Vec<String> {
        self.quest.scene(&[]).options.iter().map(Move::to_string).collect()
    }

    fn summary(&self) -> Summary {
        self.quest.scene(&[]).summary.unwrap()
    }
}

/// A quest in a corridor that has just turned safe in cave 4, with an orc left alive in cave 1.
fn made_safe(beats_the_first_orc: bool) -> Play {
    let mut play = Play::corridor(&[ORC, ORC, TROLL, GOBLIN, TROLL]);
    play.types("e e d").fights_until("dwarf1", beats_the_first_orc);
    play.types("e").types("hobbit w").types("e").types("elf1 w").types("e").types("elf2 w");
    play
}
