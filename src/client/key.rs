//! The SSH key that a connection came with.

use crate::player::secret::PublicKey;
use crate::player::{Player, PlayerId};

pub(crate) struct HeldKey {
    pub key: PublicKey,
    /// Whom it brings back.
    owner: Option<PlayerId>,
    /// Who the connection was, and whether an account, when that was last decided.
    settled_for: Option<(PlayerId, bool)>,
}

impl HeldKey {
    pub(crate) fn loose(key: PublicKey) -> Self {
        Self { key, owner: None, settled_for: None }
    }

    /// It stays `owner`'s for as long as the connection is `me`.
    pub(crate) fn of(key: PublicKey, owner: PlayerId, me: &Player) -> Self {
        Self { key, owner: Some(owner), settled_for: Some((me.id, me.account)) }
    }

    pub(crate) fn is_settled_for(&self, me: &Player) -> bool {
        self.settled_for == Some((me.id, me.account))
    }

    pub(crate) fn settle(&mut self, me: &Player, is_now_mine: bool) {
        self.settled_for = Some((me.id, me.account));
        self.owner = is_now_mine.then_some(me.id).or(self.owner);
    }

    pub(crate) fn brings_back(&self, me: PlayerId) -> bool {
        self.owner == Some(me)
    }

    pub(crate) fn is_anothers(&self, me: PlayerId) -> bool {
        self.owner.is_some_and(|owner| owner != me)
    }
}
