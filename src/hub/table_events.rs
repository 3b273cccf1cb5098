//! What tables tell others of their games, and how they follow a change to a player.

use std::sync::Arc;

use futures::future::BoxFuture;
use protocol::{Code, Refusal};

use super::{Tables, summaries};
use crate::cost::Payer;
use crate::games::{Kind, Scene};
use crate::identity::{PlayerEvent, PlayerId, Traces};
use crate::model::{GameId, Mode};
use crate::store::games;
use crate::table::{After, Table, roster};
use crate::util::bus::Listener;
use crate::view::{Entry, Page, Style, quest};

pub(crate) enum GameEvent {
    RacerMoved { race: GameId, entry: Arc<Entry> },
    Ended { mode: Mode, kind: Kind, players: Vec<PlayerId> },
}

impl Tables {
    /// Publishes what came of a move. The move is stored, so a listener's failure is no refusal of it.
    pub(super) async fn report(&self, payer: &Payer, table: &Table, after: After) {
        if let Mode::Race { race, .. } = table.mode {
            let moved = GameEvent::RacerMoved { race, entry: table.latest() };
            let _ = Box::pin(self.events.publish(payer, moved)).await;
        }
        if after == After::Ended {
            let ended = table.read(|record| GameEvent::Ended {
                mode: table.mode,
                kind: record.header.course.kind(),
                players: record.seats.iter().map(|seat| seat.player).collect(),
            });
            let _ = Box::pin(self.events.publish(payer, ended)).await;
            Box::pin(self.record_ending(payer, table)).await;
        }
    }

    /// Logs a game that has just ended, and adds a quest's summary to `fellowship.txt`.
    pub(super) async fn record_ending(&self, payer: &Payer, table: &Table) {
        let last = table.latest();
        let scene = &last.scene;
        let progress = table.read(|record| record.game.progress());
        payer.log(|| {
            let (kind, name, players) = (scene.kind, &scene.course.name, scene.players());
            tracing::info!(game = table.id.0, %kind, ?name, ?players, outcome = progress.ending, score = progress.score, "finished");
        });
        self.meters.finished.add(scene.kind);
        if let Scene::Quest(quest) = &scene.scene
            && let Some(summary) = &quest.summary
        {
            let heading = summaries::heading(scene, self.store.clock.now());
            let text =
                Page::plain(Style::PLAIN, |page| quest::draw_summary(page, summary, quest.moves));
            let _ = self.summaries.run(payer, move |file| file.write(&heading, &text)).await;
        }
    }

    /// Has the loaded ones among `games` read their seats again.
    async fn reload(&self, payer: &Payer, games: &[GameId]) -> Result<(), Refusal> {
        for &id in games {
            self.loaded.note_change(id);
            if let Some(table) = self.get(id) {
                roster::reload(&table, &self.store, payer).await?;
                self.followers.offer(&table);
            }
        }
        Ok(())
    }

    async fn forget(
        self: &Arc<Self>,
        payer: &Payer,
        player: PlayerId,
        traces: &Traces,
    ) -> Result<(), Refusal> {
        let names_them = |table: &Arc<Table>| {
            table.read(|record| {
                record.seat_of(player).is_some()
                    || traces.is_their_course(&record.header.course.name)
            })
        };
        let unfinished = self.store.read(payer, move |db| games::unfinished(db, player)).await?;
        let loaded = self.loaded.iter().filter(names_them).map(|table| table.id);
        self.reload(payer, &loaded.chain(unfinished.iter().copied()).collect::<Vec<_>>()).await?;
        for id in unfinished {
            self.resign_for(payer, id, player).await?;
        }
        let traces = traces.clone();
        self.summaries.run(payer, move |file| file.erase(&traces)).await?.map_err(|error| {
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
                PlayerEvent::Deleted { player, traces } => {
                    self.forget(payer, *player, traces).await
                }
            }
        })
    }
}
