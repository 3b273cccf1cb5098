//! The life of a game: made, loaded when someone comes to it, and played.

use std::sync::Arc;
use std::time::Duration;

use games::{Course, Role, Seed, Stop, Turns};
use protocol::Refusal;

use super::game::Orders;
use super::live::moves::WriteGuard;
use super::live::{Alarm, MoveOutcome, Rounds};
use super::sql::{self, EnterScore};
use super::{
    Cursor, GameIds, GameLimit, Header, Mode, Playback, Record, Request, Seat, SummaryFile, Table,
    TableEvent, draw_seed,
};
use crate::bus::Bus;
use crate::config::Limits;
use crate::cost::{Payer, Worker};
use crate::db::{Db, Quota, Store};
use crate::identity::Connection;
use crate::ids::{GameId, PlayerId};
use crate::screens::Receipt;
use crate::util::{Loaded, Registry};

const MAX_SUMMARIES_WAITING: usize = 32_768;
/// For one address. A table has at most one waiting.
const MAX_ROUNDS_WAITING: usize = 1_024;

pub(crate) struct Tables {
    pub events: Bus<TableEvent>,
    pub loaded: Loaded<Table>,
    /// The shared ones among them that may still be gathering.
    pub gatherings: Registry<Table>,
    pub ids: GameIds,
    pub game_limit: GameLimit,
    pub(super) summaries: Worker<SummaryFile>,
    /// Plays the rounds in which a computer thinks for milliseconds.
    computers: Worker,
    pub(super) store: Arc<Store>,
    enter_score: EnterScore,
    round_length: Option<Duration>,
}

impl Tables {
    pub(crate) async fn new(
        store: &Arc<Store>,
        limits: &Limits,
        summaries: SummaryFile,
        enter_score: EnterScore,
    ) -> anyhow::Result<Self> {
        Ok(Self {
            events: Bus::default(),
            loaded: Loaded::new(),
            gatherings: Registry::default(),
            ids: GameIds::new(store).await?,
            game_limit: GameLimit::new(store, limits),
            summaries: Worker::spawn("summaries", MAX_SUMMARIES_WAITING, || summaries)?,
            computers: Worker::spawn("computers", MAX_ROUNDS_WAITING, || ())?,
            store: Arc::clone(store),
            enter_score,
            round_length: limits.round_seconds.duration(),
        })
    }

