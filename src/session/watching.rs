//! A watcher's game, and going on from one game to the next.

use std::sync::Arc;

use protocol::{Phase, Refusal};

use super::Watched;
use crate::app::App;
use crate::identity::Connection;
use crate::screens::TableScene;
use crate::table::{Cursor, Record, Table};
use crate::watch::{Follower, Target};

/// How far reading a table's log got.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum LogRead {
    Everything,
    /// A watcher who is behind gets one move, or as a bot one write's worth, and then a chance to type.
    Part,
    Ejected,
}

pub(crate) struct Watching {
    /// `None` while there is no game to watch.
    pub game: Option<Box<Watched>>,
    /// `None` for someone who asked for one game by its id.
    following: Option<Following>,
}

/// An RAII guard: dropping it takes the watcher off the waiting list.
struct Following {
    app: Arc<App>,
    follower: Arc<Follower>,
    /// The next game that suits will be offered.
    is_waiting: bool,
    /// The house could not begin a quest for this watcher, and is not asked again.
    is_house_down: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Step {
    Stay,
    Leave,
    /// There is another game in view now, or none.
    Switched,
}

impl Watching {
    pub(super) fn one_game(app: &App, me: &Connection, cursor: Cursor) -> Self {
        Self { game: Some(Watched::new(app, me, cursor)), following: None }
    }

    /// The first game is found when the client next catches up.
    pub(crate) fn following(app: &Arc<App>, me: &Arc<Connection>, target: Target) -> Self {
        let following = Following {
            app: Arc::clone(app),
            follower: Follower::new(me, target),
            is_waiting: false,
            is_house_down: false,
        };
        Self { game: None, following: Some(following) }
    }

    pub(super) fn follows(&self, target: &Target) -> bool {
        self.following.as_ref().is_some_and(|following| following.follower.target == *target)
    }

    pub(super) fn take_offer(&self) -> Option<Cursor> {
        self.following.as_ref()?.follower.take_offer()
    }

    /// Someone who has voted in a quest is not taken to a person's game until it ends.
    pub(crate) fn stay(&mut self) {
        if let Some(following) = &mut self.following
            && std::mem::take(&mut following.is_waiting)
        {
            following.app.watch.followers.stop_waiting(&following.follower);
            following.follower.take_offer();
        }
    }

    /// Moves on to another game if it is time to, given how far the log was `read`. A refusal is
    /// for a house quest that could not be begun, and leaves the watcher with no game.
    pub(super) async fn next_step(
        &mut self,
        read: LogRead,
        offer: Option<Cursor>,
    ) -> Result<Step, Refusal> {
        let is_lingering = self.game.as_mut().is_some_and(|game| game.is_lingering());
        let scene = self.game.as_ref().map(|game| &game.cursor.current.scene);
        let is_abandoned = |scene: &TableScene| scene.seats.is_empty() && !scene.crowd;
        let has_ended = read == LogRead::Ejected
            || scene.is_some_and(|scene| scene.phase == Phase::Over || is_abandoned(scene));
        let Some(following) = &mut self.following else {
            return Ok(if has_ended { Step::Leave } else { Step::Stay });
        };
        let must_move = has_ended || (scene.is_none() && !following.is_waiting);
        // A game whose players have dropped stays in view until they return, or there is another.
        let is_deserted = read == LogRead::Everything
            && scene.is_some_and(|scene| !scene.crowd && !following.has_anyone_in(scene));
        let in_view = scene.map(|scene| scene.game);

        let mut next = following.next_game(must_move || is_deserted, offer);
        if next.is_none() && is_lingering && read != LogRead::Ejected {
            return Ok(Step::Stay);
        }
        if must_move {
            self.game = None;
        }
        if next.is_none() && (self.game.is_none() || is_deserted) {
            next = Box::pin(following.meanwhile()).await?;
        }
        if must_move || next.as_ref().is_some_and(|next| Some(next.table.id) != in_view) {
            self.game = next
                .map(|cursor| Watched::new(&following.app, &following.follower.connection, cursor));
            return Ok(Step::Switched);
        }
        Ok(Step::Stay)
    }
}

impl Following {
    /// Whether someone that this watcher came for is still at the table.
    fn has_anyone_in(&self, scene: &TableScene) -> bool {
        let mut present = scene.seats.iter().filter(|seat| seat.present);
        present.any(
            |seat| !matches!(self.follower.target, Target::Player(wanted) if wanted != seat.player),
        )
    }

    /// The game that was waited for, or else the best live one if another is `wanted`.
    fn next_game(&mut self, wanted: bool, offer: Option<Cursor>) -> Option<Cursor> {
        let Self { app, follower, is_waiting, .. } = self;
        let next = match (*is_waiting, wanted) {
            _ if follower.target == Target::House => return None,
            (true, _) => offer,
            (false, true) => app.watch.followers.watch_or_wait(follower, |viewer| {
                app.watch.listing.best_for(&follower.target, viewer)
            }),
            (false, false) => return None,
        };
        *is_waiting = next.is_none();
        next
    }

    /// What there is to see while no one is playing: a crowd's quest, or else the house's.
    async fn meanwhile(&mut self) -> Result<Option<Cursor>, Refusal> {
        let Self { app, follower, is_house_down, .. } = self;
        let viewer = app.access.viewer(&follower.connection);
        let watch = |table: &Arc<Table>| app.watch.followers.watch(table, &viewer);
        match follower.target {
            Target::Anything => {
                if let Some(Ok(cursor)) = app.watch.listing.best_crowd(&viewer).as_ref().map(watch)
                {
                    return Ok(Some(cursor));
                }
            }
            Target::House => {}
            _ => return Ok(None),
        }
        while let Some(house) = &app.crowds.house
            && !*is_house_down
        {
            let table = house.quest().await.inspect_err(|_| *is_house_down = true)?;
            let watched = watch(&table);
            // It may have ended in this very moment.
            if watched.is_ok() || !table.read(Record::is_over) {
                return watched.map(Some);
            }
        }
        Ok(None)
    }
}

impl Drop for Following {
    fn drop(&mut self) {
        self.app.watch.followers.stop_waiting(&self.follower);
    }
}
