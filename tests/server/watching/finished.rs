//! Watching a game that is over, and finding one that is worth it.

use serde_json::json;

use crate::harness::{GAME01, Server, assert_has};

#[test]
fn a_person_has_it_played_back_and_a_bot_gets_it_at_once() {
    let server = Server::start();
    server.bot().does_all(["zero"].into_iter().chain(GAME01));
    let mut person = server.join();
    assert_has(&person.types("watch 1"), "plays back, in 3 turns");
    assert_eq!(person.sees("This is the last turn").matches(" plays ").count(), 3);

    let mut bot = server.bot();
    let whole = bot.does("replay 1").objects;
    assert_eq!(bot.does("watch 1").objects, whole);
    bot.does("watch house");
    assert_eq!(bot.does("watch 1").prompt, "lobby");
    assert_eq!(bot.does("watch 1 steps").info("replay")["step"], 0);
}

#[test]
fn games_offers_those_that_were_played_out_and_that_the_asker_may_see() {
    let server = Server::start();
    let (mut ada, mut bo) = (server.bot_named("ada"), server.bot_named("bo"));
    let win = || ["zero"].into_iter().chain(GAME01);
    ada.does_all(win().chain(["zero", "resign", "zero", "leave", "private on"]).chain(win()));
    let recent = json!([{"game": 1, "kind": "zero", "name": "game01", "who": "ada", "result": "won in 4 steps"}]);
    assert_eq!(bo.does("games").info("games")["recent"], recent);
    assert_has(&server.join().types("games"), "1   zero  game01  ada      won in 4 steps");
    ada.does("block bo");
    assert_eq!(bo.does("games").info("games")["recent"], json!([]));
}
