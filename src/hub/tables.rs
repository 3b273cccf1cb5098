//! The life of a game: made, loaded when someone comes to it, and played.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use protocol::Refusal;

use super::followers::Followers;
use super::meters::Meters;
use super::registry::Registry;
use super::{GameEvent, GameIds, GameLimit, Loaded, SummaryFile};
use crate::access::Viewer;
use crate::config::Limits;
use crate::cost::Payer;
use crate::games::dice::Seed;
use crate::games::quest::Folk;
use crate::games::rivals::Orders;
use crate::games::zero::{self, Placement};
use crate::games::{Layout, Stop};
use crate::identity::{Connection, PlayerId};
use crate::model::{Course, GameId, Header, Mode, Record, Seat, Seq};
use crate::store::{Db, Playback, Store, games, orders};
use crate::table::{Act, After, Alarm, Cursor, Rounds, Table, moves, rivals, roster};
use crate::util::bus::Bus;
use crate::util::cache::Cache;
use crate::util::worker::Worker;
use crate::view::Receipt;

const MAX_SUMMARIES_WAITING: usize = 32_768;
const EXAMPLES_KEPT: usize = 1_024;

pub(crate) struct Tables {
    pub events: Bus<GameEvent>,
    pub(super) loaded: Loaded<Table>,
    /// The shared ones among them that may still be gathering.
    pub(super) gatherings: Registry<Table>,
    pub(super) summaries: Worker<SummaryFile>,
    pub(super) store: Arc<Store>,
    pub(super) followers: Arc<Followers>,
    pub(super) meters: Arc<Meters>,
    /// By a board's digest.
    examples: Cache<[u8; 32], Option<Placement>>,
    ids: Arc<GameIds>,
    game_limit: Arc<GameLimit>,
    round_length: Option<Duration>,
}

impl Tables {
    pub(super) fn new(
        store: &Arc<Store>,
        ids: &Arc<GameIds>,
        game_limit: &Arc<GameLimit>,
        followers: &Arc<Followers>,
        meters: &Arc<Meters>,
        summaries: SummaryFile,
        limits: &Limits,
    ) -> io::Result<Self> {
        Ok(Self {
            events: Bus::default(),
            loaded: Loaded::new(),
            gatherings: Registry::default(),
            summaries: Worker::spawn("summaries", MAX_SUMMARIES_WAITING, || summaries)?,
            store: Arc::clone(store),
            followers: Arc::clone(followers),
            meters: Arc::clone(meters),
            examples: Cache::new(EXAMPLES_KEPT),
            ids: Arc::clone(ids),
            game_limit: Arc::clone(game_limit),
            round_length: limits.round_seconds.duration(),
        })
    }

    pub(crate) async fn create(
        self: &Arc<Self>,
        owner: &Connection,
        course: Arc<Course>,
        seed: Seed,
        mode: Mode,
        ranked: bool,
    ) -> Result<Arc<Table>, Refusal> {
        let seat = Seat::new(&owner.player(), Folk::Hobbit);
        // A gathering starts only when it sets out.
        let began_private = seat.private && mode != Mode::Shared;
        let header = Header { id: self.ids.next(), course, seed, mode, ranked, began_private };
        // Registered before it is stored, or someone could load a second table in between.
        // With no seat yet, it can be neither joined nor watched.
        let table = self.set_up(Record::new(header.clone(), Vec::new()), Orders::new());
        self.loaded.insert(header.id, &table);
        self.note_if_gathering(&table);
        let create = move |db: &Db| games::create(db, &header, &seat).map(|()| seat.clone());
        roster::seat_owner(
            &table,
            self.game_limit.add_game(&owner.payer, owner.id(), create).await?,
        );
        Ok(table)
    }

    /// A table of Rivals gets a task of its own, which closes its rounds until it is unloaded.
    fn set_up(self: &Arc<Self>, mut record: Record, pending: Orders) -> Arc<Table> {
        let course = &record.header.course;
        if let Layout::Board(puzzle) = &course.layout {
            record.example = self.examples.get_or(course.digest, |_| zero::example(puzzle));
        }
        if !record.is_rivals() {
            return Table::new(record, None);
        }
        let table = Table::new(record, Some(Rounds::new(self.round_length, pending)));
        let (mut alarm, tables) = (Alarm::new(&table), Arc::downgrade(self));
        tokio::spawn(async move {
            while let Some((table, tables)) = alarm.ring().await.zip(tables.upgrade()) {
                let payer = &Payer::SERVER;
                let after = rivals::close_if_due(&table, &tables.store, payer).await;
                tables.report(payer, &table, after).await;
            }
        });
        table
    }

