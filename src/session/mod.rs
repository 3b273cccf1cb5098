//! One task for each connection: it reads a line, carries it out, and writes the reply.

mod account;
mod begin;
mod coach;
mod command;
mod help;
mod host;
mod lobby;
mod look;
mod news;
mod place;
mod play;
mod records;
mod replay;
mod resume;
mod settings;
mod talk;
mod together;
mod watch;

use std::net::IpAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use account::Asking;
use place::Place;
use tokio::time::{Instant, sleep};

use crate::games::dice::Seed;
use crate::hub::{Hub, Person};
use crate::link::{Heard, Input, LONGEST_LINE, Link};
use crate::model::Course;
use crate::player::secret::ResumeCode;
use crate::player::{Name, clean};
use crate::refusal::{Code, Refusal};
use crate::view::{Output, Prompt, Topic, WIDTHS};

/// How long the alarm sleeps when nothing is due.
const NOTHING_DUE: Duration = Duration::from_secs(86_400);

/// What carrying out a line comes to. A refusal has changed no game.
type Done = Result<(), Refusal>;

pub(crate) struct Session {
    link: Link,
    out: Output,
    place: Place,
    /// Set while the next line is a password.
    asking: Option<Box<Asking>>,
    /// A guest's code, once they have been given it or have typed it.
    code: Option<ResumeCode>,
    /// Playing in the program's own terminal, where there is no lobby.
    local: bool,
    /// A scene has been shown since the last prompt, so its question is asked again.
    question_due: bool,
    heard_at: Instant,
    /// Why the session is ending, once it is.
    ending: Option<&'static str>,
    hub: Arc<Hub>,
    me: Arc<Person>,
    _arrival: Arrival,
}

/// Takes a person off the hub's roll however their session ends, a panic included.
struct Arrival(Arc<Hub>, Arc<Person>);

impl Drop for Arrival {
    fn drop(&mut self) {
        self.0.people.depart(&self.1);
    }
}

/// One game in the program's own terminal.
pub(crate) struct LocalGame {
    pub course: Arc<Course>,
    /// Where the course came from, such as `built in`.
    pub source: String,
    pub seed: Seed,
    pub reader: bool,
}

impl Session {
    pub(crate) fn new(hub: &Arc<Hub>, link: Link, address: IpAddr) -> Box<Self> {
        let me = hub.people.arrive(address);
        Box::new(Self {
            link,
            out: Output::new(),
            place: Place::Lobby,
            asking: None,
            code: None,
            local: false,
            question_due: false,
            heard_at: Instant::now(),
            ending: None,
            _arrival: Arrival(Arc::clone(hub), Arc::clone(&me)),
            hub: Arc::clone(hub),
            me,
        })
    }

    pub(crate) fn name(&self) -> Name {
        self.me.name()
    }

    pub(crate) fn person(&self) -> Arc<Person> {
        Arc::clone(&self.me)
    }

