//! Plays whole games with one player in the first seat, and keeps what the figures need.

use std::time::{Duration, Instant};

use questline_games::rivals::{Event, Move, Orders, PartyId, Rivals};
use questline_games::{Game, Level, Seed, Throw};

use crate::players::Player;

const LABYRINTHS: u64 = 500;

#[derive(Default)]
pub(crate) struct Played {
    pub rounds: u32,
    pub winner: Option<PartyId>,
    pub first_holder: Option<PartyId>,
    /// Fights between parties, and those among them in which no weapon was drawn.
    pub duels: u32,
    pub unarmed_duels: u32,
    /// How long each round took to close.
    pub times: Vec<Duration>,
    /// For each round that the player weighed, in points of the chance to win.
    pub costs_of_enter: Vec<f64>,
}

/// Drawing a labyrinth takes longer than a game, so each is played many times with other dice.
pub(crate) struct Table {
    starts: Vec<Event>,
}

impl Table {
    pub(crate) fn new(parties: usize, level: Level) -> Self {
        let start = Move::Start { people: 1, parties: Some(parties), level };
        let draw = |seed| Rivals::new(None, Seed(seed)).decide(&start).unwrap();
        Self { starts: (0..LABYRINTHS).flat_map(draw).collect() }
    }

    pub(crate) fn play(&self, player: Player, games: u64) -> Vec<Played> {
        let starts = self.starts.iter().cycle();
        (0..games).zip(starts).map(|(seed, start)| play(start, Seed(seed), player)).collect()
    }
}

fn play(start: &Event, seed: Seed, player: Player) -> Played {
    let mut game = Rivals::new(None, seed);
    game.apply(start);
    let me = PartyId::of_seat(0).unwrap();
    let mut dice = seed.dice(Throw::NewBoard);
    let mut played = Played::default();
    while game.round().is_some() {
        let mut orders = Orders::new();
        if let Some(planner) = game.planner(me) {
            let scene = game.scene(&[]).unwrap();
            orders.insert(me, player.order(planner, &scene, &mut dice, &mut played.costs_of_enter));
        }
        let began = Instant::now();
        let events = game.decide(&Move::Close(orders)).unwrap();
        played.times.push(began.elapsed());
        for event in &events {
            game.apply(event);
            played.note(event);
        }
    }
    played
}

impl Played {
    fn note(&mut self, event: &Event) {
        match event {
            Event::Clashed(clash) if clash.rival.is_some() => {
                self.duels += 1;
                self.unarmed_duels += u32::from(!clash.weapon && !clash.rival_weapon);
            }
            Event::CodeTaken { party, .. } => _ = self.first_holder.get_or_insert(*party),
            Event::Ended { summary } => {
                self.rounds = summary.rounds;
                self.winner = summary.winner;
            }
            _ => {}
        }
    }
}
