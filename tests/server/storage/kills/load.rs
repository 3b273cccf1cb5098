//! What each part of the load does.

use std::convert::Infallible;

use rand::rngs::ChaCha8Rng;
use serde_json::Value;

use super::session::{Killed, Session};
use super::tally::Tally;
use crate::harness::{Bot, Server};

/// All that one client was sent, in order.
pub(super) type Transcript = Vec<Value>;

/// A few clients who do one kind of thing together, with at most one line unanswered among them.
pub(super) trait Load: Send {
    /// Its clients, signed in.
    fn connect(&self, server: &Server) -> Vec<Bot>;

    /// Goes on from wherever the last kill left it, until the next.
    fn play(
        &mut self,
        clients: &mut [Session],
        dice: &mut ChaCha8Rng,
    ) -> Result<Infallible, Killed>;

    /// Panics unless the server still has all that each client was `shown`.
    fn check(&mut self, server: &Server, shown: &[Transcript], tally: &mut Tally);

    /// Any last check, once the kills are over.
    fn finish(&self, _: &Server) {}
}

/// Makes a guest, and returns their resume code.
pub(super) fn new_guest(server: &Server, name: &str) -> String {
    let mut guest = server.bot_named(name);
    guest.does("token code");
    guest.code
}

/// A client in the lobby, who has given a resume code or a token.
#[track_caller]
pub(super) fn signed_in(server: &Server, secret: &str) -> Bot {
    let mut bot = server.bot();
    bot.does(&format!("token {secret}"));
    bot
}

#[track_caller]
pub(super) fn text(value: &Value) -> String {
    value.as_str().unwrap().to_owned()
}

#[track_caller]
pub(super) fn rows(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}
