//! The loop: it sends what is ready, waits for a line or for news, and deals with it.
//!
//! This is the only place where a link and a client meet. Nothing cancels a command midway.

use std::io;
use std::net::SocketAddr;
use std::pin::pin;
use std::time::Duration;

use net::{Arrival, Cue, Input, Link, LinkEvent, MAX_LINE_BYTES};
use protocol::{Code, GoodbyeReason};
use tokio::time::sleep;

use super::{Client, CommandResult, commands, deadlines, screens, updates};
use crate::{class, identity, monitor};

const CLOSED: &str = "closed";
const LOST: &str = "connection lost";

pub(crate) struct Session<L> {
    pub link: L,
    pub client: Client,
    /// The peer's address, until its first input. Only then is the arrival logged, so that a health
    /// check leaves no trace.
    pub silent_peer: Option<SocketAddr>,
}

impl<L: Link> Session<L> {
    /// The first screen, or what the client asked for in its place.
    pub(crate) async fn greet(&mut self) {
        self.client.fit(self.link.terminal());
        self.client.page_url =
            self.link.page_url().or_else(|| self.client.app.page_url.get().cloned());
        match self.link.arrival() {
            Some(arrival) => Box::pin(self.welcome(arrival)).await,
            None => self.client.greet(),
        }
    }

    async fn welcome(&mut self, Arrival { key, line }: Arrival) {
        self.note_arrival();
        identity::commands::arrive(&mut self.client, key, line.is_none()).await;
        class::commands::remind_of_homework(&mut self.client).await;
        let (Some(line), None) = (line, self.client.ending()) else {
            return self.client.show_prompt();
        };
        let done = match line.len() {
            ..=MAX_LINE_BYTES => commands::run(&mut self.client, &line, false).await,
            _ => too_long(),
        };
        // It is most likely a program such as scp, which hoped for a shell and would wait on.
        let failed = done.as_ref().is_err_and(|refusal| refusal.code == Code::UnknownCommand);
        if failed {
            screens::lobby::draw_goodbye(
                &mut self.client.out,
                GoodbyeReason::Refused,
                "This is a game server, with no shell and no file transfer.",
            );
            self.client.out.cue = Some(Cue::Failed);
            self.client.end("refused: it asked for a program");
        }
        self.end_reply(done).await;
    }

    /// Returns why the session ended. The final reply is still in the client's output.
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
                    LinkEvent::Input { input, typed_ahead } => self.answer(input, typed_ahead).await,
                    LinkEvent::NoLine => {}
                    LinkEvent::End => self.client.end(CLOSED),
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
        self.note_arrival();
        let client = &mut self.client;
        client.fit(self.link.terminal());
        let done = match input {
            Input::Line(line) => commands::run(client, &line, typed_ahead).await,
            Input::TooLong => {
                if let Some(paste) = &mut client.paste {
                    paste.lose_line();
                }
                too_long()
            }
            // As in a shell, Ctrl-D ends a file that is being typed.
            Input::Quit if client.paste.is_some() => commands::run(client, ".", false).await,
            Input::Quit => commands::end_input(client),
            Input::Complete(typed) => return commands::complete(client, &typed),
            Input::Interrupt if client.dialog.is_some() && !client.out.style.json => {
                commands::run(client, "", false).await
            }
            Input::Interrupt => {
                if client.paste.is_none() {
                    screens::editing::draw_way_out(&mut client.out, client.terminal);
                }
                return client.prompt_again();
            }
            Input::WillNotHide => {
                identity::screens::draw_password_shows(&mut client.out);
                return client.prompt_again();
            }
            Input::Mssp => {
                return monitor::mssp::cue(&mut client.out, client.app.monitor.mssp_status());
            }
            Input::Foreign(why) => return client.end(why),
        };
        self.end_reply(done).await;
    }

    async fn end_reply(&mut self, mut done: CommandResult) {
        while self.client.is_mid_reply() {
            self.send().await;
            done = Box::pin(self.client.go_on_with_reply()).await;
        }
        updates::catch_up(&mut self.client).await;
        self.client.end_reply(done);
    }

    /// Whether the client hung up without having said anything.
    pub(crate) fn closed_without_input(&self) -> bool {
        self.silent_peer.is_some() && matches!(self.client.ending(), Some(CLOSED | LOST))
    }

    fn note_arrival(&mut self) {
        if let Some(peer) = self.silent_peer.take() {
            let me = &self.client.me;
            me.payer.log(|| tracing::info!(%peer, player = ?me.name().as_str(), "arrived"));
        }
    }

    /// The final reply is not sent here. The caller sends it once the client's seat is released.
    async fn send(&mut self) {
        if self.client.ending().is_none()
            && let Err(error) = self.link.send(self.client.out.take()).await
        {
            let timed_out = error.kind() == io::ErrorKind::TimedOut;
            self.client.end(if timed_out { "stopped reading" } else { LOST });
        }
    }
}

fn too_long() -> CommandResult {
    Err(Code::LineTooLong.because(format!(
        "That line was too long, so it was dropped. A line holds {MAX_LINE_BYTES} bytes."
    )))
}
