//! The codec: takes telnet commands out of a byte stream, and leaves lines. It does no I/O.

use std::io;

use bytes::{Buf, BytesMut};
use tokio_util::codec::Decoder;

use super::commands::{DO, IAC, SB, SE, WILL};
use super::options::{Options, TIMING_MARK, WINDOW_SIZE};
use crate::console::Console;
use crate::line::ctrl;
use crate::{Input, Protocol, Sniffer};

const END_OF_FILE: u8 = 236;
const LOWEST_COMMAND: u8 = END_OF_FILE;
const INTERRUPT: u8 = 244;
const ARE_YOU_THERE: u8 = 246;
const ERASE_CHARACTER: u8 = 247;
const ERASE_LINE: u8 = 248;

/// Past this, a subnegotiation is discarded, and a line end gets the client out of it.
pub(super) const MAX_SUBNEGOTIATION: usize = 64;

#[derive(Clone, Copy, Default)]
enum State {
    #[default]
    Data,
    Command,
    Option {
        verb: u8,
    },
    Sub,
    SubCommand,
}

#[derive(Default)]
pub(super) struct Codec {
    pub options: Options,
    pub console: Console,
    /// An interrupt has come, and no timing mark after it so far.
    pub is_interrupted: bool,
    /// What the client speaks, if it has come to the wrong port.
    pub foreign: Option<Protocol>,
    sniffer: Sniffer,
    state: State,
    pub(super) sub: Vec<u8>,
}

impl Codec {
    fn push(&mut self, byte: u8) -> Option<Input> {
        match (std::mem::take(&mut self.state), byte) {
            (State::Data, IAC) => self.state = State::Command,
            (State::Data, _) | (State::Command, IAC) => return self.data(byte),
            // No command at all, but a `ÿ` from a Latin-1 netcat.
            (State::Command, ..LOWEST_COMMAND) => {
                return self.data(IAC).or(self.data(byte));
            }
            (State::Command, _) => return self.command(byte),
            (State::Option { verb }, _) => {
                let showed_password = self.options.shows_password();
                let had_mssp = self.options.has_agreed_to_mssp;
                self.options.negotiate(verb, byte);
                if self.options.has_agreed_to_mssp && !had_mssp {
                    return Some(Input::Mssp);
                }
                if self.options.shows_password() && !showed_password {
                    return Some(Input::WillNotHide);
                }
                // The client shows nothing between its Ctrl-C and our answer to this.
                return (verb == DO && byte == TIMING_MARK).then_some(Input::Interrupt);
            }
            (State::SubCommand, SE) => self.end_sub(),
            // A window 255 high, from a client that does not double the 255.
            (State::Sub, SE) if matches!(self.sub[..], [WINDOW_SIZE, _, _, _, IAC]) => {
                self.end_sub()
            }
            (State::Sub, IAC) => self.state = State::SubCommand,
            (State::Sub, b'\r' | b'\n') if self.sub.len() >= MAX_SUBNEGOTIATION => {
                self.sub = Vec::new();
                self.console.overflow();
                return self.console.push(byte);
            }
            (State::Sub, _) | (State::SubCommand, IAC) => self.keep(&[byte]),
            (State::SubCommand, _) => self.keep(&[IAC, byte]),
        }
        None
    }

    fn data(&mut self, byte: u8) -> Option<Input> {
        match self.sniffer.push(byte) {
            None | Some(Protocol::Lines) => self.console.push(byte),
            Some(protocol) => {
                self.foreign = Some(protocol);
                Some(Input::Foreign(protocol.refusal()))
            }
        }
    }

    fn command(&mut self, command: u8) -> Option<Input> {
        self.options.heard_command();
        match command {
            WILL.. => self.state = State::Option { verb: command },
            SB => self.state = State::Sub,
            INTERRUPT => {
                self.console.erase_line();
                self.is_interrupted = true;
            }
            ERASE_LINE => self.console.erase_line(),
            ERASE_CHARACTER => return self.console.push(ctrl(b'H')),
            END_OF_FILE => return self.console.push(ctrl(b'D')),
            ARE_YOU_THERE => return Some(Input::Interrupt),
            _ => {}
        }
        None
    }

    fn keep(&mut self, bytes: &[u8]) {
        self.sub.extend(bytes.iter().take(MAX_SUBNEGOTIATION - self.sub.len()));
        self.state = State::Sub;
    }

    fn end_sub(&mut self) {
        self.options.subnegotiated(&std::mem::take(&mut self.sub));
    }
}

/// Never fails: bad input is an item, since an error would end the connection.
impl Decoder for Codec {
    type Item = Input;
    type Error = io::Error;

    fn decode(&mut self, bytes: &mut BytesMut) -> io::Result<Option<Input>> {
        let mut unread = bytes.iter();
        let input = unread.find_map(|&byte| self.push(byte));
        let used = bytes.len() - unread.len();
        bytes.advance(used);
        Ok(input)
    }

    fn decode_eof(&mut self, bytes: &mut BytesMut) -> io::Result<Option<Input>> {
        Ok(self.decode(bytes)?.or_else(|| self.console.remainder()))
    }
}
