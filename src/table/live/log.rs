//! The entries that someone at a table has yet to read. Nothing is queued for each reader.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::screens::Entry;

/// A reader who falls further behind than either of these skips to the present.
const MAX_ENTRIES: usize = 256;
const MAX_BYTES: usize = 1 << 20;
/// However large they are, so that a player is shown their own move after a notice.
const MIN_ENTRIES: usize = 2;

pub(super) struct Log {
    /// Each entry, with how many readers have yet to pass it.
    entries: VecDeque<(Arc<Entry>, usize)>,
    /// The position of the first of `entries`.
    first: u64,
    readers: usize,
    latest: Arc<Entry>,
}

pub(super) enum Next {
    Entry(Arc<Entry>),
    /// The reader had fallen behind, and is now at the latest entry.
    Skipped(Arc<Entry>),
}

impl Log {
    pub(super) fn new(opening: Entry) -> Self {
        Self { entries: VecDeque::new(), first: 0, readers: 0, latest: Arc::new(opening) }
    }

    pub(super) fn latest(&self) -> Arc<Entry> {
        Arc::clone(&self.latest)
    }

    pub(super) fn push(&mut self, entry: Entry) {
        self.latest = Arc::new(entry);
        self.entries.push_back((self.latest(), self.readers));
        let mut bytes = 0;
        let fitting = self.entries.iter().rev().take(MAX_ENTRIES).take_while(|(entry, _)| {
            bytes += entry.bytes();
            bytes <= MAX_BYTES
        });
        let excess = self.entries.len().saturating_sub(fitting.count().max(MIN_ENTRIES));
        self.entries.drain(..excess);
        self.first += excess as u64;
        self.trim();
    }

    /// Returns a new reader's position, which is after everything so far.
    pub(super) fn join(&mut self) -> u64 {
        self.readers += 1;
        self.first + self.entries.len() as u64
    }

    pub(super) fn leave(&mut self, position: u64) {
        self.readers -= 1;
        let passed = position.saturating_sub(self.first) as usize;
        self.entries.iter_mut().skip(passed).for_each(|(_, unread)| *unread -= 1);
        self.trim();
    }

    pub(super) fn next(&mut self, position: &mut u64) -> Option<Next> {
        let Some(index) = position.checked_sub(self.first) else {
            self.leave(*position);
            *position = self.join();
            return Some(Next::Skipped(self.latest()));
        };
        let (entry, unread) = self.entries.get_mut(index as usize)?;
        let entry = Arc::clone(entry);
        *unread -= 1;
        *position += 1;
        self.trim();
        Some(Next::Entry(entry))
    }

    pub(super) fn has_more(&self, position: u64) -> bool {
        position < self.first + self.entries.len() as u64
    }

    fn trim(&mut self) {
        while self.entries.front().is_some_and(|(_, unread)| *unread == 0) {
            self.entries.pop_front();
            self.first += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ids::GameId;
    use crate::screens::Output;
    use crate::screens::Viewpoint;
    use crate::table::replay::past_entry;
    use crate::table::{Header, Mode, Record};
    use games::Course;
    use games::Layout;
    use games::Seed;
    use games::zero::Puzzle;

    fn entry(seq: u32) -> Entry {
        let puzzle = Puzzle { board: vec![vec![1]].try_into().unwrap(), target: 1 };
        let course = Course::new("one", Layout::Board(puzzle.into()));
        let header = Header {
            id: GameId(1),
            course,
            seed: Seed(0),
            mode: Mode::Solo,
            ranked: true,
            began_private: false,
        };
        past_entry(&Record { seq, ..Record::new(header, Vec::new()) }, None)
    }

    #[test]
    fn an_entry_stays_until_every_reader_has_passed_it() {
        let mut log = Log::new(entry(0));
        let (mut quick, slow) = (log.join(), log.join());
        log.push(entry(1));
        assert!(matches!(log.next(&mut quick), Some(Next::Entry(entry)) if entry.scene.seq == 1));
        assert!(log.next(&mut quick).is_none());
        assert_eq!(log.entries.len(), 1);
        log.leave(slow);
        assert_eq!(log.entries.len(), 0);
    }

    #[test]
    fn large_entries_are_bounded_in_bytes() {
        let mut log = Log::new(entry(0));
        let _slow = log.join();
        for seq in 1..=100 {
            log.push(entry(seq));
            for width in 40..70 {
                let mut out = Output::new();
                out.style.width = width;
                out.scene(&log.latest(), Viewpoint::Seat(0));
            }
        }
        log.push(entry(101));
        let bytes: usize = log.entries.iter().map(|(entry, _)| entry.bytes()).sum();
        assert!(log.entries.len() < 100, "{bytes}");
        assert!(bytes <= MAX_BYTES, "{bytes}");
    }

    #[test]
    fn a_reader_too_far_behind_skips_to_the_present() {
        let mut log = Log::new(entry(0));
        let mut slow = log.join();
        (1..=300).for_each(|seq| log.push(entry(seq)));
        assert_eq!(log.entries.len(), MAX_ENTRIES);
        assert!(
            matches!(log.next(&mut slow), Some(Next::Skipped(entry)) if entry.scene.seq == 300)
        );
        assert!(log.next(&mut slow).is_none());
        assert!(log.entries.is_empty());
    }
}
