//! The lines typed on this connection, for the Up and Down keys. It is never stored.

use std::collections::VecDeque;

use super::text::Text;

const MAX_LINES: usize = 50;
const MAX_BYTES: usize = 4 << 10;

#[derive(Default)]
pub(super) struct History {
    /// The latest first.
    lines: VecDeque<Box<str>>,
    /// A line whose reply is yet to say whether it may have held a password.
    proposed: Option<Box<str>>,
    browsing: Option<Browsing>,
}

struct Browsing {
    /// Which of the lines is showing.
    place: usize,
    /// What was being typed before.
    draft: Text,
}

impl History {
    pub(super) fn propose(&mut self, line: &str) {
        self.proposed = if line.trim().is_empty() { None } else { Some(line.into()) };
    }

    pub(super) fn withdraw(&mut self) {
        self.proposed = None;
    }

    pub(super) fn confirm(&mut self) {
        let Some(line) = self.proposed.take() else { return };
        self.lines.retain(|older| *older != line);
        self.lines.push_front(line);
        self.lines.truncate(MAX_LINES);
        while self.lines.iter().map(|line| line.len()).sum::<usize>() > MAX_BYTES {
            self.lines.pop_back();
        }
    }

    pub(super) fn older(&mut self, text: &mut Text) {
        let place = self.browsing.as_ref().map_or(0, |browsing| browsing.place + 1);
        let Some(line) = self.lines.get(place) else { return };
        let shown = std::mem::replace(text, Text::new(line));
        match &mut self.browsing {
            Some(browsing) => browsing.place = place,
            None => self.browsing = Some(Browsing { place, draft: shown }),
        }
    }

    pub(super) fn newer(&mut self, text: &mut Text) {
        let Some(Browsing { place, draft }) = self.browsing.take() else { return };
        if place > 0
            && let Some(line) = self.lines.get(place - 1)
        {
            *text = Text::new(line);
            self.browsing = Some(Browsing { place: place - 1, draft });
        } else {
            *text = draft;
        }
    }

    pub(super) fn stop_browsing(&mut self) {
        self.browsing = None;
    }
}
