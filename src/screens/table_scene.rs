//! A game's scene with its place at the table. Text and JSON are both made from this alone.

use std::any::Any;
use std::sync::Arc;

use games::words::list;
use games::{Course, Role, Turns, spec};
use protocol::{Kind, Phase};

use super::{AnyFrame, Countdown, Frame, Page, View, Viewpoint, seconds};
use crate::ids::{AssignmentId, GameId, PlayerId, Seq};
use crate::names::{Name, NameOwner, to_strings};

pub(crate) struct TableScene {
    pub game: GameId,
    pub kind: Kind,
    pub course: Arc<Course>,
    /// Without those who have resigned, until the game is over.
    pub seats: Vec<SeenSeat>,
    /// Each move that only one player may make now, with their name.
    pub reserved: Vec<(String, Name)>,
    pub seq: Seq,
    pub phase: Phase,
    pub shared: bool,
    /// In a live game that is played in rounds.
    pub countdown: Option<Countdown>,
    pub ranked: bool,
    pub daily: bool,
    pub assignment: Option<AssignmentId>,
    /// Its watchers steer it, and it has no seats.
    pub crowd: bool,
    pub house: bool,
    pub race: Option<GameId>,
    pub frame: Box<dyn AnyFrame>,
}

pub(crate) struct SeenSeat {
    /// Counted from 0.
    pub place: usize,
    pub player: PlayerId,
    pub name: Name,
    pub name_owner: NameOwner,
    pub role: Option<Role>,
    pub present: bool,
    pub may_move: bool,
}

/// What stands in place of the players of a quest that its watchers steer.
pub(crate) fn crowd_name(is_house: bool) -> &'static str {
    if is_house { "the house" } else { "the crowd" }
}

impl TableScene {
    /// The game's own scene, if it is a game of `G`.
    pub(crate) fn scene_of<G: View>(&self) -> Option<&G::Scene> {
        let frame: &dyn Any = &*self.frame;
        frame.downcast_ref::<Frame<G>>().map(|frame| &frame.scene)
    }

    pub(crate) fn movers(&self) -> impl Iterator<Item = &SeenSeat> {
        self.seats.iter().filter(|seat| seat.may_move)
    }

    pub(crate) fn is_turn_of(&self, player: PlayerId) -> bool {
        self.movers().any(|seat| seat.player == player)
    }

    /// The viewer's own seat, if they may move now.
    pub(super) fn asked(&self, viewpoint: Viewpoint) -> Option<&SeenSeat> {
        self.movers().find(|seat| viewpoint == Viewpoint::Seat(seat.place))
    }

    /// Whether a round is open, in which every seat gives an order.
    pub(crate) fn is_in_a_round(&self) -> bool {
        spec(self.kind).turns == Turns::AllAtOnce
            && !matches!(self.phase, Phase::Wait | Phase::Over)
    }

    /// A race has no help to take.
    pub(super) fn would_be_unranked_by_help(&self) -> bool {
        self.ranked && self.race.is_none()
    }

    pub(crate) fn players(&self) -> String {
        if self.crowd {
            return crowd_name(self.house).into();
        }
        list(self.seats.iter().map(|seat| seat.name_owner.label(&seat.name)), "and")
    }

    /// `Waiting for ada to ...`, at a shared table where anyone can move.
    pub(super) fn waiting_for(&self, to_do: &str) -> Option<String> {
        if !self.shared || self.movers().next().is_none() {
            return None;
        }
        Some(format!(
            "Waiting for {} to {to_do}.",
            list(self.movers().map(|seat| &seat.name), "or")
        ))
    }

    pub(crate) fn draw_question(&self, page: &mut Page, viewpoint: Viewpoint) {
        if self.phase != Phase::Over {
            self.frame.draw_question(page, self, viewpoint);
        }
    }

    pub(crate) fn to_json(&self) -> protocol::Scene {
        let seat_json = |seat: &SeenSeat| {
            let json = protocol::Seat {
                player: seat.name.to_string(),
                folk: None,
                party: None,
                present: seat.present,
            };
            self.frame.seat_json(seat, json)
        };
        let lists_seats = self.shared && self.phase != Phase::Over;
        let reserved = self.reserved.iter();
        protocol::Scene {
            game: self.game.0,
            name: self.course.name.clone(),
            players: to_strings(self.seats.iter().map(|seat| &seat.name)),
            turn: to_strings(self.movers().map(|seat| &seat.name)),
            seq: self.seq,
            phase: self.phase,
            seconds_left: self.countdown.map(|countdown| countdown.left().map(seconds)),
            round_seconds: self.countdown.map(|countdown| countdown.length.map(seconds)),
            ranked: self.ranked,
            daily: self.daily,
            assignment: self.assignment.map(|assignment| assignment.0),
            crowd: self.crowd,
            house: self.house,
            race: self.race.map(|race| race.0),
            seats: if lists_seats {
                self.seats.iter().map(seat_json).collect()
            } else {
                Vec::new()
            },
            reserved: reserved.map(|(line, name)| (line.clone(), name.to_string())).collect(),
            state: self.frame.state_json(self),
        }
    }
}
