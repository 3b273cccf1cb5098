//! Builds lines for a client that shows and edits its own typing.

use crate::escape::{Escapes, Part};
use crate::{Input, MAX_LINE_BYTES};

const BACKSPACE: u8 = 0x08;
const DELETE: u8 = 0x7f;
/// The C1 control that stands for `ESC [`, in UTF-8.
const CSI: [u8; 2] = [0xc2, 0x9b];

/// The byte that a letter sends with Ctrl held down.
pub(super) const fn ctrl(letter: u8) -> u8 {
    letter & 0x1f
}

/// Reads UTF-8, and any byte that is no part of it as Latin-1.
pub(super) fn characters(bytes: &[u8]) -> impl Iterator<Item = char> {
    bytes.utf8_chunks().flat_map(|chunk| {
        chunk.valid().chars().chain(chunk.invalid().iter().copied().map(char::from))
    })
}

#[derive(Default)]
pub(super) struct LineBuilder {
    bytes: Vec<u8>,
    overflowed: bool,
    escapes: Escapes,
}

impl LineBuilder {
    /// A client that sends each key at once sends its editing keys too, so these work here. A bot
    /// may be passing on what a stranger wrote, so from it Ctrl-C, -D, -U and -W are only text.
    pub(super) fn push(&mut self, byte: u8, is_bot: bool) -> Option<Input> {
        let Part::Text = self.escapes.push(byte) else { return None };
        match byte {
            b'\n' => return Some(self.finish()),
            BACKSPACE | DELETE => self.erase_character(),
            0 => {}
            _ if byte >= b' ' || is_bot => self.add(byte),
            _ if byte == ctrl(b'U') => self.erase_line(),
            _ if byte == ctrl(b'W') => self.erase_word(),
            _ if byte == ctrl(b'C') => {
                self.erase_line();
                return Some(Input::Interrupt);
            }
            _ if byte == ctrl(b'D') && self.bytes.is_empty() => return Some(Input::Quit),
            _ => self.add(byte),
        }
        None
    }

    fn add(&mut self, byte: u8) {
        if self.bytes.len() == MAX_LINE_BYTES {
            self.overflowed = true;
            return;
        }
        self.bytes.push(byte);
        if self.bytes.ends_with(&CSI) {
            self.bytes.truncate(self.bytes.len() - CSI.len());
            self.escapes.begin_control();
        }
    }

    fn erase_character(&mut self) {
        let tail = &self.bytes[self.bytes.len().saturating_sub(char::MAX.len_utf8())..];
        let last = tail.utf8_chunks().last().filter(|chunk| chunk.invalid().is_empty());
        let length = last.and_then(|chunk| chunk.valid().chars().last()).map_or(1, char::len_utf8);
        self.bytes.truncate(self.bytes.len().saturating_sub(length));
    }

    fn erase_word(&mut self) {
        let space = self.bytes.trim_ascii_end().iter().rposition(u8::is_ascii_whitespace);
        self.bytes.truncate(space.map_or(0, |space| space + 1));
    }

    pub(super) fn erase_line(&mut self) {
        self.bytes.clear();
        self.overflowed = false;
        self.escapes = Escapes::default();
    }

    pub(super) fn overflow(&mut self) {
        self.overflowed = true;
    }

    /// What has been typed of the next line.
    pub(super) fn pending(&self) -> &[u8] {
        &self.bytes
    }

    pub(super) fn finish(&mut self) -> Input {
        let text = String::from_utf8(std::mem::take(&mut self.bytes));
        let text = text.unwrap_or_else(|error| characters(error.as_bytes()).collect());
        let input = if self.overflowed { Input::TooLong } else { Input::Line(text) };
        self.erase_line();
        input
    }
}
