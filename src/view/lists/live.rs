//! The games that are live, and the people who are here.

use serde::Serialize;
use serde_json::json;

use super::{Paged, some_of};
use crate::games::Kind;
use crate::header::GameId;
use crate::player::Name;
use crate::view::page::Row;
use crate::view::{Ink, Output, Topic};
use crate::words::count;

/// A live game or race.
#[derive(Serialize)]
pub(crate) struct Listed {
    pub game: GameId,
    pub kind: Kind,
    pub name: String,
    pub players: Vec<Name>,
    pub watchers: usize,
    pub race: bool,
    /// It has not started, and has room.
    pub joinable: bool,
}

impl Listed {
    pub(in crate::view) fn invitation(&self) -> String {
        let Self { game, name, players, .. } = self;
        let so_far = count(players.len(), "player");
        if self.race {
            format!("A race on {name} is gathering, with {so_far}: 'join {game}'.")
        } else {
            format!(
                "A Fellowship is gathering in {name}, with {so_far}: 'join {game} elf' or 'join {game} dwarf'."
            )
        }
    }
}

pub(crate) fn draw_games(out: &mut Output, games: &Paged<Listed>) {
    out.info(Topic::Games, json!({ "games": games.rows, "more": games.more }), |page| {
        let none = "No game that you can watch is live. 'quest' or 'zero' starts one.";
        games.draw(page, "games", &["id", "game", "name", "players", "watching"], none, |listed| {
            let Listed { game, kind, name, watchers, .. } = listed;
            let kind = if listed.race { format!("{kind} race") } else { kind.to_string() };
            let players = some_of(&listed.players, listed.players.len());
            let with = if players.is_empty() { "no one yet" } else { &players };
            Row {
                sentence: format!("Game {game}: {kind}, {name}, with {with}. {watchers} watching."),
                cells: vec![game.to_string(), kind, name.clone(), players, watchers.to_string()],
            }
        });
        let gatherings = games.rows.iter().filter(|listed| listed.joinable);
        gatherings.take(3).for_each(|listed| page.say_in(Ink::Good, listed.invitation()));
    });
}

#[derive(Serialize)]
pub(crate) struct Present {
    pub name: Name,
    /// `lobby`, `playing`, `watching` or `waiting`.
    pub doing: &'static str,
    pub game: Option<GameId>,
}

pub(crate) fn draw_who(out: &mut Output, people: &Paged<Present>, total: usize) {
    out.info(
        Topic::Who,
        json!({ "people": people.rows, "total": total, "more": people.more }),
        |page| {
            page.say(format!("{total} here."));
            people.draw(page, "who", &["name", "doing"], "", |Present { name, doing, game }| {
                let doing = if *doing == "lobby" { "in the lobby" } else { doing };
                let doing =
                    game.map_or_else(|| doing.into(), |game| format!("{doing} (game {game})"));
                Row {
                    sentence: format!("{name} is {doing}."),
                    cells: vec![name.to_string(), doing],
                }
            });
        },
    );
}
