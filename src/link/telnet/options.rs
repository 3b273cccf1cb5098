//! Telnet option negotiation: what we ask, what we answer, and what we have learnt.

use crate::view::Terminal;

pub(super) const IAC: u8 = 255;
pub(super) const DONT: u8 = 254;
pub(super) const DO: u8 = 253;
pub(super) const WONT: u8 = 252;
pub(super) const WILL: u8 = 251;
pub(super) const SB: u8 = 250;
pub(super) const GA: u8 = 249;
pub(super) const SE: u8 = 240;

const ECHO: u8 = 1;
pub(super) const TIMING_MARK: u8 = 6;
const TERMINAL_TYPE: u8 = 24;
pub(super) const WINDOW_SIZE: u8 = 31;
const IS: u8 = 0;
const SEND: u8 = 1;

#[derive(Clone, Copy, Default, PartialEq)]
enum Stance {
    #[default]
    Off,
    Asked,
    On,
}

#[derive(Default)]
pub(super) struct Options {
    /// The client has sent a telnet command, so it understands ours.
    pub is_telnet: bool,
    pub terminal: Terminal,
    /// Bytes to send before any more text.
    pub outbox: Vec<u8>,
    /// In JSON mode we answer, and never ask.
    pub answers_only: bool,
    asked: bool,
    window_size: Stance,
    terminal_type: Stance,
    window_told: bool,
    type_told: bool,
    hiding: bool,
    echo_offered: bool,
}

impl Options {
    /// Asks for the window size and the terminal type, once.
    pub(super) fn ask(&mut self) {
        if !self.asked && !self.answers_only {
            self.asked = true;
            (self.window_size, self.terminal_type) = (Stance::Asked, Stance::Asked);
            self.outbox.extend([IAC, DO, WINDOW_SIZE, IAC, DO, TERMINAL_TYPE]);
        }
    }

    pub(super) fn heard_command(&mut self) {
        if !self.is_telnet {
            (self.is_telnet, self.terminal.colour, self.terminal.hides_passwords) =
                (true, true, true);
            self.ask();
        }
    }

    /// Whether the client has told us, or refused to tell us, all that we asked.
    pub(super) fn is_settled(&self) -> bool {
        (self.window_told || self.window_size == Stance::Off)
            && (self.type_told || self.terminal_type == Stance::Off)
    }

    /// Answers only what changes an option, or asks for one we lack. Anything more would loop.
    pub(super) fn negotiate(&mut self, verb: u8, option: u8) {
        let stance = match option {
            WINDOW_SIZE => Some(&mut self.window_size),
            TERMINAL_TYPE => Some(&mut self.terminal_type),
            _ => None,
        };
        let answer = match (verb, stance) {
            (WILL, Some(stance)) => {
                let before = std::mem::replace(stance, Stance::On);
                if before == Stance::Off {
                    self.outbox.extend([IAC, DO, option]);
                }
                if before != Stance::On && option == TERMINAL_TYPE && !self.answers_only {
                    self.outbox.extend([IAC, SB, TERMINAL_TYPE, SEND, IAC, SE]);
                }
                None
            }
            (WONT, Some(stance)) => (std::mem::take(stance) == Stance::On).then_some(DONT),
            (WILL, None) => Some(DONT),
            (DO | DONT, _) if option == ECHO => {
                let is_an_answer = std::mem::take(&mut self.echo_offered);
                (verb == DO && !is_an_answer && !self.hiding).then_some(WONT)
            }
            (DO, _) => Some(WONT),
            _ => None,
        };
        self.outbox.extend(answer.into_iter().flat_map(|answer| [IAC, answer, option]));
    }

    pub(super) fn subnegotiated(&mut self, bytes: &[u8]) {
        match *bytes {
            [WINDOW_SIZE, high, low, _, _] => {
                self.terminal.width = Some(u16::from_be_bytes([high, low])).filter(|&w| w != 0);
                self.window_told = true;
            }
            [TERMINAL_TYPE, IS, ref name @ ..] => {
                self.terminal.colour = !name.eq_ignore_ascii_case(b"dumb");
                self.type_told = true;
            }
            _ => {}
        }
    }

    /// We offer to echo and then do not, which is how telnet hides what is typed.
    pub(super) fn hide_typing(&mut self, hide: bool) {
        let hide = hide && self.is_telnet && !self.answers_only;
        if hide != std::mem::replace(&mut self.hiding, hide) {
            self.echo_offered |= hide;
            self.outbox.extend([IAC, if hide { WILL } else { WONT }, ECHO]);
        }
    }

    pub(super) fn is_hiding(&self) -> bool {
        self.hiding
    }
}
