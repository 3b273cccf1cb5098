//! Three watchers who steer quest after quest. A vote is not stored, but the move that it makes is.

use std::convert::Infallible;

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use serde_json::Value;

use super::load::{Load, Transcript, rows, text};
use super::moves::StoredGames;
use super::session::{Killed, Session};
use super::tally::{Fact, Tally};
use crate::harness::{Bot, Server};

#[derive(Default)]
pub(super) struct Crowd {
    /// The quest that is going on, as of the last check.
    unfinished: Option<u64>,
}

fn any_move(scene: &Value, dice: &mut ChaCha8Rng) -> String {
    if scene["phase"] == "party" {
        return "elf dwarf dwarf".into();
    }
    text(rows(&scene["options"]).choose(dice).unwrap())
}

/// Two of the three agree, so no move waits for the computer to break a tie.
fn vote_on_a_move(voters: &mut [Session], dice: &mut ChaCha8Rng) -> Result<(), Killed> {
    let scene = voters[0].bot.scene.clone();
    let winner = any_move(&scene, dice);
    let other = any_move(&scene, dice);
    for (voter, vote) in voters.iter_mut().zip([&winner, &other, &winner]) {
        voter.does(&format!("vote {vote}"))?;
    }
    for voter in voters {
        voter.awaits_scene(|next| next["seq"] != scene["seq"])?;
    }
    Ok(())
}

impl Load for Crowd {
    fn connect(&self, server: &Server) -> Vec<Bot> {
        vec![server.bot(), server.bot(), server.bot()]
    }

    fn play(
        &mut self,
        voters: &mut [Session],
        dice: &mut ChaCha8Rng,
    ) -> Result<Infallible, Killed> {
        loop {
            match self.unfinished.take() {
                Some(game) => voters[0].does(&format!("watch {game}"))?,
                None => voters[0].does("crowd cellar")?,
            };
            let game = voters[0].bot.game();
            for voter in &mut voters[1..] {
                voter.does(&format!("watch {game}"))?;
            }
            while voters[0].is_in_a_game() {
                vote_on_a_move(voters, dice)?;
            }
        }
    }

    fn check(&mut self, server: &Server, shown: &[Transcript], tally: &mut Tally) {
        let mut stored = StoredGames::new(server, server.bot());
        for voter in shown {
            stored.check(voter, Fact::VotedEvent, tally);
        }
        if let Some(last) = shown[0].iter().rfind(|object| object["type"] == "scene")
            && stored.get(&last["game"]).scene["phase"] != "over"
        {
            self.unfinished = last["game"].as_u64();
        }
    }
}
