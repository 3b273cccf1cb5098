//! A client's keyboard and screen, without I/O. Either the client shows what it types, or our
//! editor does.

use std::io;

use bytes::{Buf, BytesMut};
use tokio_util::codec::Decoder;

use crate::editor::{Editor, Features};
use crate::line::LineBuilder;
use crate::{Input, LinePrompt, Reply};

#[derive(Default)]
pub(super) struct Console {
    line: LineBuilder,
    editor: Option<Box<Editor>>,
    /// A CR has just ended a line, so an LF or a NUL is part of that end.
    after_cr: bool,
    /// The prompt that the client's cursor sits just after.
    open_prompt: Option<LinePrompt>,
    /// `None` until anything has been sent.
    is_json: Option<bool>,
}

impl Console {
    pub(super) fn push(&mut self, byte: u8) -> Option<Input> {
        let after_cr = std::mem::replace(&mut self.after_cr, byte == b'\r');
        let byte = match byte {
            b'\n' | 0 if after_cr => return None,
            b'\r' => b'\n',
            byte => byte,
        };
        match &mut self.editor {
            Some(editor) => editor.push(byte),
            None => self.line.push(byte, self.is_json == Some(true)),
        }
    }

    pub(super) fn ended_with_cr(&self) -> bool {
        self.after_cr
    }

    pub(super) fn erase_line(&mut self) {
        self.line.erase_line();
        self.editor.iter_mut().for_each(|editor| editor.erase_line());
    }

    /// Marks the current line as too long.
    pub(super) fn overflow(&mut self) {
        match &mut self.editor {
            Some(editor) => editor.overflow(),
            None => self.line.overflow(),
        }
    }

    /// The last line of a client that closed without ending it. A person at the editor has not
    /// meant to send theirs.
    pub(super) fn remainder(&mut self) -> Option<Input> {
        if !self.line.pending().is_empty() { Some(self.line.finish()) } else { None }
    }

    /// The client has shown its Enter along with this input, if it was a line.
    pub(super) fn note_echo_of(&mut self, input: &Input) {
        if input.is_line() {
            self.open_prompt = None;
        }
    }

    pub(super) fn is_editing(&self) -> bool {
        self.editor.is_some()
    }

    /// The editor takes over the prompt that is showing, and what has been typed at it.
    pub(super) fn start_editing(&mut self, features: Features) {
        let typed = std::mem::take(&mut self.line);
        let editor = Editor::new(features, self.open_prompt.take(), typed.pending());
        self.editor = Some(Box::new(editor));
    }

    /// Returns what puts the terminal back as it was.
    pub(super) fn stop_editing(&mut self) -> String {
        let Some(editor) = self.editor.take() else { return String::new() };
        let final_output;
        (final_output, self.open_prompt) = editor.finish();
        final_output
    }

    /// All that is to be shown: the reply, which may be empty, and any typing since the last one.
    pub(super) fn lay_out(&mut self, reply: Reply, width: Option<u16>) -> String {
        if let Some(editor) = &mut self.editor {
            self.is_json = Some(false);
            return editor.show(reply, width);
        }
        if reply.is_empty() {
            return String::new();
        }
        // A bot reads line by line, so the last text prompt must end before its first object.
        let needs_new_line =
            self.open_prompt.is_some() || (reply.json && self.is_json == Some(false));
        self.open_prompt = if reply.json { None } else { reply.prompt };
        self.is_json = Some(reply.json);
        let mut text = reply.into_text();
        if needs_new_line {
            text.insert_str(0, "\r\n");
        }
        text
    }
}

/// For a stream that has no telnet commands in it.
impl Decoder for Console {
    type Item = Input;
    type Error = io::Error;

    fn decode(&mut self, bytes: &mut BytesMut) -> io::Result<Option<Input>> {
        Ok(std::iter::from_fn(|| bytes.try_get_u8().ok()).find_map(|byte| self.push(byte)))
    }

    fn decode_eof(&mut self, bytes: &mut BytesMut) -> io::Result<Option<Input>> {
        Ok(self.decode(bytes)?.or_else(|| self.remainder()))
    }
}
