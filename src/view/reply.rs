//! What a client hands to its link.

use super::Prompt;

/// The prompt is apart from the text, so that each link can show it in its own way.
#[derive(Debug, Default)]
pub(crate) struct Reply {
    /// Whole lines, each ending in CR LF.
    pub text: String,
    pub prompt: Option<Prompt>,
    pub json: bool,
    /// Whether the player wants our line editor. `None` leaves it to the link.
    pub editor: Option<bool>,
    pub cue: Option<Cue>,
}

/// What a link may act on, and does not show.
#[derive(Debug, PartialEq)]
pub(crate) enum Cue {
    /// The answer to Tab, to go in at the cursor.
    Insert(String),
    /// The line may have held a password, so it must not be kept.
    Secret,
    /// The client's whole call has failed.
    Failed,
    /// The answer to telnet's MSSP option: each variable, and its value.
    Mssp(Vec<(&'static str, String)>),
}

impl Reply {
    pub(crate) fn is_empty(&self) -> bool {
        self.text.is_empty() && self.prompt.is_none()
    }

    /// The text with the prompt after it.
    pub(crate) fn into_text(self) -> String {
        let Self { mut text, prompt, json, .. } = self;
        match prompt.map(<&str>::from) {
            Some(word) if json => text.extend([r#"{"type":"prompt","prompt":""#, word, "\"}\r\n"]),
            // Never coloured, so that a script can match a prompt at the start of a line.
            Some(word) => text.extend([word, "> "]),
            None => {}
        }
        text
    }
}
