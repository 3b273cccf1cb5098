//! One client's connection: lines in at a fair pace, and one write out for each reply.

mod line;
mod options;
mod stdio;
mod stream;
mod telnet;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::io;
use std::time::Duration;

use bytes::BytesMut;
pub(crate) use line::{Input, LONGEST_LINE};
pub(crate) use options::Terminal;
use options::{GA, IAC};
use stream::{Stream, read_past_urgent};
use telnet::Telnet;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::{Instant, sleep, timeout, timeout_at};
use tokio_util::codec::Decoder;
use tokio_util::either::Either;

use crate::config::Limits;
use crate::util::pace::Pace;

const READ_SIZE: usize = 512;
const BURST_LINES: u32 = 200;
/// This many reads that end no line count as one line, so a flood of any bytes is slowed.
const READS_PER_LINE: u32 = 512;
const PROBE_WAIT: Duration = Duration::from_millis(500);
/// Lines that can wait while we look past them for the probe's answer.
const MOST_HELD: usize = 256;
/// Covers the probe, which netcat has printed as junk.
const WIPE: &[u8] = b"\r            \r";
const LINGER: Duration = Duration::from_secs(1);

pub(crate) enum Heard {
    /// `typed_ahead`: it arrived with an earlier line, so before that line's reply.
    Input {
        input: Input,
        typed_ahead: bool,
    },
    /// There is only a telnet answer to send.
    Negotiation,
    End,
}

/// Telling telnet from netcat, which the first line decides.
#[derive(Clone, Copy, PartialEq)]
enum Probe {
    Undecided,
    WaitingUntil(Instant),
    Done,
}

pub(crate) struct Link {
    stream: Stream,
    codec: Telnet,
    unread: BytesMut,
    held: VecDeque<Input>,
    probe: Probe,
    /// No line has been handed over since the last read.
    fresh: bool,
    ended: bool,
    pace: Pace,
    line_time: Duration,
    patience: Option<Duration>,
    /// Set when this is the program's own standard input and output.
    local: Option<stdio::Local>,
}

impl Link {
    pub(crate) fn new(socket: TcpStream, limits: &Limits) -> Self {
        Self::over(Either::Left(socket), limits)
    }

    fn over(stream: Stream, limits: &Limits) -> Self {
        Self {
            stream,
            codec: Telnet::default(),
            unread: BytesMut::new(),
            held: VecDeque::new(),
            probe: Probe::Undecided,
            fresh: false,
            ended: false,
            pace: Pace::default(),
            line_time: limits.lines_per_second.share_of(Duration::from_secs(1)),
            patience: limits.unread_seconds.duration(),
            local: None,
        }
    }

    pub(crate) fn terminal(&self) -> Terminal {
        self.local.map_or(self.codec.options.terminal, |local| local.terminal)
    }

    /// Whether the client's screen shows its Enter, and so has moved on from the prompt's line.
    pub(crate) fn echoes(&self) -> bool {
        self.local.map_or(!self.codec.options.is_hiding(), |local| local.echoes)
    }

    pub(crate) fn hide_typing(&mut self, hide: bool) {
        self.codec.options.hide_typing(hide);
    }

    pub(crate) fn volunteer_nothing(&mut self) {
        self.codec.options.reticent = true;
    }

    /// Cancel safe: it only reads and waits, and keeps all that it has read.
    pub(crate) async fn listen(&mut self) -> Heard {
        self.wait_turn().await;
        loop {
            while let Probe::WaitingUntil(deadline) = self.probe {
                if !self.codec.options.outbox.is_empty() {
                    return Heard::Negotiation;
                }
                self.advance_probe(deadline).await;
            }
            match self.held.pop_front().or_else(|| self.decode()) {
                Some(input) if self.begins_probe(&input) => self.held.push_back(input),
                Some(input) => {
                    self.pace.book(self.line_time);
                    return Heard::Input { input, typed_ahead: !std::mem::take(&mut self.fresh) };
                }
                None if !self.codec.options.outbox.is_empty() => return Heard::Negotiation,
                None if self.ended => return Heard::End,
                None => self.read_in_turn().await,
            }
        }
    }

    fn decode(&mut self) -> Option<Input> {
        let decode = if self.ended { Telnet::decode_eof } else { Telnet::decode };
        decode(&mut self.codec, &mut self.unread).ok().flatten()
    }

