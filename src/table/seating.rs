//! Who is at a table, and whose move it is.

use std::time::Duration;

use tokio::time::Instant;

use super::Ticket;
use crate::games::quest::{self, Folk, MOST_COMPANIONS, Member, MemberId};
use crate::games::{Game, Move, Phase, Scene};
use crate::model::{Mode, Record, Seat, Seq, StoredMove};
use crate::player::PlayerId;
use crate::refusal::{Code, Refusal};
use crate::util::words::count;
use crate::view::{Entry, Happening, SeenSeat, TableScene};

/// Seat `n` plays member `n` of the party. Members past the last seat are companions.
pub(super) struct Seating {
    present: Vec<(PlayerId, Ticket)>,
    /// The last event of each seat's latest move.
    moved_at: [Seq; 1 + MOST_COMPANIONS],
    /// Who made the latest move, and the game as it stood before it.
    latest: Option<Box<(usize, Game)>>,
    /// `None` once the move has waited so long that anyone may make it.
    waiting_since: Option<Instant>,
}

pub(super) fn is_gathering(record: &Record) -> bool {
    record.header.mode == Mode::Shared && record.game.phase() == Phase::Party
}

/// Whether this seat's resignation ends the game.
pub(super) fn is_last_to_play(record: &Record, seat: usize) -> bool {
    let mut seats = record.seats.iter().enumerate();
    !is_gathering(record) && seats.all(|(place, other)| place == seat || other.resigned)
}

/// `the hobbit`, `an elf`, `a dwarf`.
pub(super) fn describe(record: &Record, seat: &Seat) -> &'static str {
    match seat.folk {
        _ if record.seat_of(seat.player) == Some(0) => "the hobbit",
        Folk::Elf => "an elf",
        _ => "a dwarf",
    }
}

/// A stored move as a watcher saw it, given the game just after it.
pub(crate) fn past_entry(record: &Record, stored: Option<StoredMove>) -> Entry {
    let happening = stored.map_or(Happening::Nothing, |StoredMove { seat, events, .. }| {
        Happening::Move { by: record.mover(seat), events }
    });
    Entry::new(happening, Seating::new().scene(record))
}

fn party(record: &Record) -> &[Member] {
    match &record.game {
        Game::Quest(quest) => quest.party(),
        Game::Zero(_) => &[],
    }
}

impl Seating {
    pub(super) fn new() -> Self {
        Self {
            present: Vec::new(),
            moved_at: Default::default(),
            latest: None,
            waiting_since: Some(Instant::now()),
        }
    }

    pub(super) fn sit(&mut self, player: PlayerId, ticket: Ticket) {
        self.stand(player);
        self.present.push((player, ticket));
    }

    pub(super) fn stand(&mut self, player: PlayerId) {
        self.present.retain(|(seated, _)| *seated != player);
    }

    pub(super) fn present(&self) -> impl Iterator<Item = PlayerId> {
        self.present.iter().map(|(player, _)| *player)
    }

    pub(super) fn anyone_present(&self) -> bool {
        !self.present.is_empty()
    }

    pub(super) fn holder(&self, ticket: Ticket) -> Option<PlayerId> {
        self.present.iter().find(|(_, held)| *held == ticket).map(|(player, _)| *player)
    }

    pub(super) fn seat_held_by(&self, record: &Record, ticket: Ticket) -> Result<usize, Refusal> {
        let seat = self.holder(ticket).and_then(|player| record.seat_of(player));
        seat.ok_or_else(|| Code::Stale.because("This game is now played from another connection."))
    }

    fn is_present(&self, seat: &Seat) -> bool {
        self.present().any(|player| player == seat.player)
    }

    pub(super) fn note_move(&mut self, seat: Option<usize>, seq: Seq, before: Game) {
        self.latest = seat.map(|seat| Box::new((seat, before)));
        if let Some(moved_at) = seat.and_then(|seat| self.moved_at.get_mut(seat)) {
            *moved_at = seq;
        }
        self.waiting_since = Some(Instant::now());
    }

    pub(super) fn waiting_since(&self) -> Option<Instant> {
        self.waiting_since
    }

    /// Opens an overdue move to all. Returns whether that gave anyone a choice they lacked.
    pub(super) fn open_turn(&mut self, record: &Record, patience: Duration) -> bool {
        if self.waiting_since.take_if(|since| since.elapsed() >= patience).is_none() {
            return false;
        }
        let Game::Quest(quest) = &record.game else { return false };
        self.present.len() > 1
            && quest.options().iter().any(|mv| self.chooser(record, mv).is_some())
    }

    /// The seat that a move belongs to, unless its player is gone.
    fn chooser(&self, record: &Record, mv: &quest::Move) -> Option<usize> {
        let mut played = party(record)
            .iter()
            .zip(&record.seats)
            .enumerate()
            .filter(|(_, (_, seat))| !seat.resigned);
        let own = played.clone().find(|(_, (member, _))| {
            matches!(mv, quest::Move::Fight { member: fighter, .. } if *fighter == member.id)
        });
        // The leader, who picks the way and moves the companions.
        let (place, (_, seat)) = own.or_else(|| played.find(|(_, (member, _))| member.alive))?;
        self.is_present(seat).then_some(place)
    }

