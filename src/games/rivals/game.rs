//! A game of Rivals from its gathering to its end, and the moves that a table makes in it.

use std::sync::Arc;

use protocol::{Code, Phase, Refusal};

use super::arena::Arena;
use super::event::Entrant;
use super::state::State;
use super::{
    DEFAULT_PARTIES, Event, MAX_PARTIES, Order, Orders, Outcome, PARTIES, Party, PartyId, Scene,
    Style, Summary, computer, order, reading, round,
};
use crate::games::Progress;
use crate::games::dice::{Seed, Throw};
use crate::games::quest::Labyrinth;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Move {
    /// The first parties go to the `people`, and the rest to computers.
    Start { people: usize, parties: Option<usize> },
    /// Plays a round, with the orders that people have given.
    Close(Orders),
    /// A computer takes the party of a player who resigns.
    HandOver(PartyId),
    /// The last player resigns.
    Abandon,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Rivals {
    /// `None` for a new one, which is drawn at the start, when the number of parties is known.
    labyrinth: Option<Arc<Labyrinth>>,
    seed: Seed,
    /// `None` while the table gathers.
    pub(super) state: Option<Box<State>>,
}

impl Rivals {
    pub(crate) fn new(labyrinth: Option<Arc<Labyrinth>>, seed: Seed) -> Self {
        Self { labyrinth, seed, state: None }
    }

    /// The round being ordered, from the start until the end.
    pub(crate) fn round(&self) -> Option<u32> {
        self.in_play().ok().map(|state| state.rounds_closed + 1)
    }

    /// Empty before the start.
    pub(crate) fn parties(&self) -> &[Party] {
        self.state.as_ref().map_or(&[], |state| &state.parties)
    }

    pub(crate) fn phase(&self) -> Phase {
        match (&self.state, self.summary()) {
            (None, _) => Phase::Wait,
            (_, None) => Phase::Order,
            (_, Some(_)) => Phase::Over,
        }
    }

    pub(crate) fn progress(&self) -> Progress {
        let summary = self.summary();
        Progress {
            ending: summary.map(|summary| summary.outcome.into()),
            places: std::array::from_fn(|seat| summary?.place_of(PartyId::of_seat(seat)?)),
            ..Progress::default()
        }
    }

    pub(super) fn summary(&self) -> Option<&Summary> {
        self.state.as_ref()?.summary.as_ref()
    }

    pub(crate) fn scene(&self) -> Option<Scene> {
        self.state.as_deref().map(Scene::new)
    }

    pub(crate) fn read(&self, party: PartyId, line: &str) -> Result<Order, Refusal> {
        let state = self.in_play()?;
        let party = state.party(party).ok_or_else(not_begun)?;
        reading::read(state, party, &line.trim().to_lowercase())
    }

    pub(crate) fn decide(&self, mv: &Move) -> Result<Vec<Event>, Refusal> {
        match *mv {
            Move::Start { people, parties } => Ok(vec![self.start(people, parties)?]),
            Move::Close(ref given) => {
                let state = self.in_play()?;
                Ok(round::play(state, self.seed, &self.all_orders(state, given)))
            }
            Move::HandOver(party) => self
                .in_play()
                .map(|_| vec![Event::TakenOver { party, style: Style::for_party(party) }]),
            Move::Abandon => {
                let summary = Summary::new(self.in_play()?, Outcome::Abandoned, None);
                Ok(vec![Event::Ended { summary }])
            }
        }
    }

    pub(crate) fn apply(&mut self, event: &Event) {
        if let Event::Began { labyrinth, lair, parties } = event {
            self.state = Some(Box::new(State::new(labyrinth, *lair, parties, self.seed)));
        } else if let Some(state) = &mut self.state {
            state.apply(event);
        }
    }

    fn in_play(&self) -> Result<&State, Refusal> {
        let state = self.state.as_deref().ok_or_else(not_begun)?;
        if state.summary.is_some() {
            Err(Code::GameOver.because("This game is over."))
        } else {
            Ok(state)
        }
    }

    fn start(&self, people: usize, wanted: Option<usize>) -> Result<Event, Refusal> {
        if self.state.is_some() {
            return Err(Code::WrongPlace.because("This game has already started."));
        }
        let (parties, fewest) = (wanted.unwrap_or(people.max(DEFAULT_PARTIES)), people.max(2));
        if !PARTIES.contains(&parties) || parties < people {
            return Err(Code::Usage.because(format!("This table can play with {fewest} to {MAX_PARTIES} parties.")).advise_only(format!("This table can play with {fewest} to {MAX_PARTIES} parties, as in 'start {fewest}'."
            )));
        }
        let Arena { chart, lair, mut doors } = self.arena(parties, fewest)?;
        self.seed.dice(Throw::Doors).shuffle(&mut doors);
        let entrant = |(party, door): (PartyId, _)| Entrant {
            party,
            door,
            style: (party.seat() >= people).then(|| Style::for_party(party)),
        };
        let parties = PartyId::all().zip(doors).map(entrant).collect();
        Ok(Event::Began { labyrinth: Arc::new(chart), lair, parties })
    }

    fn arena(&self, parties: usize, fewest: usize) -> Result<Arena, Refusal> {
        let arena_for = |parties| match &self.labyrinth {
            Some(labyrinth) => Arena::new(labyrinth, parties),
            None => Arena::generate(parties, self.seed),
        };
        arena_for(parties).map_err(|why| {
            let remedy = match (fewest..=MAX_PARTIES).find(|&other| arena_for(other).is_ok()) {
                Some(other) => format!("'start {other}' would work."),
                None => "'leave', and then 'rivals new', gets one that does.".into(),
            };
            Code::Unsuitable
                .because(format!("This labyrinth does not suit {parties} parties: {why}."))
                .advise(remedy)
        })
    }

    /// An order for each party that is not dazed: a computer's, a person's, or the standing one.
    fn all_orders(&self, state: &State, given: &Orders) -> Orders {
        let scene = Scene::new(state);
        let order_for = |party| {
            let &Party { id, style, .. } = party;
            let Some(style) = style else { return given.get(&id).copied() };
            let mut dice = self.seed.dice(Throw::Whim { round: scene.round, party: id.seat() });
            computer::order(&scene, scene.party(id)?, style, &mut dice)
        };
        (state.parties.iter().filter(|party| !party.dazed))
            .map(|party| {
                (party.id, order_for(party).unwrap_or_else(|| order::standing(state, party)))
            })
            .collect()
    }
}

fn not_begun() -> Refusal {
    Code::WrongPlace.because("This game has not started yet.")
}