    async fn wait_turn(&self) {
        let wait = self.pace.wait(self.line_time * BURST_LINES);
        if !wait.is_zero() {
            sleep(wait).await;
        }
    }

    /// Yielding lets the session hear news and its alarm, however fast the bytes come.
    async fn read_in_turn(&mut self) {
        let last_ended_no_line = self.fresh;
        self.read().await;
        if last_ended_no_line {
            self.pace.book(self.line_time / READS_PER_LINE);
            self.wait_turn().await;
            tokio::task::yield_now().await;
        }
    }

    async fn read(&mut self) {
        self.unread.reserve(READ_SIZE);
        let read = match &mut self.stream {
            Either::Left(socket) if self.codec.options.terminal.telnet => {
                read_past_urgent(socket, &mut self.unread).await
            }
            stream => stream.read_buf(&mut self.unread).await,
        };
        if read.is_err() {
            // The client was cut off in mid-line, and half of a move may be another move.
            self.codec.line.erase_line();
        }
        self.ended = !matches!(read, Ok(1..));
        self.fresh = true;
    }

    /// A first line that ends in CR could be from either kind of client, so we have to ask.
    fn begins_probe(&mut self, input: &Input) -> bool {
        if self.probe != Probe::Undecided {
            return false;
        }
        let unsure = match input {
            Input::Line(line) => !line.trim().eq_ignore_ascii_case("json"),
            Input::TooLong => true,
            Input::Interrupt | Input::Foreign => return false,
        };
        self.probe = Probe::Done;
        if unsure && self.codec.line.ended_with_cr() && !self.terminal().telnet {
            self.codec.options.ask();
            self.probe = Probe::WaitingUntil(Instant::now() + PROBE_WAIT);
        }
        self.probe != Probe::Done
    }

    /// Looks past one more line for the answer, or reads once, or ends the probe.
    async fn advance_probe(&mut self, deadline: Instant) {
        if self.held.len() < MOST_HELD && !self.codec.options.is_settled() {
            match self.decode() {
                Some(input) => return self.held.push_back(input),
                None if self.codec.options.is_settled() || self.ended => {}
                None if !self.codec.options.outbox.is_empty() => return,
                None if timeout_at(deadline, self.read_in_turn()).await.is_ok() => return,
                None => {}
            }
        }
        if !self.terminal().telnet {
            self.codec.options.outbox.extend(WIPE);
        }
        self.probe = Probe::Done;
    }

    /// Sends waiting telnet answers and `text` in one write. Fails if the client stops reading.
    pub(crate) async fn send(&mut self, text: &str, ends_in_prompt: bool) -> io::Result<()> {
        let options = &mut self.codec.options;
        let go_ahead = ends_in_prompt && options.terminal.telnet && !options.reticent;
        let mut framed = std::mem::take(&mut options.outbox);
        let mut bytes = if self.local.is_some() {
            framed = text.replace("\r\n", "\n").into_bytes();
            &framed[..]
        } else if go_ahead || !framed.is_empty() {
            // UTF-8 has no byte 255, so text needs no escaping.
            framed.extend(text.as_bytes());
            framed.extend(if go_ahead { &[IAC, GA][..] } else { &[] });
            &framed
        } else {
            text.as_bytes()
        };
        // Nearly every reply fits the socket at once, and so needs no timer.
        if let (Either::Left(socket), false) = (&self.stream, bytes.is_empty()) {
            match socket.try_write(bytes) {
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
                written => bytes = &bytes[written?..],
            }
        }
        // Patience starts again with each part taken, so a slow line can carry a long reply.
        while !bytes.is_empty() {
            let write = self.stream.write(bytes);
            let written = match self.patience {
                Some(patience) => timeout(patience, write).await??,
                None => write.await?,
            };
            if written == 0 {
                return Err(io::ErrorKind::WriteZero.into());
            }
            bytes = &bytes[written..];
        }
        self.stream.flush().await
    }

    /// Closing with input unread would send a reset, and the client would lose our last words.
    pub(crate) async fn close(mut self) {
        if self.stream.shutdown().await.is_ok() {
            let drain = async {
                while !self.ended {
                    self.unread.clear();
                    self.read().await;
                }
            };
            let _ = timeout(LINGER, drain).await;
        }
    }
}
