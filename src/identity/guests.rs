//! A guest's resume code, and forgetting a guest who has nothing left.

use std::sync::Arc;
use std::time::Duration;

use protocol::{Code, Refusal, Topic};

use super::secret::ResumeCode;
use super::{Connection, Identities, Player, screens, sql};
use crate::cost::Payer;
use crate::db::Quota;
use crate::ids::PlayerId;

impl Identities {
    /// The code is kept, and works again if the server takes guests again.
    pub(super) fn check_takes_guests(&self) -> Result<(), Refusal> {
        if self.takes_guests {
            Ok(())
        } else {
            Err(Code::Account
                .because("Only accounts play on this server, so resume codes are not in use.")
                .advise("'login NAME' signs in."))
        }
    }

    /// Makes sure that a guest is stored, with a code that brings them back. Returns it if it is new.
    pub(super) async fn ensure_code(
        &self,
        connection: &Arc<Connection>,
    ) -> Result<Option<ResumeCode>, Refusal> {
        let me = connection.identity();
        if me.is_account() {
            return Ok(None);
        }
        self.check_takes_guests()?;
        let payer = &connection.payer;
        let id = me.id();
        // The store is asked, since `admin prune` may have removed them. And a guest who came by key
        // may have a code from an earlier visit, which a new one would end.
        let may_have_one = me.code().is_some() || me.is_known_by_key();
        if may_have_one && self.store.read(payer, move |db| sql::guests::has_code(db, id)).await? {
            return Ok(None);
        }
        let code = me.code().map_or_else(ResumeCode::draw, Ok)?;
        let guest = me.player();
        let kept_for = self.guest_days.duration();
        let save = move |db: &_| {
            sql::guests::set_code(db, &guest, code.hash())?;
            sql::guests::set_retention(db, id, kept_for)
        };
        self.store.write(payer, Quota::New, save).await?;
        self.online.change(connection, |now| now.with_code(code));
        Ok(if me.code().is_none() { Some(code) } else { None })
    }

    /// Brings a returning guest under today's `guest_days`. If that is news, they must be told.
    pub(super) async fn update_retention(&self, connection: &Connection) -> Result<bool, Refusal> {
        let id = connection.id();
        let kept_for = self.guest_days.duration();
        let save = move |db: &_| sql::guests::set_retention(db, id, kept_for);
        self.store.write(&connection.payer, Quota::Exempt, save).await
    }

    /// Ends a guest's resume code, and returns the one that takes its place.
    pub(crate) async fn recode(
        &self,
        payer: &Payer,
        typed: &str,
    ) -> Result<(Player, ResumeCode), Refusal> {
        self.check_takes_guests()?;
        let name = typed.to_owned();
        let mut guests =
            self.store.read(payer, move |db| sql::guests::with_codes(db, &name)).await?;
        // Someone who has lost their code is often back already, as a new guest of the same name.
        guests.sort_by_key(|(guest, has_games)| (!has_games, self.online.get(guest.id).is_some()));
        let Some((guest, _)) = guests.into_iter().next() else {
            return Err(match self.find(payer, typed).await? {
                Player { account: true, name, .. } => Code::Account
                    .because(format!("{name} is an account, and has a password."))
                    .advise(format!("'questline admin password {name}' gives it a new one.")),
                Player { name, .. } => {
                    Code::NotFound.because(format!("{name} has no resume code to replace.")).advise(
                        "'standings' and 'history' have the names that games were played under.",
                    )
                }
            });
        };
        let id = guest.id;
        let code = ResumeCode::draw()?;
        let replace = move |db: &_| sql::guests::replace_code(db, id, code.hash());
        self.store.write(payer, Quota::Exempt, replace).await?;
        if let Some(connection) = self.online.get(id) {
            self.online.change(&connection, |now| now.with_code(code));
            let days = self.guest_days.0;
            connection.inbox.notify(move |out| {
                out.tell(Topic::Host, "A host has given you a new resume code.");
                screens::draw_code(out, code, days);
            });
        }
        Ok((guest, code))
    }

    /// Removes a guest who has no game and no race, unless they are connected.
    pub(crate) async fn forget_if_empty(&self, guest: PlayerId) -> Result<(), Refusal> {
        let _changing = self.changing.lock(guest).await;
        if self.online.get(guest).is_some() {
            return Ok(());
        }
        let remove = move |db: &_| sql::guests::remove_if_empty(db, guest);
        self.store.write(&Payer::SERVER, Quota::Exempt, remove).await
    }

    /// Removes the guests who have had no game and no race, and have stayed away, for `kept_for` of
    /// the server's `uptime`.
    pub(crate) async fn forget_idle_guests(
        &self,
        uptime: i64,
        kept_for: Duration,
    ) -> Result<(), Refusal> {
        let payer = &Payer::SERVER;
        let mut after = PlayerId(0);
        loop {
            let page = self.store.read(payer, move |db| sql::guests::page(db, after)).await?;
            let Some(last) = page.last else { return Ok(()) };
            after = last;
            if page.empty.is_empty() {
                continue;
            }
            let (here, away): (Vec<_>, Vec<_>) =
                page.empty.into_iter().partition(|&guest| self.online.get(guest).is_some());
            let note = move |db: &_| sql::guests::note_idle(db, &here, &away, uptime, kept_for);
            for guest in self.store.write(payer, Quota::Exempt, note).await? {
                self.forget_if_empty(guest).await?;
            }
        }
    }
}
