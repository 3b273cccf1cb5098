//! Which players are at a table now, and whether a line from one of them is in turn and in time.

use std::time::Duration;

use games::words::quote;
use games::{MAX_SEATS, Scoring, SeatState, Turns};
use protocol::{Code, Phase, Prompt, Refusal};
use tokio::time::Instant;

use super::Request;
use crate::ids::{PlayerId, Seq};
use crate::names::Name;
use crate::screens::text_of;
use crate::table::game::AnyGame;
use crate::table::{Record, Seat};

/// A person takes longer than this to read a new question and answer it.
const REACTION_TIME: Duration = Duration::from_secs(2);

/// Proof of holding a seat. Sitting down issues a new one, so a replaced connection cannot move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Ticket(u64);

pub(super) struct Seating {
    present: Vec<(PlayerId, Ticket)>,
    tickets_issued: u64,
    /// The last event of each seat's latest move.
    moved_at: [Seq; MAX_SEATS],
    /// The seat that made the latest move, and the game as it stood before it.
    latest: Option<(usize, Box<dyn AnyGame>)>,
    /// `None` once the move has waited so long that anyone may make it.
    waiting_since: Option<Instant>,
}

impl Seating {
    pub(super) fn new() -> Self {
        Self {
            present: Vec::new(),
            tickets_issued: 0,
            moved_at: Default::default(),
            latest: None,
            waiting_since: Some(Instant::now()),
        }
    }

    pub(super) fn sit(&mut self, player: PlayerId) -> Ticket {
        self.stand(player);
        self.tickets_issued += 1;
        self.present.push((player, Ticket(self.tickets_issued)));
        Ticket(self.tickets_issued)
    }

    pub(super) fn stand(&mut self, player: PlayerId) {
        self.present.retain(|(seated, _)| *seated != player);
    }

    pub(super) fn present(&self) -> impl Iterator<Item = PlayerId> {
        self.present.iter().map(|(player, _)| *player)
    }

    pub(super) fn is_present(&self, player: PlayerId) -> bool {
        self.present().any(|seated| seated == player)
    }

    pub(super) fn holder(&self, ticket: Ticket) -> Option<PlayerId> {
        self.present.iter().find(|(_, held)| *held == ticket).map(|(player, _)| *player)
    }

    pub(super) fn seat_held_by(&self, record: &Record, ticket: Ticket) -> Result<usize, Refusal> {
        let seat = self.holder(ticket).and_then(|player| record.seat_of(player));
        seat.ok_or_else(|| Code::Stale.because("This game is now played from another connection."))
    }

    pub(super) fn note_move(&mut self, seat: Option<usize>, seq: Seq, before: Box<dyn AnyGame>) {
        self.latest = seat.map(|seat| (seat, before));
        if let Some(moved_at) = seat.and_then(|seat| self.moved_at.get_mut(seat)) {
            *moved_at = seq;
        }
        self.restart_wait();
    }

    pub(super) fn restart_wait(&mut self) {
        self.waiting_since = Some(Instant::now());
    }

    pub(super) fn waiting_since(&self) -> Option<Instant> {
        self.waiting_since
    }

    /// Opens an overdue move to all. Returns whether that gave anyone a choice they lacked.
    pub(super) fn open_turn(&mut self, record: &Record, timeout: Duration) -> bool {
        if self.waiting_since.is_none_or(|since| since.elapsed() < timeout) {
            return false;
        }
        let before = self.owners(record);
        self.waiting_since = None;
        let has_opened = self.may_anyone_start(record) || self.owners(record) != before;
        self.present.len() > 1 && has_opened
    }

    /// Once a move is overdue, the game is told that everyone is away.
    fn seat_states(&self, record: &Record) -> Vec<SeatState> {
        let state = |seat: &Seat| {
            if seat.resigned {
                SeatState::Resigned
            } else if self.is_present(seat.player) && self.waiting_since.is_some() {
                SeatState::Present
            } else {
                SeatState::Away
            }
        };
        record.seats.iter().map(state).collect()
    }

    fn owners(&self, record: &Record) -> Vec<(String, Option<usize>)> {
        record.game.owners(&self.seat_states(record))
    }

    /// Each move that only one of several players may make now, with that player's name.
    pub(super) fn reserved(&self, record: &Record) -> Vec<(String, Name)> {
        if self.present.len() < 2 || record.turns() != Turns::BySeat || record.is_gathering() {
            return Vec::new();
        }
        let owners = self.owners(record).into_iter();
        owners.filter_map(|(line, owner)| Some((line, record.mover(owner)?))).collect()
    }

    pub(super) fn may_move(&self, record: &Record, seat: usize) -> bool {
        if record.is_over() || !self.is_present(record.seats[seat].player) {
            false
        } else if record.is_gathering() {
            self.check_starter(record, seat).is_ok()
        } else if record.turns() == Turns::BySeat {
            self.owners(record).iter().any(|(_, owner)| owner.is_none_or(|owner| owner == seat))
        } else {
            true
        }
    }

