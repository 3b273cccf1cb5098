//! Turns the bytes that have been read into what is heard, and tells telnet from netcat.
//!
//! A first line that ends in CR could be from either. So we *probe*: we ask a telnet question, and
//! hold the line back until the answer comes or a moment has passed.

use std::collections::VecDeque;
use std::io;
use std::time::Duration;

use bytes::BytesMut;
use tokio::time::Instant;
use tokio_util::codec::Decoder;

use super::codec::Codec;
use super::options::Options;
use crate::{Input, LinkEvent, MSSP_REQUEST};

const READ_SIZE: usize = 512;
const PROBE_WAIT: Duration = Duration::from_millis(500);
/// Lines that can wait while we look past them for the probe's answer.
const MAX_HELD: usize = 256;
/// Covers the probe's question, which netcat has printed as junk.
const WIPE: &[u8] = b"\r            \r";

#[derive(Clone, Copy, Default, PartialEq)]
enum Probe {
    #[default]
    Undecided,
    WaitingUntil(Instant),
    Done,
}

#[derive(Default)]
pub(super) struct Inbound {
    pub codec: Codec,
    unread: BytesMut,
    held: VecDeque<Input>,
    probe: Probe,
    /// No line has been handed over since the last read.
    is_fresh: bool,
    has_ended: bool,
}

impl Inbound {
    fn options(&self) -> &Options {
        &self.codec.options
    }

    /// Where the next read goes.
    pub(super) fn buffer(&mut self) -> &mut BytesMut {
        self.unread.reserve(READ_SIZE);
        &mut self.unread
    }

    pub(super) fn note_read(&mut self, read: &io::Result<usize>) {
        if read.is_err() {
            // The client was cut off in mid-line, and half of a move may be another move.
            self.codec.console.erase_line();
        }
        self.has_ended = !matches!(read, Ok(1..));
        self.is_fresh = true;
    }

    /// Drops what is unread. Returns whether more may come.
    pub(super) fn discard(&mut self) -> bool {
        self.unread.clear();
        !self.has_ended
    }

    pub(super) fn probe_deadline(&self) -> Option<Instant> {
        if let Probe::WaitingUntil(deadline) = self.probe { Some(deadline) } else { None }
    }

    /// `None` until more bytes are read.
    pub(super) fn next(&mut self) -> Option<LinkEvent> {
        if let Some(deadline) = self.probe_deadline() {
            self.look_for_answer(deadline);
        }
        let may_echo = self.codec.console.is_editing() && !self.unread.is_empty();
        let is_probing = self.probe_deadline().is_some();
        let input = if is_probing { None } else { self.held.pop_front().or_else(|| self.decode()) };
        match input {
            Some(input) if self.begins_probe(&input) => {
                self.codec.console.note_echo_of(&input);
                self.held.push_back(input);
                Some(LinkEvent::NoLine)
            }
            Some(input) => {
                if self.options().client_echoes() {
                    self.codec.console.note_echo_of(&input);
                }
                let typed_ahead = input.is_line() && !std::mem::take(&mut self.is_fresh);
                Some(LinkEvent::Input { input, typed_ahead })
            }
            None if may_echo || !self.options().outbox.is_empty() => Some(LinkEvent::NoLine),
            None if self.has_ended => Some(LinkEvent::End),
            None => None,
        }
    }

    fn decode(&mut self) -> Option<Input> {
        let decode = if self.has_ended { Codec::decode_eof } else { Codec::decode };
        let input = decode(&mut self.codec, &mut self.unread).ok().flatten();
        // A timing mark in the same read has brought the fresh prompt already.
        let is_interrupted = std::mem::take(&mut self.codec.is_interrupted);
        if input.is_none() && is_interrupted { Some(Input::Interrupt) } else { input }
    }

    fn begins_probe(&mut self, input: &Input) -> bool {
        if self.probe != Probe::Undecided {
            return false;
        }
        let may_be_a_person = match input {
            // A program that opens with one of these must get no bytes but its answer.
            Input::Line(line) => {
                !["json", MSSP_REQUEST].iter().any(|word| line.trim().eq_ignore_ascii_case(word))
            }
            Input::TooLong => true,
            _ => return false,
        };
        self.probe = Probe::Done;
        if may_be_a_person && self.codec.console.ended_with_cr() && !self.options().is_telnet {
            self.codec.options.ask();
            self.probe = Probe::WaitingUntil(Instant::now() + PROBE_WAIT);
        }
        self.probe != Probe::Done
    }

    /// Holds the lines that stand before the answer, and ends the probe if it can.
    fn look_for_answer(&mut self, deadline: Instant) {
        while self.held.len() < MAX_HELD && !self.options().is_settled() {
            match self.decode() {
                // What looked like empty lines was the start of a proxy's header.
                Some(input @ Input::Foreign(_)) => {
                    self.held = [input].into();
                    break;
                }
                Some(input) => self.held.push_back(input),
                None if self.options().is_settled() || self.has_ended => break,
                None if Instant::now() < deadline => return,
                None => break,
            }
        }
        if !self.options().is_telnet {
            self.codec.options.outbox.extend(WIPE);
        }
        self.probe = Probe::Done;
    }
}
