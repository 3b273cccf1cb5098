//! The life of a game: made, loaded when someone comes to it, played, and reported when it ends.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use super::SummaryFile;
use super::followers::Followers;
use super::ids::GameIds;
use super::loaded::Loaded;
use super::meters::Meters;
use super::quota::Quota;
use super::registry::Registry;
use crate::config::Limits;
use crate::games::Scene;
use crate::games::dice::Seed;
use crate::games::quest::Folk;
use crate::games::rivals::Orders;
use crate::model::{Access, Course, GameId, Header, Mode, Record, Seat, Seq};
use crate::player::{Player, PlayerId};
use crate::refusal::Refusal;
use crate::store::{Db, Playback, Store, games, moderation, orders};
use crate::table::{Act, After, Alarm, Cursor, Rounds, Table, moves, rivals, roster};
use crate::util::worker::Worker;
use crate::view::{Page, Receipt, Style, quest};

const MOST_SUMMARIES_WAITING: usize = 32_768;

pub(crate) struct Tables {
    pub(super) loaded: Loaded<Table>,
    /// The shared ones among them that may still be gathering.
    pub(super) gatherings: Registry<Table>,
    summaries: Worker<SummaryFile>,
    store: Arc<Store>,
    ids: Arc<GameIds>,
    quota: Arc<Quota>,
    followers: Arc<Followers>,
    meters: Arc<Meters>,
    round_length: Option<Duration>,
}

impl Tables {
    pub(super) fn new(
        store: &Arc<Store>,
        ids: &Arc<GameIds>,
        quota: &Arc<Quota>,
        followers: &Arc<Followers>,
        meters: &Arc<Meters>,
        summaries: SummaryFile,
        limits: &Limits,
    ) -> io::Result<Self> {
        Ok(Self {
            loaded: Loaded::new(),
            gatherings: Registry::default(),
            summaries: Worker::spawn("summaries", MOST_SUMMARIES_WAITING, || summaries)?,
            store: Arc::clone(store),
            ids: Arc::clone(ids),
            quota: Arc::clone(quota),
            followers: Arc::clone(followers),
            meters: Arc::clone(meters),
            round_length: limits.round_seconds.duration(),
        })
    }

    pub(crate) async fn create(
        self: &Arc<Self>,
        owner: &Player,
        course: Arc<Course>,
        seed: Seed,
        mode: Mode,
        ranked: bool,
    ) -> Result<Arc<Table>, Refusal> {
        let header = Header { id: self.ids.take(1), course, seed, mode, ranked };
        let seat = Seat::new(owner, Folk::Hobbit);
        // Registered before it is stored, or someone could load a second table in between.
        // With no seat yet, it can be neither joined nor watched.
        let table = self.set_up(Record::new(header.clone(), Vec::new()), Orders::new());
        self.loaded.insert(header.id, &table);
        self.note_if_gathering(&table);
        let create = move |db: &Db| games::create(db, &header, &seat).map(|()| seat.clone());
        roster::seat_owner(&table, self.quota.add_game(owner.id, create).await?);
        Ok(table)
    }

    /// A table of Rivals gets a task of its own, which closes its rounds until it is unloaded.
    fn set_up(self: &Arc<Self>, record: Record, pending: Orders) -> Arc<Table> {
        if !record.is_rivals() {
            return Table::new(record, None);
        }
        let table = Table::new(record, Some(Rounds::new(self.round_length, pending)));
        let (mut alarm, tables) = (Alarm::new(&table), Arc::downgrade(self));
        tokio::spawn(async move {
            while let Some((table, tables)) = alarm.ring().await.zip(tables.upgrade()) {
                let after = rivals::close_if_due(&table, &tables.store).await;
                let _ = tables.report(&table, after).await;
            }
        });
        table
    }

    fn note_if_gathering(&self, table: &Arc<Table>) {
        if table.read(Record::is_gathering) {
            self.gatherings.insert(table.header.id, table);
        }
    }

    /// A game's table, if anyone is at it.
    pub(crate) fn get(&self, id: GameId) -> Option<Arc<Table>> {
        self.loaded.get(id)
    }

