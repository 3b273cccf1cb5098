//! The link for a browser: a text message in is one line, and a message out is one reply in JSON.

use std::io;
use std::sync::Arc;

use axum::extract::ws::{Message, WebSocket as Socket};
use futures::future::Either;
use futures::{FutureExt, SinkExt, StreamExt};
use tokio::time::{Instant, Interval, MissedTickBehavior, interval_at};

use crate::timeouts::linger;
use crate::{Input, Link, LinkEvent, MAX_LINE_BYTES, Reply, Terminal, WriteTimeout, heartbeat};

pub struct WebSocket {
    socket: Socket,
    /// A message that was already here when the last reply was sent.
    typed_ahead: Option<LinkEvent>,
    pings: Interval,
    is_ping_due: bool,
    /// Since anything last came from the client.
    unanswered_pings: usize,
    write_timeout: WriteTimeout,
    is_encrypted: bool,
    page_url: Option<Arc<str>>,
}

impl WebSocket {
    pub fn new(
        socket: Socket,
        write_timeout: WriteTimeout,
        is_encrypted: bool,
        page_url: Option<Arc<str>>,
    ) -> Self {
        let mut pings = interval_at(Instant::now() + heartbeat::INTERVAL, heartbeat::INTERVAL);
        pings.set_missed_tick_behavior(MissedTickBehavior::Delay);

        Self {
            socket,
            typed_ahead: None,
            pings,
            is_ping_due: false,
            unanswered_pings: 0,
            write_timeout,
            is_encrypted,
            page_url,
        }
    }

    /// With no message, this still waits for the pongs that the library has queued. They would pile
    /// up without end for a client that pings and never reads.
    async fn write(&mut self, message: Option<Message>) -> io::Result<()> {
        let send = match message {
            Some(message) => Either::Left(SinkExt::send(&mut self.socket, message)),
            None => Either::Right(self.socket.flush()),
        };
        let sent = self.write_timeout.run(send).await?;
        sent.map_err(io::Error::other)
    }
}

fn heard(message: Option<Result<Message, axum::Error>>, typed_ahead: bool) -> LinkEvent {
    let input = match message {
        Some(Ok(Message::Text(text))) => match text.trim_end_matches(['\r', '\n']) {
            line if line.len() > MAX_LINE_BYTES => Input::TooLong,
            line => Input::Line(line.into()),
        },
        Some(Ok(Message::Binary(_))) => Input::Foreign("refused: it sent a binary message"),
        Some(Ok(Message::Ping(_) | Message::Pong(_))) => return LinkEvent::NoLine,
        Some(Ok(Message::Close(_)) | Err(_)) | None => return LinkEvent::End,
    };
    LinkEvent::Input { input, typed_ahead }
}

impl Link for WebSocket {
    fn page_url(&self) -> Option<Arc<str>> {
        self.page_url.clone()
    }

    async fn listen(&mut self) -> LinkEvent {
        if let Some(heard) = self.typed_ahead.take() {
            self.unanswered_pings = 0;
            return heard;
        }
        tokio::select! {
            biased;
            message = self.socket.next() => {
                self.unanswered_pings = 0;
                heard(message, false)
            }
            _ = self.pings.tick() => {
                if self.unanswered_pings == heartbeat::MAX_UNANSWERED {
                    return LinkEvent::End;
                }
                self.unanswered_pings += 1;
                self.is_ping_due = true;
                LinkEvent::NoLine
            }
        }
    }

    async fn send(&mut self, reply: Reply) -> io::Result<()> {
        if reply.prompt.is_some() && self.typed_ahead.is_none() {
            self.typed_ahead =
                self.socket.next().now_or_never().map(|message| heard(message, true));
        }
        if std::mem::take(&mut self.is_ping_due) {
            self.write(Some(Message::Ping(Default::default()))).await?;
        }
        let message = if reply.is_empty() { None } else { Some(Message::text(reply.into_text())) };
        self.write(message).await
    }

    fn terminal(&self) -> Terminal {
        Terminal {
            is_json: true,
            hides_passwords: true,
            is_encrypted: self.is_encrypted,
            ..Terminal::default()
        }
    }

    async fn close(&mut self) {
        let close = async {
            let _ = self.socket.close().await;
            while let Some(Ok(_)) = self.socket.next().await {}
        };
        linger(close).await;
    }
}
