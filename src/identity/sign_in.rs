//! Signing in. A password, a token, a resume code and an SSH key all take this one path.
//!
//! A guest is merged in three steps: `Merging` is published, so that races hand over the guest's
//! places; the merge is stored; and `Changed` has every table and race read its players again.

use std::sync::Arc;

use protocol::{Code, Refusal};

use super::online::Reservation;
use super::secret::{Password, ResumeCode, Token};
use super::state::{Proof, SignIn, Stored};
use super::{Connection, Dismissal, GuestId, Identities, Player, PlayerEvent, sql};
use crate::cost::Payer;
use crate::db::Quota;
use crate::ids::{GameId, PlayerId};
use crate::names::Name;

/// An account with more unfinished games than this takes over no guest's. Otherwise logins could
/// pile up so many that each write was slow.
const MAX_UNFINISHED_TO_MERGE_INTO: u32 = 1_000;

/// What someone who has just signed in needs to be told.
pub(super) struct Welcome {
    /// Latest first.
    pub unfinished: Vec<GameId>,
    /// The name that a guest had, which someone took while they were away.
    pub lost_name: Option<Name>,
}

impl Identities {
    pub(super) async fn log_in(
        &self,
        connection: &Arc<Connection>,
        name: &str,
        password: Password,
    ) -> Result<Welcome, Refusal> {
        let (account, hash) = self.passwords.check(connection, name, password).await?;
        let welcome = self.sign_in(connection, Proof::Password { account, hash }).await?;
        welcome.ok_or_else(super::accounts::password_has_changed)
    }

    pub(super) async fn use_token(
        &self,
        connection: &Arc<Connection>,
        token: Token,
    ) -> Result<Welcome, Refusal> {
        let ended = || {
            Code::BadResume.because("That token has ended.").advise("'login NAME' signs in again.")
        };
        self.sign_in(connection, Proof::Token(token)).await?.ok_or_else(ended)
    }

    pub(super) async fn use_code(
        &self,
        connection: &Arc<Connection>,
        code: ResumeCode,
    ) -> Result<Welcome, Refusal> {
        self.check_takes_guests()?;
        if let Some(welcome) = self.sign_in(connection, Proof::Code(code)).await? {
            return Ok(welcome);
        }
        let address = connection.address;
        connection.payer.log(|| tracing::warn!(%address, "refused: a wrong resume code"));
        // Only a wrong code is delayed. That is enough, since a code is far too long to guess in
        // parallel.
        self.code_guesses.count_wrong((address, None)).await;
        Err(Code::BadResume.because("No guest has that code.").advise("Check it, and try again."))
    }

    /// `None` if `proof` is no one's.
    pub(super) async fn sign_in(
        &self,
        connection: &Arc<Connection>,
        proof: Proof,
    ) -> Result<Option<Welcome>, Refusal> {
        connection.identity().check_is_guest()?;
        let payer = &connection.payer;
        let Some(found) = self.look_up(payer, &proof).await? else { return Ok(None) };
        // Always the guest and then the account, so that two logins cannot wait for each other.
        let _guest = if found.player.account { Some(self.lock(connection).await?) } else { None };
        let _found = self.changing.lock(found.player.id).await;
        // Read again under the lock, since their older connection may have been changing them.
        let is_the_same = |stored: &Stored| {
            stored.player.id == found.player.id && stored.player.account == found.player.account
        };
        let Some(stored) = self.look_up(payer, &proof).await?.filter(is_the_same) else {
            return Ok(None);
        };
        self.refuse_banned(connection, &stored.player).await?;
        let lost_name = self.become_player(connection, stored, &proof).await?;
        let unfinished = self.load_blocks_and_games(connection).await?;
        let event =
            PlayerEvent::Changed { player: found.player.id, unfinished: unfinished.clone() };
        self.events.publish(payer, event).await?;
        Ok(Some(Welcome { unfinished, lost_name }))
    }

    pub(super) async fn look_up(
        &self,
        payer: &Payer,
        proof: &Proof,
    ) -> Result<Option<Stored>, Refusal> {
        let proof = proof.clone();
        let found = self.store.read(payer, move |db| sql::by_proof(db, &proof)).await?;
        Ok(found.filter(|stored| stored.player.account || self.takes_guests))
    }

