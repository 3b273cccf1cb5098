//! Rivals as a [`Game`], from its gathering to its end.

use std::sync::Arc;

use protocol::{Code, Kind, Phase, Refusal};

use super::state::State;
use super::{
    Event, LAST_ROUND, MAX_PARTIES, Order, Orders, Outcome, Party, PartyId, Planner, Scene, Style,
    Summary, order, reading, round, start,
};
use crate::declaration::{GameSpec, Role, Scoring, Turns};
use crate::dice::{Dice, Seed, Throw};
use crate::game::{Finish, Game, Occupant, Progress, Stop};
use crate::level::Level;
use crate::lineup::Lineup;
use crate::quest::Labyrinth;
use crate::race_progress::{RaceProgress, in_tens};

pub(crate) const SPEC: GameSpec = GameSpec {
    turns: Turns::AllAtOnce,
    scoring: Scoring::Win,
    unit: "point",
    max_seats: MAX_PARTIES,
    roles: &[],
    course_noun: "labyrinth",
    courses_of: Some(Kind::Quest),
    default_course: "new",
    has_dice: true,
};

#[derive(Clone, Debug, PartialEq)]
pub enum Move {
    /// The first parties go to the `people`, and the rest to computers of that `level`.
    Start { people: usize, parties: Option<usize>, level: Level },
    /// The same, with each party's door and level given.
    Deal(Lineup),
    /// One party's order, which is played only with its round.
    Order(PartyId, Order),
    /// Plays a round, with the orders that people have given.
    Close(Orders),
    /// A computer takes the party of a player who resigns.
    HandOver(PartyId),
    /// The last player resigns.
    Abandon,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Rivals {
    /// `None` for a new one, which is drawn at the start, when the number of parties is known.
    pub(super) labyrinth: Option<Arc<Labyrinth>>,
    pub(super) seed: Seed,
    /// `None` while the table gathers.
    pub(super) state: Option<Box<State>>,
}

impl Game for Rivals {
    type Move = Move;
    type Event = Event;
    /// `None` until the start.
    type Scene = Option<Scene>;

    fn phase(&self) -> Phase {
        match (&self.state, self.summary()) {
            (None, _) => Phase::Wait,
            (_, None) => Phase::Order,
            (_, Some(_)) => Phase::Over,
        }
    }

    fn progress(&self) -> Progress {
        let (Some(state), Some(summary)) = (&self.state, self.summary()) else {
            return Progress::default();
        };
        let finish = |party: &Party| Finish {
            place: summary.place_of(party.id),
            level: party.level,
            was_idle: party.was_idle(),
        };
        Progress {
            ending: Some(summary.outcome.into()),
            finishes: std::array::from_fn(|seat| state.parties.get(seat).map(finish)),
            ..Progress::default()
        }
    }

    fn decide(&self, mv: &Move) -> Result<Vec<Event>, Refusal> {
        match *mv {
            Move::Start { people, parties, level } => Ok(vec![self.begin(people, parties, level)?]),
            Move::Deal(ref lineup) => Ok(vec![self.set_out(lineup, Level::default())?]),
            Move::Order(..) => {
                Err(Code::WrongPlace.because("An order is played when its round closes."))
            }
            Move::Close(ref given) => {
                let state = self.in_play()?;
                let orders = self.all_orders(state, given);
                let ordered = given.keys().copied().collect();
                Ok(round::play(&mut state.clone(), self.seed, &orders, ordered))
            }
            Move::HandOver(party) => {
                self.in_play()?;
                Ok(vec![Event::TakenOver { party, style: Style::for_party(party) }])
            }
            Move::Abandon => {
                let summary = Summary::new(self.in_play()?, Outcome::Abandoned, None);
                Ok(vec![Event::Ended { summary }])
            }
        }
    }

    fn apply(&mut self, event: &Event) {
        if let Event::Began { labyrinth, lair, forges, parties } = event {
            self.state = Some(Box::new(State::new(labyrinth, *lair, forges, parties)));
        } else if let Some(state) = &mut self.state {
            state.apply(event);
        }
    }

    fn scene(&self, players: &[Occupant]) -> Option<Scene> {
        Some(Scene::new(self.state.as_deref()?).with_players(players))
    }

