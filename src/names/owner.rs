//! Whose a name on a result is. A guest's name can pass to someone else, and their results cannot.

use super::Name;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum NameOwner {
    Account,
    Guest,
    /// A guest, whose name someone else has since registered.
    GuestWithNamesake,
}

impl NameOwner {
    pub(crate) fn is_account(self) -> bool {
        self == Self::Account
    }

    /// The name as people are shown it, which cannot pass for an account's unless it is one.
    pub(crate) fn label(self, name: &Name) -> String {
        if self == Self::GuestWithNamesake { format!("{name} (guest)") } else { name.to_string() }
    }
}