    /// Serves a client to the end. Returns why it ended.
    pub(crate) async fn serve(&mut self) -> &'static str {
        self.show_banner();
        self.prompt();
        self.converse().await
    }

    /// Leaves the hub and returns the last words, so that no one waits on a slow goodbye.
    pub(crate) fn into_link(self) -> (Link, String) {
        let Self { link, mut out, .. } = self;
        (link, out.take().0)
    }

    /// Plays one game. However the input ends, the game ends too.
    pub(crate) async fn play_locally(&mut self, game: LocalGame) -> Done {
        self.local = true;
        self.begin_locally(game).await?;
        self.catch_up().await;
        self.prompt();
        self.converse().await;
        if matches!(self.place, Place::Playing(_)) {
            self.resign().await?;
            self.catch_up().await;
        }
        Ok(())
    }

    async fn converse(&mut self) -> &'static str {
        let mut alarm = pin!(sleep(NOTHING_DUE));
        loop {
            if let Some(why) = self.ending {
                return why;
            }
            if let Err(error) = self.flush().await {
                let timed_out = error.kind() == std::io::ErrorKind::TimedOut;
                return if timed_out { "stopped reading" } else { "connection lost" };
            }
            // A later deadline leaves the alarm as it is, to ring early once, which is cheaper.
            match self.next_due() {
                Some(due) if due < alarm.deadline() || alarm.is_elapsed() => {
                    alarm.as_mut().reset(due)
                }
                None if alarm.is_elapsed() => alarm.as_mut().reset(Instant::now() + NOTHING_DUE),
                _ => {}
            }
            tokio::select! {
                biased;
                heard = self.link.listen() => match heard {
                    Heard::Input { input, typed_ahead } => self.reply(input, typed_ahead).await,
                    Heard::Negotiation => {}
                    Heard::End => return "closed",
                },
                () = self.place.woken() => self.tell_news().await,
                () = self.me.rung() => self.tell_news().await,
                () = &mut alarm => self.ring_alarm(),
            }
        }
    }

    async fn flush(&mut self) -> std::io::Result<()> {
        let (text, ends_in_prompt) = self.out.take();
        self.link.send(&text, ends_in_prompt).await
    }

    async fn reply(&mut self, input: Input, typed_ahead: bool) {
        let line = match input {
            Input::Line(line) => Ok(line),
            Input::TooLong => Err(Code::LineTooLong.because(format!(
                "That line was too long, so it was dropped. A line holds {LONGEST_LINE} bytes."
            ))),
            Input::Interrupt if self.out.style.json => return,
            Input::Interrupt => return self.prompt(),
            Input::Foreign => return self.ending = Some("refused: it speaks another protocol"),
        };
        if typed_ahead {
            // A long paste takes turns with everyone else.
            tokio::task::yield_now().await;
        } else {
            self.place.stamp();
        }
        if self.link.echoes() {
            self.out.line_was_echoed();
        }
        self.fit_style();
        let done = match (line, self.asking.is_some()) {
            (Ok(password), true) => Box::pin(self.take_password(&password)).await,
            (Ok(line), false) => self.obey(&clean(&line)).await,
            (Err(refusal), _) => Err(refusal),
        };
        self.catch_up().await;
        if let Err(refusal) = done {
            tracing::debug!(player = ?self.me.name().as_str(), code = ?refusal.code, "refused a line");
            self.out.gap();
            self.out.refusal(&refusal);
        }
        self.heard_at = Instant::now();
        self.prompt();
    }

    /// News between replies. People need the prompt again after it, and bots must not get one.
    async fn tell_news(&mut self) {
        if self.is_waiting() {
            self.heard_at = Instant::now();
        }
        self.fit_style();
        self.catch_up().await;
        if !self.out.is_empty() && !self.out.style.json {
            self.prompt();
        }
    }

    /// What the player has chosen, and otherwise what their client has told us.
    fn fit_style(&mut self) {
        let (chosen, terminal) = (self.me.settings(), self.link.terminal());
        let style = &mut self.out.style;
        style.reader = chosen.reader.unwrap_or(false);
        style.colour = chosen.colour.unwrap_or(terminal.colour);
        style.width =
            chosen.width.or(terminal.width).unwrap_or(80).clamp(*WIDTHS.start(), *WIDTHS.end());
    }

    fn current_prompt(&self) -> Prompt {
        if self.asking.is_some() { Prompt::Password } else { self.place.prompt() }
    }

    fn prompt(&mut self) {
        self.link.hide_typing(self.asking.is_some());
        if self.ending.is_none() {
            if std::mem::take(&mut self.question_due) {
                self.ask_question();
            }
            self.out.prompt(self.current_prompt());
        }
    }

    fn is_waiting(&self) -> bool {
        matches!(self.current_prompt(), Prompt::Watch | Prompt::Wait)
    }

    fn idle_at(&self) -> Option<Instant> {
        let allowed = self.hub.limits.idle_minutes.duration().filter(|_| !self.is_waiting())?;
        Some(self.heard_at + allowed)
    }

    fn next_due(&self) -> Option<Instant> {
        let patience = self.hub.limits.turn_seconds.duration();
        let turn = self.place.seat().and_then(|seat| seat.cursor.table.overdue_at(patience?));
        turn.into_iter().chain(self.idle_at()).min()
    }

    fn ring_alarm(&mut self) {
        if let Some((seat, patience)) =
            self.place.seat().zip(self.hub.limits.turn_seconds.duration())
        {
            seat.cursor.table.open_turn_if_overdue(patience);
        }
        if self.idle_at().is_some_and(|due| due <= Instant::now()) {
            let minutes = self.hub.limits.idle_minutes.0;
            self.dismiss(
                "idle",
                &format!("You have been idle for {minutes} minutes, so this connection ends."),
            );
        }
    }

    fn dismiss(&mut self, why: &'static str, text: &str) {
        let way_back = self.way_back();
        self.out.gap();
        self.out.note(Topic::Goodbye, format!("{text} {way_back}").trim_end());
        self.link.hide_typing(false);
        self.ending = Some(why);
    }
}
