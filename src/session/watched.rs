//! One game as a watcher is shown it: its moves at a pace to follow, its chance, and its votes.

use std::future::pending;
use std::sync::Arc;
use std::time::Duration;

use protocol::{Chance, Kind, Phase, Votes};
use tokio::time::{Instant, sleep_until};

use super::Client;
use crate::app::App;
use crate::crowd::{Voter, screens};
use crate::identity::Connection;
use crate::ids::{PlayerId, Seq};
use crate::screens::{Entry, EntryKind};
use crate::table::Cursor;

/// The least time for which a person is shown each move.
const MOVE_TIME: Duration = Duration::from_millis(700);
/// A game that has ended or lost its players stays in view this long, unless a person begins another.
const LINGER_TIME: Duration = Duration::from_secs(4);
/// The least time between two counts of one vote. In a terminal each takes a line, and breaks into
/// what is being typed.
const COUNT_TIME_FOR_BOTS: Duration = Duration::from_millis(250);
const COUNT_TIME_FOR_PEOPLE: Duration = Duration::from_secs(3);
/// A change of this many points in the chance is called out.
const BIG_SWING: i16 = 15;

pub(crate) struct Watched {
    pub cursor: Cursor,
    /// In a quest that its watchers steer.
    pub voter: Option<Voter>,
    next_move_at: Instant,
    next_count_at: Instant,
    lingers_until: Option<Instant>,
    /// The events as of which this watcher was last given each of these, if ever.
    chance_told: Option<Seq>,
    votes_told: Option<Seq>,
    last_percent: Option<u8>,
}

impl Watched {
    pub(super) fn new(app: &App, me: &Connection, cursor: Cursor) -> Box<Self> {
        let mut voter = app.crowds.polls.join(&cursor.table);
        if let Some(voter) = &mut voter
            && app.may_only_watch(me)
        {
            voter.abstain();
        }
        Box::new(Self {
            cursor,
            voter,
            next_move_at: Instant::now(),
            next_count_at: Instant::now(),
            lingers_until: None,
            chance_told: None,
            votes_told: None,
            last_percent: None,
        })
    }

    /// Whether the next entry must wait, so that the last move can be read.
    pub(super) fn is_pausing(&self) -> bool {
        self.cursor.may_have_more() && Instant::now() < self.next_move_at
    }

    /// Whether it is too soon to go on, for an ending to be read or for a player to reconnect.
    pub(super) fn is_lingering(&mut self) -> bool {
        self.lingers_until.take_if(|until| *until <= Instant::now());
        self.lingers_until.is_some()
    }

    /// The scene has been shown again, so what goes with it will be too.
    pub(super) fn forget_told(&mut self) {
        self.chance_told = None;
        self.votes_told = None;
    }

    /// How the vote on the scene in view stands. They then count as told.
    pub(crate) fn votes(&mut self) -> Option<Votes> {
        let scene = &self.cursor.current.scene;
        self.votes_told = Some(scene.seq);
        self.voter.as_mut()?.read(scene.seq).filter(|_| scene.phase != Phase::Over)
    }

    /// It would be help to someone with a seat, and to anyone who has yet to play the same puzzle.
    fn may_know_chance(&self, watcher: PlayerId) -> bool {
        let scene = &self.cursor.current.scene;
        let has_begun = !matches!(scene.phase, Phase::Wait | Phase::Party);
        let has_a_seat = || self.cursor.table.read(|record| record.seat_of(watcher).is_some());
        scene.kind == Kind::Quest
            && has_begun
            && scene.race.is_none()
            && !scene.daily
            && !has_a_seat()
    }

    /// Resolves when there may be something to show, and it is time to. Cancel safe.
    pub(super) async fn woken(&mut self) {
        let Self { cursor, voter, next_move_at, next_count_at, lingers_until, .. } = self;
        let moved = async {
            cursor.woken().await;
            wait_until(*next_move_at).await;
        };
        let counted = async {
            let Some(voter) = voter else { return pending().await };
            // Not listening until then is what keeps a vote from waking every watcher.
            wait_until(*next_count_at).await;
            voter.woken().await;
        };
        let lingered = async {
            let Some(until) = *lingers_until else { return pending().await };
            wait_until(until).await;
        };
        tokio::select! {
            biased;
            () = moved => {}
            () = counted => {}
            () = lingered => {}
        }
    }
}

/// Boxed, so that a session that is not waiting holds no timer.
pub(super) async fn wait_until(time: Instant) {
    if Instant::now() < time {
        Box::pin(sleep_until(time)).await;
    }
}

/// Gives a person time to read the entry that they have just been shown.
pub(super) fn pause_after_entry(client: &mut Client) {
    if client.is_paced()
        && let Some(game) = client.place.watched_mut()
    {
        let Entry { kind, scene, .. } = &*game.cursor.current;
        let now = Instant::now();
        let is_deserted = !scene.crowd && scene.seats.iter().all(|seat| !seat.present);
        game.lingers_until = (scene.phase == Phase::Over || is_deserted).then(|| now + LINGER_TIME);
        // A voter who was held back would be voting on a move that is gone.
        if matches!(kind, EntryKind::Move { .. }) && !scene.crowd {
            game.next_move_at = now + MOVE_TIME;
        }
    }
}

/// Tells a watcher how the vote on the scene in view stands, unless they know already.
pub(super) fn tell_votes(client: &mut Client) {
    let Some(game) = client.place.watched_mut() else { return };
    if game.votes_told == Some(game.cursor.current.scene.seq) {
        let now = Instant::now();
        let Some(voter) = game.voter.as_ref().filter(|voter| voter.has_news()) else { return };
        if now < game.next_count_at {
            return;
        }
        let is_bot = client.out.style.json;
        if !is_bot && !voter.have_votes_changed() {
            // A terminal's line does not say how many have a vote, so it would be the same again.
            game.votes();
            game.next_count_at = now + COUNT_TIME_FOR_BOTS;
            return;
        }
        game.next_count_at = now + if is_bot { COUNT_TIME_FOR_BOTS } else { COUNT_TIME_FOR_PEOPLE };
        client.out.is_news = true;
    }
    if let Some(votes) = game.votes() {
        screens::draw_votes(&mut client.out, votes);
    }
}

/// Tells a watcher the chance in the scene in view, if they may know it and do not yet.
pub(super) async fn tell_chance(client: &mut Client) {
    if let Some(game) = client.place.watched()
        && game.chance_told != Some(game.cursor.current.scene.seq)
        && game.may_know_chance(client.me.id())
    {
        Box::pin(ask_for_chance(client)).await;
    }
}

async fn ask_for_chance(client: &mut Client) {
    let is_paced = client.is_paced();
    let Some(game) = client.place.watched_mut() else { return };
    let entry = Arc::clone(&game.cursor.current);
    let seq = entry.scene.seq;
    // Someone who takes moves as fast as they come must not fall behind for the sake of a chance.
    let percent = tokio::select! {
        biased;
        () = game.cursor.woken(), if !is_paced && entry.scene.phase != Phase::Over => return,
        percent = client.app.crowds.analyst.chance(&entry) => percent,
    };
    game.chance_told = Some(seq);
    let Some(percent) = percent else { return };
    let change =
        game.last_percent.replace(percent).map(|last| i16::from(percent) - i16::from(last));
    let swing = change.filter(|points| points.abs() >= BIG_SWING);
    let chance = Chance { game: entry.scene.game.0, seq, percent, swing };
    screens::draw_chance(&mut client.out, chance, entry.scene.phase);
}
