//! Which players are at a table now, and whether a line from one of them is in turn and in time.

use std::time::Duration;

use protocol::{Code, Phase, Refusal};
use tokio::time::Instant;

use crate::games::quest::{self, Folk, MAX_COMPANIONS, MemberId, SeatState, Turns};
use crate::games::{Game, Move};
use crate::identity::PlayerId;
use crate::model::{Mode, Record, Seat, Seq};
use crate::util::words::quote;

/// Proof of holding a seat. Sitting down issues a new one, so a replaced connection cannot move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Ticket(u64);

pub(super) struct Seating {
    present: Vec<(PlayerId, Ticket)>,
    tickets_issued: u64,
    /// The last event of each seat's latest move.
    moved_at: [Seq; 1 + MAX_COMPANIONS],
    /// The seat that made the latest move, and the game as it stood before it.
    latest: Option<Box<(usize, Game)>>,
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

    pub(super) fn note_move(&mut self, seat: Option<usize>, seq: Seq, before: Game) {
        self.latest = seat.map(|seat| Box::new((seat, before)));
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
        let is_overdue = self.waiting_since.take_if(|since| since.elapsed() >= timeout).is_some();
        let turns = self.turns(record);
        let was_owned = (record.is_rivals() && record.is_gathering())
            || options(record).any(|mv| turns.owner(&mv).is_some());
        is_overdue && self.present.len() > 1 && was_owned
    }

    fn turns<'a>(&self, record: &'a Record) -> Turns<'a> {
        let state = |seat: &Seat| match (seat.resigned, self.is_present(seat.player)) {
            (true, _) => SeatState::Resigned,
            (_, true) => SeatState::Present,
            (_, false) => SeatState::Away,
        };
        Turns { party: record.game.party(), seats: record.seats.iter().map(state).collect() }
    }

    /// The seat that a move must wait for, if that is not `seat`.
    fn awaited(&self, record: &Record, seat: usize, mv: &quest::Move) -> Option<usize> {
        self.waiting_since.filter(|_| record.header.mode == Mode::Shared)?;
        self.turns(record).owner(mv).filter(|&owner| owner != seat)
    }

    pub(super) fn may_move(&self, record: &Record, seat: usize) -> bool {
        match record.header.mode {
            _ if record.is_over() || !self.is_present(record.seats[seat].player) => false,
            _ if record.is_gathering() => self.check_starter(record, seat).is_ok(),
            Mode::Shared => options(record).any(|mv| self.awaited(record, seat, &mv).is_none()),
            _ => true,
        }
    }

    /// Reads a seat's answer to the game's question, typed after seeing event `seen`.
    pub(super) fn read(
        &self,
        record: &Record,
        seat: usize,
        line: &str,
        seen: Seq,
    ) -> Result<Move, Refusal> {
        let mut others = self.moved_at.iter().enumerate().filter(|&(other, _)| other != seat);
        if let Some((quicker, _)) = others.find(|&(_, &moved_at)| moved_at > seen) {
            return Err(too_slow(record, quicker));
        }
        if record.is_gathering() {
            return Err(Code::WrongPlace.because("The Fellowship has not set out yet."));
        }
        let me = record.game.party().get(seat).map_or(MemberId::HOBBIT, |member| member.id);
        let mv = record.game.read(line, me).map_err(|unread| match self.latest.as_deref() {
            // The move had been sent to them, but they were already typing to the old question.
            Some((quicker, before))
                if *quicker != seat
                    && before.phase() != Phase::Party
                    && before.read(line, me).is_ok() =>
            {
                too_slow(record, *quicker)
            }
            _ if !self.may_move(record, seat) => unread
                .code
                .because(format!(
                    "{} is not a command, and the move is another player's.",
                    quote(line)
                ))
                .advise("'say TEXT' talks to them."),
            _ => unread,
        })?;
        // A move that the rules refuse gets their reason, whoever it belongs to.
        if let Move::Quest(wanted) = &mv
            && let Some(owner) = self.awaited(record, seat, wanted)
            && record.game.decide(&mv).is_ok()
        {
            return Err(not_your_turn(record, owner));
        }
        Ok(mv)
    }

    /// Strangers meet at a table of Rivals, so there an idle owner cannot keep the rest waiting.
    pub(super) fn check_starter(&self, record: &Record, seat: usize) -> Result<(), Refusal> {
        if !record.is_gathering() {
            return Err(Code::WrongPlace.because("This game has already started."));
        }
        let is_open = record.is_rivals() && self.waiting_since.is_none();
        let Some(starter) = self.turns(record).starter().filter(|&it| it != seat && !is_open)
        else {
            return Ok(());
        };
        let (owner, what) =
            (name(record, starter), if record.is_rivals() { "game" } else { "Fellowship" });
        Err(Code::NotOwner.because(format!("Only {owner} can start this {what}.")))
    }

    /// The move that sets a shared Fellowship out, if `seat` may make it.
    pub(super) fn set_out(
        &self,
        record: &Record,
        seat: usize,
        companions: &[Folk],
    ) -> Result<Move, Refusal> {
        self.check_starter(record, seat)?;
        let joined: Vec<Folk> = record.seats.iter().skip(1).map(|seat| seat.folk).collect();
        quest::shared_party(&joined, companions).map(Move::Quest)
    }
}

fn options(record: &Record) -> impl Iterator<Item = quest::Move> {
    let quest = if let Game::Quest(quest) = &record.game { Some(quest) } else { None };
    quest.into_iter().flat_map(|quest| quest.options())
}

fn name(record: &Record, seat: usize) -> &str {
    record.seats.get(seat).map(|seat| seat.name.as_str()).unwrap_or_default()
}

fn too_slow(record: &Record, quicker: usize) -> Refusal {
    let quicker = name(record, quicker);
    Code::Stale.because(format!("{quicker} moved first, so your line was not played."))
}

fn not_your_turn(record: &Record, owner: usize) -> Refusal {
    let in_fight = record.game.phase() == Phase::Fight;
    let advice = if in_fight { " 'me' fights with your own member." } else { "" };
    Code::NotYourTurn.because(format!("That move is {}'s to make.{advice}", name(record, owner)))
}
