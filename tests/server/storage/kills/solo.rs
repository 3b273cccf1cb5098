//! A guest who plays game after game alone, and someone who watches them.

use std::convert::Infallible;

use rand::rngs::ChaCha8Rng;

use super::load::{Load, Transcript, new_guest, rows, signed_in};
use super::moves::StoredGames;
use super::session::{Killed, Session};
use super::tally::{Fact, Tally};
use crate::harness::{Bot, GAME01, Server};

pub(super) struct Solo {
    name: &'static str,
    code: String,
    /// The line that starts a quest, or `game01`.
    opening: &'static str,
}

impl Solo {
    pub(super) fn new(server: &Server, name: &'static str, opening: &'static str) -> Self {
        Self { name, code: new_guest(server, name), opening }
    }
}

/// A board is lost once, and then won.
fn next_move(bot: &Bot) -> String {
    match (bot.scene["phase"].as_str(), bot.scene["steps"].as_u64()) {
        (Some("again"), _) => "yes".into(),
        (Some("zero"), _) if bot.scene["seq"] == 1 => "5 4 0".into(),
        (Some("zero"), Some(steps)) => GAME01[steps.min(2) as usize].into(),
        _ => bot.quest_move(),
    }
}

impl Load for Solo {
    fn connect(&self, server: &Server) -> Vec<Bot> {
        let player = signed_in(server, &self.code);
        let mut watcher = server.bot();
        watcher.does(&format!("watch {}", self.name));
        vec![player, watcher]
    }

    fn play(&mut self, clients: &mut [Session], _: &mut ChaCha8Rng) -> Result<Infallible, Killed> {
        let player = &mut clients[0];
        player.resumes()?;
        loop {
            player.does(&if player.is_in_a_game() {
                next_move(&player.bot)
            } else {
                self.opening.into()
            })?;
        }
    }

    fn check(&mut self, server: &Server, shown: &[Transcript], tally: &mut Tally) {
        let mut stored = StoredGames::new(server, server.bot());
        stored.check(&shown[0], Fact::PlayedEvent, tally);
        stored.check(&shown[1], Fact::WatchedEvent, tally);
    }

    /// The last game can be finished, and no kill has stranded an earlier one.
    fn finish(&self, server: &Server) {
        let mut player = signed_in(server, &self.code);
        if player.types("resume").error_code() != Some("not_found") {
            while player.scene["phase"] != "over" {
                player.does(&next_move(&player));
            }
        }
        player.is_refused("resume", "not_found");
        for game in rows(&player.does("history").info("history")["games"]) {
            assert!(game["outcome"].is_string(), "{game} never ended");
        }
    }
}
