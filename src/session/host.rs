//! What a host can do. Every act is logged.

use serde_json::json;

use super::command::{strip_last_word, usage};
use super::{Done, Session};
use crate::games::Kind;
use crate::hub::Letter;
use crate::player::Player;
use crate::refusal::{Code, Refusal};
use crate::store::{moderation, players};
use crate::util::words::{count, list, quote};
use crate::view::{Ink, Topic};

/// The rest of the bad files are in the log.
const FAULTS_SHOWN: usize = 20;

impl Session {
    /// Asks the store each time, so that `questline admin` takes effect at once.
    pub(super) async fn check_host(&self) -> Done {
        let Player { id, account, .. } = self.me.player();
        if account && self.hub.store.read(move |db| players::is_host(db, id)).await? {
            return Ok(());
        }
        Err(Code::NotHost
            .because("Only a host can do that. 'block NAME' and 'chat off' are open to you."))
    }

    fn log_act(&self, act: &str, on: &str) {
        tracing::info!(host = ?self.me.name().as_str(), ?on, "host: {act}");
    }

    fn confirm(&mut self, act: &str, on: &str, text: String) -> Done {
        self.log_act(act, on);
        self.out.note(Topic::Host, text);
        Ok(())
    }

    /// Someone here, just gone, or stored.
    async fn subject(&self, name: &str) -> Result<Player, Refusal> {
        let player = match (self.hub.find_player(name).await, self.hub.people.last_seen(name)) {
            (Ok(account), _) if account.account => account,
            (_, Some((player, _))) => player,
            (stored, None) => stored?,
        };
        if player.id == self.me.id() {
            return Err(Code::Usage.because("That is you. 'who' lists the others."));
        }
        Ok(player)
    }

    pub(super) async fn kick(&mut self, name: &str) -> Done {
        let player = self.subject(name).await?;
        let person = self.hub.people.get(player.id).ok_or_else(|| self.hub.no_such_person(name))?;
        person.dismiss("A host has ended your connection.");
        self.confirm(
            "kick",
            player.name.as_str(),
            format!("{} is disconnected, and may come back.", player.name),
        )
    }

    pub(super) async fn mute(&mut self, name: &str, muted: bool) -> Done {
        let player = self.subject(name).await?;
        let stored = player.clone();
        self.hub.store.write(move |db| moderation::set_muted(db, &stored, muted)).await?;
        let (act, now) = if muted { ("mute", "muted") } else { ("unmute", "unmuted") };
        if let Some(person) = self.hub.people.get(player.id) {
            person.set_muted(muted);
            person.send(Letter::Note(Topic::Host, format!("A host has {now} you.").into()));
        }
        self.confirm(act, player.name.as_str(), format!("{} is {now}.", player.name))
    }

    pub(super) async fn ban(&mut self, arguments: &str) -> Done {
        let with_address = strip_last_word(arguments, "address").filter(|name| !name.is_empty());
        let name = with_address.unwrap_or(arguments);
        if name.contains(' ') {
            return Err(usage("ban"));
        }
        let player = self.subject(name).await?;
        let seen = self.hub.people.last_seen(name).filter(|(seen, _)| seen.id == player.id);
        let address = with_address.map(|_| {
            let text = format!("{name} has not been here of late, so their address is unknown. 'ban {name}' needs none.");
            seen.map(|(_, address)| address).ok_or_else(|| Code::NotFound.because(text))
        });
        let (address, stored) = (address.transpose()?, player.clone());
        self.hub.store.write(move |db| moderation::ban(db, &stored, address)).await?;
        self.hub.reread_bans().await?;
        if let Some(person) = self.hub.people.get(player.id) {
            person.ban();
        }
        let (name, guest) =
            (&player.name, if player.account { "" } else { " They can come back as a new guest." });
        let own = match address == Some(self.me.address) {
            true => format!(
                " That is your address too: 'questline admin unban {name}' lets you back in."
            ),
            false => String::new(),
        };
        let (act, text) = match address {
            Some(address) => (
                format!("ban with address {address}"),
                format!(
                    "{name} is banned, and so is the address {address}: no one who shares it can connect anew.{own}"
                ),
            ),
            None => (
                "ban".into(),
                format!("{name} is banned. The ban does not cover their address.{guest}"),
            ),
        };
        self.confirm(&act, name.as_str(), text)
    }

    pub(super) async fn unban(&mut self, name: &str) -> Done {
        let typed = name.to_owned();
        if !self.hub.store.write(move |db| moderation::unban(db, &typed)).await? {
            let banned = self.hub.store.read(moderation::banned_names).await?;
            let others = if banned.is_empty() {
                "No one is".into()
            } else {
                format!("These are: {}", list(&banned, "and"))
            };
            return Err(Code::NotFound.because(format!("{} is not banned. {others}.", quote(name))));
        }
        self.hub.reread_bans().await?;
        self.confirm("unban", name, format!("{name} is no longer banned."))
    }

    pub(super) fn announce(&mut self, text: &str) -> Done {
        self.hub.announce(&self.me, text)?;
        self.log_act("announce", text);
        Ok(())
    }

    pub(super) async fn reload(&mut self) -> Done {
        let faults = self.hub.reload().await?;
        self.log_act("reload", "the folders");
        let shelf = self.hub.shelf();
        let [labyrinths, boards] = Kind::ALL.map(|kind| shelf.names(kind).count());
        self.out.info(
            Topic::Host,
            json!({ "labyrinths": labyrinths, "boards": boards, "faults": faults }),
            |page| {
                page.say(format!(
                    "{} and {} are on offer.",
                    count(labyrinths, "labyrinth"),
                    count(boards, "board")
                ));
                if !faults.is_empty() {
                    page.say(format!(
                        "Skipped {}. 'questline check' shows all of a file's faults.",
                        count(faults.len(), "file")
                    ));
                }
                faults
                    .iter()
                    .take(FAULTS_SHOWN)
                    .for_each(|fault| page.wrap(Ink::Warning, "  ", "    ", fault));
            },
        );
        Ok(())
    }
}
