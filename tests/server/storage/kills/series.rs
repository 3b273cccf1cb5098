//! A referee and two racers, who run series after series on new boards.

use std::collections::BTreeMap;
use std::convert::Infallible;

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use serde_json::Value;

use super::load::{Load, Transcript, new_guest, rows, signed_in};
use super::moves::{StoredGames, plodding_move};
use super::session::{Killed, Session};
use super::tally::{Fact, Tally};
use crate::harness::{Bot, Server};
use crate::storage::standings;

const RACERS: [&str; 2] = ["hare", "tortoise"];
/// At each move, so that the racers' points differ.
const CHANCE_OF_RESIGNING: f64 = 0.08;

pub(super) struct Series {
    referees_code: String,
    racers_codes: [String; 2],
    latest: Option<u64>,
}

impl Series {
    pub(super) fn new(server: &Server) -> Self {
        Self {
            referees_code: new_guest(server, "umpire"),
            racers_codes: RACERS.map(|name| new_guest(server, name)),
            latest: None,
        }
    }
}

fn row_of<'a>(table: &'a Value, player: &Value) -> Option<&'a Value> {
    rows(table).iter().find(|row| row["player"] == *player)
}

fn play_a_game(racer: &mut Session, game: &Value, dice: &mut ChaCha8Rng) -> Result<(), Killed> {
    // The race takes some racers to their game by itself, and may do so at any moment.
    racer.does("look")?;
    if racer.is_in_lobby() {
        racer.tries(&format!("resume {game}"), &["wrong_place"])?;
    }
    racer.awaits_scene(|scene| scene["game"] == *game)?;
    while racer.is_in_a_game() {
        if dice.random_bool(CHANCE_OF_RESIGNING) {
            racer.does("resign")?;
        } else {
            racer.does(&plodding_move(&racer.bot.scene))?;
        }
    }
    Ok(())
}

/// Takes a series to its end, from any stage.
fn run(id: u64, clients: &mut [Session], dice: &mut ChaCha8Rng) -> Result<(), Killed> {
    let (referee, racers) = clients.split_first_mut().unwrap();
    loop {
        let race = referee.does(&format!("standings {id}"))?.info("race").clone();
        if race["over"] == true {
            return Ok(());
        }
        for (racer, name) in racers.iter_mut().zip(RACERS) {
            match row_of(&race["standings"], &name.into()) {
                None => drop(racer.does(&format!("join {id}"))?),
                Some(row) if race["stage"] == "running" && row["outcome"].is_null() => {
                    play_a_game(racer, &row["game"], dice)?;
                }
                Some(_) => {}
            }
        }
        if race["stage"] != "running" {
            if referee.is_in_lobby() {
                referee.does(&format!("resume {id}"))?;
            }
            referee.does("start")?;
        }
    }
}

/// It only rises: with the start, with each round, and with a round's end.
fn progress(race: &Value) -> (bool, Option<u64>, bool) {
    (race["started"] == true, race["round"].as_u64(), race["stage"] != "running")
}

fn check_standings(stored: &Value, shown: &Value) {
    let lost = || format!("shown: {shown}\nstored: {stored}");
    assert!(progress(stored) >= progress(shown), "a round is lost.\n{}", lost());
    for racer in rows(&shown["standings"]) {
        let Some(kept) = row_of(&stored["standings"], &racer["player"]) else {
            panic!("a racer is lost.\n{}", lost());
        };
        if stored["round"] == shown["round"] && racer["outcome"].is_string() {
            for key in ["game", "outcome", "score"] {
                assert_eq!(kept[key], racer[key], "a result has changed.\n{}", lost());
            }
        }
    }
}

/// The results keep each round's points, so these add up to what was shown after any earlier round.
fn check_points(results: &str, shown: &Value) {
    for total in rows(&shown["totals"]) {
        let mut points = 0;
        for row in results.lines().skip(1) {
            let cells = Vec::from_iter(row.split(','));
            let [_, player, .., round, won, _] = cells[..] else { panic!("{row}") };
            if total["player"] == player && round.parse().ok() <= shown["round"].as_u64() {
                points += won.parse::<u64>().unwrap();
            }
        }
        assert_eq!(total["points"], points, "shown: {shown}\nstored: {results}");
    }
}

impl Load for Series {
    fn connect(&self, server: &Server) -> Vec<Bot> {
        let codes = [&self.referees_code].into_iter().chain(&self.racers_codes);
        Vec::from_iter(codes.map(|code| signed_in(server, code)))
    }

    fn play(
        &mut self,
        clients: &mut [Session],
        dice: &mut ChaCha8Rng,
    ) -> Result<Infallible, Killed> {
        loop {
            if let Some(id) = self.latest {
                run(id, clients, dice)?;
            }
            for client in clients.iter_mut() {
                client.goes_to_lobby()?;
            }
            clients[0].does("race zero new easy rounds 3 referee")?;
            self.latest = clients[0].place["id"].as_u64();
        }
    }

    fn check(&mut self, server: &Server, shown: &[Transcript], tally: &mut Tally) {
        let mut referee = signed_in(server, &self.referees_code);
        let mut races = BTreeMap::new();
        for race in shown.iter().flatten().filter(|object| object["topic"] == "race") {
            let id = race["race"].as_u64().unwrap();
            let stored = races.entry(id).or_insert_with(|| standings(&mut referee, id));
            check_standings(stored, race);
            tally.count(Fact::Standings);
            if race["stage"] == "between" || race["stage"] == "over" {
                let results = referee.does(&format!("results {id}"));
                check_points(results.info("results")["csv"].as_str().unwrap(), race);
                tally.count(Fact::Points);
            }
        }
        let mut stored = StoredGames::new(server, referee);
        for racer in &shown[1..] {
            stored.check(racer, Fact::PlayedEvent, tally);
        }
    }
}
