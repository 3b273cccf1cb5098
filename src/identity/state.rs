//! Who one connection is. Each transition is a plain function to the next identity or a refusal.

#[cfg(test)]
mod tests;

use net::PublicKey;
use protocol::{Code, Refusal};

use super::secret::{ResumeCode, Token};
use super::{Player, Settings};
use crate::ids::PlayerId;
use crate::names::Name;

#[derive(Clone)]
pub(crate) struct Identity {
    id: PlayerId,
    name: Name,
    settings: Settings,
    muted: bool,
    role: Role,
    /// The SSH key that the connection came with.
    key: Option<(PublicKey, KeyOwner)>,
}

#[derive(Clone)]
enum Role {
    Guest {
        /// The guest's resume code, once they have been given it or have typed it.
        code: Option<ResumeCode>,
    },
    Account {
        /// The hash of the password that this connection signed in with. It may have been reset
        /// since.
        password_hash: String,
        /// The one that it signed in with or was given, which signing out ends.
        token: Option<Token>,
        is_host: bool,
    },
}

/// Whom a connection's key brings back.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum KeyOwner {
    /// It will be given to this player, once they have something to come back to.
    Undecided,
    Me,
    NotMe,
}

/// The id of a guest who is signing in to an account. Only [`Identity::sign_in`] makes one, so
/// nothing that takes one can be asked to merge an account.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct GuestId(PlayerId);

/// A player as the store has them.
#[derive(Clone)]
pub(super) struct Stored {
    pub player: Player,
    /// `None` for a guest.
    pub password_hash: Option<String>,
    pub is_host: bool,
    /// A guest who has nothing stored, and whom the sweeper has begun to wait for.
    pub is_idle: bool,
}

/// How a connection has shown who it is.
#[derive(Clone)]
pub(super) enum Proof {
    Password { account: PlayerId, hash: String },
    Token(Token),
    Code(ResumeCode),
    Key(PublicKey),
}

pub(super) struct SignIn {
    pub next: Identity,
    /// The guest whose games, scores and blocks come along.
    pub merged: Option<GuestId>,
}

impl GuestId {
    #[cfg(test)]
    pub(crate) fn of(guest: PlayerId) -> Self {
        Self(guest)
    }

    pub(crate) fn id(self) -> PlayerId {
        self.0
    }
}

impl Identity {
    /// How every connection begins.
    pub(super) fn guest(id: PlayerId) -> Self {
        let Player { name, settings, muted, .. } = Player::guest(id);
        Self { id, name, settings, muted, role: Role::Guest { code: None }, key: None }
    }

    pub(crate) fn id(&self) -> PlayerId {
        self.id
    }

    pub(crate) fn name(&self) -> &Name {
        &self.name
    }

    pub(crate) fn settings(&self) -> Settings {
        self.settings
    }

    pub(crate) fn player(&self) -> Player {
        let Self { id, settings, muted, .. } = *self;
        Player { id, name: self.name.clone(), account: self.is_account(), muted, settings }
    }

    pub(crate) fn is_account(&self) -> bool {
        matches!(self.role, Role::Account { .. })
    }

    /// As of the last [`Identities::confirm`](super::Identities::confirm).
    pub(crate) fn is_host(&self) -> bool {
        matches!(self.role, Role::Account { is_host: true, .. })
    }

    pub(crate) fn is_known_by_key(&self) -> bool {
        matches!(self.key, Some((_, KeyOwner::Me)))
    }

    /// The key of someone else, whom this guest could sign in as.
    pub(crate) fn key_of_other_player(&self) -> Option<PublicKey> {
        match self.key {
            Some((key, KeyOwner::NotMe)) if !self.is_account() => Some(key),
            _ => None,
        }
    }

    /// The key that should now be stored as this player's.
    pub(super) fn key_to_claim(&self) -> Option<PublicKey> {
        let Some((key, KeyOwner::Undecided)) = self.key else { return None };
        let is_worth_keeping = self.code().is_some() || self.player() != Player::guest(self.id);
        if is_worth_keeping { Some(key) } else { None }
    }

    pub(super) fn key(&self) -> Option<PublicKey> {
        self.key.map(|(key, _)| key)
    }

    pub(super) fn code(&self) -> Option<ResumeCode> {
        if let Role::Guest { code } = self.role { code } else { None }
    }

