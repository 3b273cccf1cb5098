//! What a client hands to its link.

/// The prompt is apart from the text, so that each link can show it in its own way.
#[derive(Debug, Default)]
pub struct Reply {
    /// Whole lines, each ending in CR LF.
    pub text: String,
    pub prompt: Option<LinePrompt>,
    /// The text is JSON, and has its prompt in it already.
    pub json: bool,
    /// Whether the player wants our line editor. `None` leaves it to the link.
    pub editor: Option<bool>,
    pub cue: Option<Cue>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinePrompt {
    /// A prompt for a command, and its word. The editor completes and remembers what is typed at
    /// it.
    Command(&'static str),
    /// What is typed is hidden.
    Password,
    /// Lines are taken as they are.
    File,
}

impl LinePrompt {
    pub fn word(self) -> &'static str {
        match self {
            Self::Command(word) => word,
            Self::Password => "password",
            Self::File => "file",
        }
    }

    pub fn takes_commands(self) -> bool {
        matches!(self, Self::Command(_))
    }
}

/// What a link may act on, and does not show.
#[derive(Debug, PartialEq)]
pub enum Cue {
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
    pub fn is_empty(&self) -> bool {
        self.text.is_empty() && self.prompt.is_none()
    }

    /// The text with the prompt after it.
    pub fn into_text(self) -> String {
        let mut text = self.text;
        if !self.json
            && let Some(prompt) = self.prompt
        {
            // Never coloured, so that a script can match a prompt at the start of a line.
            text.extend([prompt.word(), "> "]);
        }
        text
    }
}
