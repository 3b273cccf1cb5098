//! The votes on one move, and when they close. It holds only counts: each voter knows their own vote.

use std::cmp::Reverse;
use std::time::Duration;

use games::quest::Move;
use tokio::time::Instant;

use crate::ids::Seq;

/// A vote that no one is likely to want is brief: it takes the usual time, divided by this.
const BRIEF_DIVISOR: u32 = 3;
/// How long a brief vote takes, where a usual one has no limit.
const BRIEF_IF_UNLIMITED: Duration = Duration::from_secs(3);
/// The party's vote can be held open until this long after the voting began.
const GATHERING_TIME: Duration = Duration::from_secs(120);
/// The house speeds up again after this many votes in which no one has tried to vote.
const IGNORED_BEFORE_BRIEF: u32 = 3;

pub(super) struct BallotBox {
    /// The vote is on the move that follows this event.
    pub seq: Seq,
    pub watchers: usize,
    /// Those of the watchers who are waited for.
    pub voters: usize,
    /// `None` if the vote has no time limit.
    pub closes_at: Option<Instant>,
    /// From the close until the move is made.
    pub is_closed: bool,
    /// It stays open even if all have voted, since more are on their way.
    pub is_held: bool,
    /// Most first. There are no more of them than there are moves to make.
    counts: Vec<(Move, usize)>,
    length: Option<Duration>,
    /// Whether the quest goes faster while it is ignored, as the house's does.
    hurries: bool,
    /// The votes that have opened since anyone last tried to cast one.
    ignored: u32,
    has_a_choice: bool,
    /// Until when the vote may be held. Only the first vote of a quest that someone opened may be.
    gathers_until: Option<Instant>,
}

impl BallotBox {
    pub(super) fn new(length: Option<Duration>, hurries: bool) -> Self {
        Self {
            seq: 0,
            watchers: 0,
            voters: 0,
            closes_at: None,
            is_closed: true,
            is_held: false,
            counts: Vec::new(),
            length,
            hurries,
            ignored: IGNORED_BEFORE_BRIEF,
            has_a_choice: true,
            gathers_until: None,
        }
    }

    pub(super) fn open(&mut self, seq: Seq, has_a_choice: bool) {
        self.seq = seq;
        self.is_closed = false;
        self.counts.clear();
        self.ignored = self.ignored.saturating_add(1);
        self.has_a_choice = has_a_choice;
        self.is_held = false;
        let can_be_held = seq == 0 && !self.hurries;
        self.gathers_until = if can_be_held { Some(Instant::now() + GATHERING_TIME) } else { None };
        self.start_clock();
    }

    /// Someone has tried to vote. Even if they got it wrong, they need time for another try.
    /// Returns whether that has put the close off.
    pub(super) fn note_interest(&mut self) -> bool {
        let was_brief = self.is_brief();
        self.ignored = 0;
        let is_put_off = was_brief && !self.is_brief();
        if is_put_off {
            self.start_clock();
        }
        is_put_off
    }

    /// Returns whether this vote can be held.
    pub(super) fn hold(&mut self) -> bool {
        if self.is_closed || self.gathers_until.is_none_or(|until| until <= Instant::now()) {
            return false;
        }
        self.is_held = true;
        self.closes_at = self.gathers_until;
        true
    }

    /// It goes on as a usual vote, and cannot be held again.
    pub(super) fn release(&mut self) {
        if std::mem::take(&mut self.is_held) {
            self.gathers_until = None;
            self.start_clock();
        }
    }

    fn is_brief(&self) -> bool {
        !self.has_a_choice || (self.hurries && self.ignored > IGNORED_BEFORE_BRIEF)
    }

    fn start_clock(&mut self) {
        let brief = self.length.map_or(BRIEF_IF_UNLIMITED, |length| length / BRIEF_DIVISOR);
        let length = if self.is_brief() { Some(brief) } else { self.length };
        self.closes_at = length.map(|length| Instant::now() + length);
    }

    pub(super) fn add(&mut self, mv: &Move) {
        match self.counts.iter_mut().find(|(counted, _)| counted == mv) {
            Some((_, count)) => *count += 1,
            None => self.counts.push((mv.clone(), 1)),
        }
        self.sort();
    }

    pub(super) fn withdraw(&mut self, mv: &Move) {
        if let Some((_, count)) = self.counts.iter_mut().find(|(counted, _)| counted == mv) {
            *count -= 1;
        }
        self.counts.retain(|&(_, count)| count > 0);
        self.sort();
    }

    fn sort(&mut self) {
        self.counts.sort_by_key(|&(_, count)| Reverse(count));
    }

    pub(super) fn counts(&self) -> &[(Move, usize)] {
        &self.counts
    }

    pub(super) fn have_all_voted(&self) -> bool {
        self.voters > 0 && self.counts.iter().map(|(_, count)| count).sum::<usize>() == self.voters
    }

    /// Returns the counts, if it is time to close.
    pub(super) fn close_if_due(&mut self) -> Option<Vec<(Move, usize)>> {
        // A vote with no limit would wait for ever, once there is no one left to cast it.
        if self.voters == 0 && self.closes_at.is_none() {
            self.closes_at = Some(Instant::now() + BRIEF_IF_UNLIMITED);
        }
        let is_due = (self.have_all_voted() && !self.is_held)
            || self.closes_at.is_some_and(|at| at <= Instant::now());
        if !is_due && !self.is_closed {
            return None;
        }
        self.is_closed = true;
        Some(self.counts.clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LENGTH: Duration = Duration::from_secs(9);

    fn seconds_left(ballots: &BallotBox) -> Option<u64> {
        ballots.closes_at.map(|at| (at - Instant::now()).as_secs())
    }

    #[tokio::test(start_paused = true)]
    async fn the_house_speeds_up_again_after_three_votes_that_no_one_tries() {
        let mut ballots = BallotBox::new(Some(LENGTH), true);
        ballots.open(0, true);
        assert!(ballots.note_interest());
        let lengths = [1, 2, 3, 4].map(|seq| {
            ballots.open(seq, true);
            seconds_left(&ballots)
        });
        assert_eq!(lengths, [9, 9, 9, 3].map(Some));
    }

    #[tokio::test(start_paused = true)]
    async fn a_vote_with_no_limit_gets_one_when_its_last_voter_goes() {
        let mut ballots = BallotBox::new(None, false);
        ballots.open(0, true);
        ballots.voters = 1;
        assert_eq!((ballots.close_if_due(), seconds_left(&ballots)), (None, None));
        ballots.voters = 0;
        assert_eq!((ballots.close_if_due(), seconds_left(&ballots)), (None, Some(3)));
    }
}