    pub(super) fn token(&self) -> Option<Token> {
        if let Role::Account { token, .. } = self.role { token } else { None }
    }

    pub(super) fn password_hash(&self) -> Option<&str> {
        match &self.role {
            Role::Account { password_hash, .. } => Some(password_hash),
            Role::Guest { .. } => None,
        }
    }

    pub(super) fn check_is_guest(&self) -> Result<(), Refusal> {
        if self.is_account() {
            return Err(Code::Account
                .because(format!("You are signed in as {}.", self.name))
                .advise("'logout' first."));
        }
        Ok(())
    }

    pub(super) fn rename(&self, name: Name) -> Result<Self, Refusal> {
        if self.is_account() {
            return Err(Code::Account
                .because("An account keeps its name.")
                .advise("After 'logout', you can take another."));
        }
        Ok(Self { name, ..self.clone() })
    }

    /// The id stays, and with it the guest's games.
    pub(super) fn register(&self, name: Name, password_hash: String) -> Result<Self, Refusal> {
        self.check_is_guest()?;
        let role = Role::Account { password_hash, token: None, is_host: false };
        Ok(Self { name, role, ..self.clone() }.with_key_owner(KeyOwner::Undecided))
    }

    /// What was chosen on this connection still holds, and so does a mute.
    pub(super) fn sign_in(&self, stored: &Stored, proof: &Proof) -> Result<SignIn, Refusal> {
        self.check_is_guest()?;
        let role = match stored.password_hash.clone() {
            Some(password_hash) => {
                let token = if let Proof::Token(token) = proof { Some(*token) } else { None };
                Role::Account { password_hash, token, is_host: stored.is_host }
            }
            None => {
                Role::Guest { code: if let Proof::Code(code) = proof { Some(*code) } else { None } }
            }
        };
        let next = Self {
            id: stored.player.id,
            name: stored.player.name.clone(),
            settings: stored.player.settings.overridden_by(self.settings),
            muted: stored.player.muted || self.muted,
            role,
            key: self.key,
        };
        let owner = if matches!(proof, Proof::Key(_)) { KeyOwner::Me } else { KeyOwner::Undecided };
        let merged = if next.is_account() { Some(GuestId(self.id)) } else { None };
        Ok(SignIn { next: next.with_key_owner(owner), merged })
    }

    /// The new guest keeps the settings of the screen, since it is the same screen, and any mute.
    pub(super) fn sign_out(&self, guest: PlayerId) -> Self {
        let settings = Settings { chat_off: false, private: false, ..self.settings };
        let next = Self { settings, muted: self.muted, key: self.key, ..Self::guest(guest) };
        next.with_key_owner(KeyOwner::Undecided)
    }

    /// Every token and key ends with the old password. This connection's key is then claimed again.
    pub(super) fn with_password(&self, password_hash: String) -> Self {
        let Role::Account { is_host, .. } = self.role else { return self.clone() };
        let role = Role::Account { password_hash, token: None, is_host };
        Self { role, ..self.clone() }.with_key_owner(KeyOwner::Undecided)
    }

    pub(super) fn with_token(&self, new: Token) -> Self {
        let mut next = self.clone();
        if let Role::Account { token, .. } = &mut next.role {
            *token = Some(new);
        }
        next
    }

    pub(super) fn with_host_rights(&self, granted: bool) -> Self {
        let mut next = self.clone();
        if let Role::Account { is_host, .. } = &mut next.role {
            *is_host = granted;
        }
        next
    }

    pub(super) fn with_code(&self, new: ResumeCode) -> Self {
        let mut next = self.clone();
        if let Role::Guest { code } = &mut next.role {
            *code = Some(new);
        }
        // A guest who needed a code may have been pruned meanwhile, together with their key.
        if next.is_known_by_key() { next.with_key_owner(KeyOwner::Undecided) } else { next }
    }

    pub(super) fn with_settings(&self, settings: Settings) -> Self {
        Self { settings, ..self.clone() }
    }

    pub(super) fn with_muted(&self, muted: bool) -> Self {
        Self { muted, ..self.clone() }
    }

    pub(super) fn with_key(&self, key: PublicKey, owner: KeyOwner) -> Self {
        Self { key: Some((key, owner)), ..self.clone() }
    }

    fn with_key_owner(self, owner: KeyOwner) -> Self {
        Self { key: self.key().map(|key| (key, owner)), ..self }
    }
}
