//! A watcher's game, and going on from one game to the next.

use std::sync::Arc;

use protocol::Phase;

use crate::app::App;
use crate::identity::Connection;
use crate::screens::TableScene;
use crate::table::Cursor;
use crate::watch::{Follower, Target};

/// How far reading a table's log got.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum LogRead {
    Everything,
    /// A watcher who is far behind gets one write's worth, and then a chance to type.
    Part,
    Ejected,
}

pub(crate) struct Watching {
    /// `None` while there is no game to watch.
    pub(super) cursor: Option<Cursor>,
    /// `None` for someone who asked for one game by its id.
    following: Option<Following>,
}

/// An RAII guard: dropping it takes the watcher off the waiting list.
struct Following {
    app: Arc<App>,
    follower: Arc<Follower>,
    /// The next game that suits will be offered.
    is_waiting: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Step {
    Stay,
    Leave,
    /// There is another game in view now, or none.
    Switched,
}

impl Watching {
    pub(crate) fn one_game(cursor: Cursor) -> Self {
        Self { cursor: Some(cursor), following: None }
    }

    /// The first game is found when the client next catches up.
    pub(crate) fn following(app: &Arc<App>, me: &Arc<Connection>, target: Target) -> Self {
        let following = Following {
            app: Arc::clone(app),
            follower: Follower::new(me, target),
            is_waiting: false,
        };
        Self { cursor: None, following: Some(following) }
    }

    pub(super) fn take_offer(&self) -> Option<Cursor> {
        self.following.as_ref()?.follower.take_offer()
    }

    /// Moves on to another game if it is time to, given how far the log was `read`.
    pub(super) fn next_step(&mut self, read: LogRead, offer: Option<Cursor>) -> Step {
        let scene = self.cursor.as_ref().map(|cursor| &cursor.current.scene);
        let has_ended = read == LogRead::Ejected
            || scene.is_some_and(|scene| scene.phase == Phase::Over || scene.seats.is_empty());
        let Some(following) = &mut self.following else {
            return if has_ended { Step::Leave } else { Step::Stay };
        };
        let must_move = has_ended || (scene.is_none() && !following.is_waiting);
        // A game whose players have dropped stays in view until they return, or there is another.
        let is_deserted = read == LogRead::Everything
            && scene.is_some_and(|scene| !following.has_anyone_in(scene));

        let next = following.next_game(must_move || is_deserted, offer);
        let is_another = |next: &Cursor| scene.is_none_or(|scene| scene.game != next.table.id);
        if must_move || next.as_ref().is_some_and(is_another) {
            self.cursor = next;
            return Step::Switched;
        }
        Step::Stay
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
        let Self { app, follower, is_waiting } = self;
        let next = match (*is_waiting, wanted) {
            (true, _) => offer,
            (false, true) => app.watch.followers.watch_or_wait(follower, |viewer| {
                app.watch.listing.best_for(&follower.target, viewer)
            }),
            (false, false) => return None,
        };
        *is_waiting = next.is_none();
        next
    }
}

impl Drop for Following {
    fn drop(&mut self) {
        self.app.watch.followers.stop_waiting(&self.follower);
    }
}
