//! Games that tests set up by hand and play by typing, with the dice searched for their story.

mod computers;
mod contests;
mod endings;
mod fights;
mod forges;
mod marches;
mod orders;
mod properties;
mod sites;

use std::sync::Arc;

use protocol::Refusal;

use super::event::Entrant;
use super::state::{Holder, State};
use super::*;
use crate::dice::{Dice, Seed, Throw};
use crate::game::Game;
use crate::level::Level;
use crate::quest::{Breed, CaveId, Creature, Labyrinth, Member};

fn id(letter: char) -> PartyId {
    letter.try_into().unwrap()
}

/// Caves numbered from 1 in reading order, with a passage through every inner wall.
fn grid(width: u64, height: u64) -> Labyrinth {
    let cave = |id: u64| {
        let (x, y) = ((id - 1) % width, (id - 1) / width);
        let north = if y > 0 { id - width } else { 0 };
        let east = if x + 1 < width { id + 1 } else { 0 };
        let south = if y + 1 < height { id + width } else { 0 };
        [id, north, east, south, if x > 0 { id - 1 } else { 0 }]
    };
    (1..=width * height).map(cave).collect::<Vec<_>>().try_into().unwrap()
}

/// A game on this grid, where the troll in cave 5 has the code and all other caves are empty.
///
/// ```text
/// 1 2 3
/// 4 5 6
/// 7 8 9
/// ```
struct Play {
    state: State,
    /// What the last round brought about.
    events: Vec<Event>,
}

impl Play {
    fn new(doors: &[u64]) -> Self {
        let chart = Arc::new(Chart::new(&grid(3, 3)).unwrap());
        let entrant = |(party, &door)| Entrant {
            party,
            door: CaveId(door),
            style: None,
            level: Level::Normal,
        };
        let entrants: Vec<_> = PartyId::all().zip(doors).map(entrant).collect();
        let mut state = State::new(&chart, CaveId(5), &[], &entrants);
        for cave in chart.caves().filter(|cave| cave.0 != 5 && !doors.contains(&cave.0)) {
            state.discover(cave, None);
        }
        Self { state, events: Vec::new() }
    }

    fn party(&mut self, letter: char) -> &mut Party {
        &mut self.state.parties[id(letter).seat()]
    }

    fn put(&mut self, letter: char, cave: u64) -> &mut Self {
        self.party(letter).cave = CaveId(cave);
        self
    }

    fn carrier(&mut self, letter: char) -> &mut Self {
        self.state.code = Holder::Party(id(letter));
        self
    }

    fn creature(&mut self, cave: u64, kind: Breed, damage: u8) -> &mut Self {
        let creature = Creature { kind, damage, alive: damage < 10 };
        self.state.discover(CaveId(cave), Some(creature));
        self
    }

    /// Sets the damage of the hobbit, the elf and the two dwarves.
    fn wound(&mut self, letter: char, damages: [u8; 4]) -> &mut Self {
        for (member, damage) in self.party(letter).members.iter_mut().zip(damages) {
            *member = Member { damage, alive: damage < 10, ..*member };
        }
        self
    }

    fn disarm(&mut self, letter: char) -> &mut Self {
        self.party(letter).members.iter_mut().for_each(|member| member.weapon = false);
        self
    }

    fn damage(&mut self, letter: char) -> Vec<u8> {
        self.party(letter).members.iter().map(|member| member.damage).collect()
    }

    fn read(&self, letter: char, line: &str) -> Result<Order, Refusal> {
        reading::read(&self.state, self.state.party(id(letter)).unwrap(), line)
    }

    /// Plays a round with a line for each party, under the first dice whose fights go as `wanted`:
    /// `A>B B<troll` has A beat B, and then B lose to a troll.
    #[track_caller]
    fn round(&mut self, lines: &[&str], wanted: &str) -> &mut Self {
        let acting =
            PartyId::all().zip(lines).filter(|(id, _)| !self.state.parties[id.seat()].dazed);
        let orders = acting.map(|(id, line)| (id, self.read(id.into(), line).unwrap())).collect();
        let mut rounds = (0..5_000)
            .map(|seed| round::play(&mut self.state.clone(), Seed(seed), &orders, Vec::new()));
        self.events = rounds.find(|events| fights(events) == wanted).expect("no dice give that");
        self.events.iter().for_each(|event| self.state.apply(event));
        self
    }

    fn clashes(&self) -> Vec<Clash> {
        clashes(&self.events).collect()
    }

    /// The stable words of the last round's events, from its first fight on.
    fn aftermath(&self) -> String {
        let word = |event| serde_json::to_value(event).unwrap()["event"].as_str().map(String::from);
        let events = self.events.iter().skip_while(|event| !matches!(event, Event::Clashed(_)));
        events.filter_map(word).collect::<Vec<_>>().join(" ")
    }
}

fn clashes(events: &[Event]) -> impl Iterator<Item = Clash> {
    events.iter().filter_map(Event::clash)
}

fn fights(events: &[Event]) -> String {
    let fight = |Clash { party, won, rival, creature, .. }| {
        let foe = rival.map_or_else(|| creature.unwrap().to_string(), |rival| rival.to_string());
        format!("{party}{}{foe}", if won { '>' } else { '<' })
    };
    clashes(events).map(fight).collect::<Vec<_>>().join(" ")
}

/// How a test's person plays.
type Habit = fn(&Scene, &SeenParty, &mut Dice) -> Option<Order>;

fn presses_enter(_: &Scene, me: &SeenParty, _: &mut Dice) -> Option<Order> {
    me.standing
}

fn plays_at_random(_: &Scene, me: &SeenParty, dice: &mut Dice) -> Option<Order> {
    let way = me.ways.get(dice.roll(me.ways.len()))?.way;
    let fighter = me.living().nth(dice.roll(me.living().count()))?;
    Some(Order { way, fighter: fighter.id, weapon: fighter.weapon && dice.roll(2) == 0, aim: None })
}

/// Plays a whole game in a new labyrinth, and shows `watch` each move's events and their result.
fn play_out(
    seed: u64,
    parties: usize,
    people: &[Habit],
    mut watch: impl FnMut(&[Event], &Rivals),
) -> Summary {
    let (mut game, mut dice) = (Rivals::new(None, Seed(seed)), Seed(seed).dice(Throw::NewBoard));
    let mut mv = Move::Start { people: people.len(), parties: Some(parties), level: Level::Normal };
    loop {
        let events = game.decide(&mv).unwrap();
        events.iter().for_each(|event| game.apply(event));
        watch(&events, &game);
        let scene = game.scene(&[]).unwrap();
        if let Some(summary) = scene.summary {
            return summary;
        }
        let orders = scene.parties.iter().zip(people);
        let orders = orders.filter_map(|(me, habit)| Some((me.id, habit(&scene, me, &mut dice)?)));
        mv = Move::Close(orders.collect());
    }
}
