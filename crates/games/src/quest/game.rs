//! Fellowship of Code as a [`Game`].
//!
//! In a shared Fellowship, seat `n` plays member `n` of the party. Members past the last seat are
//! companions.

use protocol::{Code, Kind, Phase, Refusal};

use super::computer;
use super::moves::GO;
use super::{
    Event, Folk, MAX_COMPANIONS, MOUNT_API, MemberId, Move, Outcome, Quest, Scene, read_companions,
};
use crate::declaration::{GameSpec, Role, Scoring, Turns};
use crate::dice::Dice;
use crate::game::{Control, Game, Occupant, Progress, SeatState, Stop};
use crate::level::Level;
use crate::plan::Plan;
use crate::race_progress::{RaceProgress, in_tens};
use crate::words::count;

pub(crate) const SPEC: GameSpec = GameSpec {
    turns: Turns::BySeat,
    scoring: Scoring::Score,
    unit: "move",
    max_seats: 1 + MAX_COMPANIONS,
    roles: &[
        Role { word: "hobbit", spoken: "the hobbit", traits: "power 3, and a special weapon" },
        Role { word: "elf", spoken: "an elf", traits: "power 5, and a special weapon" },
        Role { word: "dwarf", spoken: "a dwarf", traits: "power 7" },
    ],
    course_noun: "labyrinth",
    courses_of: Some(Kind::Quest),
    default_course: "cellar",
    has_dice: true,
};

impl Game for Quest {
    type Move = Move;
    type Event = Event;
    type Scene = Scene;

    fn phase(&self) -> Phase {
        self.phase
    }

    fn progress(&self) -> Progress {
        let outcome = self.summary.as_ref().map(|summary| summary.outcome);
        let score = if outcome == Some(Outcome::Delivered) { Some(self.tally.moves) } else { None };
        Progress {
            ending: outcome.map(Into::into),
            score,
            first_try: score,
            helped: self.helped,
            ..Progress::default()
        }
    }

    fn scene(&self, players: &[Occupant]) -> Scene {
        self.visible(players)
    }

    fn read(&self, seat: usize, line: &str) -> Result<Move, Refusal> {
        self.read_as(line, self.party.get(seat).map_or(MemberId::HOBBIT, |member| member.id))
    }

    fn decide(&self, mv: &Move) -> Result<Vec<Event>, Refusal> {
        self.events_of(mv)
    }

    fn apply(&mut self, event: &Event) {
        self.change(event);
    }

    /// While others play on, the member of whoever resigns becomes a companion.
    fn resignation(&self, _: usize, is_last_player: bool) -> Option<Move> {
        if is_last_player { Some(Move::Resign) } else { None }
    }

    fn control(control: Control) -> Option<Move> {
        if control == Control::Hint { Some(Move::Hint) } else { None }
    }

    fn repeats(&self, line: &str) -> bool {
        line == GO && self.onward().is_some()
    }

    fn is_hint(event: &Event) -> bool {
        *event == Event::Hinted
    }

    fn computers_move(&self, level: Level, dice: &mut Dice) -> Option<Move> {
        computer::choose(self.visible(&[]), level, dice)
    }

    fn race_progress(&self) -> RaceProgress {
        let is_delivered = self.progress().score.is_some();
        let explored = in_tens(self.world.visited.len(), self.world.labyrinth.caves().len());
        RaceProgress { percent: if is_delivered { 100 } else { explored }, spent: self.tally.moves }
    }

    fn stop(&self, why: Stop) -> Result<Vec<Event>, Refusal> {
        let mut events = self.decide(&Move::Resign)?;
        if let Some(Event::Ended { summary }) = events.last_mut() {
            summary.outcome = why.into();
        }
        Ok(events)
    }

    fn add_to_plan(event: &Event, plan: &mut Plan) -> bool {
        let Event::Moved { direction, cave } = *event else { return false };
        plan.push(super::plan::step(direction, cave));
        cave == MOUNT_API
    }

    fn has_begun(&self) -> bool {
        self.phase != Phase::Party
    }

    fn role_word(typed: &str) -> String {
        match read_companions(typed).as_deref() {
            Ok([folk]) => folk.to_string(),
            _ => typed.into(),
        }
    }

    /// `args` names companions for the empty seats.
    fn start(&self, roles: &[Option<Role>], args: &str) -> Result<Move, Refusal> {
        let companions = if args.is_empty() { Vec::new() } else { read_companions(args)? };
        let mut party: Vec<Folk> = Vec::new();
        for role in roles.iter().skip(1).flatten() {
            party.extend(read_companions(role.word)?);
        }
        let room = MAX_COMPANIONS.saturating_sub(party.len());
        if companions.len() > room {
            let room = count(room, "companion");
            return Err(Code::BadParty
                .because(format!("There is room for {room}."))
                .advise("'start' alone takes none."));
        }
        party.extend(companions);
        Ok(Move::Party(party))
    }

    fn line_of(mv: &Move) -> Option<String> {
        Some(mv.to_string())
    }

    fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        if self.phase == Phase::Fight {
            for member in self.living() {
                moves.push(Move::Fight { member: member.id, weapon: false });
                if member.weapon {
                    moves.push(Move::Fight { member: member.id, weapon: true });
                }
            }
        } else if self.phase == Phase::Way {
            moves.extend(self.open_exits().map(|(way, _)| Move::Go(way)));
        }
        moves
    }

    /// A player fights with their own member. The leader, who is the first player with a living
    /// member, picks the way and fights with the companions. Anyone may move for one who is away.
    fn owner(&self, mv: &Move, seats: &[SeatState]) -> Option<usize> {
        let mut played = (0..self.party.len().min(seats.len()))
            .filter(|&seat| seats[seat] != SeatState::Resigned);
        let fighter = match *mv {
            Move::Fight { member, .. } => {
                played.clone().find(|&seat| self.party[seat].id == member)
            }
            _ => None,
        };
        let owner = fighter.or_else(|| played.find(|&seat| self.party[seat].alive))?;
        if seats[owner] == SeatState::Present { Some(owner) } else { None }
    }
}
