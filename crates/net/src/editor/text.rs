//! The line being typed, with its cursor. A letter and its accents move and go as one.

use unicode_segmentation::UnicodeSegmentation;

use crate::MAX_LINE_BYTES;
use crate::text::is_printable;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Motion {
    Left,
    Right,
    WordLeft,
    WordRight,
    Start,
    End,
}

#[derive(Default)]
pub(super) struct Text {
    text: String,
    /// In bytes.
    cursor: usize,
    /// Something did not fit, so what is left may mean something else.
    pub overflowed: bool,
}

impl Text {
    pub(super) fn new(text: &str) -> Self {
        Self { text: text.into(), cursor: text.len(), overflowed: false }
    }

    pub(super) fn as_str(&self) -> &str {
        &self.text
    }

    pub(super) fn before_cursor(&self) -> &str {
        &self.text[..self.cursor]
    }

    /// `None` if it was too long.
    pub(super) fn into_line(self) -> Option<String> {
        if self.overflowed { None } else { Some(self.text) }
    }

    pub(super) fn insert(&mut self, text: &str) {
        for character in text.chars().filter(|&c| c == '\t' || is_printable(c)) {
            if self.text.len() + character.len_utf8() > MAX_LINE_BYTES {
                self.overflowed = true;
                return;
            }
            self.text.insert(self.cursor, character);
            self.cursor += character.len_utf8();
        }
    }

    pub(super) fn move_by(&mut self, motion: Motion) {
        self.cursor = self.reach(motion);
    }

    /// Takes out and returns all that `motion` would pass over.
    pub(super) fn cut(&mut self, motion: Motion) -> String {
        let there = self.reach(motion);
        let range = there.min(self.cursor)..there.max(self.cursor);
        self.cursor = range.start;
        let cut = self.text.drain(range).collect();
        if self.text.is_empty() {
            self.overflowed = false;
        }
        cut
    }

    fn reach(&self, motion: Motion) -> usize {
        let (before, after) = self.text.split_at(self.cursor);
        let is_in_word = |c: char| !c.is_whitespace();
        match motion {
            Motion::Left => self.cursor - before.graphemes(true).next_back().map_or(0, str::len),
            Motion::Right => self.cursor + after.graphemes(true).next().map_or(0, str::len),
            Motion::WordLeft => before.trim_end().trim_end_matches(is_in_word).len(),
            Motion::WordRight => {
                self.text.len() - after.trim_start().trim_start_matches(is_in_word).len()
            }
            Motion::Start => 0,
            Motion::End => self.text.len(),
        }
    }
}
