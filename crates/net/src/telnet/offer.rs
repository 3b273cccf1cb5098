//! One option that we offer to perform, such as echo, and where the client stands on it.

use super::commands::{DO, WILL, WONT};

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Stance {
    #[default]
    Off,
    Asked,
    On,
    /// We do not ask again, which would loop.
    Refused,
}

#[derive(Default)]
pub(super) struct Offer {
    pub stance: Stance,
    /// Our withdrawals that the client is yet to confirm. Its `DONT` for one is no refusal.
    unconfirmed: u8,
    /// We have just said no to the client, and some clients confirm that too.
    has_declined: bool,
}

impl Offer {
    /// Returns what to send.
    pub(super) fn want(&mut self, on: bool) -> Option<u8> {
        match (self.stance, on) {
            (Stance::Off, true) => {
                self.stance = Stance::Asked;
                self.has_declined = false;
                Some(WILL)
            }
            (Stance::Asked | Stance::On, false) => {
                self.stance = Stance::Off;
                self.unconfirmed = self.unconfirmed.saturating_add(1);
                Some(WONT)
            }
            _ => None,
        }
    }

    /// Takes a `DO` or a `DONT`, and returns what to send.
    pub(super) fn hear(&mut self, verb: u8) -> Option<u8> {
        match (self.stance, verb == DO) {
            (Stance::Asked | Stance::On, true) => self.stance = Stance::On,
            // A late answer to an offer that we have since withdrawn.
            (_, true) if self.unconfirmed > 0 => {}
            (_, true) => {
                self.stance = Stance::Off;
                self.has_declined = true;
                return Some(WONT);
            }
            (_, false) if self.unconfirmed > 0 => self.unconfirmed -= 1,
            (_, false) if std::mem::take(&mut self.has_declined) => {}
            (before, false) => {
                self.stance = Stance::Refused;
                return (before == Stance::On).then_some(WONT);
            }
        }
        None
    }

    /// Whether the client has agreed, or may be about to.
    pub(super) fn is_standing(&self) -> bool {
        matches!(self.stance, Stance::Asked | Stance::On)
    }
}
