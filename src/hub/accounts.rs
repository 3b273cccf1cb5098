//! Signing in and out: a guest by resume code, and an account by password or token.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use super::guesses::Guesses;
use super::passwords::Passwords;
use super::profiles::Profiles;
use super::{Connection, Dismissal, Message, Online};
use crate::config::Config;
use crate::model::GameId;
use crate::player::secret::{Password, ResumeCode, Token};
use crate::player::{Name, Player, PlayerId, Settings};
use crate::refusal::{Code, Refusal};
use crate::store::{self, Adds, Db, Store, moderation, players, tokens};

/// What someone who has just signed in needs to be told.
pub(crate) struct Return {
    /// Latest first.
    pub unfinished: Vec<GameId>,
    /// The name that a guest had, which someone took while they were away.
    pub lost_name: Option<Name>,
}

pub(crate) struct Accounts {
    passwords: Passwords,
    code_guesses: Guesses,
    guest_days: Option<Duration>,
    pub(super) takes_guests: bool,
    store: Arc<Store>,
    online: Arc<Online>,
    profiles: Arc<Profiles>,
}

impl Accounts {
    pub(super) fn new(
        store: &Arc<Store>,
        config: &Config,
        online: &Arc<Online>,
        profiles: &Arc<Profiles>,
    ) -> io::Result<Self> {
        Ok(Self {
            passwords: Passwords::new(store)?,
            code_guesses: Guesses::new(),
            guest_days: config.limits.guest_days.duration(),
            takes_guests: config.guests,
            store: Arc::clone(store),
            online: Arc::clone(online),
            profiles: Arc::clone(profiles),
        })
    }

    /// A code that is refused so still works, should the server take guests again.
    fn check_takes_guests(&self) -> Result<(), Refusal> {
        let text = "Only accounts play on this server, so resume codes are not in use. 'login NAME' signs in.";
        if self.takes_guests { Ok(()) } else { Err(Code::Account.because(text)) }
    }

    /// Stores a guest, and returns the code that brings them back.
    pub(crate) async fn issue_code(&self, connection: &Connection) -> Result<ResumeCode, Refusal> {
        self.check_takes_guests()?;
        let (guest, code, kept_for) = (connection.player(), ResumeCode::draw()?, self.guest_days);
        let save = move |db: &_| {
            players::set_code(db, &guest, code.hash())?;
            players::promise(db, guest.id, kept_for)
        };
        self.store.write(Adds::Something, save).await.map(|_| code)
    }

    /// Ends a guest's resume code, and returns the one that takes its place.
    pub(crate) async fn recode(&self, typed: &str) -> Result<(Player, ResumeCode), Refusal> {
        self.check_takes_guests()?;
        let name = typed.to_owned();
        let mut guests = self.store.read(move |db| players::guests_with_codes(db, &name)).await?;
        // Someone who has lost their code is often back already, as a new guest of the same name.
        guests.sort_by_key(|(guest, has_games)| (!has_games, self.online.get(guest.id).is_some()));
        let Some((guest, _)) = guests.into_iter().next() else {
            return Err(match self.profiles.find(typed).await? {
                Player { account: true, name, .. } => Code::Account.because(format!(
                    "{name} is an account, and has a password. 'questline admin password {name}' gives it a new one."
                )),
                Player { name, .. } => Code::NotFound.because(format!(
                    "{name} has no resume code to replace. 'standings' and 'history' have the names that games were played under."
                )),
            });
        };
        let (id, code) = (guest.id, ResumeCode::draw()?);
        self.store
            .write(Adds::Little, move |db| players::replace_code(db, id, code.hash()))
            .await?;
        if let Some(connection) = self.online.get(id) {
            connection.inbox.send(Message::NewCode(code));
        }
        Ok((guest, code))
    }

    /// Brings a returning guest under today's `guest_days`. If that is news, they must be told.
    pub(crate) async fn renew_promise(&self, guest: PlayerId) -> Result<bool, Refusal> {
        let kept_for = self.guest_days;
        self.store.write(Adds::Little, move |db| players::promise(db, guest, kept_for)).await
    }

