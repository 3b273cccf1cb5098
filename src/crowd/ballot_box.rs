//! The votes on one move, and when they close. It holds only counts: each voter knows their own vote.

use std::cmp::Reverse;
use std::time::Duration;

use games::quest::Move;
use tokio::time::Instant;

use crate::ids::Seq;

/// A vote that no one is likely to want takes this part of the usual time.
const BRIEF_DIVISOR: u32 = 3;
/// The same, where a usual vote has no limit.
const BRIEF_IF_UNLIMITED: Duration = Duration::from_secs(3);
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
    /// Most first. There are no more of them than there are moves to make.
    counts: Vec<(Move, usize)>,
    length: Option<Duration>,
    /// Whether the quest goes faster while it is ignored, as the house's does.
    hurries: bool,
    /// The votes that have opened since anyone last tried to cast one.
    ignored: u32,
    has_a_choice: bool,
}

impl BallotBox {
    pub(super) fn new(length: Option<Duration>, hurries: bool) -> Self {
        Self {
            seq: 0,
            watchers: 0,
            voters: 0,
            closes_at: None,
            is_closed: true,
            counts: Vec::new(),
            length,
            hurries,
            ignored: IGNORED_BEFORE_BRIEF,
            has_a_choice: true,
        }
    }

    pub(super) fn open(&mut self, seq: Seq, has_a_choice: bool) {
        self.seq = seq;
        self.is_closed = false;
        self.counts.clear();
        self.ignored = self.ignored.saturating_add(1);
        self.has_a_choice = has_a_choice;
        self.start_clock();
    }

    /// Someone has tried to vote. Even if they got it wrong, they need time for another try.
    pub(super) fn note_interest(&mut self) {
        let was_brief = self.is_brief();
        self.ignored = 0;
        if was_brief && !self.is_brief() {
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
        let is_due = self.have_all_voted() || self.closes_at.is_some_and(|at| at <= Instant::now());
        if !is_due && !self.is_closed {
            return None;
        }
        self.is_closed = true;
        Some(self.counts.clone())
    }
}
