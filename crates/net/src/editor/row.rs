//! Draws the prompt and what is typed, on one row of the screen.
//!
//! Terminals disagree on the width of some characters. So the cursor is never moved by a count: the
//! row is written again from its start, as far as the cursor.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::Features;
use super::text::Text;

const ERASE_REST_OF_ROW: &str = "\x1b[K";
/// Room for one wide character between the marks that say there is more.
const MIN_ROOM: usize = 4;

pub(super) struct Row {
    /// `None` if the client may have put anything there.
    shown: Option<Shown>,
    /// The first byte of the text that is in view.
    left: usize,
    features: Features,
}

/// What the row holds, before and after the cursor.
#[derive(Default)]
struct Shown {
    before: String,
    after: String,
}

/// The most columns that any terminal gives this.
fn columns(text: &str) -> usize {
    text.width().max(text.chars().filter_map(UnicodeWidthChar::width).sum())
}

impl Row {
    pub(super) fn new(features: Features, is_in_use: bool) -> Self {
        Self { shown: if is_in_use { None } else { Some(Shown::default()) }, left: 0, features }
    }

    pub(super) fn draw(&mut self, label: &str, text: &Text, width: u16, out: &mut String) {
        // The last column stays empty, since some terminals wrap as soon as it is written to.
        let room = usize::from(width).saturating_sub(label.len() + 1).max(MIN_ROOM);
        let (before, after) =
            self.scroll(&text.as_str().replace('\t', " "), text.before_cursor().len(), room);
        self.change_to(label.to_owned() + &before, after, out);
    }

    /// Shows all of `line`, however many rows it takes, and moves below it.
    pub(super) fn leave(&mut self, line: &str, out: &mut String) {
        self.change_to(line.replace('\t', " "), String::new(), out);
        out.push_str("\r\n");
        *self = Self::new(self.features, false);
    }

    pub(super) fn erase(&mut self, out: &mut String) {
        self.change_to(String::new(), String::new(), out);
    }

    /// The part of `text` that fits in `room` columns, before and after the cursor.
    fn scroll(&mut self, text: &str, cursor: usize, room: usize) -> (String, String) {
        if columns(text) <= room {
            self.left = 0;
            return (text[..cursor].into(), text[cursor..].into());
        }
        let (before, after) = text.split_at(cursor);
        let in_view = before.get(self.left..).filter(|part| !part.is_empty());
        if in_view.is_none_or(|part| columns(part) + 2 > room) {
            // A jump of half the room saves drawing the row again at each key.
            self.left = cursor - fitting(before.graphemes(true).rev(), (room - 2) / 2);
        }
        let before = format!("{}{}", if self.left > 0 { "<" } else { "" }, &before[self.left..]);
        let right = fitting(after.graphemes(true), room.saturating_sub(columns(&before) + 1));
        (before, format!("{}{}", &after[..right], if right < after.len() { ">" } else { "" }))
    }

    fn change_to(&mut self, before: String, after: String, out: &mut String) {
        match self.shown.take() {
            Some(old) if old.before == before && old.after == after => {}
            // Plain typing is only echoed, which suits a screen reader and a slow line.
            Some(old)
                if old.after.is_empty() && after.is_empty() && before.starts_with(&old.before) =>
            {
                out.push_str(&before[old.before.len()..]);
            }
            old => {
                out.push('\r');
                if self.features == Features::Dumb {
                    let used = old.map_or(0, |old| columns(&old.before) + columns(&old.after));
                    out.extend([&" ".repeat(used), "\r", &before, &after]);
                } else {
                    out.extend([&before, &after, ERASE_REST_OF_ROW]);
                }
                if !after.is_empty() {
                    out.extend(["\r", &before]);
                }
            }
        }
        self.shown = Some(Shown { before, after });
    }
}

/// The length in bytes of as many `graphemes` as fit in `room` columns.
fn fitting<'a>(graphemes: impl Iterator<Item = &'a str>, room: usize) -> usize {
    let mut used = 0;
    let fits = |grapheme: &&str| {
        used += columns(grapheme);
        used <= room
    };
    graphemes.take_while(fits).map(str::len).sum()
}
