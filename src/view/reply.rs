//! What a client hands to its link.

use super::Prompt;

/// The prompt is apart from the text, so that each link can show it in its own way.
#[derive(Debug, Default)]
pub(crate) struct Reply {
    /// Whole lines, each ending in CR LF.
    pub text: String,
    pub prompt: Option<Prompt>,
    pub json: bool,
}

impl Reply {
    pub(crate) fn is_empty(&self) -> bool {
        self.text.is_empty() && self.prompt.is_none()
    }

    /// The text with the prompt after it.
    pub(crate) fn into_text(self) -> String {
        let Self { mut text, prompt, json } = self;
        match prompt.map(<&str>::from) {
            Some(word) if json => text.extend([r#"{"type":"prompt","prompt":""#, word, "\"}\r\n"]),
            // Never coloured, so that a script can match a prompt at the start of a line.
            Some(word) => text.extend([word, "> "]),
            None => {}
        }
        text
    }
}