    /// Refuses an act that comes at the wrong time, or from the wrong seat.
    pub(super) fn check(
        &self,
        record: &Record,
        seat: usize,
        request: Request,
    ) -> Result<(), Refusal> {
        if record.is_over() {
            return Err(
                Code::GameOver.because("The game had just ended, so your line was not played.")
            );
        }
        match request {
            Request::Answer { .. } if record.is_gathering() => {
                Err(Code::WrongPlace.because("This game has not started yet."))
            }
            Request::Answer { line, seen } if record.turns() == Turns::BySeat => {
                self.check_turn(record, seat, line, seen)
            }
            Request::Start(_) => self.check_starter(record, seat),
            Request::FreeSeat if !record.is_gathering() => Err(Code::Stale
                .because("The game has just started.")
                .advise("'leave' now puts it aside.")),
            _ => Ok(()),
        }
    }

    /// `line` was typed after seeing event `seen`.
    fn check_turn(
        &self,
        record: &Record,
        seat: usize,
        line: &str,
        seen: Seq,
    ) -> Result<(), Refusal> {
        let mut others = self.moved_at.iter().enumerate().filter(|&(other, _)| other != seat);
        if let Some((quicker, _)) = others.find(|&(_, &moved_at)| moved_at > seen) {
            return Err(too_slow(record, quicker));
        }
        let seats = self.seat_states(record);
        let parse_error = match record.game.owner_of(seat, line, &seats) {
            Ok(Some(owner)) if owner != seat => return Err(not_your_turn(record, owner)),
            Ok(_) => return Ok(()),
            Err(parse_error) => parse_error,
        };
        // The move had been sent to them, but they were already typing to the old question.
        if let Some((quicker, _)) = self.beaten_to(record, seat, line) {
            return Err(too_slow(record, quicker));
        }
        if self.may_move(record, seat) {
            return Err(parse_error);
        }
        let cause = format!("{} is not a command, and the move is another player's.", quote(line));
        Err(parse_error.code.because(cause).advise("'say TEXT' talks to them."))
    }

    /// Refuses a line that comes just after another's move, if it was typed to the old question and
    /// would now make another move.
    pub(super) fn check_typed_in_time(
        &self,
        record: &Record,
        seat: usize,
        line: &str,
    ) -> Result<(), Refusal> {
        let Some((quicker, old_phase)) = self.beaten_to(record, seat, line) else { return Ok(()) };
        let means_another_move = if old_phase == record.game.phase() {
            // A way leads on from the cave that the other has just chosen.
            old_phase == Phase::Way && !record.seats[quicker].resigned
        } else {
            // A number is a fighter at one question and a cave at the other.
            line.parse::<u32>().is_ok()
        };
        let is_soon = self.waiting_since.is_some_and(|since| since.elapsed() < REACTION_TIME);
        if means_another_move && is_soon { Err(too_slow(record, quicker)) } else { Ok(()) }
    }

    /// If another seat made the latest move, and `line` would have answered the same question:
    /// that seat, and the question.
    fn beaten_to(&self, record: &Record, seat: usize, line: &str) -> Option<(usize, Phase)> {
        let (quicker, before) = self.latest.as_ref()?;
        let fits = *quicker != seat
            && before.has_begun()
            && before.owner_of(seat, line, &self.seat_states(record)).is_ok();
        fits.then(|| (*quicker, before.phase()))
    }

    /// The first player who is present starts the game.
    fn check_starter(&self, record: &Record, seat: usize) -> Result<(), Refusal> {
        if !record.is_gathering() {
            return Err(Code::WrongPlace.because("This game has already started."));
        }
        match record.seats.iter().position(|seat| self.is_present(seat.player)) {
            Some(starter) if starter != seat && !self.may_anyone_start(record) => {
                let group = text_of(record.kind()).group;
                Err(Code::NotOwner
                    .because(format!("Only {} can start this {group}.", name(record, starter))))
            }
            _ => Ok(()),
        }
    }

    /// Where strangers meet, an idle owner cannot keep the rest waiting.
    fn may_anyone_start(&self, record: &Record) -> bool {
        record.is_gathering()
            && record.spec().scoring == Scoring::Win
            && self.waiting_since.is_none()
    }
}

fn name(record: &Record, seat: usize) -> &str {
    record.seats.get(seat).map(|seat| seat.name.as_str()).unwrap_or_default()
}

fn too_slow(record: &Record, quicker: usize) -> Refusal {
    let quicker = name(record, quicker);
    Code::Stale.because(format!("{quicker} moved first, so your line was not played."))
}

fn not_your_turn(record: &Record, owner: usize) -> Refusal {
    let prompt = Prompt::from(record.game.phase());
    let advice = text_of(record.kind()).out_of_turn.iter().find(|(at, _)| *at == prompt);
    Code::NotYourTurn
        .because(format!("That move is {}'s to make.", name(record, owner)))
        .advise(advice.map_or("", |(_, advice)| advice))
}
