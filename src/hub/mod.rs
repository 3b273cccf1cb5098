//! What all sessions share: who is here, which games and races are live, and what can be played.

mod accounts;
mod blocks;
mod chat;
mod chronicle;
mod daily;
mod guesses;
mod people;
mod person;
mod races;
mod registry;
mod room;
mod shelf;
mod tables;
mod watching;

use std::collections::HashSet;
use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};

pub(crate) use chronicle::Chronicle;
use parking_lot::Mutex;
pub(crate) use people::People;
pub(crate) use person::{Letter, Person, Post, Spot};
use registry::Registry;
pub(crate) use room::{Pass, Room};
pub(crate) use shelf::{Folders, Shelf, name_of};
use tokio::sync::Mutex as Serial;
pub(crate) use watching::{Following, Target};

use crate::config::Limits;
use crate::model::GameId;
use crate::refusal::Refusal;
use crate::store::{Store, games, moderation, players};
use crate::table::Table;
use crate::util::worker::{Worker, stand_back};

/// Jobs that may wait for the solver, and for the password hasher.
const THINKING_QUEUE: usize = 128;
const HASHING_QUEUE: usize = 512;
const CHRONICLE_QUEUE: usize = 32_768;

pub(crate) struct Hub {
    pub limits: Limits,
    pub store: Store,
    pub people: People,
    /// Runs solvers and simulations, one at a time and behind every player's move.
    pub thinker: Worker,
    hasher: Worker,
    chronicle: Worker<Chronicle>,
    shelf: Mutex<Arc<Shelf>>,
    tables: Registry<Table>,
    gatherings: Registry<Table>,
    watched: Registry<Table>,
    rooms: Registry<Room>,
    followers: watching::Followers,
    channels: chat::Channels,
    guesses: guesses::Guesses,
    banned_addresses: Mutex<HashSet<IpAddr>>,
    last_game: AtomicI64,
    /// Held while a game or race is read from the store, so that each is in memory once.
    loading: Serial<()>,
    /// Held while a name changes hands, which takes both the store and the people here.
    naming: Serial<()>,
    making_daily: Serial<()>,
}

impl Hub {
    pub(crate) async fn new(
        limits: Limits,
        store: Store,
        shelf: Shelf,
        chronicle: Chronicle,
    ) -> anyhow::Result<Arc<Self>> {
        let (last_player, last_game, banned) = store
            .read(|db| {
                Ok((
                    players::highest_id(db)?,
                    games::highest_id(db)?,
                    moderation::banned_addresses(db)?,
                ))
            })
            .await?;
        Ok(Arc::new(Self {
            limits,
            people: People::new(last_player, store.clock),
            store,
            thinker: Worker::spawn("thinker", THINKING_QUEUE, stand_back)?,
            hasher: Worker::spawn("hasher", HASHING_QUEUE, || ())?,
            chronicle: Worker::spawn("chronicle", CHRONICLE_QUEUE, || chronicle)?,
            shelf: Mutex::new(Arc::new(shelf)),
            tables: Default::default(),
            gatherings: Default::default(),
            watched: Default::default(),
            rooms: Default::default(),
            followers: Default::default(),
            channels: Default::default(),
            guesses: Default::default(),
            banned_addresses: Mutex::new(banned),
            last_game: AtomicI64::new(last_game),
            loading: Serial::default(),
            naming: Serial::default(),
            making_daily: Serial::default(),
        }))
    }

    pub(crate) fn shelf(&self) -> Arc<Shelf> {
        Arc::clone(&self.shelf.lock())
    }

    /// Reads the folders again, and returns the bad files' faults. Live games keep their own copy.
    pub(crate) async fn reload(&self) -> Result<Vec<String>, Refusal> {
        let folders = self.shelf().folders.clone();
        let (shelf, faults) = self.thinker.run(|()| Shelf::stock(folders)).await?;
        *self.shelf.lock() = Arc::new(shelf);
        Ok(faults)
    }

    /// The first of `count` new ids.
    fn new_ids(&self, count: usize) -> GameId {
        GameId(self.last_game.fetch_add(count as i64, Ordering::Relaxed) + 1)
    }

    /// As last read: `questline admin` may have lifted it since.
    pub(crate) fn is_banned(&self, address: IpAddr) -> bool {
        self.banned_addresses.lock().contains(&address)
    }

    pub(crate) async fn reread_bans(&self) -> Result<(), Refusal> {
        let banned = self.store.read(moderation::banned_addresses).await?;
        *self.banned_addresses.lock() = banned;
        Ok(())
    }
}
