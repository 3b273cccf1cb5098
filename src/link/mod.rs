//! One client's connection: lines in at a fair pace, and one write out for each reply.

mod line;
mod options;
mod stdio;
mod telnet;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::io;
use std::time::Duration;

use bytes::BytesMut;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::time::{Instant, sleep, timeout, timeout_at};
use tokio_util::codec::Decoder;

use crate::config::Limits;
use crate::pace::Pace;
pub(crate) use line::{Input, LONGEST_LINE};
pub(crate) use options::Terminal;
use options::{GA, IAC};
use telnet::Telnet;

const READ_SIZE: usize = 512;
const BURST_LINES: u32 = 200;
const PROBE_WAIT: Duration = Duration::from_millis(500);
/// Lines that can wait while we look past them for the probe's answer.
const MOST_HELD: usize = 256;
/// Covers the probe, which netcat has printed as junk.
const WIPE: &[u8] = b"\r            \r";
const LINGER: Duration = Duration::from_secs(1);

pub(crate) trait Stream: AsyncRead + AsyncWrite + Unpin + Send + Sync {}
impl<S: AsyncRead + AsyncWrite + Unpin + Send + Sync> Stream for S {}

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
    stream: Box<dyn Stream>,
    codec: Telnet,
    unread: BytesMut,
    held: VecDeque<Input>,
    probe: Probe,
    fresh: bool,
    ended: bool,
    pace: Pace,
    line_time: Duration,
    patience: Option<Duration>,
    /// Set when this is the program's own standard input and output.
    local: Option<stdio::Local>,
}

impl Link {
    pub(crate) fn new(stream: impl Stream + 'static, limits: &Limits) -> Self {
        Self {
            stream: Box::new(stream),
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
        let wait = self.pace.wait(self.line_time * BURST_LINES);
        if !wait.is_zero() {
            sleep(wait).await;
        }
        loop {
            if let Probe::WaitingUntil(deadline) = self.probe {
                if !self.codec.options.outbox.is_empty() {
                    return Heard::Negotiation;
                }
                self.await_answer(deadline).await;
            }
            match self.held.pop_front().or_else(|| self.decode()) {
                Some(input) if self.begins_probe(&input) => self.held.push_back(input),
                Some(input) => {
                    self.pace.book(self.line_time);
                    return Heard::Input { input, typed_ahead: !std::mem::take(&mut self.fresh) };
                }
                None if !self.codec.options.outbox.is_empty() => return Heard::Negotiation,
                None if self.ended => return Heard::End,
                None => self.read().await,
            }
        }
    }

    fn decode(&mut self) -> Option<Input> {
        let decode = if self.ended { Telnet::decode_eof } else { Telnet::decode };
        decode(&mut self.codec, &mut self.unread).ok().flatten()
    }

    async fn read(&mut self) {
        self.unread.reserve(READ_SIZE);
        self.ended = !matches!(self.stream.read_buf(&mut self.unread).await, Ok(1..));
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

    async fn await_answer(&mut self, deadline: Instant) {
        while self.held.len() < MOST_HELD && !self.codec.options.window_is_settled() {
            match self.decode() {
                Some(input) => self.held.push_back(input),
                None if self.ended || timeout_at(deadline, self.read()).await.is_err() => break,
                None => {}
            }
        }
        if !self.terminal().telnet {
            self.codec.options.outbox.extend(WIPE);
        }
        self.probe = Probe::Done;
    }

    /// Sends waiting telnet answers and `text` in one write. Fails if the client leaves it unread.
    pub(crate) async fn send(&mut self, text: &str, ends_in_prompt: bool) -> io::Result<()> {
        let options = &mut self.codec.options;
        let go_ahead = ends_in_prompt && options.terminal.telnet && !options.reticent;
        let mut framed = std::mem::take(&mut options.outbox);
        let bytes = if self.local.is_some() {
            framed = text.replace("\r\n", "\n").into_bytes();
            &framed
        } else if go_ahead || !framed.is_empty() {
            // UTF-8 has no byte 255, so text needs no escaping.
            framed.extend(text.as_bytes());
            framed.extend(if go_ahead { &[IAC, GA][..] } else { &[] });
            &framed
        } else {
            text.as_bytes()
        };
        let stream = &mut self.stream;
        let write = async {
            stream.write_all(bytes).await?;
            stream.flush().await
        };
        match self.patience {
            _ if bytes.is_empty() => Ok(()),
            Some(patience) => timeout(patience, write).await?,
            None => write.await,
        }
    }

    /// Closing with input unread would send a reset, and the client would lose our last words.
    pub(crate) async fn close(mut self, last_words: &str) {
        let sent = self.send(last_words, false).await.is_ok();
        if sent && self.local.is_none() && self.stream.shutdown().await.is_ok() {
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