    async fn refuse_banned(&self, connection: &Connection, player: &Player) -> Result<(), Refusal> {
        let Connection { payer, address, .. } = connection;
        let Player { id, ref name, .. } = *player;
        if self.store.read(payer, move |db| sql::is_banned(db, id)).await? {
            payer.log(|| tracing::warn!(%address, player = ?name.as_str(), "refused: banned"));
            return Err(
                Code::Banned.because(format!("{name} is banned here. Only a host can lift that."))
            );
        }
        Ok(())
    }

    /// Stores the sign-in, and swaps the connection's identity. Returns the name that a guest has
    /// lost, if any.
    async fn become_player(
        &self,
        connection: &Arc<Connection>,
        mut stored: Stored,
        proof: &Proof,
    ) -> Result<Option<Name>, Refusal> {
        let payer = &connection.payer;
        let as_stored = stored.player.clone();
        let id = as_stored.id;
        let (lost_name, _reservation) = self.reclaim_name(connection, &mut stored.player).await?;

        let SignIn { next, merged } = connection.identity().sign_in(&stored, proof)?;
        if let Some(guest) = merged {
            self.merge(payer, guest, id).await?;
        }
        let player = next.player();
        if player != as_stored || stored.is_idle || lost_name.is_some() {
            let save = move |db: &_| {
                sql::update(db, &player)?;
                sql::guests::note_return(db, id)
            };
            self.store.write(payer, Quota::Exempt, save).await?;
        }
        let was = connection.name();
        self.online.try_change(connection, |now| Ok(now.sign_in(&stored, proof)?.next))?;
        payer.log(
            || tracing::info!(was = ?was.as_str(), player = ?next.name().as_str(), "signed in"),
        );
        Ok(lost_name)
    }

    /// Reserves the name that a returning guest had. If someone took it while they were away, they
    /// go back to their number, and the lost name is returned.
    async fn reclaim_name(
        &self,
        connection: &Connection,
        player: &mut Player,
    ) -> Result<(Option<Name>, Option<Reservation<'_>>), Refusal> {
        if player.account {
            return Ok((None, None));
        }
        let payer = &connection.payer;
        let id = player.id;
        if player.name.skeleton().is_none() {
            // They have only their number, perhaps because an account has registered their name.
            let lost = self.store.read(payer, move |db| sql::guests::lost_name(db, id)).await?;
            return Ok((lost, None));
        }
        match self.reserve(payer, &player.name, &[id, connection.id()]).await {
            Ok(reservation) => Ok((None, reservation)),
            Err(Refusal { code: Code::NameTaken | Code::BadName, .. }) => {
                let lost = std::mem::replace(&mut player.name, Name::guest(id));
                Ok((Some(lost), None))
            }
            Err(refusal) => Err(refusal),
        }
    }

    /// This takes several commits. The guest's code works until the last, so if it is cut short, they
    /// can come back and sign in again, which moves the rest.
    async fn merge(&self, payer: &Payer, guest: GuestId, account: PlayerId) -> Result<(), Refusal> {
        let is_needed = move |db: &_| {
            Ok(sql::by_id(db, guest.id())?.is_some()
                && !sql::has_unfinished(db, account, MAX_UNFINISHED_TO_MERGE_INTO)?)
        };
        if !self.store.read(payer, is_needed).await? {
            return Ok(());
        }
        self.events.publish(payer, PlayerEvent::Merging { guest, account }).await?;
        let merge_scores = self.merge_scores;
        let merge = move |db: &_| sql::merge::merge(db, guest, account, merge_scores);
        if !self.store.write(payer, Quota::Exempt, merge).await? {
            return Err(Code::Account.because("Only a guest's games can come along to an account."));
        }
        Ok(())
    }

    /// Runs once the player is online, so that a block or a ban finds them there or in the store.
    /// Returns their unfinished games.
    async fn load_blocks_and_games(&self, connection: &Connection) -> Result<Vec<GameId>, Refusal> {
        let id = connection.id();
        let query = move |db: &_| {
            Ok((
                sql::blocks::against(db, id)?,
                sql::blocks::of(db, id)?,
                sql::is_banned(db, id)?,
                sql::unfinished(db, id)?,
            ))
        };
        connection.clear_blockers();
        let (blockers, blocks, is_banned, unfinished) =
            self.store.read(&connection.payer, query).await?;
        connection.add_blockers(blockers);
        if is_banned {
            connection.inbox.dismiss(Dismissal::Banned);
        }
        // Those whom the guest blocked know the block only by the guest's id.
        for blocked in blocks.iter().filter_map(|(blocked, _)| self.online.get(*blocked)) {
            blocked.add_blockers([id]);
        }
        Ok(unfinished)
    }
}
