//! The line editor: bytes go in, and lines and drawing come out. It does no I/O.
//!
//! What is typed stays on one row, which scrolls sideways. So news can always take that row's
//! place, and the row be drawn again below it.

mod history;
mod keys;
mod row;
#[cfg(test)]
mod tests;
mod text;

use crate::{Cue, DEFAULT_WIDTH, Input, LinePrompt, Reply};
use history::History;
use keys::{Key, Keys};
use row::Row;
use text::Text;

/// Asks the terminal to mark pasted text, so that a tab in it is no key.
const MARK_PASTES: &str = "\x1b[?2004h";
const STOP_MARKING_PASTES: &str = "\x1b[?2004l";
const CLEAR_SCREEN: &str = "\x1b[H\x1b[2J";

/// What a terminal can do, going by its name.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub(super) enum Features {
    /// Nothing but text and carriage returns.
    Dumb,
    #[default]
    Escapes,
    MarkedPastes,
}

impl Features {
    /// `None` for a name that is no terminal we know, such as a MUD client's.
    pub(super) fn of(name: &[u8]) -> Option<Self> {
        const MODERN: &str = "xterm screen tmux rxvt linux putty konsole gnome vte alacritty foot st- \
            kitty wezterm ghostty iterm nsterm mintty ms-terminal contour";
        const OLDER: &str = "ansi vt1 vt2 vt3 vt4 vt51 vt520 cygwin cons25 wsvt eterm";
        let name = name.to_ascii_lowercase();
        let is_in = |list: &str| list.split(' ').any(|start| name.starts_with(start.as_bytes()));
        if is_in(MODERN) {
            Some(Self::MarkedPastes)
        } else if is_in(OLDER) {
            Some(Self::Escapes)
        } else if name.starts_with(b"dumb") {
            Some(Self::Dumb)
        } else {
            None
        }
    }
}

pub(super) struct Editor {
    keys: Keys,
    text: Text,
    history: History,
    row: Row,
    /// What Ctrl-Y puts back.
    last_cut: String,
    /// `None` from Enter until the reply's prompt, and the row is not shown meanwhile.
    prompt: Option<LinePrompt>,
    is_json: bool,
    features: Features,
    /// Drawing that is yet to be sent.
    drawn: String,
}

impl Editor {
    /// `typed` came after `prompt` was shown, and before we took over.
    pub(super) fn new(features: Features, prompt: Option<LinePrompt>, typed: &[u8]) -> Self {
        let mut editor = Self {
            keys: Keys::default(),
            text: Text::default(),
            history: History::default(),
            row: Row::new(features, prompt.is_some()),
            last_cut: String::new(),
            prompt,
            is_json: false,
            features,
            drawn: if features == Features::MarkedPastes { MARK_PASTES } else { "" }.into(),
        };
        for &byte in typed {
            editor.push(byte);
        }
        editor
    }

    /// Enter is LF, whatever the client sent for it.
    pub(super) fn push(&mut self, byte: u8) -> Option<Input> {
        let (characters, key) = self.keys.push(byte);
        self.text.insert(&characters);
        self.press(key?)
    }

    fn press(&mut self, key: Key) -> Option<Input> {
        let is_password = self.prompt == Some(LinePrompt::Password);
        let text = &mut self.text;
        match key {
            Key::Enter => return Some(self.enter()),
            Key::Interrupt => {
                self.leave_row("^C");
                return Some(Input::Interrupt);
            }
            Key::EndOfInput if text.as_str().is_empty() => {
                self.leave_row("");
                return Some(Input::Quit);
            }
            Key::Tab if self.prompt.is_some_and(LinePrompt::takes_commands) => {
                return Some(Input::Complete(text.before_cursor().into()));
            }
            Key::Tab => text.insert("\t"),
            Key::Move(motion) => text.move_by(motion),
            Key::Erase(motion) => drop(text.cut(motion)),
            Key::EndOfInput => drop(text.cut(text::Motion::Right)),
            Key::Cut(motion) if is_password => drop(text.cut(motion)),
            Key::Cut(motion) => {
                let cut = text.cut(motion);
                if !cut.is_empty() {
                    self.last_cut = cut;
                }
            }
            Key::Up | Key::Down | Key::PutBack if is_password => {}
            Key::PutBack => text.insert(&self.last_cut),
            Key::Up => self.history.older(text),
            Key::Down => self.history.newer(text),
            Key::Clear if self.features > Features::Dumb => {
                self.row.erase(&mut self.drawn);
                // However often it is pressed, the screen is cleared once.
                if !self.drawn.ends_with(CLEAR_SCREEN) {
                    self.drawn += CLEAR_SCREEN;
                }
            }
            Key::Clear => {}
        }
        None
    }

    fn enter(&mut self) -> Input {
        let is_command = self.prompt.is_some_and(LinePrompt::takes_commands);
        let text = self.leave_row("");
        if is_command {
            self.history.propose(text.as_str());
        }
        text.into_line().map_or(Input::TooLong, Input::Line)
    }

    /// Leaves the whole line on the screen, for scrolling back to, and begins another.
    fn leave_row(&mut self, mark: &str) -> Text {
        let text = std::mem::take(&mut self.text);
        let shown = if self.prompt == Some(LinePrompt::Password) { "" } else { text.as_str() };
        self.row.leave(&format!("{}{shown}{mark}", self.label()), &mut self.drawn);
        self.history.stop_browsing();
        if !self.is_json {
            self.prompt = None;
        }
        text
    }

    pub(super) fn erase_line(&mut self) {
        self.text = Text::default();
    }

    pub(super) fn overflow(&mut self) {
        self.text.overflowed = true;
    }

    fn label(&self) -> String {
        let prompt = if self.is_json { None } else { self.prompt };
        prompt.map(|prompt| format!("{}> ", prompt.word())).unwrap_or_default()
    }

    /// The reply, with the row below it. For an empty reply, only what the row has come to.
    pub(super) fn show(&mut self, mut reply: Reply, width: Option<u16>) -> String {
        match reply.cue.take() {
            Some(Cue::Insert(text)) => self.text.insert(&text),
            Some(Cue::Secret) => self.history.withdraw(),
            Some(Cue::Failed | Cue::Mssp(_)) | None => {}
        }
        if !reply.is_empty() {
            self.history.confirm();
            self.row.erase(&mut self.drawn);
            // A bot's prompt is one more line of text, and it gets none after news.
            self.prompt = if reply.json { reply.prompt.or(self.prompt) } else { reply.prompt };
            self.is_json = reply.json;
            self.drawn += &reply.text;
        }
        if let Some(prompt) = self.prompt {
            let label = self.label();
            let hidden = Text::default();
            let text = if prompt == LinePrompt::Password { &hidden } else { &self.text };
            self.row.draw(&label, text, width.unwrap_or(DEFAULT_WIDTH), &mut self.drawn);
        }
        std::mem::take(&mut self.drawn)
    }

    /// Returns the last drawing, and the prompt that it leaves showing.
    pub(super) fn finish(mut self) -> (String, Option<LinePrompt>) {
        self.erase_line();
        let mut drawn = self.show(Reply::default(), None);
        if self.features == Features::MarkedPastes {
            drawn += STOP_MARKING_PASTES;
        }
        (drawn, if self.is_json { None } else { self.prompt })
    }
}