    fn note_if_gathering(&self, table: &Arc<Table>) {
        if table.read(Record::is_gathering) {
            self.gatherings.insert(table.id, table);
        }
    }

    /// A game's table, if anyone is at it.
    pub(crate) fn get(&self, id: GameId) -> Option<Arc<Table>> {
        self.loaded.get(id)
    }

    /// A game's table, which is rebuilt from the store if no one is at it.
    pub(crate) async fn load(
        self: &Arc<Self>,
        payer: &Payer,
        id: GameId,
    ) -> Result<Option<Arc<Table>>, Refusal> {
        let rebuild = |outdated: Option<Arc<Table>>| async move {
            // Only its seats can have changed, and playing it back again might never finish.
            if let Some(table) = outdated {
                return roster::reload(&table, &self.store, payer).await.map(|()| Some(table));
            }
            let Some(mut playback) = Playback::open(&self.store.reader, payer, id).await? else {
                return Ok(None);
            };
            while playback.next().await?.is_some() {}
            let pending = match playback.record.game.rivals().cloned() {
                Some(game) => {
                    self.store.read(payer, move |db| orders::pending(db, id, &game)).await?
                }
                None => Orders::new(),
            };
            Ok(Some(self.set_up(playback.record, pending)))
        };
        let table = self.loaded.get_or_load(id, rebuild).await?;
        Ok(table.inspect(|table| self.note_if_gathering(table)))
    }

    /// Gives a player a seat at a table that is gathering.
    pub(crate) async fn join(
        &self,
        table: &Table,
        me: &Connection,
        folk: Folk,
        viewer: &Viewer,
    ) -> Result<(), Refusal> {
        self.game_limit.check_room_for_a_game(&me.payer, me.id()).await?;
        roster::add_seat(table, &self.store, &me.payer, Seat::new(&me.player(), folk), viewer).await
    }

    /// Plays what happens before any move, such as a board of zeros being won.
    pub(crate) async fn open(&self, payer: &Payer, table: &Table) -> Result<(), Refusal> {
        let after = moves::open(table, &self.store, payer).await?;
        self.report(payer, table, after).await;
        Ok(())
    }

    pub(crate) async fn play(
        &self,
        payer: &Payer,
        cursor: &Cursor,
        act: Act<'_>,
    ) -> Result<(), Refusal> {
        let frees_a_seat = matches!(act, Act::FreeSeat | Act::Resign);
        let after = moves::play(cursor, &self.store, payer, act).await?;
        if frees_a_seat {
            // Its player's blocks and privacy have gone with it.
            self.followers.offer(&cursor.table);
        }
        self.report(payer, &cursor.table, after).await;
        Ok(())
    }

    pub(crate) async fn start_rivals(
        &self,
        payer: &Payer,
        cursor: &Cursor,
        parties: Option<usize>,
    ) -> Result<(), Refusal> {
        rivals::start(cursor, &self.store, payer, parties).await
    }

    /// Gives an order in Rivals, typed after seeing event `seen`.
    pub(crate) async fn order(
        &self,
        payer: &Payer,
        cursor: &Cursor,
        line: &str,
        seen: Seq,
    ) -> Result<Receipt, Refusal> {
        let (receipt, after) = rivals::order(cursor, &self.store, payer, line, seen).await?;
        self.report(payer, &cursor.table, after).await;
        Ok(receipt)
    }

    /// Ends a racer's game for them. No event is published: the race that asks is locked, and
    /// reads its games again by itself.
    pub(crate) async fn stop(
        self: &Arc<Self>,
        payer: &Payer,
        id: GameId,
        why: Stop,
    ) -> Result<(), Refusal> {
        if let Some(table) = self.load(payer, id).await?
            && moves::stop(&table, &self.store, payer, why).await? == After::Ended
        {
            self.record_ending(payer, &table).await;
        }
        Ok(())
    }

    /// Resigns for a player who will not be back.
    pub(crate) async fn resign_for(
        self: &Arc<Self>,
        payer: &Payer,
        id: GameId,
        player: PlayerId,
    ) -> Result<(), Refusal> {
        if let Some(table) = self.load(payer, id).await? {
            let after = moves::resign_for(&table, &self.store, payer, player).await?;
            self.report(payer, &table, after).await;
        }
        Ok(())
    }

    /// Offers the live ones among `games` again, to any who wait and were shut out of them.
    pub(super) fn offer_again(&self, games: &[GameId]) {
        for table in games.iter().filter_map(|&id| self.get(id)) {
            self.followers.offer(&table);
        }
    }
}
