//! Signing in and out: a guest by resume code, and an account by password.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use super::guesses::Guesses;
use super::passwords::Passwords;
use super::profiles::Profiles;
use super::{Connection, Online};
use crate::config::Limits;
use crate::player::secret::{Password, ResumeCode};
use crate::player::{Name, Player, PlayerId, Settings};
use crate::refusal::{Code, Refusal};
use crate::store::{Store, games, moderation, players};

pub(crate) struct Accounts {
    passwords: Passwords,
    code_guesses: Guesses,
    guest_days: Option<Duration>,
    store: Arc<Store>,
    online: Arc<Online>,
    profiles: Arc<Profiles>,
}

impl Accounts {
    pub(super) fn new(
        store: &Arc<Store>,
        limits: &Limits,
        online: &Arc<Online>,
        profiles: &Arc<Profiles>,
    ) -> io::Result<Self> {
        Ok(Self {
            passwords: Passwords::new(store)?,
            code_guesses: Guesses::default(),
            guest_days: limits.guest_days.duration(),
            store: Arc::clone(store),
            online: Arc::clone(online),
            profiles: Arc::clone(profiles),
        })
    }

    /// Stores a guest, and returns the code that brings them back.
    pub(crate) async fn issue_code(&self, connection: &Connection) -> Result<ResumeCode, Refusal> {
        let (guest, code, kept_for) = (connection.player(), ResumeCode::draw()?, self.guest_days);
        let save = move |db: &_| {
            players::set_code(db, &guest, code.hash())?;
            players::promise(db, guest.id, kept_for)
        };
        self.store.write(save).await.map(|_| code)
    }

    /// Brings a returning guest under today's `guest_days`. If that is news, they must be told.
    pub(crate) async fn renew_promise(&self, guest: PlayerId) -> Result<bool, Refusal> {
        let kept_for = self.guest_days;
        self.store.write(move |db| players::promise(db, guest, kept_for)).await
    }

    /// Makes this connection the guest whose code this is.
    pub(crate) async fn resume(
        &self,
        connection: &Arc<Connection>,
        code: ResumeCode,
    ) -> Result<(), Refusal> {
        let guesser = (connection.address, None);
        self.code_guesses.slow_down(guesser).await;
        // Held from before the guest is read, or their older connection could register in between.
        let _naming = self.profiles.lock(connection).await?;
        let Some(mut guest) = self.store.read(move |db| players::by_code(db, code.hash())).await?
        else {
            tracing::warn!(address = %connection.address, "refused: a wrong resume code");
            return Err(Code::BadResume.because("No guest has that code. Check it, and try again."));
        };
        self.code_guesses.was_right(guesser);
        self.refuse_banned(connection, &guest).await?;
        // This very connection may have taken the name, before it typed the code.
        let holder = self.online.find(guest.name.as_str()).filter(|it| Arc::ptr_eq(it, connection));
        match self
            .profiles
            .check_name_is_free(&guest.name, holder.map_or(guest.id, |me| me.id()))
            .await
        {
            Err(Refusal { code: Code::NameTaken | Code::BadName, .. }) => {
                guest.name = Name::guest(guest.id)
            }
            checked => checked?,
        }
        self.sign_in(connection, guest, None).await
    }

    pub(crate) async fn register(
        &self,
        connection: &Arc<Connection>,
        name: Name,
        password: Password,
    ) -> Result<(), Refusal> {
        let hash = self.passwords.hash(password).await?;
        let _naming = self.profiles.lock(connection).await?;
        self.profiles.check_name_is_free(&name, connection.id()).await?;
        let account = Player { name, account: true, ..connection.player() };
        let save = move |db: &_| players::register(db, &account, &hash).map(|()| account);
        let account = self.store.write(save).await?;
        tracing::info!(player = ?account.name.as_str(), "registered");
        self.online.set_player(connection, account);
        self.profiles.refresh_games_of(connection.id()).await
    }

    /// The guest's games come along.
    pub(crate) async fn log_in(
        &self,
        connection: &Arc<Connection>,
        name: &str,
        password: Password,
    ) -> Result<(), Refusal> {
        let account = self.passwords.check(connection.address, name, password).await?;
        self.refuse_banned(connection, &account).await?;
        let _naming = self.profiles.lock(connection).await?;
        self.sign_in(connection, account, Some(connection.id())).await
    }

    pub(crate) async fn change_password(
        &self,
        connection: &Connection,
        old: Password,
        new: Password,
    ) -> Result<(), Refusal> {
        let id =
            self.passwords.check(connection.address, connection.name().as_str(), old).await?.id;
        let hash = self.passwords.hash(new).await?;
        self.store.write(move |db| players::set_password(db, id, &hash)).await
    }

    /// The new guest keeps the settings of the screen, since it is the same screen, and any mute.
    pub(crate) fn log_out(&self, connection: &Arc<Connection>) {
        let Player { settings, muted, .. } = connection.player();
        let settings = Settings { chat_off: false, private: false, ..settings };
        self.online.set_player(connection, Player { settings, muted, ..self.online.new_guest() });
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

    /// `merging` is a guest whose games, scores and blocks pass to `player`.
    async fn sign_in(
        &self,
        connection: &Arc<Connection>,
        mut player: Player,
        merging: Option<PlayerId>,
    ) -> Result<(), Refusal> {
        let before = connection.player();
        player.settings = player.settings.under(before.settings);
        player.muted |= before.muted;
        let (id, stored) = (player.id, player.clone());
        let save = move |db: &_| {
            merging.map_or(Ok(()), |guest| players::merge(db, guest, id))?;
            players::update(db, &stored)?;
            if stored.settings.private {
                games::set_private(db, id, true)?;
            }
            Ok((moderation::blocked_by(db, id)?, moderation::blocks(db, id)?))
        };
        let (blocked_by, blocks) = self.store.write(save).await?;
        tracing::info!(was = ?before.name.as_str(), player = ?player.name.as_str(), "signed in");
        self.online.set_player(connection, player);
        connection.state.lock().blocked_by = blocked_by;
        // Those whom the guest blocked know the block only by the guest's id.
        for blocked in blocks.iter().filter_map(|(blocked, _)| self.online.get(*blocked)) {
            blocked.state.lock().blocked_by.insert(id);
        }
        self.profiles.refresh_games_of(id).await
    }
}
