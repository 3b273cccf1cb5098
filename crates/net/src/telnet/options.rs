//! Telnet option negotiation: what we ask, what we answer, and what we have learnt.

use std::mem::replace;

use super::commands::{DO, DONT, IAC, SB, SE, WILL, WONT};
use super::offer::{Offer, Stance};
use crate::editor::Features;
use crate::{Editing, LinePrompt, Reply, Terminal};

const BINARY: u8 = 0;
const ECHO: u8 = 1;
const SUPPRESS_GO_AHEAD: u8 = 3;
pub(super) const TIMING_MARK: u8 = 6;
const TERMINAL_TYPE: u8 = 24;
pub(super) const WINDOW_SIZE: u8 = 31;
const MSSP: u8 = 70;
const MSSP_VARIABLE: u8 = 1;
const MSSP_VALUE: u8 = 2;
const IS: u8 = 0;
const SEND: u8 = 1;

/// An option that we ask the client to perform.
#[derive(Default)]
struct Request {
    stance: Stance,
    is_answered: bool,
}

#[derive(Default)]
pub(super) struct Options {
    /// The client has sent a telnet command, so it understands ours.
    pub is_telnet: bool,
    /// Bytes to send before any more text.
    pub outbox: Vec<u8>,
    width: Option<u16>,
    /// `None` until it has named a terminal that we know.
    features: Option<Features>,
    has_asked: bool,
    window_size: Request,
    terminal_type: Request,
    binary: Request,
    echo: Offer,
    /// With echo, this makes a client send each key as it is pressed.
    no_go_ahead: Offer,
    /// In JSON mode we answer, and never ask.
    is_json: bool,
    is_at_password: bool,
    chosen_editor: Option<bool>,
    /// We never offer it, since netcat would print the offer as junk.
    pub has_agreed_to_mssp: bool,
}

impl Options {
    /// Asks for the window size and the terminal type, once.
    pub(super) fn ask(&mut self) {
        if !self.has_asked && !self.is_json {
            self.has_asked = true;
            self.window_size.stance = Stance::Asked;
            self.terminal_type.stance = Stance::Asked;
            self.outbox.extend([IAC, DO, WINDOW_SIZE, IAC, DO, TERMINAL_TYPE]);
        }
    }

    pub(super) fn heard_command(&mut self) {
        if self.is_telnet {
            return;
        }
        self.is_telnet = true;
        if !self.is_json {
            self.ask();
            // Without this, some clients send only seven bits of each byte. We do not offer the
            // same in return, since they would then stop mending line ends.
            self.binary.stance = Stance::Asked;
            self.outbox.extend([IAC, DO, BINARY]);
        }
    }

    /// Whether the client has told us, or refused to tell us, all that the first reply depends on.
    pub(super) fn is_settled(&self) -> bool {
        let is_open = |request: &Request| !request.is_answered && request.stance != Stance::Off;
        ![&self.window_size, &self.terminal_type].into_iter().any(is_open)
            && ![self.echo.stance, self.no_go_ahead.stance].contains(&Stance::Asked)
    }

    /// Answers only what changes an option, or asks for one we lack. Anything more would loop.
    pub(super) fn negotiate(&mut self, verb: u8, option: u8) {
        let answer = match (verb, option) {
            (DO | DONT, ECHO) => self.echo.hear(verb),
            (DO | DONT, SUPPRESS_GO_AHEAD) => self.no_go_ahead.hear(verb),
            (DO, MSSP) if self.has_agreed_to_mssp => None,
            (DO, MSSP) => {
                self.has_agreed_to_mssp = true;
                Some(WILL)
            }
            (DONT, MSSP) if self.has_agreed_to_mssp => {
                self.has_agreed_to_mssp = false;
                Some(WONT)
            }
            (DO, _) => Some(WONT),
            (DONT, _) => None,
            (_, WINDOW_SIZE) => self.window_size.hear(verb),
            (_, BINARY) => self.binary.hear(verb),
            (_, TERMINAL_TYPE) => return self.negotiate_terminal_type(verb),
            (WILL, _) => Some(DONT),
            (_, _) => None,
        };
        self.say(answer, option);
        self.make_offers();
    }

