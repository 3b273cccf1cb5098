//! The games that are live, and the people who are here.

use serde_json::json;

use super::{Paged, some_of};
use crate::games::Kind;
use crate::model::{GameRow, PersonRow};
use crate::util::words::count;
use crate::view::host::marked;
use crate::view::{Ink, Output, Row, Topic};

/// How to join a game or race that is gathering.
pub(in crate::view) fn invitation(
    GameRow { game, kind, name, players, race, .. }: &GameRow,
) -> String {
    let so_far = count(players.len(), "player");
    if *race {
        format!("A race on {name} is gathering, with {so_far}: 'join {game}'.")
    } else if *kind == Kind::Rivals {
        format!("A table of Rivals is gathering, with {so_far}: 'join {game}'.")
    } else {
        format!(
            "A Fellowship is gathering in {name}, with {so_far}: 'join {game} elf' or 'join {game} dwarf'."
        )
    }
}

pub(crate) fn draw_games(out: &mut Output, games: &Paged<GameRow>) {
    out.info(Topic::Games, json!({ "games": games.rows, "more": games.more }), |page| {
        let none = "No game that you can watch is live. 'quest' or 'zero' starts one.";
        games.draw(page, "games", &["id", "game", "name", "players", "watching"], none, |listed| {
            let GameRow { game, kind, name, watchers, .. } = listed;
            let kind = if listed.race { format!("{kind} race") } else { kind.to_string() };
            let players = some_of(&listed.players, listed.players.len());
            let with = if players.is_empty() { "no one yet" } else { &players };
            Row {
                sentence: format!("Game {game}: {kind}, {name}, with {with}. {watchers} watching."),
                cells: vec![game.to_string(), kind, name.clone(), players, watchers.to_string()],
            }
        });
        let gatherings = games.rows.iter().filter(|listed| listed.joinable);
        gatherings.take(3).for_each(|listed| page.say_in(Ink::Good, invitation(listed)));
    });
}

pub(crate) fn draw_who(out: &mut Output, people: &Paged<PersonRow>, total: usize) {
    out.info(
        Topic::Who,
        json!({ "people": people.rows, "total": total, "more": people.more }),
        |page| {
            page.say(format!("{total} here."));
            people.draw(
                page,
                "who",
                &["name", "doing"],
                "",
                |PersonRow { name, host, doing, game }| {
                    let name = marked(name, *host);
                    let doing = if *doing == "lobby" { "in the lobby" } else { doing };
                    let doing =
                        game.map_or_else(|| doing.into(), |game| format!("{doing} (game {game})"));
                    Row { sentence: format!("{name} is {doing}."), cells: vec![name, doing] }
                },
            );
        },
    );
}
