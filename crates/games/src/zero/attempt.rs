//! The moves of a game's last attempt, which are what a review looks at.

use super::{Event, Placement};

/// No review gets further than this within its work.
const MAX_MOVES: usize = 1_000;

#[derive(Default)]
pub struct LastAttempt {
    pub moves: Vec<Placement>,
    pub cleared: bool,
    /// With those that did not fit in `moves`.
    length: usize,
    /// A restart with no move after it leaves the attempt before it as the last.
    restarted: bool,
}

impl LastAttempt {
    pub fn note(&mut self, event: &Event) {
        match event {
            Event::Played(play) => {
                if self.restarted {
                    *self = Self::default();
                }
                self.length += 1;
                self.moves.push(play.placement);
            }
            Event::Undone(_) => {
                self.length = self.length.saturating_sub(1);
                self.cleared = false;
            }
            Event::Cleared { .. } => self.cleared = true,
            Event::Restarted => self.restarted = true,
            Event::Lost | Event::Hinted | Event::Ended { .. } => {}
        }
        self.moves.truncate(self.length.min(MAX_MOVES));
    }
}