    fn negotiate_terminal_type(&mut self, verb: u8) {
        let is_news = verb == WILL && self.terminal_type.stance != Stance::On;
        let answer = self.terminal_type.hear(verb);
        self.say(answer, TERMINAL_TYPE);
        if is_news && !self.is_json {
            self.outbox.extend([IAC, SB, TERMINAL_TYPE, SEND, IAC, SE]);
        }
    }

    fn say(&mut self, verb: Option<u8>, option: u8) {
        self.outbox.extend(verb.into_iter().flat_map(|verb| [IAC, verb, option]));
    }

    /// The values are plain text, so none holds a byte that would need escaping.
    pub(super) fn send_mssp(&mut self, variables: &[(&str, String)]) {
        self.outbox.extend([IAC, SB, MSSP]);
        for (name, value) in variables {
            self.outbox.extend(
                [&[MSSP_VARIABLE], name.as_bytes(), &[MSSP_VALUE], value.as_bytes()].concat(),
            );
        }
        self.outbox.extend([IAC, SE]);
    }

    pub(super) fn subnegotiated(&mut self, bytes: &[u8]) {
        match *bytes {
            [WINDOW_SIZE, high, low, _, _] => {
                self.width = Some(u16::from_be_bytes([high, low])).filter(|&width| width != 0);
                self.window_size.is_answered = true;
            }
            [TERMINAL_TYPE, IS, ref name @ ..] => {
                self.features = Features::of(name);
                self.terminal_type.is_answered = true;
                self.make_offers();
            }
            _ => {}
        }
    }

    /// Offers or withdraws what a reply that is about to be sent calls for.
    pub(super) fn prepare_for(&mut self, reply: &Reply) {
        if !reply.is_empty() {
            self.is_at_password = reply.prompt == Some(LinePrompt::Password);
        }
        self.is_json = reply.json;
        self.chosen_editor = reply.editor;
        self.make_offers();
    }

    /// Echo is offered only once character mode is agreed, since a MUD client takes it as a
    /// password's prompt. For a password we offer to echo and then do not, which hides it.
    fn make_offers(&mut self) {
        if !self.is_telnet {
            return;
        }
        let wants_editor = !self.is_json
            && self.echo.stance != Stance::Refused
            && self.chosen_editor.unwrap_or(self.features > Some(Features::Dumb));
        let verb = self.no_go_ahead.want(wants_editor);
        self.say(verb, SUPPRESS_GO_AHEAD);
        let hides = self.is_at_password && !self.is_json;
        let verb = self.echo.want(hides || self.no_go_ahead.stance == Stance::On);
        self.say(verb, ECHO);
    }

    /// What the client's terminal can do, if it is for our editor to show what is typed.
    pub(super) fn editor(&self) -> Option<Features> {
        let is_agreed = (self.echo.stance, self.no_go_ahead.stance) == (Stance::On, Stance::On);
        if is_agreed { Some(self.features.unwrap_or_default()) } else { None }
    }

    pub(super) fn client_echoes(&self) -> bool {
        !self.echo.is_standing()
    }

    /// Whether a password is being typed, which the client has said that it will show.
    pub(super) fn shows_password(&self) -> bool {
        self.is_at_password && self.echo.stance == Stance::Refused
    }

    pub(super) fn wants_go_ahead(&self) -> bool {
        self.is_telnet && !self.is_json && self.no_go_ahead.stance != Stance::On
    }

    pub(super) fn terminal(&self) -> Terminal {
        let can_hide = self.is_telnet && !self.is_json && self.echo.stance != Stance::Refused;
        Terminal {
            colour: self.is_telnet && self.features != Some(Features::Dumb),
            width: self.width,
            hides_passwords: can_hide,
            editing: match self.editor() {
                Some(_) => Editing::On,
                None if can_hide && self.no_go_ahead.stance != Stance::Refused => Editing::Off,
                None => Editing::Never,
            },
            ..Terminal::default()
        }
    }
}

impl Request {
    /// Takes a `WILL` or a `WONT`, and returns what to send.
    fn hear(&mut self, verb: u8) -> Option<u8> {
        let now = if verb == WILL { Stance::On } else { Stance::Off };
        match (replace(&mut self.stance, now), now) {
            (Stance::Off, Stance::On) => Some(DO),
            (Stance::On, Stance::Off) => Some(DONT),
            _ => None,
        }
    }
}