    /// The seat that a move must wait for, if that is not `seat`.
    fn awaited(&self, record: &Record, seat: usize, mv: &quest::Move) -> Option<usize> {
        self.chooser(record, mv).filter(|&chooser| chooser != seat && self.waiting_since.is_some())
    }

    /// The owner starts a gathering, or else the first player who is here.
    fn starter(&self, record: &Record) -> Option<usize> {
        record.seats.iter().position(|seat| self.is_present(seat))
    }

    /// Reads a seat's answer to the game's question, if that seat may give it.
    pub(super) fn read(
        &self,
        record: &Record,
        seat: usize,
        line: &str,
        seen: Seq,
    ) -> Result<Move, Refusal> {
        let name =
            |seat: usize| record.seats.get(seat).map(|seat| seat.name.as_str()).unwrap_or_default();
        let too_slow = |quicker| {
            Code::Stale
                .because(format!("{} moved first, so your line was not played.", name(quicker)))
        };
        let mut others = self.moved_at.iter().enumerate().filter(|&(other, _)| other != seat);
        if let Some((quicker, _)) = others.find(|&(_, &moved_at)| moved_at > seen) {
            return Err(too_slow(quicker));
        }
        if is_gathering(record) {
            return Err(Code::WrongPlace.because("The Fellowship has not set out yet."));
        }
        let me = party(record).get(seat).map_or(MemberId::HOBBIT, |member| member.id);
        let mv = record.game.read(line, me).map_err(|unread| match self.latest.as_deref() {
            // The news was sent, but a person who was already typing has answered the old question.
            Some((quicker, before))
                if *quicker != seat
                    && before.phase() != Phase::Party
                    && before.read(line, me).is_ok() =>
            {
                too_slow(*quicker)
            }
            _ => unread,
        })?;
        if let Move::Quest(mv) = &mv {
            // A move that the rules refuse gets their reason, whoever it belongs to.
            let awaited = self.awaited(record, seat, mv);
            if let Some(chooser) =
                awaited.filter(|_| record.game.decide(&Move::Quest(mv.clone())).is_ok())
            {
                let own = if record.game.phase() == Phase::Fight {
                    " 'me' fights with your own member."
                } else {
                    ""
                };
                return Err(Code::NotYourTurn
                    .because(format!("That move is {}'s to make.{own}", name(chooser))));
            }
        }
        Ok(mv)
    }

    pub(super) fn set_out(
        &self,
        record: &Record,
        seat: usize,
        companions: Vec<Folk>,
    ) -> Result<Move, Refusal> {
        if !is_gathering(record) {
            return Err(Code::WrongPlace.because("This game has already started."));
        }
        if let Some(starter) = self.starter(record).filter(|&starter| starter != seat) {
            let owner = &record.seats[starter].name;
            return Err(Code::NotOwner.because(format!("Only {owner} can start this Fellowship.")));
        }
        let mut party: Vec<Folk> = record.seats.iter().skip(1).map(|seat| seat.folk).collect();
        let room = MOST_COMPANIONS.saturating_sub(party.len());
        if companions.len() > room {
            let room = count(room, "companion");
            return Err(Code::BadParty
                .because(format!("There is room for {room}. 'start' alone takes none.")));
        }
        party.extend(companions);
        Ok(Move::Quest(quest::Move::Party(party)))
    }

    fn may_move(&self, record: &Record, scene: &Scene, seat: usize) -> bool {
        match scene {
            _ if record.game.phase() == Phase::Over || !self.is_present(&record.seats[seat]) => {
                false
            }
            _ if is_gathering(record) => self.starter(record) == Some(seat),
            Scene::Quest(scene) if record.header.mode == Mode::Shared => {
                scene.options.iter().any(|mv| self.awaited(record, seat, mv).is_none())
            }
            _ => true,
        }
    }

    pub(super) fn scene(&self, record: &Record) -> TableScene {
        let (header, mut scene) = (&record.header, record.game.scene());
        let shared = header.mode == Mode::Shared;
        // A finished game names everyone who played in it.
        let over = record.game.phase() == Phase::Over;
        let playing = record.seats.iter().enumerate().filter(|(_, seat)| over || !seat.resigned);
        if let (true, Scene::Quest(scene)) = (shared, &mut scene) {
            for (place, seat) in playing.clone() {
                if let Some(seen) = scene.party.get_mut(place) {
                    seen.player = Some(seat.name.shared());
                }
            }
        }
        let seen = |(_, seat): (usize, &Seat)| SeenSeat {
            player: seat.player,
            name: seat.name.clone(),
            folk: seat.folk,
            present: self.is_present(seat),
        };
        TableScene {
            game: header.id,
            kind: header.course.kind(),
            course: header.course.clone(),
            seats: playing.clone().map(seen).collect(),
            turn: playing
                .filter(|&(place, _)| self.may_move(record, &scene, place))
                .map(seen)
                .collect(),
            seq: record.seq,
            phase: if is_gathering(record) { Phase::Wait } else { record.game.phase() },
            shared,
            scene,
        }
    }
}
