//! Whom the hosts have banned, and what they may know of a player.

use std::collections::HashSet;
use std::net::IpAddr;
use std::ops::Range;
use std::sync::Arc;

use games::words::{list, quote};
use parking_lot::Mutex;
use protocol::{BanRow, Code, Refusal, Seen, Whois};

use super::sql;
use crate::config::{Config, Proxies};
use crate::cost::Payer;
use crate::db::{Quota, Store};
use crate::identity::{self, Activity, Connection, Dismissal, Online, Player};
use crate::ids::{GameId, PlayerId};
use crate::names::{Name, to_strings};
use crate::race::Races;
use crate::table::{Mode, Tables};

/// The most bans that a refusal lists, and the most players of one address that a whois lists.
const MAX_NAMED: u32 = 20;

pub(crate) struct Moderation {
    /// A copy of the stored bans. `questline admin` may have lifted one since it was read.
    banned_addresses: Mutex<HashSet<IpAddr>>,
    proxies: Proxies,
    store: Arc<Store>,
    online: Arc<Online>,
    tables: Arc<Tables>,
    races: Arc<Races>,
}

impl Moderation {
    pub(crate) async fn new(
        config: &Config,
        store: &Arc<Store>,
        online: &Arc<Online>,
        tables: &Arc<Tables>,
        races: &Arc<Races>,
    ) -> Result<Self, Refusal> {
        Ok(Self {
            banned_addresses: Mutex::new(store.read(&Payer::SERVER, sql::banned_addresses).await?),
            proxies: config.trusted_proxies.clone(),
            store: Arc::clone(store),
            online: Arc::clone(online),
            tables: Arc::clone(tables),
            races: Arc::clone(races),
        })
    }

    pub(crate) async fn hosts(&self, payer: &Payer) -> Result<Vec<PlayerId>, Refusal> {
        let hosts = self.store.read(payer, identity::sql::hosts).await?;
        Ok(hosts.into_iter().map(|(id, _)| id).collect())
    }

    pub(crate) fn is_banned(&self, address: IpAddr) -> bool {
        self.banned_addresses.lock().contains(&address)
    }

    pub(crate) async fn reread_bans(&self, payer: &Payer) -> Result<(), Refusal> {
        let banned = self.store.read(payer, sql::banned_addresses).await?;
        *self.banned_addresses.lock() = banned;
        Ok(())
    }

    pub(crate) async fn whois(&self, payer: &Payer, player: Player) -> Result<Whois, Refusal> {
        let id = player.id;
        let seen = self.online.last_seen(player.id);
        let host = self.hosts(payer).await?.contains(&id);
        let query =
            move |db: &_| Ok((identity::sql::by_id(db, id)?, identity::sql::is_banned(db, id)?));
        let (stored, banned) = self.store.read(payer, query).await?;
        let mut neighbours = seen.map(|seen| self.online.all_at(seen.address)).unwrap_or_default();
        neighbours.retain(|neighbour| neighbour.id() != id);
        let named = neighbours.iter().take(MAX_NAMED as usize).map(|it| it.name().to_string());
        let here = self.online.get(id).map(|connection| connection.player());
        Ok(Whois {
            earlier_names: to_strings(&self.online.earlier_names(&player)),
            muted: here.or(stored).map_or(player.muted, |latest| latest.muted),
            player: player.name.to_string(),
            account: player.account,
            host,
            banned,
            seen,
            neighbours: named.collect(),
            neighbours_total: neighbours.len(),
        })
    }

    /// A player's address, unless a ban on it would fall on everyone, or on `host`.
    pub(crate) fn address_to_ban(
        &self,
        player: &Player,
        host: &Connection,
    ) -> Result<IpAddr, Refusal> {
        let name = &player.name;
        let Some(Seen { address, .. }) = self.online.last_seen(player.id) else {
            return Err(Code::NotFound
                .because(format!("{name} has not been here of late, so their address is unknown."))
                .advise(format!("'ban {name}' needs none.")));
        };
        let whose = if self.proxies.overlap(address) {
            "a trusted proxy, so banning it would keep out all who come through it"
        } else if address.is_loopback() {
            "this machine, so banning it would keep out all who come through a tunnel or a proxy"
        } else if address == host.address {
            "your own address, so banning it would keep you out"
        } else {
            return Ok(address);
        };
        Err(Code::Unsuitable
            .because(format!("{name} comes from {address}. That is {whose}."))
            .advise(format!("'ban {name}' bans them alone.")))
    }

    /// Drops the player, and everyone at `address` but hosts, and frees their seats for others.
    /// Returns the names of those others.
    pub(crate) async fn ban(
        &self,
        payer: &Payer,
        player: &Player,
        address: Option<IpAddr>,
    ) -> Result<Vec<Name>, Refusal> {
        let id = player.id;
        let latest = self.online.latest(player);
        let hosts = self.hosts(payer).await?;
        self.store.write(payer, Quota::Exempt, move |db| sql::ban(db, &latest(), address)).await?;
        self.reread_bans(payer).await?;
        let mut others = address.map(|address| self.online.all_at(address)).unwrap_or_default();
        others.retain(|other| other.id() != id && !hosts.contains(&other.id()));
        // The others are not banned themselves, so they lose only the seat that they are in.
        let seat_of = |other: &Arc<Connection>| match other.activity() {
            Activity::Playing(game) | Activity::Waiting(game) => Some((other.id(), vec![game])),
            Activity::Lobby | Activity::Watching(_) => None,
        };
        let mut seats: Vec<_> = others.iter().filter_map(seat_of).collect();
        for connection in others.iter().chain(&self.online.get(id)) {
            connection.inbox.dismiss(Dismissal::Banned);
        }
        let unfinished =
            self.store.read(payer, move |db| identity::sql::unfinished(db, id)).await?;
        seats.push((id, unfinished));
        for (player, places) in seats {
            if let Err(refusal) = self.unseat(payer, player, places).await {
                tracing::warn!(player = player.0, %refusal, "a ban could not free a seat");
            }
        }
        Ok(others.iter().map(|other| other.name()).collect())
    }

    /// Frees `player`'s place in each of these games and races. A game for one is kept.
    async fn unseat(
        &self,
        payer: &Payer,
        player: PlayerId,
        places: Vec<GameId>,
    ) -> Result<(), Refusal> {
        for &id in &places {
            if self.tables.load(payer, id).await?.is_some_and(|table| table.mode == Mode::Shared) {
                self.tables.resign_for(payer, id, player).await?;
            }
        }
        self.races.withdraw_from(payer, player, places).await
    }

    pub(crate) async fn bans(
        &self,
        payer: &Payer,
        rows: Range<u32>,
    ) -> Result<Vec<BanRow>, Refusal> {
        self.store.read(payer, move |db| sql::bans(db, rows)).await
    }

    pub(crate) async fn unban(&self, payer: &Payer, typed: &str) -> Result<(), Refusal> {
        let name = typed.to_owned();
        if self.store.write(payer, Quota::Exempt, move |db| sql::unban(db, &name)).await? {
            return self.reread_bans(payer).await;
        }
        let others = match &self.bans(payer, 0..MAX_NAMED).await?[..] {
            [] => "No one is".into(),
            banned => format!("These are: {}", list(banned.iter().map(|ban| &ban.player), "and")),
        };
        Err(Code::NotFound.because(format!("{} is not banned. {others}.", quote(typed))))
    }
}
