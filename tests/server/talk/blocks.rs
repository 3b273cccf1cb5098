//! A blocked person cannot reach, watch or join you.

use serde_json::json;

use super::heard;
use crate::harness::{Bot, PASSWORD, Server, assert_has};

fn is_shown_out(watcher: &mut Bot) {
    let told = watcher.until(|news| news["topic"] == "lobby").pop().unwrap();
    assert_has(told["text"].as_str().unwrap(), "no longer open to you");
}

#[test]
fn a_block_stops_talk_whatever_either_is_called() {
    let server = Server::start();
    let [mut ada, mut pest, mut bo] = ["ada", "pest", "bo"].map(|name| server.bot_named(name));
    ada.is_refused("block ada", "usage");
    ada.does_all(["block pest", "name eve"]);
    pest.does_all(["name angel", "say one"]);
    pest.is_refused("tell eve two", "blocked");
    assert_eq!(heard(&mut bo), ["lobby angel one"]);
    bo.does_all(["name pest", "tell eve three"]);
    assert_eq!(heard(&mut ada), ["tell pest three"]);

    assert_eq!(ada.does("block").info("block")["blocked"], json!(["angel"]));
    ada.is_refused("unblock pest", "not_found");
    ada.does("unblock angel");
    pest.does("tell eve four");
    assert_eq!(heard(&mut ada), ["tell angel four"]);
}

#[test]
fn a_block_ends_watching_and_bars_joining() {
    let server = Server::start();
    let [mut ada, mut pest] = ["ada", "pest"].map(|name| server.bot_named(name));
    ada.does("invite cellar");
    pest.does("watch 1");
    ada.does("block pest");
    is_shown_out(&mut pest);
    for line in ["watch 1", "watch ada", "join 1 elf"] {
        pest.is_refused(line, "blocked");
    }
    assert_eq!(pest.does("games").info("games")["games"], json!([]));
    ada.does("unblock pest");
    pest.does("join 1 elf");
}

#[test]
fn joining_a_table_shows_out_a_watcher_whom_you_block() {
    let server = Server::start();
    let [mut ada, mut bo, mut pest] = ["ada", "bo", "pest"].map(|name| server.bot_named(name));
    ada.does("invite cellar");
    pest.does("watch 1");
    bo.does_all(["block pest", "join 1 elf"]);
    is_shown_out(&mut pest);
}

#[test]
fn a_seat_given_up_is_no_way_round_a_block() {
    let server = Server::start();
    let [mut ada, mut pest] = ["ada", "pest"].map(|name| server.bot_named(name));
    ada.does("invite cellar");
    pest.does("join 1 elf");
    ada.does_all(["start", "block pest"]);
    pest.does("resign");
    pest.is_refused("watch 1", "blocked");
}

#[test]
fn only_the_owners_blocks_close_a_race() {
    let server = Server::start();
    let [mut ada, mut bo, mut pest] = ["ada", "bo", "pest"].map(|name| server.bot_named(name));
    ada.does("race zero");
    bo.does_all(["block pest", "join 1"]);
    pest.does_all(["join 1", "leave", "watch 1"]);
    ada.does("block pest");
    is_shown_out(&mut pest);
    pest.is_refused("join 1", "blocked");
    pest.is_refused("watch 1", "blocked");
}

#[test]
fn a_block_outlives_a_restart() {
    let mut server = Server::start();
    let [mut ada, _pest] = ["ada", "pest"].map(|name| server.account(name));
    ada.does("block pest");
    server.crash_and_restart();
    let [mut ada, mut pest] = [server.bot(), server.bot()];
    ada.does_all(["login ada", PASSWORD]);
    pest.does_all(["login pest", PASSWORD]);
    pest.is_refused("tell ada hello", "blocked");
}
