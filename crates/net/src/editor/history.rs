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
    /// Which line is showing, and what was being typed before.
    browsing: Option<(usize, Text)>,
}

impl History {
    pub(super) fn propose(&mut self, line: &str) {
        self.proposed = (!line.trim().is_empty()).then(|| line.into());
    }

    pub(super) fn withdraw(&mut self) {
        self.proposed = None;
    }

    pub(super) fn confirm(&mut self) {
        let Some(line) = self.proposed.take() else { return };
        self.lines.retain(|older| *older != line);
        self.lines.push_front(line);
        let mut bytes = 0;
        let fits = |line: &&str| {
            bytes += line.len();
            bytes <= MAX_BYTES
        };
        let fitting = self.lines.iter().map(AsRef::as_ref).take_while(fits).count();
        self.lines.truncate(fitting.min(MAX_LINES));
    }

    pub(super) fn older(&mut self, text: &mut Text) {
        let place = self.browsing.as_ref().map_or(0, |(place, _)| place + 1);
        if let Some(line) = self.lines.get(place) {
            let shown = std::mem::replace(text, Text::new(line));
            self.browsing = Some((place, self.browsing.take().map_or(shown, |(_, draft)| draft)));
        }
    }

    pub(super) fn newer(&mut self, text: &mut Text) {
        let Some((place, draft)) = self.browsing.take() else { return };
        match place.checked_sub(1).and_then(|place| self.lines.get(place)) {
            Some(line) => (*text, self.browsing) = (Text::new(line), Some((place - 1, draft))),
            None => *text = draft,
        }
    }

    pub(super) fn stop_browsing(&mut self) {
        self.browsing = None;
    }
}
