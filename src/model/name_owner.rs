//! Whose a name on a result is. A guest's name can pass to someone else, and their results cannot.

use serde::{Serialize, Serializer};

use crate::identity::{Name, Player};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum NameOwner {
    Account,
    Guest,
    /// A guest, whose name someone else has since registered.
    GuestWithNamesake,
}

impl NameOwner {
    pub(crate) fn of(player: &Player) -> Self {
        if player.account { Self::Account } else { Self::Guest }
    }

    /// The name as people are shown it, which cannot pass for an account's unless it is one.
    pub(crate) fn label(self, name: &Name) -> String {
        if self == Self::GuestWithNamesake { format!("{name} (guest)") } else { name.to_string() }
    }
}

/// Bots are told whether it is an account's.
impl Serialize for NameOwner {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bool(*self == Self::Account)
    }
}
