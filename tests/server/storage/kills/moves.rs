//! Checks the events and the scenes that any client was shown against the stored games.

use std::collections::BTreeMap;

use serde_json::Value;

use super::load::rows;
use super::tally::{Fact, Tally};
use crate::harness::Bot;
use crate::storage::events;

pub(super) struct StoredGame {
    pub events: Vec<Value>,
    pub scene: Value,
}

/// Reads each game once, through a client in the lobby who may see it.
pub(super) struct StoredGames {
    pub reader: Bot,
    games: BTreeMap<u64, StoredGame>,
}

impl StoredGames {
    pub(super) fn new(reader: Bot) -> Self {
        Self { reader, games: BTreeMap::new() }
    }

    pub(super) fn get(&mut self, game: &Value) -> &StoredGame {
        let id = game.as_u64().unwrap();
        self.games.entry(id).or_insert_with(|| read(&mut self.reader, id))
    }

    /// Each event counts as one `fact`.
    pub(super) fn check(&mut self, shown: &[Value], fact: Fact, tally: &mut Tally) {
        for object in shown {
            if object["type"] != "event" && object["type"] != "scene" {
                continue;
            }
            let stored = self.get(&object["game"]);
            let seq = object["seq"].as_u64().unwrap() as usize;
            assert!(seq <= stored.events.len(), "shown, and then lost: {object}");
            if object["type"] == "event" {
                assert_eq!(&stored.events[seq - 1], object, "an event has changed");
                tally.count(fact);
            } else {
                let seated = rows(&stored.scene["players"]);
                assert!(seated.starts_with(rows(&object["players"])), "a seat is lost: {object}");
            }
        }
    }
}

pub(super) fn read(reader: &mut Bot, game: u64) -> StoredGame {
    let replay = reader.types(&format!("replay {game}"));
    let events = match replay.error_code() {
        None => events(replay.objects),
        Some("unfinished") => events_so_far(reader, game),
        Some(_) => panic!("game {game} was shown, and then lost: {replay:#?}"),
    };
    StoredGame { events, scene: reader.scene.clone() }
}

fn events_so_far(reader: &mut Bot, game: u64) -> Vec<Value> {
    reader.does(&format!("watch {game}"));
    let mut events = Vec::new();
    for page in 1.. {
        let reply = reader.does(&format!("moves page {page}"));
        let moves = reply.info("moves");
        // The first page has the latest.
        events.splice(..0, rows(&moves["events"]).iter().cloned());
        if moves["more"] == false {
            break;
        }
    }
    reader.does("leave");
    for event in &mut events {
        event["type"] = "event".into();
    }
    events
}

/// Clears any board a cell at a time, and does not play it again.
pub(super) fn plodding_move(scene: &Value) -> String {
    for (row, cells) in rows(&scene["board"]).iter().enumerate() {
        if let Some(col) = rows(cells).iter().position(|cell| cell != 0) {
            return format!("5 {row} {col}");
        }
    }
    "no".into()
}
