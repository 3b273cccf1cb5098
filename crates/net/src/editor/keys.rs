//! Reads a terminal's bytes as characters and keys.

use super::text::Motion::{self, End, Left, Right, Start, WordLeft, WordRight};
use crate::escape::{Escapes, Part};
use crate::line::{characters, ctrl};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Key {
    Enter,
    Tab,
    Move(Motion),
    Erase(Motion),
    /// Erases, and keeps the text for `PutBack`.
    Cut(Motion),
    PutBack,
    Up,
    Down,
    Clear,
    Interrupt,
    EndOfInput,
}

const WITH_CTRL: [(u8, Key); 16] = [
    (b'A', Key::Move(Start)),
    (b'B', Key::Move(Left)),
    (b'C', Key::Interrupt),
    (b'D', Key::EndOfInput),
    (b'E', Key::Move(End)),
    (b'F', Key::Move(Right)),
    (b'H', Key::Erase(Left)),
    (b'I', Key::Tab),
    (b'J', Key::Enter),
    (b'K', Key::Cut(End)),
    (b'L', Key::Clear),
    (b'N', Key::Down),
    (b'P', Key::Up),
    (b'U', Key::Cut(Start)),
    (b'W', Key::Cut(WordLeft)),
    (b'Y', Key::PutBack),
];

fn after_escape(sequence: &[u8]) -> Option<Key> {
    Some(match sequence {
        b"[A" | b"OA" => Key::Up,
        b"[B" | b"OB" => Key::Down,
        b"[C" | b"OC" => Key::Move(Right),
        b"[D" | b"OD" => Key::Move(Left),
        b"[H" | b"OH" | b"[1~" | b"[7~" => Key::Move(Start),
        b"[F" | b"OF" | b"[4~" | b"[8~" => Key::Move(End),
        b"[1;5C" | b"[1;3C" | b"Oc" | b"f" => Key::Move(WordRight),
        b"[1;5D" | b"[1;3D" | b"Od" | b"b" => Key::Move(WordLeft),
        b"[3~" => Key::Erase(Right),
        b"[3;5~" | b"d" => Key::Cut(WordRight),
        b"\x7f" => Key::Cut(WordLeft),
        _ => return None,
    })
}

#[derive(Default)]
pub(super) struct Keys {
    escapes: Escapes,
    /// The first bytes of a character.
    partial: Vec<u8>,
    is_pasting: bool,
}

impl Keys {
    /// The characters that this byte completes, and then the key.
    pub(super) fn push(&mut self, byte: u8) -> (String, Option<Key>) {
        let key = match (self.escapes.push(byte), byte) {
            (Part::Inside, _) => None,
            (Part::End(mark @ (b"[200~" | b"[201~")), _) => {
                self.is_pasting = mark == b"[200~";
                None
            }
            (Part::End(sequence), _) => after_escape(sequence),
            (Part::Text, 0x7f) => Some(Key::Erase(Left)),
            (Part::Text, b' '..) => return (self.add(byte), None),
            (Part::Text, b'\t') if self.is_pasting => return (self.add(byte), None),
            (Part::Text, _) => {
                WITH_CTRL.iter().find(|(letter, _)| ctrl(*letter) == byte).map(|&(_, key)| key)
            }
        };
        // Ctrl-C gets someone out of a paste whose end never came.
        if key == Some(Key::Interrupt) {
            self.is_pasting = false;
        }
        let key = if self.is_pasting && key != Some(Key::Enter) { None } else { key };
        (characters(&std::mem::take(&mut self.partial)).collect(), key)
    }

    /// Returns the characters that are complete, and keeps the start of one that is not.
    fn add(&mut self, byte: u8) -> String {
        self.partial.push(byte);
        let is_unfinished = |bytes: &[u8]| {
            str::from_utf8(bytes)
                .is_err_and(|error| error.valid_up_to() == 0 && error.error_len().is_none())
        };
        let whole = (0..self.partial.len()).find(|&at| is_unfinished(&self.partial[at..]));
        let rest = self.partial.split_off(whole.unwrap_or(self.partial.len()));
        characters(&std::mem::replace(&mut self.partial, rest)).collect()
    }
}
