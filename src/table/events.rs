//! What tables tell others of their games, and how they follow a change to a player.

use std::sync::Arc;

use futures::future::BoxFuture;
use games::Progress;
use protocol::{Code, Kind, Refusal};

use super::live::MoveOutcome;
use super::{Mode, Table, Tables, summaries};
use crate::bus::Listener;
use crate::cost::Payer;
use crate::identity::{self, DeletedNames, PlayerEvent};
use crate::ids::{GameId, PlayerId};
use crate::screens::{Entry, TableScene};

pub(crate) enum TableEvent {
    RacerMoved {
        race: GameId,
        entry: Arc<Entry>,
    },
    Ended {
        mode: Mode,
        kind: Kind,
        players: Vec<PlayerId>,
    },
    /// Its race has ended it. This is sent in place of `Ended`, whose listener would take the race's
    /// lock, which the sender holds.
    Stopped {
        kind: Kind,
    },
    /// Someone who could not watch it may be able to now.
    SeatsChanged(Arc<Table>),
}

impl Tables {
    /// The move is stored already, so a listener's failure, which the store has logged, cannot refuse it.
    pub(super) async fn publish(&self, payer: &Payer, event: TableEvent) {
        let _ = Box::pin(self.events.publish(payer, event)).await;
    }

    /// Publishes what came of a move.
    pub(super) async fn report(&self, payer: &Payer, table: &Table, after: MoveOutcome) {
        if let Mode::Race { race, .. } = table.mode {
            let moved = TableEvent::RacerMoved { race, entry: table.latest() };
            self.publish(payer, moved).await;
        }
        if after == MoveOutcome::Ended {
            let ended = table.read(|record| TableEvent::Ended {
                mode: table.mode,
                kind: record.kind(),
                players: record.seats.iter().map(|seat| seat.player).collect(),
            });
            self.publish(payer, ended).await;
            Box::pin(self.record_ending(payer, table)).await;
        }
    }

    /// Logs a game that has just ended, and adds any summary to `fellowship.txt`.
    pub(super) async fn record_ending(&self, payer: &Payer, table: &Table) {
        let last = table.latest();
        let scene = &last.scene;
        let progress = table.read(|record| record.game.progress());
        payer.log(|| {
            let TableScene { kind, course, .. } = scene;
            let name = &course.name;
            let players = scene.players();
            let Progress { ending: outcome, score, .. } = progress;
            tracing::info!(game = table.id.0, %kind, ?name, ?players, outcome, score, "finished");
        });
        // The house plays all day, and would crowd people's own quests out of the file.
        if let Some(text) = scene.frame.summary()
            && !scene.house
        {
            let heading = summaries::heading(scene, self.store.clock.now());
            let _ = self.summaries.run(payer, move |file| file.write(&heading, &text)).await;
        }
    }

    /// Has the loaded ones among `games` read their seats again.
    async fn reload(&self, payer: &Payer, games: &[GameId]) -> Result<(), Refusal> {
        for &id in games {
            self.loaded.note_change(id);
            if let Some(table) = self.get(id) {
                self.writing(payer, &table).await.reload().await?;
                self.publish(payer, TableEvent::SeatsChanged(table)).await;
            }
        }
        Ok(())
    }

    async fn forget(
        self: &Arc<Self>,
        payer: &Payer,
        player: PlayerId,
        deleted_names: &DeletedNames,
    ) -> Result<(), Refusal> {
        let names_them = |table: &Arc<Table>| {
            table.read(|record| {
                record.seat_of(player).is_some()
                    || deleted_names.is_their_course(&record.header.course.name)
            })
        };
        let unfinished =
            self.store.read(payer, move |db| identity::sql::unfinished(db, player)).await?;
        let loaded = self.loaded.iter().filter(names_them).map(|table| table.id);
        self.reload(payer, &loaded.chain(unfinished.iter().copied()).collect::<Vec<_>>()).await?;
        for id in unfinished {
            self.resign_for(payer, id, player).await?;
        }
        let deleted_names = deleted_names.clone();
        self.summaries.run(payer, move |file| file.erase(&deleted_names)).await?.map_err(|error| {
            tracing::error!(%error, "cannot take a deleted name out of fellowship.txt");
            Code::Storage
                .because(format!("Their name could not be taken out of fellowship.txt: {error}."))
        })
    }
}

impl Listener<PlayerEvent> for Tables {
    fn on_event<'a>(
        self: Arc<Self>,
        payer: &'a Payer,
        event: &'a PlayerEvent,
    ) -> BoxFuture<'a, Result<(), Refusal>> {
        Box::pin(async move {
            match event {
                PlayerEvent::Merging { .. } => Ok(()),
                PlayerEvent::Changed { unfinished, .. } => self.reload(payer, unfinished).await,
                PlayerEvent::Deleted { player, deleted_names } => {
                    self.forget(payer, *player, deleted_names).await
                }
            }
        })
    }
}
