//! A player as everyone else knows them: an id that owns their games, a name, and their settings.

use serde::{Deserialize, Serialize};

use crate::ids::PlayerId;
use crate::names::{Name, NameOwner};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Player {
    pub id: PlayerId,
    pub name: Name,
    pub account: bool,
    pub muted: bool,
    pub settings: Settings,
}

/// What a player has chosen. `None` leaves the choice to the client.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    pub colour: Option<bool>,
    pub reader: Option<bool>,
    pub width: Option<u16>,
    pub chat_off: bool,
    pub private: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub edit_off: bool,
}

impl Player {
    pub(crate) fn handle(&self) -> Name {
        self.name.handle(self.id, self.account)
    }

    pub(crate) fn name_owner(&self) -> NameOwner {
        if self.account { NameOwner::Account } else { NameOwner::Guest }
    }

    pub(crate) fn guest(id: PlayerId) -> Self {
        Self {
            id,
            name: Name::guest(id),
            account: false,
            muted: false,
            settings: Settings::default(),
        }
    }
}

impl Settings {
    /// These, with `chosen_now` on top: what was just typed on this connection still holds.
    pub(crate) fn overridden_by(self, chosen_now: Self) -> Self {
        Self {
            colour: chosen_now.colour.or(self.colour),
            reader: chosen_now.reader.or(self.reader),
            width: chosen_now.width.or(self.width),
            chat_off: chosen_now.chat_off || self.chat_off,
            private: chosen_now.private || self.private,
            edit_off: chosen_now.edit_off || self.edit_off,
        }
    }
}