    /// Makes this connection the guest whose code this is.
    pub(crate) async fn resume(
        &self,
        connection: &Arc<Connection>,
        code: ResumeCode,
    ) -> Result<Return, Refusal> {
        self.check_takes_guests()?;
        let find = move |db: &_| players::by_code(db, code.hash());
        if let Some(back) = self.sign_in_as_guest(connection, find).await? {
            return Ok(back);
        }
        tracing::warn!(address = %connection.address, "refused: a wrong resume code");
        // Only the refusal waits: a code is far too long to be found by asking in parallel.
        self.code_guesses.count_wrong((connection.address, None)).await;
        Err(Code::BadResume.because("No guest has that code. Check it, and try again."))
    }

    pub(crate) async fn has_code(&self, guest: PlayerId) -> Result<bool, Refusal> {
        self.store.read(move |db| players::has_code(db, guest)).await
    }

    /// Makes this connection the guest that `find` gives, if it gives one.
    pub(super) async fn sign_in_as_guest(
        &self,
        connection: &Arc<Connection>,
        find: impl Fn(&Db) -> store::Result<Option<Player>> + Copy + Send + 'static,
    ) -> Result<Option<Return>, Refusal> {
        let Some(guest) = self.store.read(find).await? else { return Ok(None) };
        // Read again under the lock, since their older connection may have been changing them.
        let _changing = self.profiles.changing.lock(guest.id).await;
        let Some(guest) = self.store.read(find).await? else { return Ok(None) };
        self.refuse_banned(connection, &guest).await?;
        let (name, _reservation) =
            match self.profiles.reserve(&guest.name, &[guest.id, connection.id()]).await {
                Err(Refusal { code: Code::NameTaken | Code::BadName, .. }) => {
                    (Name::guest(guest.id), None)
                }
                reserved => (guest.name.clone(), reserved?),
            };
        let (id, taken) = (guest.id, Some(guest.name.clone()).filter(|had| *had != name));
        let lost_name = match guest.name.likeness() {
            Some(_) => taken,
            None => self.store.read(move |db| players::lost_name(db, id)).await?,
        };
        let unfinished = self.sign_in(connection, guest, name, None).await?;
        if lost_name.is_some() {
            // If this cannot be stored, they are told once more.
            let _ =
                self.store.write(Adds::Little, move |db| players::forget_lost_name(db, id)).await;
        }
        Ok(Some(Return { unfinished, lost_name }))
    }

    pub(crate) async fn register(
        &self,
        connection: &Arc<Connection>,
        name: Name,
        password: Password,
    ) -> Result<(), Refusal> {
        let hash = self.passwords.hash(password).await?;
        let _changing = self.profiles.lock(connection).await?;
        let _reservation = self.profiles.reserve(&name, &[connection.id()]).await?;
        let account = Player { name, account: true, ..connection.player() };
        let (stored, known) = (account.clone(), hash.clone());
        self.store.write(Adds::Something, move |db| players::register(db, &stored, &hash)).await?;
        connection.state.lock().password_hash = Some(known);
        tracing::info!(was = ?connection.name().as_str(), player = ?account.name.as_str(), "registered");
        self.online.set_player(connection, account);
        self.profiles.refresh_games_of(connection.id(), None).await.map(drop)
    }

    /// The guest's games come along.
    pub(crate) async fn log_in(
        &self,
        connection: &Arc<Connection>,
        name: &str,
        password: Password,
    ) -> Result<Return, Refusal> {
        let (id, hash) = self.passwords.check(connection.address, name, password).await?;
        self.sign_in_to_account(connection, id, hash).await
    }

    /// Stores a new token for a connection's account, in place of the one it had, if any.
    pub(crate) async fn issue_token(
        &self,
        connection: &Arc<Connection>,
        old: Option<Token>,
    ) -> Result<Token, Refusal> {
        let _changing = self.profiles.lock(connection).await?;
        let (id, token) = (connection.id(), Token::draw()?);
        let hash = connection.state.lock().password_hash.clone();
        let save = move |db: &_| {
            if players::password_hash(db, id)? != hash {
                return Ok(None);
            }
            old.map_or(Ok(()), |old| tokens::remove(db, old.hash()))?;
            tokens::add(db, id, token.hash()).map(|()| Some(token))
        };
        self.store.write(Adds::Little, save).await?.ok_or_else(password_has_changed)
    }

    pub(crate) async fn use_token(
        &self,
        connection: &Arc<Connection>,
        token: Token,
    ) -> Result<Return, Refusal> {
        match self.store.read(move |db| tokens::owner(db, token.hash())).await? {
            Some((account, hash)) => self.sign_in_to_account(connection, account, hash).await,
            None => {
                Err(Code::BadResume.because("That token has ended. 'login NAME' signs in again."))
            }
        }
    }

