//! Who is a host, and whom the hosts have muted or banned.

use std::collections::HashSet;
use std::net::IpAddr;
use std::sync::Arc;

use parking_lot::Mutex;

use super::{Connection, Dismissal, Message, Online};
use crate::player::Player;
use crate::refusal::{Code, Refusal};
use crate::store::{Adds, Store, moderation, players};
use crate::util::words::{list, quote};
use crate::view::Topic;

pub(crate) struct Moderation {
    /// As last read: `questline admin` may have lifted one since.
    banned_addresses: Mutex<HashSet<IpAddr>>,
    store: Arc<Store>,
    online: Arc<Online>,
}

impl Moderation {
    pub(super) async fn new(store: &Arc<Store>, online: &Arc<Online>) -> Result<Self, Refusal> {
        let banned_addresses = Mutex::new(store.read(moderation::banned_addresses).await?);
        Ok(Self { banned_addresses, store: Arc::clone(store), online: Arc::clone(online) })
    }

    /// Asks the store each time, so that `questline admin` takes effect at once.
    pub(crate) async fn is_host(&self, connection: &Connection) -> Result<bool, Refusal> {
        let Player { id, account, .. } = connection.player();
        Ok(account && self.store.read(move |db| players::is_host(db, id)).await?)
    }

    pub(crate) fn is_banned(&self, address: IpAddr) -> bool {
        self.banned_addresses.lock().contains(&address)
    }

    pub(crate) async fn reread_bans(&self) -> Result<(), Refusal> {
        let banned = self.store.read(moderation::banned_addresses).await?;
        *self.banned_addresses.lock() = banned;
        Ok(())
    }

    pub(crate) async fn set_muted(&self, player: &Player, muted: bool) -> Result<(), Refusal> {
        let latest = self.online.latest(player);
        self.store
            .write(Adds::Little, move |db| moderation::set_muted(db, &latest(), muted))
            .await?;
        if let Some(connection) = self.online.get(player.id) {
            connection.state.lock().player.muted = muted;
            let text = if muted { "A host has muted you." } else { "A host has unmuted you." };
            connection.inbox.send(Message::Note(Topic::Host, text.into()));
        }
        Ok(())
    }

    pub(crate) async fn ban(
        &self,
        player: &Player,
        address: Option<IpAddr>,
    ) -> Result<(), Refusal> {
        let latest = self.online.latest(player);
        self.store.write(Adds::Little, move |db| moderation::ban(db, &latest(), address)).await?;
        self.reread_bans().await?;
        if let Some(connection) = self.online.get(player.id) {
            connection.inbox.dismiss(Dismissal::Banned);
        }
        Ok(())
    }

    pub(crate) async fn unban(&self, typed: &str) -> Result<(), Refusal> {
        let name = typed.to_owned();
        if self.store.write(Adds::Little, move |db| moderation::unban(db, &name)).await? {
            return self.reread_bans().await;
        }
        let others = match &self.store.read(moderation::banned_names).await?[..] {
            [] => "No one is".into(),
            banned => format!("These are: {}", list(banned, "and")),
        };
        Err(Code::NotFound.because(format!("{} is not banned. {others}.", quote(typed))))
    }
}
