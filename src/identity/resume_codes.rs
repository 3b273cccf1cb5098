//! The resume code that brings a guest back.

use std::sync::Arc;

use protocol::{Code, Refusal, Topic};

use super::secret::ResumeCode;
use super::{Connection, Identities, Player, screens, sql};
use crate::cost::Payer;
use crate::db::Quota;

impl Identities {
    /// Refuses on a server for accounts only. Stored codes are kept, in case it takes guests again.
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
        let code = match me.code() {
            Some(code) => code,
            None => ResumeCode::draw()?,
        };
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

    /// Applies today's `guest_days` to a returning guest. Returns true if it differs from what they
    /// were last told, in which case they must be told again.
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
}