    pub(super) async fn sign_in_to_account(
        &self,
        connection: &Arc<Connection>,
        id: PlayerId,
        hash: String,
    ) -> Result<Return, Refusal> {
        // Always the guest and then the account, so that two logins cannot wait for each other.
        let _guest = self.profiles.lock(connection).await?;
        let _account = self.profiles.changing.lock(id).await;
        let query = move |db: &_| Ok(players::by_id(db, id)?.zip(players::password_hash(db, id)?));
        let found = self.store.read(query).await?.filter(|(_, current)| *current == hash);
        let (account, _) = found.ok_or_else(password_has_changed)?;
        self.refuse_banned(connection, &account).await?;
        connection.state.lock().password_hash = Some(hash);
        let name = account.name.clone();
        let unfinished = self.sign_in(connection, account, name, Some(connection.id())).await?;
        Ok(Return { unfinished, lost_name: None })
    }

    pub(crate) async fn change_password(
        &self,
        connection: &Connection,
        old: Password,
        new: Password,
    ) -> Result<(), Refusal> {
        let id = self.passwords.check(connection.address, connection.name().as_str(), old).await?.0;
        let hash = self.passwords.hash(new).await?;
        let known = hash.clone();
        self.store.write(Adds::Little, move |db| players::set_password(db, id, &hash)).await?;
        connection.state.lock().password_hash = Some(known);
        Ok(())
    }

    /// The new guest keeps the settings of the screen, since it is the same screen, and any mute.
    pub(crate) async fn log_out(
        &self,
        connection: &Arc<Connection>,
        token: Option<Token>,
    ) -> Result<(), Refusal> {
        if let Some(token) = token {
            self.store.write(Adds::Little, move |db| tokens::remove(db, token.hash())).await?;
        }
        let Player { name, settings, muted, .. } = connection.player();
        let settings = Settings { chat_off: false, private: false, ..settings };
        self.online.set_player(connection, Player { settings, muted, ..self.online.new_guest() });
        tracing::info!(was = ?name.as_str(), player = ?connection.name().as_str(), "signed out");
        Ok(())
    }

    async fn refuse_banned(&self, connection: &Connection, player: &Player) -> Result<(), Refusal> {
        let id = player.id;
        if self.store.read(move |db| moderation::is_banned(db, id)).await? {
            tracing::warn!(address = %connection.address, player = ?player.name.as_str(), "refused: banned");
            return Err(Code::Banned
                .because(format!("{} is banned here. Only a host can lift that.", player.name)));
        }
        Ok(())
    }

    /// Makes a connection the `stored` player, under `name`, and returns their unfinished games.
    /// `merging` is a guest whose games, scores and blocks pass to them.
    async fn sign_in(
        &self,
        connection: &Arc<Connection>,
        stored: Player,
        name: Name,
        merging: Option<PlayerId>,
    ) -> Result<Vec<GameId>, Refusal> {
        let (id, before) = (stored.id, connection.player());
        let player =
            Player { name, settings: stored.settings.under(before.settings), ..stored.clone() };
        if player != stored || merging.is_some() {
            let changed = player.clone();
            let save = move |db: &_| {
                merging.map_or(Ok(()), |guest| players::merge(db, guest, id))?;
                players::update(db, &changed)
            };
            self.store.write(Adds::Little, save).await?;
        }
        tracing::info!(was = ?before.name.as_str(), player = ?player.name.as_str(), "signed in");
        self.online.set_player(connection, player);

        // Read only now, so that a block or a ban finds this player either in the store or online.
        let query = move |db: &_| {
            Ok((
                moderation::blocked_by(db, id)?,
                moderation::blocks(db, id)?,
                moderation::is_banned(db, id)?,
            ))
        };
        connection.state.lock().blocked_by.clear();
        let (blocked_by, blocks, is_banned) = self.store.read(query).await?;
        connection.state.lock().blocked_by.extend(blocked_by);
        if is_banned {
            connection.inbox.dismiss(Dismissal::Banned);
        }
        // Those whom the guest blocked know the block only by the guest's id.
        for blocked in blocks.iter().filter_map(|(blocked, _)| self.online.get(*blocked)) {
            blocked.state.lock().blocked_by.insert(id);
        }
        self.profiles.refresh_games_of(id, merging).await
    }
}

fn password_has_changed() -> Refusal {
    Code::BadLogin
        .because("This account's password has just been changed. Log in with the new one.")
}
