//! How the parties are spoken of, to one reader.

use games::quest::MemberId;
use games::rivals::{PartyId, Scene, SeenParty};
use games::words::capital;

use crate::screens::Viewpoint;

#[derive(Clone, Copy)]
pub(crate) struct Cast<'a> {
    pub scene: &'a Scene,
    /// The reader's own party. A watcher has none.
    pub me: Option<PartyId>,
}

impl<'a> Cast<'a> {
    /// `None` before the start.
    pub(super) fn of(scene: &'a Option<Scene>, viewpoint: Viewpoint) -> Option<Self> {
        let me = match viewpoint {
            Viewpoint::Seat(seat) => PartyId::of_seat(seat),
            Viewpoint::Watcher => None,
        };
        Some(Self { scene: scene.as_ref()?, me })
    }

    pub(super) fn mine(self) -> Option<&'a SeenParty> {
        self.scene.party(self.me?)
    }

    pub(super) fn is_me(self, party: PartyId) -> bool {
        self.me == Some(party)
    }

    /// `you`, `ada`, `computer C`.
    pub(super) fn name(self, party: PartyId) -> &'a str {
        if self.is_me(party) { "you" } else { self.scene.party(party).map_or("", |it| &it.name) }
    }

    /// `you go`, `ada goes`.
    pub(super) fn does(self, party: PartyId, you: &str, another: &str) -> String {
        format!("{} {}", self.name(party), if self.is_me(party) { you } else { another })
    }

    /// `your elf1`, `ada's hobbit`.
    pub(super) fn member(self, party: PartyId, member: MemberId) -> String {
        if self.is_me(party) {
            format!("your {member}")
        } else {
            format!("{}'s {member}", self.name(party))
        }
    }

    /// A sentence that opens with `party`. A player's own name keeps its small letter.
    pub(super) fn sentence(self, party: PartyId, text: String) -> String {
        let is_named = !self.is_me(party) && self.scene.party(party).is_some_and(|it| !it.computer);
        if is_named { text } else { capital(&text) }
    }
}
