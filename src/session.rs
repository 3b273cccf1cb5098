//! One connection's task: it sends what is ready, waits for a line or for news, and deals with it.
//!
//! This is the only place where a link and a client meet. Nothing cancels a command midway.

use std::io;
use std::pin::pin;
use std::time::Duration;

use tokio::time::sleep;

use crate::client::{Client, deadlines, updates};
use crate::commands;
use crate::link::{Heard, Input, LONGEST_LINE, Link};
use crate::refusal::Code;

pub(crate) struct Session<L> {
    pub link: L,
    pub client: Client,
}

impl<L: Link> Session<L> {
    /// Returns why the session ended. Its last words are then still in the client.
    pub(crate) async fn run(&mut self) -> &'static str {
        let mut alarm = pin!(sleep(Duration::ZERO));
        loop {
            self.send().await;
            if let Some(why) = self.client.ending() {
                return why;
            }
            deadlines::set_alarm(&self.client, alarm.as_mut());
            tokio::select! {
                biased;
                heard = self.link.listen() => match heard {
                    Heard::Input { input, typed_ahead } => self.answer(input, typed_ahead).await,
                    Heard::NoLine => {}
                    Heard::End => self.client.end("closed"),
                },
                () = self.client.woken() => {
                    self.client.fit(self.link.terminal());
                    updates::tell_news(&mut self.client).await;
                }
                () = &mut alarm => deadlines::ring(&mut self.client),
            }
        }
    }

    async fn answer(&mut self, input: Input, typed_ahead: bool) {
        self.client.fit(self.link.terminal());
        let mut done = match input {
            Input::Line(line) => commands::dispatch(&mut self.client, &line, typed_ahead).await,
            Input::TooLong => {
                if let Some(paste) = &mut self.client.paste {
                    paste.lose_line();
                }
                Err(Code::LineTooLong.because(format!(
                    "That line was too long, so it was dropped. A line holds {LONGEST_LINE} bytes."
                )))
            }
            Input::Interrupt => return self.client.prompt_again(),
            Input::Foreign => return self.client.end("refused: it speaks another protocol"),
        };
        // A bot's replay of a long game goes out in several writes.
        while self.client.is_mid_reply() {
            self.send().await;
            done = Box::pin(self.client.go_on_with_reply()).await;
        }
        updates::catch_up(&mut self.client).await;
        self.client.end_reply(done);
    }

    /// Last words are left for the caller, who first gives up all that the client holds.
    async fn send(&mut self) {
        if self.client.ending().is_none()
            && let Err(error) = self.link.send(self.client.out.take()).await
        {
            let timed_out = error.kind() == io::ErrorKind::TimedOut;
            self.client.end(if timed_out { "stopped reading" } else { "connection lost" });
        }
    }
}