    pub(super) async fn writing<'a>(
        &'a self,
        payer: &'a Payer,
        table: &'a Table,
    ) -> WriteGuard<'a> {
        WriteGuard::begin(table, &self.store, payer, &self.computers, self.enter_score).await
    }

    pub(crate) async fn create(
        self: &Arc<Self>,
        owner: &Connection,
        course: Arc<Course>,
        seed: Seed,
        mode: Mode,
        ranked: bool,
    ) -> Result<Arc<Table>, Refusal> {
        let mut seat = Seat::new(&owner.player(), None);
        seat.private |= mode.assignment().is_some();
        // A shared game begins only at its `start`.
        let began_private = seat.private && mode != Mode::Shared;
        let header = Header { id: self.ids.next(), course, seed, mode, ranked, began_private };
        // Registered before it is stored, or someone could load a second table in between.
        // With no seat yet, it can be neither joined nor watched.
        let table = self.set_up(Record::new(header.clone(), Vec::new()), Orders::new());
        self.loaded.insert(header.id, &table);
        self.note_if_gathering(&table);
        let stored = seat.clone();
        let create = move |db: &Db| sql::create(db, &header, &stored);
        self.game_limit.add_game(&owner.payer, owner.id(), create).await?;
        table.seat_owner(seat);
        Ok(table)
    }

    /// A quest with no seats, for its watchers to steer.
    pub(crate) async fn create_for_crowd(
        self: &Arc<Self>,
        payer: &Payer,
        course: Arc<Course>,
        mode: Mode,
    ) -> Result<Arc<Table>, Refusal> {
        let id = self.ids.next();
        let seed = draw_seed()?;
        let header = Header { id, course, seed, mode, ranked: false, began_private: false };
        self.store
            .write(payer, Quota::New, move |db| sql::create_with_no_seat(db, &header))
            .await?;
        // It is not registered before it is stored, since anyone who found it could move in it.
        self.load(payer, id).await?.ok_or_else(|| id.not_found())
    }

    /// A game that is played in rounds gets a task of its own, which closes them until it is unloaded.
    fn set_up(self: &Arc<Self>, record: Record, pending: Orders) -> Arc<Table> {
        if record.turns() != Turns::AllAtOnce {
            return Table::new(record, None);
        }
        let table = Table::new(record, Some(Rounds::new(self.round_length, pending)));
        let mut alarm = Alarm::new(&table);
        let tables = Arc::downgrade(self);
        tokio::spawn(async move {
            while let Some(table) = alarm.ring().await
                && let Some(tables) = tables.upgrade()
            {
                let payer = &Payer::SERVER;
                let after = tables.writing(payer, &table).await.close_round_if_due().await;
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
            // Only its seats can have changed, so only they are read. A full replay could be
            // outdated again before it ends.
            if let Some(table) = outdated {
                self.writing(payer, &table).await.reload().await?;
                return Ok(Some(table));
            }
            let Some(mut playback) = Playback::open(&self.store.reader, payer, id).await? else {
                return Ok(None);
            };
            while playback.next().await?.is_some() {}
            let mut pending = Orders::new();
            if playback.record.game.round().is_some() {
                let game = playback.record.game.clone();
                pending =
                    self.store.read(payer, move |db| sql::orders::pending(db, id, &*game)).await?;
            }
            Ok(Some(self.set_up(playback.record, pending)))
        };
        let table = self.loaded.get_or_load(id, rebuild).await?;
        Ok(table.inspect(|table| self.note_if_gathering(table)))
    }

    /// Gives a player a seat at a table that is gathering, unless `check` refuses.
    pub(crate) async fn join(
        &self,
        table: &Table,
        me: &Connection,
        role: Option<Role>,
        check: impl FnOnce(&Record) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        self.game_limit.check_room_for_a_game(&me.payer, me.id()).await?;
        self.writing(&me.payer, table).await.add_seat(Seat::new(&me.player(), role), check).await
    }

    /// Plays what happens before any move, such as a board of zeros being won.
    pub(crate) async fn open(&self, payer: &Payer, table: &Table) -> Result<(), Refusal> {
        let after = self.writing(payer, table).await.open().await?;
        self.report(payer, table, after).await;
        Ok(())
    }

    /// An order gets a receipt. All else that comes of an act is in the table's log.
    pub(crate) async fn play(
        &self,
        payer: &Payer,
        cursor: &Cursor,
        request: Request<'_>,
    ) -> Result<Option<Receipt>, Refusal> {
        let table = &cursor.table;
        let (after, receipt) = self.writing(payer, table).await.play(cursor, request).await?;
        if matches!(request, Request::FreeSeat | Request::Resign) {
            // Its player's blocks and privacy have gone with the seat.
            self.publish(payer, TableEvent::SeatsChanged(Arc::clone(table))).await;
        }
        self.report(payer, table, after).await;
        Ok(receipt)
    }

    /// Makes the move that a crowd has chosen. Its watchers are told `why` with it.
    pub(crate) async fn steer(
        &self,
        table: &Table,
        line: &str,
        why: String,
    ) -> Result<(), Refusal> {
        let payer = &Payer::SERVER;
        let after = self.writing(payer, table).await.steer(line, why).await?;
        self.report(payer, table, after).await;
        Ok(())
    }

    /// Ends a game for its `racer`, or for a crowd.
    pub(crate) async fn stop(
        self: &Arc<Self>,
        payer: &Payer,
        id: GameId,
        racer: Option<PlayerId>,
        why: Stop,
    ) -> Result<(), Refusal> {
        let Some(table) = self.load(payer, id).await? else { return Ok(()) };
        let after = self.writing(payer, &table).await.stop(racer, why).await?;
        if after == MoveOutcome::Ended {
            self.publish(payer, TableEvent::Stopped { kind: table.course().kind() }).await;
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
            let after = self.writing(payer, &table).await.resign_for(player).await?;
            self.report(payer, &table, after).await;
        }
        Ok(())
    }
}