    fn read(&self, seat: usize, line: &str) -> Result<Move, Refusal> {
        let state = self.in_play()?;
        let party = state.parties.get(seat).ok_or_else(not_begun)?;
        Ok(Move::Order(party.id, reading::read(state, party, line)?))
    }

    fn resignation(&self, seat: usize, is_last_player: bool) -> Option<Move> {
        if is_last_player {
            Some(Move::Abandon)
        } else {
            PartyId::of_seat(seat).map(Move::HandOver)
        }
    }

    /// Each party has had its level since the start.
    fn computers_move(&self, _: Level, _: &mut Dice) -> Option<Move> {
        Some(Move::Close(Orders::new()))
    }

    fn race_progress(&self) -> RaceProgress {
        let rounds = self.state.as_ref().map_or(0, |state| state.rounds_closed);
        RaceProgress { percent: in_tens(rounds as usize, LAST_ROUND as usize), spent: rounds }
    }

    /// A race that removes one player resigns for them, so only its clock stops a whole table.
    fn stop(&self, _: Stop) -> Result<Vec<Event>, Refusal> {
        Ok(vec![Event::Ended { summary: Summary::new(self.in_play()?, Outcome::OutOfTime, None) }])
    }

    fn deal(lineup: Lineup) -> Option<Move> {
        Some(Move::Deal(lineup))
    }

    fn has_begun(&self) -> bool {
        self.state.is_some()
    }

    fn start(&self, roles: &[Option<Role>], args: &str) -> Result<Move, Refusal> {
        start::read(roles.len(), args)
    }

    fn round(&self) -> Option<u32> {
        self.in_play().ok().map(|state| state.rounds_closed + 1)
    }

    fn takes_order_from(&self, seat: usize) -> bool {
        self.in_play().is_ok_and(|state| state.parties.get(seat).is_some_and(|party| !party.dazed))
    }

    fn is_slow_to_close(&self) -> bool {
        let looks_ahead = |party: &Party| party.style.is_some() && party.level == Level::Hard;
        self.in_play().is_ok_and(|state| state.parties.iter().any(looks_ahead))
    }

    fn line_of(mv: &Move) -> Option<String> {
        let Move::Order(_, order) = mv else { return None };
        Some(order.to_string())
    }

    fn close_round(&self, orders: Vec<Move>) -> Option<Move> {
        let mut all = Orders::new();
        for order in orders {
            let Move::Order(party, order) = order else { return None };
            all.insert(party, order);
        }
        Some(Move::Close(all))
    }
}

impl Rivals {
    pub fn new(labyrinth: Option<Arc<Labyrinth>>, seed: Seed) -> Self {
        Self { labyrinth, seed, state: None }
    }

    /// `None` for a party that gives no order now.
    pub fn planner(&self, party: PartyId) -> Option<Planner<'_>> {
        let state = self.in_play().ok()?;
        let me = state.party(party)?;
        if me.dazed { None } else { Some(Planner { state, me }) }
    }

    pub(super) fn summary(&self) -> Option<&Summary> {
        self.state.as_ref()?.summary.as_ref()
    }

    fn in_play(&self) -> Result<&State, Refusal> {
        let state = self.state.as_deref().ok_or_else(not_begun)?;
        if state.summary.is_some() {
            Err(Code::GameOver.because("This game is over."))
        } else {
            Ok(state)
        }
    }

    /// An order for each party that is not dazed: a computer's, a person's, or the standing one.
    fn all_orders(&self, state: &State, given: &Orders) -> Orders {
        let order_for = |me: &Party| match (me.style, given.get(&me.id)) {
            (Some(style), _) => {
                let throw =
                    Throw::ComputerOrder { round: state.rounds_closed + 1, party: me.id.seat() };
                Planner { state, me }.order(me.level, style, &mut self.seed.dice(throw))
            }
            (None, Some(&order)) => order,
            (None, None) => order::standing(state, me),
        };
        let acting = state.parties.iter().filter(|party| !party.dazed);
        acting.map(|party| (party.id, order_for(party))).collect()
    }
}

fn not_begun() -> Refusal {
    Code::WrongPlace.because("This game has not started yet.")
}
