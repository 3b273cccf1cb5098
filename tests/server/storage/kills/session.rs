//! A client whose server may be killed at any moment, and the kill itself.

use std::io::Write;
use std::sync::atomic::{AtomicUsize, Ordering};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use super::load::Transcript;
use crate::harness::{Bot, Reply, Server};

/// The connection has ended.
pub(super) struct Killed;

/// Counts the replies to one load's clients, and kills the server at the one that it is set to.
pub(super) struct Killer {
    server: Pid,
    replies: AtomicUsize,
    last_reply: Option<usize>,
}

impl Killer {
    pub(super) fn new(server: &Server) -> Self {
        Self { server: server.pid(), replies: AtomicUsize::new(0), last_reply: None }
    }

    pub(super) fn set(&mut self, last_reply: usize) {
        self.last_reply = Some(last_reply);
    }

    pub(super) fn has_killed(&self) -> bool {
        self.last_reply.is_some_and(|last| self.replies.load(Ordering::Relaxed) >= last)
    }

    fn count_reply(&self) {
        let replies = self.replies.fetch_add(1, Ordering::Relaxed) + 1;
        if self.last_reply == Some(replies) {
            kill_process(self.server, Signal::KILL).unwrap();
        }
    }
}

pub(super) struct Session<'a> {
    pub bot: Bot,
    /// As of the last reply.
    pub place: Value,
    shown: Transcript,
    killer: &'a Killer,
}

impl<'a> Session<'a> {
    pub(super) fn new(bot: Bot, killer: &'a Killer) -> Self {
        Self { bot, place: json!({ "at": "lobby" }), shown: Transcript::new(), killer }
    }

    fn next(&mut self) -> Result<Value, Killed> {
        let object = self.bot.try_next().ok_or(Killed)?;
        self.shown.push(object.clone());
        Ok(object)
    }

    /// Types a line that must be accepted, or else refused with one of `refusals`. The reply
    /// leaves out any news, which may be older than the answer.
    #[track_caller]
    pub(super) fn tries(&mut self, line: &str, refusals: &[&str]) -> Result<Reply, Killed> {
        self.bot.client.stream.write_all(format!("{line}\n").as_bytes()).map_err(|_| Killed)?;
        let mut objects = Vec::new();
        let mut object = self.next()?;
        while object["type"] != "prompt" {
            if !self.bot.was_news {
                objects.push(object);
            }
            object = self.next()?;
        }
        self.killer.count_reply();
        self.place = object["place"].clone();
        let reply = Reply { objects, prompt: object["prompt"].as_str().unwrap().into() };
        let is_expected = reply.error_code().is_none_or(|code| refusals.contains(&code));
        assert!(is_expected, "{line:?} was refused: {reply:#?}");
        Ok(reply)
    }

    #[track_caller]
    pub(super) fn does(&mut self, line: &str) -> Result<Reply, Killed> {
        self.tries(line, &[])
    }

    /// Goes back to the latest unfinished game, if there is one.
    pub(super) fn resumes(&mut self) -> Result<Reply, Killed> {
        self.tries("resume", &["not_found"])
    }

    /// The end of a game or a race may have taken them there already.
    pub(super) fn goes_to_lobby(&mut self) -> Result<Reply, Killed> {
        self.tries("leave", &["wrong_place"])
    }

    pub(super) fn is_in_lobby(&self) -> bool {
        self.place["at"] == "lobby"
    }

    pub(super) fn is_in_a_game(&self) -> bool {
        self.bot.scene.is_object() && self.bot.scene["phase"] != "over"
    }

    /// Reads on until the last scene is `wanted`.
    pub(super) fn awaits_scene(&mut self, wanted: impl Fn(&Value) -> bool) -> Result<(), Killed> {
        while !wanted(&self.bot.scene) {
            self.next()?;
        }
        Ok(())
    }

    /// What the server sent before it died counts as shown, though it is only read now.
    pub(super) fn read_to_end(&mut self) -> Transcript {
        while self.next().is_ok() {}
        std::mem::take(&mut self.shown)
    }
}

impl Drop for Session<'_> {
    /// If the load that was to kill the server fails, the others would play for ever.
    fn drop(&mut self) {
        if std::thread::panicking() {
            let _ = kill_process(self.killer.server, Signal::KILL);
        }
    }
}