    /// A game's table, which is rebuilt from the store if no one is at it.
    pub(crate) async fn load(self: &Arc<Self>, id: GameId) -> Result<Option<Arc<Table>>, Refusal> {
        let rebuild = |outdated: Option<Arc<Table>>| async move {
            // Only its seats can have changed, and playing it back again might never finish.
            if let Some(table) = outdated {
                return roster::reload(&table, &self.store).await.map(|()| Some(table));
            }
            let Some(mut playback) = Playback::open(&self.store.reader, id).await? else {
                return Ok(None);
            };
            while playback.next().await?.is_some() {}
            let pending = match playback.record.game.rivals().cloned() {
                Some(game) => self.store.read(move |db| orders::pending(db, id, &game)).await?,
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
        player: &Player,
        folk: Folk,
        access: &Access,
    ) -> Result<(), Refusal> {
        self.quota.check_room_for_a_game(player.id).await?;
        roster::add_seat(table, &self.store, Seat::new(player, folk), access).await?;
        self.eject_blocked(table, player.id).await
    }

    /// Plays what happens before any move, such as a board of zeros being won.
    pub(crate) async fn open(&self, table: &Table) -> Result<After, Refusal> {
        let after = moves::open(table, &self.store).await?;
        Ok(self.report(table, after).await)
    }

    pub(crate) async fn play(&self, cursor: &Cursor, act: Act<'_>) -> Result<After, Refusal> {
        let frees_a_seat = matches!(act, Act::FreeSeat | Act::Resign);
        let after = moves::play(cursor, &self.store, act).await?;
        if frees_a_seat {
            // Its player's blocks and privacy have gone with it.
            self.followers.offer(&cursor.table);
        }
        Ok(self.report(&cursor.table, after).await)
    }

    pub(crate) async fn start_rivals(
        &self,
        cursor: &Cursor,
        parties: Option<usize>,
    ) -> Result<(), Refusal> {
        rivals::start(cursor, &self.store, parties).await
    }

    /// Gives an order in Rivals, typed after seeing event `seen`.
    pub(crate) async fn order(
        &self,
        cursor: &Cursor,
        line: &str,
        seen: Seq,
    ) -> Result<Receipt, Refusal> {
        let (receipt, after) = rivals::order(cursor, &self.store, line, seen).await?;
        let _ = self.report(&cursor.table, after).await;
        Ok(receipt)
    }

    /// Ends a racer's game for them, and tells them why in `notice`.
    pub(super) async fn call_off(
        self: &Arc<Self>,
        id: GameId,
        notice: &str,
    ) -> Result<(), Refusal> {
        if let Some(table) = self.load(id).await? {
            let after = moves::call_off(&table, &self.store, notice).await?;
            let _ = self.report(&table, after).await;
        }
        Ok(())
    }

    /// Resigns for a player who will never be back.
    pub(super) async fn resign_for(
        self: &Arc<Self>,
        id: GameId,
        player: PlayerId,
    ) -> Result<(), Refusal> {
        if let Some(table) = self.load(id).await? {
            let after = moves::resign_for(&table, &self.store, player).await?;
            let _ = self.report(&table, after).await;
        }
        Ok(())
    }

    /// Logs a game that has just ended, and adds a quest's summary to `fellowship.txt`.
    async fn report(&self, table: &Table, after: After) -> After {
        if after == After::GoesOn {
            return after;
        }
        let last = table.latest();
        let (id, kind, name, players) =
            (last.scene.game, last.scene.kind, &table.header.course.name, last.scene.players());
        let progress = table.read(|record| record.game.progress());
        tracing::info!(game = id.0, %kind, ?name, ?players, outcome = progress.ending, score = progress.score, "finished");
        self.meters.finished.add(kind);
        if let Scene::Quest(scene) = &last.scene.scene
            && let Some(summary) = &scene.summary
        {
            let time = self.store.clock.now().strftime("%F %R UTC");
            let heading = format!("Game {id}: {name}, played by {players}, {time}");
            let text =
                Page::plain(Style::PLAIN, |page| quest::draw_summary(page, summary, scene.moves));
            let _ = Box::pin(self.summaries.run(move |file| file.write(&heading, &text))).await;
        }
        after
    }

    /// Offers a player's live games again, to any who wait and were shut out of them.
    pub(super) fn reopen(&self, tables: &[Arc<Table>]) {
        tables.iter().for_each(|table| self.followers.offer(table));
    }

    /// Whoever `player` blocks may have been watching since before the seat was theirs.
    async fn eject_blocked(&self, table: &Table, player: PlayerId) -> Result<(), Refusal> {
        if table.watchers() > 0 {
            let blocks = self.store.read(move |db| moderation::blocks(db, player)).await?;
            blocks.into_iter().for_each(|(blocked, _)| table.eject_watcher(blocked));
        }
        Ok(())
    }

    /// Tells the loaded ones among a player's `games` that their name, privacy or id has changed.
    pub(super) async fn refresh(&self, player: PlayerId, games: &[GameId]) -> Result<(), Refusal> {
        games.iter().for_each(|&id| self.loaded.note_change(id));
        for table in games.iter().filter_map(|&id| self.get(id)) {
            roster::reload(&table, &self.store).await?;
            self.eject_blocked(&table, player).await?;
            self.followers.offer(&table);
        }
        Ok(())
    }
}
