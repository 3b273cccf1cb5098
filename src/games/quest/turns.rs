//! Whose move it is, when several players share one Fellowship.
//!
//! Seat `n` plays member `n` of the party. Members past the last seat are companions.

use protocol::{Code, Refusal};

use super::{Folk, MAX_COMPANIONS, Member, Move};
use crate::util::words::count;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum SeatState {
    Present,
    Away,
    Resigned,
}

pub(crate) struct Turns<'a> {
    pub party: &'a [Member],
    pub seats: Vec<SeatState>,
}

impl Turns<'_> {
    /// The seat that a move belongs to. `None` lets anyone make it, since that player is away.
    ///
    /// A player fights with their own member. The leader, who is the first player with a living
    /// member, picks the way and fights with the companions.
    pub(crate) fn owner(&self, mv: &Move) -> Option<usize> {
        let mut played = (0..self.party.len().min(self.seats.len()))
            .filter(|&seat| self.seats[seat] != SeatState::Resigned);
        let fights = |&seat: &usize| matches!(mv, Move::Fight { member, .. } if *member == self.party[seat].id);
        let owner = played.clone().find(fights);
        let owner = owner.or_else(|| played.find(|&seat| self.party[seat].alive))?;
        (self.seats[owner] == SeatState::Present).then_some(owner)
    }

    /// The seat that may set the Fellowship out: the first whose player is present.
    pub(crate) fn starter(&self) -> Option<usize> {
        self.seats.iter().position(|&seat| seat == SeatState::Present)
    }
}

/// The move that sets out with the players who `joined` the hobbit, and `companions` after them.
pub(crate) fn shared_party(joined: &[Folk], companions: &[Folk]) -> Result<Move, Refusal> {
    let room = MAX_COMPANIONS.saturating_sub(joined.len());
    if companions.len() > room {
        let room = count(room, "companion");
        return Err(Code::BadParty
            .because(format!("There is room for {room}."))
            .advise("'start' alone takes none."));
    }
    Ok(Move::Party([joined, companions].concat()))
}
