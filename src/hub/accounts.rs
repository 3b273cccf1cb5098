//! Becoming someone: names, resume codes and accounts.

use std::sync::Arc;

use tokio::sync::MutexGuard;

use super::guesses::Guesser;
use super::{Hub, Person};
use crate::player::secret::{Password, ResumeCode};
use crate::player::{Name, Player, PlayerId, Settings};
use crate::refusal::{Code, Refusal};
use crate::store::{games, moderation, players};
use crate::util::words::{did_you_mean, quote};

impl Hub {
    /// Someone here, or else someone stored.
    pub(crate) async fn find_player(&self, typed: &str) -> Result<Player, Refusal> {
        if let Some(person) = self.people.find(typed) {
            return Ok(person.player());
        }
        let name = typed.to_owned();
        let stored = self.store.read(move |db| players::by_name(db, &name)).await?;
        stored.ok_or_else(|| self.no_such_person(typed))
    }

    pub(crate) fn no_such_person(&self, typed: &str) -> Refusal {
        let near = did_you_mean(typed, self.people.chosen_names());
        Code::NotFound
            .because(format!("No one here is called {}.{near} 'who' lists everyone.", quote(typed)))
    }

    /// Takes the `naming` lock, unless a newer connection has become this player meanwhile.
    async fn begin_naming(&self, person: &Arc<Person>) -> Result<MutexGuard<'_, ()>, Refusal> {
        let naming = self.naming.lock().await;
        match self.people.get(person.id()) {
            Some(listed) if Arc::ptr_eq(&listed, person) => Ok(naming),
            _ => Err(Code::Stale.because("You have connected from somewhere else. Go on there.")),
        }
    }

    /// `naming` must be held until the name is taken.
    async fn check_name_is_free(&self, name: &Name, me: PlayerId) -> Result<(), Refusal> {
        let Some(likeness) = name.likeness() else { return Ok(()) };
        if self.shelf().has_labyrinth_like(&likeness) {
            return Err(
                Code::BadName.because(format!("'{name}' is a labyrinth's name. Choose another."))
            );
        }
        if self.people.is_taken(&likeness, me)
            || self.store.read(move |db| players::is_registered(db, &likeness)).await?
        {
            return Err(Code::NameTaken.because(format!(
                "'{name}' is taken, or looks like a name that is. Choose another, or 'login {name}' if it is your account."
            )));
        }
        Ok(())
    }

    pub(crate) async fn rename(&self, person: &Arc<Person>, name: Name) -> Result<(), Refusal> {
        let _naming = self.begin_naming(person).await?;
        self.check_name_is_free(&name, person.id()).await?;
        let renamed = Player { name, ..person.player() };
        let stored = renamed.clone();
        self.store.write(move |db| players::update(db, &stored)).await?;
        self.people.recast(person, renamed);
        self.refresh_games_of(person.id()).await
    }

    pub(crate) async fn change_settings(
        &self,
        person: &Person,
        settings: Settings,
    ) -> Result<(), Refusal> {
        let before = person.player();
        let (id, privacy_changed) = (before.id, before.settings.private != settings.private);
        let save = move |db: &_| {
            players::set_settings(db, id, settings)?;
            games::set_private(db, id, settings.private)
        };
        self.store.write(save).await?;
        person.state.lock().player.settings = settings;
        if privacy_changed { self.refresh_games_of(id).await } else { Ok(()) }
    }

    /// Stores a guest, and gives them the code that brings them back.
    pub(crate) async fn enrol(&self, person: &Person) -> Result<ResumeCode, Refusal> {
        let (guest, code) = (person.player(), ResumeCode::draw()?);
        let kept_for = self.limits.guest_days.duration();
        let save = move |db: &_| {
            players::enrol(db, &guest, code.hash())?;
            players::promise(db, guest.id, kept_for)
        };
        self.store.write(save).await.map(|_| code)
    }

    /// Brings a returning guest under today's `guest_days`. If that is news, they must be told.
    pub(crate) async fn renew_promise(&self, guest: PlayerId) -> Result<bool, Refusal> {
        let kept_for = self.limits.guest_days.duration();
        self.store.write(move |db| players::promise(db, guest, kept_for)).await
    }

    async fn slow_down(&self, guesser: Guesser) {
        let delay = self.guesses.begin(guesser);
        if !delay.is_zero() {
            tokio::time::sleep(delay).await;
        }
    }

    /// Makes this connection the guest whose code this is.
    pub(crate) async fn redeem(
        &self,
        person: &Arc<Person>,
        code: ResumeCode,
    ) -> Result<(), Refusal> {
        let guesser = (person.address, None);
        self.slow_down(guesser).await;
        // Held from before the guest is read, or their older connection could register in between.
        let _naming = self.begin_naming(person).await?;
        let Some(mut guest) = self.store.read(move |db| players::by_code(db, code.hash())).await?
        else {
            tracing::warn!(address = %person.address, "refused: a wrong resume code");
            return Err(Code::BadResume.because("No guest has that code. Check it, and try again."));
        };
        self.guesses.was_right(guesser);
        self.refuse_banned(person, &guest).await?;
        let holder =
            self.people.find(guest.name.as_str()).filter(|holder| Arc::ptr_eq(holder, person));
        match self.check_name_is_free(&guest.name, holder.map_or(guest.id, |me| me.id())).await {
            Ok(()) => {}
            Err(Refusal { code: Code::NameTaken | Code::BadName, .. }) => {
                guest.name = Name::guest(guest.id)
            }
            Err(failure) => return Err(failure),
        }
        self.sign_in(person, guest, None).await
    }

    pub(crate) async fn register(
        &self,
        person: &Arc<Person>,
        name: Name,
        password: Password,
    ) -> Result<(), Refusal> {
        let hash = self.hasher.run(move |()| password.hash()).await??;
        let _naming = self.begin_naming(person).await?;
        self.check_name_is_free(&name, person.id()).await?;
        let account = Player { name, account: true, ..person.player() };
        let stored = account.clone();
        self.store.write(move |db| players::register(db, &stored, &hash)).await?;
        tracing::info!(player = ?account.name.as_str(), "registered");
        self.people.recast(person, account);
        self.refresh_games_of(person.id()).await
    }

    /// An unknown name and a wrong password get the same answer.
    async fn check_password(
        &self,
        person: &Person,
        name: &str,
        password: Password,
    ) -> Result<Player, Refusal> {
        let typed = name.to_owned();
        let found = self.store.read(move |db| {
            let Some(account) = players::account(db, &typed)? else { return Ok(None) };
            Ok(players::password_hash(db, account.id)?.map(|hash| (account, hash)))
        });
        let found = found.await?;
        let guesser = (person.address, found.as_ref().map(|(account, _)| account.id));
        self.slow_down(guesser).await;
        if let Some((account, hash)) = found
            && self.hasher.run(move |()| password.matches(&hash)).await?
        {
            self.guesses.was_right(guesser);
            return Ok(account);
        }
        // The name is left out: people do type their password in its place.
        tracing::warn!(address = %person.address, "refused: a wrong name or password");
        Err(Code::BadLogin
            .because("Wrong name or password. Type the command again for another try, or ask the host to reset the password."))
    }

    /// The guest's games come along.
    pub(crate) async fn log_in(
        &self,
        person: &Arc<Person>,
        name: &str,
        password: Password,
    ) -> Result<(), Refusal> {
        let account = self.check_password(person, name, password).await?;
        self.refuse_banned(person, &account).await?;
        let _naming = self.begin_naming(person).await?;
        self.sign_in(person, account, Some(person.id())).await
    }

    pub(crate) async fn change_password(
        &self,
        person: &Person,
        old: Password,
        new: Password,
    ) -> Result<(), Refusal> {
        let id = self.check_password(person, person.name().as_str(), old).await?.id;
        let hash = self.hasher.run(move |()| new.hash()).await??;
        self.store.write(move |db| players::set_password(db, id, &hash)).await
    }

    /// The screen's settings stay, since the screen does, and so does a mute.
    pub(crate) fn log_out(&self, person: &Arc<Person>) {
        let Player { settings, muted, .. } = person.player();
        let settings = Settings { chat_off: false, private: false, ..settings };
        self.people.recast(person, Player { settings, muted, ..self.people.new_guest() });
    }

    async fn refuse_banned(&self, person: &Person, player: &Player) -> Result<(), Refusal> {
        let id = player.id;
        if self.store.read(move |db| moderation::is_banned(db, id)).await? {
            tracing::warn!(address = %person.address, player = ?player.name.as_str(), "refused: banned");
            return Err(Code::Banned
                .because(format!("{} is banned here. Only a host can lift that.", player.name)));
        }
        Ok(())
    }

    async fn sign_in(
        &self,
        person: &Arc<Person>,
        mut player: Player,
        merging: Option<PlayerId>,
    ) -> Result<(), Refusal> {
        let before = person.player();
        player.settings = player.settings.under(before.settings);
        player.muted |= before.muted;
        let (id, stored) = (player.id, player.clone());
        let blocked_by = self.store.write(move |db| {
            merging.map_or(Ok(()), |guest| players::merge(db, guest, id))?;
            players::update(db, &stored)?;
            if stored.settings.private {
                games::set_private(db, id, true)?;
            }
            moderation::blocked_by(db, id)
        });
        let blocked_by = blocked_by.await?;
        tracing::info!(was = ?before.name.as_str(), player = ?player.name.as_str(), "signed in");
        self.people.recast(person, player);
        person.state.lock().access.blocked_by = blocked_by;
        if merging.is_some() {
            self.spread_blocks_of(id).await?;
        }
        self.refresh_games_of(id).await
    }
}
