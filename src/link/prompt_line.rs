//! Keeps replies off the line of the last prompt, for a client that shows its own typing.

use super::Input;
use crate::view::Reply;

#[derive(Default)]
pub(super) struct PromptLine {
    /// The client's cursor sits just after a prompt.
    is_open: bool,
    is_json: bool,
}

impl PromptLine {
    /// The client has shown its Enter along with this input, if it was a line.
    pub(super) fn note_echo_of(&mut self, input: &Input) {
        self.is_open &= !matches!(input, Input::Line(_) | Input::TooLong);
    }

    pub(super) fn lay_out(&mut self, reply: Reply) -> String {
        if reply.is_empty() {
            return String::new();
        }
        // A bot reads line by line, so the last text prompt must end before its first object.
        let needs_new_line = self.is_open || (reply.json && !self.is_json);
        (self.is_open, self.is_json) = (reply.prompt.is_some() && !reply.json, reply.json);
        let mut text = reply.into_text();
        if needs_new_line {
            text.insert_str(0, "\r\n");
        }
        text
    }
}
