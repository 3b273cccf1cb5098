//! Two guests and a computer, who play game after game of Rivals.

use std::convert::Infallible;

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use serde_json::Value;

use super::load::{Load, Transcript, new_guest, rows, signed_in, text};
use super::moves::{StoredGame, StoredGames};
use super::session::{Killed, Session};
use super::tally::{Fact, Tally};
use crate::harness::{Bot, Server};

/// In the order of their seats.
const NAMES: [&str; 2] = ["north-rival", "south-rival"];
const PARTIES: [&str; 2] = ["A", "B"];

pub(super) struct Rivals {
    codes: [String; 2],
}

impl Rivals {
    pub(super) fn new(server: &Server) -> Self {
        Self { codes: NAMES.map(|name| new_guest(server, name)) }
    }
}

/// Silence plays the standing order, so only another way would show that an order was lost.
fn choose_way(party: &Value, dice: &mut ChaCha8Rng) -> String {
    if dice.random_bool(0.5) {
        text(&party["standing"]["way"])
    } else {
        text(&rows(&party["ways"]).choose(dice).unwrap()["way"])
    }
}

fn play_a_round(players: &mut [Session], dice: &mut ChaCha8Rng) -> Result<(), Killed> {
    let game = players[0].bot.game();
    let round = players[0].bot.scene["round"].as_u64().unwrap();
    let has_reached = |scene: &Value, round| {
        scene["game"] == game
            && (scene["round"].as_u64() >= Some(round) || scene["phase"] == "over")
    };
    for (seat, player) in players.iter_mut().enumerate() {
        player.awaits_scene(|scene| has_reached(scene, round))?;
        let party = &player.bot.scene["parties"][seat];
        let is_awaited = party["dazed"] == false && party["ordered"] == false;
        if player.is_in_a_game() && player.bot.scene["round"] == round && is_awaited {
            // A round may have been closing as this player came back.
            player.tries(&choose_way(party, dice), &["stale", "game_over"])?;
        }
    }
    players[0].awaits_scene(|scene| has_reached(scene, round + 1))
}

/// The way that a party took in a round, if that has closed.
fn way_taken<'a>(game: &'a StoredGame, round: &Value, party: &str) -> Option<&'a Value> {
    let closes_it = |event: &&Value| event["event"] == "round_closed" && event["round"] == *round;
    Some(&game.events.iter().find(closes_it)?["ways"][party])
}

impl Rivals {
    /// An order has been played, or else its giver is shown it again.
    fn check_order(&self, server: &Server, stored: &mut StoredGames, seat: usize, shown: &Value) {
        let Some(way) = way_taken(stored.get(&shown["game"]), &shown["round"], PARTIES[seat])
        else {
            return self.check_pending_order(server, stored, seat, shown);
        };
        assert_eq!(way, &shown["order"]["way"], "another order was played: {shown}");
    }

    fn check_pending_order(
        &self,
        server: &Server,
        stored: &mut StoredGames,
        seat: usize,
        shown: &Value,
    ) {
        let game = shown["game"].as_u64().unwrap();
        let mut player = signed_in(server, &self.codes[seat]);
        let reply = player.types(&format!("resume {game}"));
        player.types("leave");
        let is_it =
            |info: &Value| info["round"] == shown["round"] && info["order"] == shown["order"];
        if !reply.objects.iter().any(is_it) {
            // A round that has all its orders closes as soon as a player is back.
            let way = way_taken(stored.get_afresh(&shown["game"]), &shown["round"], PARTIES[seat]);
            assert_eq!(way, Some(&shown["order"]["way"]), "shown, and then lost: {shown}");
        }
    }
}

impl Load for Rivals {
    fn connect(&self, server: &Server) -> Vec<Bot> {
        Vec::from_iter(self.codes.iter().map(|code| signed_in(server, code)))
    }

    fn play(
        &mut self,
        players: &mut [Session],
        dice: &mut ChaCha8Rng,
    ) -> Result<Infallible, Killed> {
        players[0].resumes()?;
        players[1].resumes()?;
        // Coming back may have closed the last round.
        players[0].does("look")?;
        loop {
            if !players[0].is_in_a_game() {
                players[0].goes_to_lobby()?;
                players[1].goes_to_lobby()?;
                players[0].does("rivals new")?;
            }
            if players[0].bot.scene["phase"] == "wait" {
                if players[1].is_in_lobby() {
                    let game = players[0].bot.game();
                    players[1].does(&format!("join {game}"))?;
                }
                players[0].does("start 3")?;
            }
            play_a_round(players, dice)?;
        }
    }

    fn check(&mut self, server: &Server, shown: &[Transcript], tally: &mut Tally) {
        let mut stored = StoredGames::new(server, server.bot());
        for player in shown {
            stored.check(player, Fact::PlayedEvent, tally);
        }
        for (seat, player) in shown.iter().enumerate() {
            for order in player.iter().filter(|object| object["topic"] == "order") {
                self.check_order(server, &mut stored, seat, order);
                tally.count(Fact::Order);
            }
        }
    }
}
