//! Checks the events and the scenes that any client was shown against the stored games.

use std::collections::BTreeMap;

use serde_json::Value;

use super::load::rows;
use super::tally::{Fact, Tally};
use crate::harness::{Bot, Server};
use crate::storage::{events, exported};

pub(super) struct StoredGame {
    pub events: Vec<Value>,
    pub scene: Value,
}

/// Reads each game once.
pub(super) struct StoredGames<'a> {
    server: &'a Server,
    /// A client in the lobby, who may see the games.
    reader: Bot,
    games: BTreeMap<u64, StoredGame>,
}

impl<'a> StoredGames<'a> {
    pub(super) fn new(server: &'a Server, reader: Bot) -> Self {
        Self { server, reader, games: BTreeMap::new() }
    }

    pub(super) fn get(&mut self, game: &Value) -> &StoredGame {
        let id = game.as_u64().unwrap();
        self.games.entry(id).or_insert_with(|| read(self.server, &mut self.reader, id))
    }

    /// For a game that may have gone on since it was read.
    pub(super) fn get_afresh(&mut self, game: &Value) -> &StoredGame {
        self.games.remove(&game.as_u64().unwrap());
        self.get(game)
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

/// `admin export` reads any game, but `replay` is far quicker than starting a program.
fn read(server: &Server, reader: &mut Bot, game: u64) -> StoredGame {
    let replay = reader.types(&format!("replay {game}"));
    let objects = match replay.error_code() {
        None => replay.objects,
        Some("unfinished" | "hidden") => exported(server, game),
        Some(_) => panic!("game {game} was shown, and then lost: {replay:#?}"),
    };
    let scene = objects.iter().rfind(|object| object["type"] == "scene").unwrap().clone();
    StoredGame { events: events(objects), scene }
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
