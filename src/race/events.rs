//! How races follow what happens to their players and to their games.

use std::sync::Arc;

use futures::future::{BoxFuture, join_all};
use protocol::Refusal;

use super::broadcast::Broadcaster;
use super::{LiveRace, Race, Races, sql};
use crate::bus::Listener;
use crate::cost::Payer;
use crate::identity::{self, DeletedNames, GuestId, PlayerEvent};
use crate::ids::{GameId, PlayerId};
use crate::table::{Mode, TableEvent};

/// How many of a guest's races pass to an account at once, and so share a commit.
const HANDED_OVER_AT_ONCE: usize = 16;

impl Listener<TableEvent> for Races {
    fn on_event<'a>(
        self: Arc<Self>,
        payer: &'a Payer,
        event: &'a TableEvent,
    ) -> BoxFuture<'a, Result<(), Refusal>> {
        Box::pin(async move {
            match event {
                TableEvent::RacerMoved { race, entry } => {
                    if let Some(live) = self.get(*race) {
                        live.note_move(Arc::clone(entry));
                    }
                }
                TableEvent::Ended { mode: Mode::Race { race, .. }, players, .. } => {
                    // Someone who is loading it may have read it before this game ended.
                    self.loaded.note_change(*race);
                    if let Some(live) = self.load(payer, *race).await? {
                        self.refresh(payer, &live, players.first().copied()).await?;
                    }
                }
                _ => {}
            }
            Ok(())
        })
    }
}

impl Listener<PlayerEvent> for Races {
    fn on_event<'a>(
        self: Arc<Self>,
        payer: &'a Payer,
        event: &'a PlayerEvent,
    ) -> BoxFuture<'a, Result<(), Refusal>> {
        Box::pin(async move {
            match event {
                PlayerEvent::Merging { guest, account } => {
                    self.hand_over_all(payer, *guest, *account).await
                }
                PlayerEvent::Changed { player, unfinished } => {
                    for &id in unfinished {
                        self.loaded.note_change(id);
                    }
                    for live in self.loaded_where(|race| race.includes_or_has_removed(*player)) {
                        self.refresh(payer, &live, None).await?;
                    }
                    Ok(())
                }
                PlayerEvent::Deleted { player, deleted_names } => {
                    self.forget(payer, *player, deleted_names).await
                }
            }
        })
    }
}

impl Races {
    fn loaded_where(&self, is_wanted: impl Fn(&Race) -> bool) -> Vec<Arc<LiveRace>> {
        self.iter().filter(|live| is_wanted(&live.race())).collect()
    }

    async fn hand_over_all(
        self: &Arc<Self>,
        payer: &Payer,
        guest: GuestId,
        account: PlayerId,
    ) -> Result<(), Refusal> {
        let races = self.store.read(payer, move |db| sql::involving(db, guest.id())).await?;
        for some in races.chunks(HANDED_OVER_AT_ONCE) {
            let handed = join_all(some.iter().map(|&id| self.hand_over(payer, id, guest, account)));
            handed.await.into_iter().collect::<Result<(), _>>()?;
        }
        Ok(())
    }

    async fn hand_over(
        self: &Arc<Self>,
        payer: &Payer,
        id: GameId,
        guest: GuestId,
        account: PlayerId,
    ) -> Result<(), Refusal> {
        let Some(live) = self.load(payer, id).await? else { return Ok(()) };
        let move_seats = move |db: &_, race: &Race| {
            let is_still_the_guests =
                race.racer(guest.id()).is_some() || race.has_removed(guest.id());
            if is_still_the_guests { Ok(()) } else { sql::move_seats(db, id, guest, account) }
        };
        let hand_over = |race: &Race| Ok(race.hand_over(guest, account));
        self.change_with(payer, &live, None, hand_over, move_seats).await.map(drop)
    }

    async fn forget(
        self: &Arc<Self>,
        payer: &Payer,
        player: PlayerId,
        deleted_names: &DeletedNames,
    ) -> Result<(), Refusal> {
        let names_them = |race: &Race| {
            race.includes_or_has_removed(player)
                || deleted_names.is_their_course(&race.terms.course.name)
        };
        for live in self.loaded_where(names_them) {
            self.refresh(payer, &live, None).await?;
            // The old broadcaster remembers their name, and would say it as they leave.
            *live.writing.lock().await = Broadcaster::new(&live.race());
        }
        let unfinished =
            self.store.read(payer, move |db| identity::sql::unfinished(db, player)).await?;
        self.withdraw_from(payer, player, unfinished).await
    }
}
