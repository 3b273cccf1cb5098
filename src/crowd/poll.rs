//! The voting in one quest, and one watcher's part in it.

use std::sync::Arc;
use std::time::Duration;

use games::quest::{Move, Quest};
use parking_lot::{Mutex, MutexGuard};
use protocol::{Code, Refusal, VoteCount, Votes};
use tokio::sync::{Notify, watch};
use tokio::time::Instant;

use super::ballot_box::BallotBox;
use crate::ids::Seq;
use crate::screens::seconds;
use crate::table::{Mode, Table};

pub(super) struct Poll {
    pub table: Arc<Table>,
    /// Reach it through [`Poll::ballots`].
    ballots: Mutex<BallotBox>,
    /// Wakes the poll's task: the vote may be ready to close, or its last watcher may have left.
    pub alarm: Notify,
    /// Each watcher has a receiver, and looks at it only as often as they are to be told the counts.
    /// It holds how many times the votes or their clock have changed. Voters who come and go mark it
    /// as changed too, and leave that number as it is.
    changes: watch::Sender<u64>,
}

/// An RAII guard: dropping it takes the watcher's vote back, so that no one can vote, reconnect and
/// vote again.
pub(crate) struct Voter {
    poll: Arc<Poll>,
    /// Stays marked as changed until the counts are read.
    changes: watch::Receiver<u64>,
    /// What `changes` held when the counts were last read.
    changes_read: u64,
    /// Their latest vote, and the event that it followed.
    vote: Option<(Seq, Move)>,
    /// Whether they are one of the box's `voters`.
    is_awaited: bool,
}

impl Poll {
    pub(super) fn new(table: &Arc<Table>, length: Option<Duration>) -> Arc<Self> {
        let mut ballots = BallotBox::new(length, table.mode == Mode::House);
        open(&mut ballots, table);
        Arc::new(Self {
            table: Arc::clone(table),
            ballots: Mutex::new(ballots),
            alarm: Notify::new(),
            changes: watch::Sender::new(0),
        })
    }

    /// Whoever looks first after a move opens the next vote, so no one sees a move without its vote.
    pub(super) fn ballots(&self) -> MutexGuard<'_, BallotBox> {
        let mut ballots = self.ballots.lock();
        if ballots.is_closed && self.table.latest().scene.seq != ballots.seq {
            open(&mut ballots, &self.table);
        }
        ballots
    }

    /// The votes or their clock have changed.
    fn note_change(&self) {
        self.changes.send_modify(|changes| *changes += 1);
    }

    /// Only the number of voters has changed.
    fn note_turnout(&self) {
        self.changes.send_modify(|_| {});
    }

    /// Reads a line as the move that follows event `seen`.
    fn read_vote(&self, seen: Seq, line: &str) -> Result<Move, Refusal> {
        // The rules run on a copy, outside the table's lock.
        let (seq, game) = self.table.read(|record| (record.seq, record.game.clone()));
        if seq != seen {
            return Err(too_late());
        }
        game.game_of::<Quest>().ok_or_else(too_late)?.read_vote(line)
    }
}

fn too_late() -> Refusal {
    Code::Stale.because("That vote had just closed, so yours was not counted.")
}

fn open(ballots: &mut BallotBox, table: &Table) {
    let entry = table.latest();
    let is_forced = entry.scene.scene_of::<Quest>().is_some_and(|scene| scene.options.len() == 1);
    ballots.open(entry.scene.seq, !is_forced);
}

impl Voter {
    pub(super) fn new(poll: &Arc<Poll>) -> Self {
        let mut ballots = poll.ballots();
        ballots.watchers += 1;
        ballots.voters += 1;
        poll.note_turnout();
        Self {
            poll: Arc::clone(poll),
            changes: poll.changes.subscribe(),
            changes_read: 0,
            vote: None,
            is_awaited: true,
        }
    }

    /// `line` was typed with the scene of event `seen` in view.
    pub(crate) fn cast(&mut self, seen: Seq, line: &str) -> Result<(), Refusal> {
        let poll = Arc::clone(&self.poll);
        let read = poll.read_vote(seen, line);
        let mut ballots = poll.ballots();
        if ballots.note_interest() {
            poll.note_change();
        }
        let mv = read?;
        if ballots.is_closed || ballots.seq != seen {
            return Err(too_late());
        }
        self.step_out(&mut ballots);
        ballots.add(&mv);
        ballots.voters += 1;
        self.is_awaited = true;
        self.vote = Some((seen, mv));
        poll.note_change();
        if ballots.have_all_voted() {
            poll.alarm.notify_one();
        }
        Ok(())
    }

    /// From now until their next vote, no one waits for this watcher.
    pub(crate) fn abstain(&mut self) {
        let poll = Arc::clone(&self.poll);
        if self.step_out(&mut poll.ballots()) {
            poll.note_change();
        } else {
            poll.note_turnout();
        }
        poll.alarm.notify_one();
    }

    /// Keeps the vote on the party open while a room joins, or lets it go on.
    pub(crate) fn hold(&self, is_on: bool) -> Result<(), Refusal> {
        let mut ballots = self.poll.ballots();
        if !is_on {
            ballots.release();
        } else if !ballots.hold() {
            return Err(Code::WrongPlace.because(
                "Only the first vote of a quest opened with 'crowd' can be held, and only once.",
            ));
        }
        self.poll.note_change();
        self.poll.alarm.notify_one();
        Ok(())
    }

    /// Stops being waited for, and takes any vote back. Returns whether there was one in the box.
    fn step_out(&mut self, ballots: &mut BallotBox) -> bool {
        if std::mem::take(&mut self.is_awaited) {
            ballots.voters -= 1;
        }
        let Some((_, mv)) = self.vote.take().filter(|(seq, _)| *seq == ballots.seq) else {
            return false;
        };
        ballots.withdraw(&mv);
        true
    }

    pub(crate) fn has_news(&self) -> bool {
        matches!(self.changes.has_changed(), Ok(true))
    }

    /// Whether the news is more than a change in how many have a vote.
    pub(crate) fn have_votes_changed(&self) -> bool {
        *self.changes.borrow() != self.changes_read
    }

    /// Resolves when the counts may have changed. Cancel safe.
    pub(crate) async fn woken(&mut self) {
        // The sender lives in the poll that this voter holds, so it cannot be gone.
        let _ = self.changes.changed().await;
        self.changes.mark_changed();
    }

    /// How the vote that follows event `seen` stands, unless a later one has opened.
    pub(crate) fn read(&mut self, seen: Seq) -> Option<Votes> {
        self.changes_read = *self.changes.borrow_and_update();
        let ballots = self.poll.ballots();
        if ballots.seq != seen {
            return None;
        }
        let count =
            |(mv, count): &(Move, usize)| VoteCount { r#move: mv.to_string(), count: *count };
        let left = |at: Instant| seconds(at.saturating_duration_since(Instant::now()));
        Some(Votes {
            game: self.poll.table.id.0,
            seq: seen,
            seconds_left: ballots.closes_at.map(left),
            votes: ballots.counts().iter().map(count).collect(),
            voters: ballots.voters,
            held: ballots.is_held,
            abstains: !self.is_awaited,
            own: self.vote.as_ref().filter(|(seq, _)| *seq == seen).map(|(_, mv)| mv.to_string()),
        })
    }
}

impl Drop for Voter {
    fn drop(&mut self) {
        self.poll.ballots().watchers -= 1;
        self.abstain();
    }
}
