//! The life of a game: made, loaded when someone comes to it, reported when it ends, swept away.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::Arc;

use super::Hub;
use crate::games::dice::Seed;
use crate::games::quest::Folk;
use crate::games::{Phase, Scene};
use crate::model::{Access, Course, GameId, GameRow, Header, Mode, Race, Record, Seat};
use crate::player::{Player, PlayerId};
use crate::refusal::{Code, Refusal};
use crate::store::{self, Db, Playback, games, moderation, sweep};
use crate::table::{Table, roster};
use crate::util::words::list;
use crate::view::{Page, Style, quest};

/// How many open invitations and races the lobby shows.
const GATHERINGS_SHOWN: usize = 3;

impl Hub {
    /// Runs `change` unless the player has too many unfinished games. Nothing is ever removed to
    /// make room.
    pub(super) async fn write_within_limit<T: Send + 'static>(
        &self,
        player: PlayerId,
        change: impl FnOnce(&Db) -> store::Result<T> + Send + 'static,
    ) -> Result<T, Refusal> {
        let limit = self.limits.unfinished_games;
        let outcome = self.store.write(move |db| {
            let is_full = limit.0 != 0 && games::has_unfinished(db, player, limit.0)?;
            if is_full { Ok(None) } else { change(db).map(Some) }
        });
        if let Some(done) = outcome.await? {
            return Ok(done);
        }
        let unfinished = self.store.read(move |db| games::unfinished(db, player)).await?;
        Err(Code::TooManyGames.because(format!(
            "You can have {} unfinished games, and yours include {}. 'resume ID' one of them, and finish it or 'resign'.",
            limit.0,
            list(unfinished.iter().take(10), "and"),
        )))
    }

    pub(crate) async fn new_table(
        &self,
        owner: &Player,
        course: Arc<Course>,
        seed: Seed,
        mode: Mode,
        ranked: bool,
    ) -> Result<Arc<Table>, Refusal> {
        let header = Header { id: self.new_ids(1), course, seed, mode, ranked };
        let seat = Seat::new(owner, Folk::Hobbit);
        // Listed first, or someone could load a second table from the store in between.
        // With no seat yet, it can be neither joined nor watched.
        let table = Table::new(Record::new(header.clone(), Vec::new()));
        self.enlist(&table);
        let create = move |db: &Db| games::create(db, &header, &seat).map(|()| seat);
        roster::seat_owner(&table, self.write_within_limit(owner.id, create).await?);
        Ok(table)
    }

    fn enlist(&self, table: &Arc<Table>) {
        self.tables.insert(table.header.id, table);
        if table.header.mode == Mode::Shared {
            self.gatherings.insert(table.header.id, table);
        }
    }

    /// A game's table, which is loaded if no one is at it.
    pub(crate) async fn table(&self, id: GameId) -> Result<Option<Arc<Table>>, Refusal> {
        if let Some(table) = self.tables.get(id) {
            return Ok(Some(table));
        }
        let _loading = self.loading.lock().await;
        if let Some(table) = self.tables.get(id) {
            return Ok(Some(table));
        }
        let Some(mut playback) = Playback::open(&self.store.reader, id).await? else {
            return Ok(None);
        };
        while playback.next().await?.is_some() {}
        let table = Table::new(playback.record);
        self.enlist(&table);
        Ok(Some(table))
    }

    pub(crate) fn loaded_table(&self, id: GameId) -> Option<Arc<Table>> {
        self.tables.get(id)
    }

    pub(crate) async fn join_table(
        &self,
        table: &Table,
        player: &Player,
        folk: Folk,
        access: &Access,
    ) -> Result<(), Refusal> {
        self.write_within_limit(player.id, |_| Ok(())).await?;
        roster::add_seat(table, &self.store, Seat::new(player, folk), access).await?;
        self.show_out_blocked(table, player.id).await
    }

    /// Whoever `player` blocks may have been watching since before the seat was theirs.
    async fn show_out_blocked(&self, table: &Table, player: PlayerId) -> Result<(), Refusal> {
        if table.watchers() > 0 {
            let blocks = self.store.read(move |db| moderation::blocks(db, player)).await?;
            blocks.into_iter().for_each(|(blocked, _)| table.eject_watcher(blocked));
        }
        Ok(())
    }

    /// Tells a player's loaded games and races that their name, privacy or account has changed.
    pub(super) async fn refresh_games_of(&self, player: PlayerId) -> Result<(), Refusal> {
        let unfinished = self.store.read(move |db| games::unfinished(db, player)).await?;
        // Waits out any load that read the store before the change.
        drop(self.loading.lock().await);
        for table in unfinished.iter().filter_map(|&id| self.tables.get(id)) {
            roster::reload(&table, &self.store).await?;
            self.show_out_blocked(&table, player).await?;
            self.went_live(&table);
        }
        // After a login, a room still knows this player by the guest's id.
        let is_in = |race: &Race| {
            let mut ids = race.racers.iter().filter_map(|racer| racer.game).chain([race.id]);
            race.includes(player) || ids.any(|id| unfinished.contains(&id))
        };
        let rooms: Vec<_> = self.rooms.iter().filter(|room| is_in(&room.race())).collect();
        for room in rooms {
            self.report_to_race(&room).await?;
        }
        Ok(())
    }

    /// Called once, by whoever made the game's last move.
    pub(crate) async fn game_ended(&self, table: &Table) {
        let last = table.latest();
        let (id, kind, name, players) =
            (last.scene.game, last.scene.kind, &table.header.course.name, last.scene.players());
        let progress = table.read(|record| record.game.progress());
        tracing::info!(game = id.0, %kind, ?name, ?players, outcome = progress.ending, score = progress.score, "finished");
        if let Scene::Quest(scene) = &last.scene.scene
            && let Some(summary) = &scene.summary
        {
            let time = self.store.clock.now().strftime("%F %R UTC");
            let heading = format!("Game {id}: {name}, played by {players}, {time}");
            let text =
                Page::plain(Style::PLAIN, |page| quest::draw_summary(page, summary, scene.moves));
            let _ = self.chronicle.run(move |chronicle| chronicle.write(&heading, &text)).await;
        }
    }

    /// Whether `access` could watch this game or race now.
    pub(crate) fn is_open_to(&self, id: GameId, access: &Access) -> bool {
        self.tables.get(id).is_some_and(|table| table.crowd_for(access).is_some())
            || self.rooms.get(id).is_some_and(|room| room.listing(access).is_some())
    }

    pub(crate) fn live_tables(&self, access: &Access) -> impl Iterator<Item = Arc<Table>> {
        self.tables.iter().filter(|table| table.crowd_for(access).is_some())
    }

    /// Open invitations and races, then the most watched, then the newest. Only the first two
    /// kinds are sorted, so a page costs no more for all the other games behind it.
    pub(crate) fn live_games(&self, access: &Access) -> impl Iterator<Item = GameRow> {
        let notable = self.gatherings.iter().chain(self.watched.iter());
        let notable =
            notable.filter(|table| table.crowd_for(access).is_some()).map(|table| table.row());
        let races = self.rooms.iter().filter_map(|room| room.listing(access));
        let mut first: Vec<GameRow> =
            notable.filter(|game| game.joinable || game.watchers > 0).chain(races).collect();
        first.sort_by_key(|game| Reverse((game.joinable, game.race, game.watchers, game.game)));
        first.dedup_by_key(|game| game.game);
        let listed: HashSet<GameId> = first.iter().map(|game| game.game).collect();
        let rest = self.live_tables(access).filter(move |table| !listed.contains(&table.header.id));
        first.into_iter().chain(rest.map(|table| table.row()))
    }

    /// The newest invitations and races that `access` could join.
    pub(crate) fn gatherings(&self, access: &Access) -> Vec<GameRow> {
        let fellowships = self.gatherings.iter().filter_map(|table| {
            if table.latest().scene.phase != Phase::Wait {
                self.gatherings.remove(table.header.id);
            }
            table.crowd_for(access).map(|_| table.row())
        });
        let unstarted = self.rooms.iter().filter(|room| !room.race().started);
        unstarted
            .filter_map(|room| room.listing(access))
            .chain(fellowships)
            .filter(|game| game.joinable)
            .take(GATHERINGS_SHOWN)
            .collect()
    }

    /// Removes the guests' games that have lain untouched for `guest_days`.
    pub(crate) async fn sweep(&self) -> Result<(), Refusal> {
        let Some(kept_for) = self.limits.guest_days.duration() else { return Ok(()) };
        let _loading = self.loading.lock().await;
        let mut abandoned = self.store.read(move |db| sweep::abandoned(db, kept_for)).await?;
        abandoned.retain(|&id| self.tables.get(id).is_none() && self.rooms.get(id).is_none());
        // In small groups, so that players' moves are not held up behind it.
        for group in abandoned.chunks(100).map(Vec::from) {
            self.store
                .write(move |db| group.iter().try_for_each(|&id| sweep::remove(db, id)))
                .await?;
        }
        if !abandoned.is_empty() {
            tracing::info!(games = abandoned.len(), "removed guests' abandoned games");
        }
        Ok(())
    }
}
