//! A game of any kind, behind one trait object.
//!
//! Moves and events never leave their own game's types. The table hands in an [`Action`], and gets
//! out only text to store and a frame to show. So a move or an event of one game cannot reach another.

use std::any::Any;
use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use dyn_clone::DynClone;
use games::quest::Quest;
use games::rivals::Rivals;
use games::zero::Zero;
use games::{
    Control, Layout, Level, Lineup, Occupant, Plan, Progress, RaceProgress, Role, SeatState, Seed,
    Stop, Throw,
};
use protocol::{Code, Phase, Refusal};

use crate::screens::{AnyFrame, Attribution, EventJson, Frame, Order, View, events_json};

pub(super) fn new_game(layout: &Layout, seed: Seed) -> Box<dyn AnyGame> {
    match layout.clone() {
        Layout::Labyrinth(labyrinth) => Adapter::boxed(Quest::new(labyrinth, seed)),
        Layout::Board(puzzle) => Adapter::boxed(Zero::new(puzzle)),
        Layout::Rivals(labyrinth) => Adapter::boxed(Rivals::new(labyrinth, seed)),
    }
}

/// The orders of the open round, by seat.
pub(super) type Orders = BTreeMap<usize, Order>;

/// All that can happen to a game.
#[derive(Clone, Copy)]
pub(crate) enum Action<'a> {
    /// Whatever happens before anyone moves.
    Open,
    Start {
        roles: &'a [Option<Role>],
        args: &'a str,
    },
    Deal(&'a Lineup),
    /// The next move of a game that only computers play.
    Compute {
        level: Level,
        seed: Seed,
        earlier_moves: usize,
    },
    Answer {
        seat: usize,
        line: &'a str,
    },
    CloseRound(&'a Orders),
    Control(Control),
    Resign {
        seat: usize,
        is_last_player: bool,
    },
    Stop(Stop),
}

/// A game with its type erased, and the events of its latest move. A method with no comment calls
/// its namesake in [`games::Game`].
pub(crate) trait AnyGame: Any + DynClone + Send + Sync {
    fn phase(&self) -> Phase;
    fn progress(&self) -> Progress;
    fn race_progress(&self) -> RaceProgress;
    fn has_begun(&self) -> bool;
    fn round(&self) -> Option<u32>;
    fn takes_order_from(&self, seat: usize) -> bool;
    fn is_slow_to_close(&self) -> bool;
    fn repeats(&self, line: &str) -> bool;
    fn role_word(&self, typed: &str) -> String;

    /// Decides an action and applies its events, which may be none. A refusal changes nothing.
    fn play(&mut self, action: Action) -> Result<(), Refusal>;
    /// Applies a move that [`Self::encode_events`] once gave.
    fn replay(&mut self, events: &str) -> serde_json::Result<()>;
    fn encode_events(&self) -> serde_json::Result<String>;
    fn event_count(&self) -> usize;
    /// Whether the latest move was only a hint.
    fn was_hint(&self) -> bool;

    /// Reads a line as one seat's order for the open round.
    fn read_order(&self, seat: usize, line: &str) -> Result<Order, Refusal>;
    /// Whose move a line is. A move that the rules would refuse is no one's, so that it gets their reason.
    fn owner_of(
        &self,
        seat: usize,
        line: &str,
        seats: &[SeatState],
    ) -> Result<Option<usize>, Refusal>;
    /// Each move that is open, as it is typed, and its owner.
    fn owners(&self, seats: &[SeatState]) -> Vec<(String, Option<usize>)>;

    fn frame(&self, players: &[Occupant]) -> Box<dyn AnyFrame>;
    /// The latest move's events for a bot, without the cost of a frame.
    fn events_json(&self, attribution: Attribution, players: &[Occupant]) -> Vec<EventJson>;
    /// Adds the latest move to `plan`, and returns whether that is now whole.
    fn add_to_plan(&self, plan: &mut Plan) -> bool;
}

dyn_clone::clone_trait_object!(AnyGame);

impl dyn AnyGame {
    /// The game itself, if it is one of `G`.
    pub(crate) fn game_of<G: View>(&self) -> Option<&G> {
        let game: &dyn Any = self;
        Some(&game.downcast_ref::<Adapter<G>>()?.game)
    }

    /// The events of the latest move, if this is a game of `G`.
    pub(crate) fn events_of<G: View>(&self) -> Option<&[G::Event]> {
        let game: &dyn Any = self;
        Some(&game.downcast_ref::<Adapter<G>>()?.events)
    }
}

#[derive(Clone)]
struct Adapter<G: View> {
    game: G,
    events: Arc<[G::Event]>,
}

impl<G: View> Adapter<G> {
    fn boxed(game: G) -> Box<dyn AnyGame> {
        Box::new(Self { game, events: Arc::new([]) })
    }

    fn read(&self, seat: usize, line: &str) -> Result<G::Move, Refusal> {
        self.game.read(seat, &line.trim().to_lowercase())
    }

    fn decide(&self, action: Action) -> Result<Vec<G::Event>, Refusal> {
        let game = &self.game;
        let mv = match action {
            Action::Open => return Ok(game.opening()),
            Action::Stop(why) => return game.stop(why),
            Action::Start { roles, args } => game.start(roles, &args.to_lowercase())?,
            Action::Deal(lineup) => G::deal(lineup.clone()).ok_or_else(no_such_move)?,
            Action::Compute { level, seed, earlier_moves } => {
                let mut dice = seed.dice(Throw::Choice { earlier_moves });
                game.computers_move(level, &mut dice).ok_or_else(no_such_move)?
            }
            Action::Answer { seat, line } => self.read(seat, line)?,
            Action::CloseRound(orders) => {
                let orders = orders.iter().map(|(&seat, order)| self.read(seat, &order.line));
                game.close_round(orders.collect::<Result<_, _>>()?).ok_or_else(no_such_move)?
            }
            Action::Control(control) => G::control(control).ok_or_else(no_such_move)?,
            Action::Resign { seat, is_last_player } => match game.resignation(seat, is_last_player)
            {
                Some(mv) => mv,
                None => return Ok(Vec::new()),
            },
        };
        game.decide(&mv)
    }

    fn apply(&mut self, events: Vec<G::Event>) {
        for event in &events {
            self.game.apply(event);
        }
        self.events = events.into();
    }
}

/// The latest move's events, as they are stored.
pub(super) fn encode(game: &dyn AnyGame) -> Result<String, Refusal> {
    game.encode_events().map_err(|error| {
        tracing::error!(%error, "cannot encode a move");
        Code::Storage.because("The server could not save that move, so it has not happened.")
    })
}

fn no_such_move() -> Refusal {
    Code::WrongPlace.because("This game has no such move.").advise("Try 'help'.")
}

impl<G: View> AnyGame for Adapter<G> {
    fn phase(&self) -> Phase {
        self.game.phase()
    }

    fn progress(&self) -> Progress {
        self.game.progress()
    }

    fn race_progress(&self) -> RaceProgress {
        self.game.race_progress()
    }

    fn has_begun(&self) -> bool {
        self.game.has_begun()
    }

    fn round(&self) -> Option<u32> {
        self.game.round()
    }

    fn takes_order_from(&self, seat: usize) -> bool {
        self.game.takes_order_from(seat)
    }

    fn is_slow_to_close(&self) -> bool {
        self.game.is_slow_to_close()
    }

    fn repeats(&self, line: &str) -> bool {
        self.game.repeats(&line.trim().to_lowercase())
    }

    fn role_word(&self, typed: &str) -> String {
        G::role_word(typed)
    }

    fn play(&mut self, action: Action) -> Result<(), Refusal> {
        self.apply(self.decide(action)?);
        Ok(())
    }

    fn replay(&mut self, events: &str) -> serde_json::Result<()> {
        self.apply(serde_json::from_str(events)?);
        Ok(())
    }

    fn encode_events(&self) -> serde_json::Result<String> {
        serde_json::to_string(&*self.events)
    }

    fn event_count(&self) -> usize {
        self.events.len()
    }

    fn was_hint(&self) -> bool {
        self.events.iter().all(G::is_hint)
    }

    fn read_order(&self, seat: usize, line: &str) -> Result<Order, Refusal> {
        let mv = self.read(seat, line)?;
        let line = G::line_of(&mv).ok_or_else(no_such_move)?;
        let json = G::order_json(&mv).ok_or_else(no_such_move)?;
        Ok(Order { line, json })
    }

    fn owner_of(
        &self,
        seat: usize,
        line: &str,
        seats: &[SeatState],
    ) -> Result<Option<usize>, Refusal> {
        let mv = self.read(seat, line)?;
        Ok(if self.game.decide(&mv).is_ok() { self.game.owner(&mv, seats) } else { None })
    }

    fn owners(&self, seats: &[SeatState]) -> Vec<(String, Option<usize>)> {
        let moves = self.game.legal_moves();
        moves.iter().filter_map(|mv| Some((G::line_of(mv)?, self.game.owner(mv, seats)))).collect()
    }

    fn frame(&self, players: &[Occupant]) -> Box<dyn AnyFrame> {
        Box::new(Frame::<G> { scene: self.game.scene(players), events: Arc::clone(&self.events) })
    }

    fn events_json(&self, attribution: Attribution, players: &[Occupant]) -> Vec<EventJson> {
        events_json::<G>(&self.events, attribution, &LazyCell::new(|| self.game.scene(players)))
    }

    fn add_to_plan(&self, plan: &mut Plan) -> bool {
        for event in self.events.iter() {
            if G::add_to_plan(event, plan) {
                return true;
            }
        }
        false
    }
}
