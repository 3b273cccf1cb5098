//! Builds lines from a client's data bytes, as a terminal would.

use std::io;

use bytes::{Buf, BytesMut};
use tokio_util::codec::Decoder;

/// A line holds this many bytes, without its end.
pub(crate) const LONGEST_LINE: usize = 1024;

const ESC: u8 = 0x1b;
const BELL: u8 = 0x07;
/// The C1 control that stands for `ESC [`, in UTF-8.
const CSI: [u8; 2] = [0xc2, 0x9b];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    Line(String),
    TooLong,
    /// Ctrl-C, or another request for a fresh prompt.
    Interrupt,
    /// An HTTP request or a TLS hello.
    Foreign,
}

/// Where we are in an escape sequence, such as an arrow key.
#[derive(Clone, Copy, Default, PartialEq)]
enum Escape {
    #[default]
    Outside,
    Begun,
    /// Marks such as the `(` of `ESC ( 0`, up to one final character.
    Marked,
    /// Parameters, up to a final letter.
    Control,
    /// Free text, such as a window title, up to a terminator.
    Text,
}

#[derive(Default)]
pub(super) struct LineBuilder {
    bytes: Vec<u8>,
    overflowed: bool,
    escape: Escape,
    /// A CR has just ended a line, so an LF or a NUL is part of that end.
    after_cr: bool,
    past_first_line: bool,
}

impl LineBuilder {
    pub(super) fn push(&mut self, byte: u8) -> Option<Input> {
        let after_cr = std::mem::replace(&mut self.after_cr, byte == b'\r');
        match byte {
            b'\n' | 0 if after_cr => {}
            b'\r' | b'\n' => return Some(self.finish()),
            ESC => self.escape = Escape::Begun,
            _ if self.escape != Escape::Outside && self.skips(byte) => {}
            0x08 | 0x7f => self.erase_character(),
            0 => {}
            _ if self.bytes.len() == LONGEST_LINE => self.overflowed = true,
            _ => self.bytes.push(byte),
        }
        if self.bytes.ends_with(&CSI) {
            self.bytes.truncate(self.bytes.len() - CSI.len());
            self.escape = Escape::Control;
        }
        self.is_foreign().then_some(Input::Foreign)
    }

    /// Whether `byte` belongs to the sequence. A stray Esc must not take half of a letter with it.
    fn skips(&mut self, byte: u8) -> bool {
        let belongs = byte.is_ascii() || self.escape == Escape::Text;
        self.escape = match (self.escape, byte) {
            (Escape::Begun | Escape::Marked, 0x20..=0x2f) => Escape::Marked,
            // The second `[` is how the Linux console sends F1 to F5.
            (Escape::Begun, b'[' | b'O') | (Escape::Control, 0x20..=0x3f | b'[') => Escape::Control,
            (Escape::Begun, b']' | b'P' | b'X' | b'^' | b'_') => Escape::Text,
            (Escape::Text, byte) if byte != BELL => Escape::Text,
            _ => Escape::Outside,
        };
        belongs
    }

    /// Judged from the first bytes, so that a long address cannot hide a request.
    fn is_foreign(&self) -> bool {
        const OPENINGS: [&[u8]; 12] = [
            b"\x16\x03",
            b"GET /",
            b"GET http",
            b"POST /",
            b"PUT /",
            b"HEAD /",
            b"DELETE /",
            b"PATCH /",
            b"OPTIONS ",
            b"CONNECT ",
            b"TRACE /",
            b"SSH-2.0",
        ];
        !self.past_first_line && (OPENINGS.contains(&&self.bytes[..]) || self.is_request_line())
    }

    /// `METHOD TARGET HTTP/1.`, and not a sentence that only mentions HTTP.
    fn is_request_line(&self) -> bool {
        let mut words = self.bytes.split(|&byte| byte == b' ');
        [b" HTTP/1.", b" HTTP/2."].iter().any(|version| self.bytes.ends_with(*version))
            && words.next().is_some_and(|method| !method.iter().any(u8::is_ascii_lowercase))
            && words.count() == 2
    }

    pub(super) fn erase_character(&mut self) {
        let tail = &self.bytes[self.bytes.len().saturating_sub(char::MAX.len_utf8())..];
        let last = tail.utf8_chunks().last().filter(|chunk| chunk.invalid().is_empty());
        let length = last.and_then(|chunk| chunk.valid().chars().last()).map_or(1, char::len_utf8);
        self.bytes.truncate(self.bytes.len().saturating_sub(length));
    }

    pub(super) fn erase_line(&mut self) {
        self.bytes.clear();
        self.overflowed = false;
        self.escape = Escape::Outside;
    }

    pub(super) fn overflow(&mut self) {
        self.overflowed = true;
    }

    pub(super) fn ended_with_cr(&self) -> bool {
        self.after_cr
    }

    /// The last line of a client that closed without ending it.
    pub(super) fn remainder(&mut self) -> Option<Input> {
        (!self.bytes.is_empty()).then(|| self.finish())
    }

    fn finish(&mut self) -> Input {
        let latin1 = |bytes: &[u8]| bytes.iter().copied().map(char::from).collect();
        let text = String::from_utf8(std::mem::take(&mut self.bytes));
        let text = text.unwrap_or_else(|error| latin1(error.as_bytes()));
        let input = if self.overflowed { Input::TooLong } else { Input::Line(text) };
        self.erase_line();
        self.past_first_line = true;
        input
    }

    #[cfg(test)]
    pub(super) fn held(&self) -> usize {
        self.bytes.len()
    }
}

/// For a stream that has no telnet commands in it.
impl Decoder for LineBuilder {
    type Item = Input;
    type Error = io::Error;

    fn decode(&mut self, bytes: &mut BytesMut) -> io::Result<Option<Input>> {
        Ok(std::iter::from_fn(|| bytes.try_get_u8().ok()).find_map(|byte| self.push(byte)))
    }

    fn decode_eof(&mut self, bytes: &mut BytesMut) -> io::Result<Option<Input>> {
        Ok(self.decode(bytes)?.or_else(|| self.remainder()))
    }
}
