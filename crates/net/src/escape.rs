//! Tells escape sequences, such as the one that an arrow key sends, from the text around them.

const ESC: u8 = 0x1b;
const BELL: u8 = 0x07;
/// Enough to tell apart every key that we know.
const MAX_KEPT: usize = 7;

#[derive(Clone, Copy, Default, PartialEq)]
enum State {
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
pub(super) struct Escapes {
    state: State,
    kept: [u8; MAX_KEPT],
    length: u8,
}

/// What a byte has turned out to be.
pub(super) enum Part<'a> {
    Text,
    Inside,
    /// The end of this sequence, which is given without its Esc.
    End(&'a [u8]),
}

impl Escapes {
    pub(super) fn push(&mut self, byte: u8) -> Part<'_> {
        use State::{Begun, Control, Marked, Outside, Text};
        if byte == ESC {
            self.state = Begun;
            self.length = 0;
            return Part::Inside;
        }
        self.state = match (self.state, byte) {
            (Outside, _) => return Part::Text,
            (Text, BELL) => Outside,
            (Text, b' '..) | (Begun, b']' | b'P' | b'X' | b'^' | b'_') => Text,
            // A stray Esc must not take a control key with it, or half of a letter.
            (_, ..b' ' | 0x80..) => {
                self.state = Outside;
                return Part::Text;
            }
            (Begun | Marked, 0x20..=0x2f) => Marked,
            // The second `[` is how the Linux console sends F1 to F5.
            (Begun, b'[' | b'O') | (Control, 0x20..=0x3f | b'[') => Control,
            _ => Outside,
        };
        if let Some(free) = self.kept.get_mut(usize::from(self.length)) {
            *free = byte;
            self.length += 1;
        }
        if self.state == Outside {
            Part::End(&self.kept[..self.length.into()])
        } else {
            Part::Inside
        }
    }

    /// For the one character that stands for `ESC [`.
    pub(super) fn begin_control(&mut self) {
        self.state = State::Control;
    }
}
