//! What an account keeps: its name, its games and its settings.

use serde_json::json;

use super::{logged_in, name_of, returning};
use crate::harness::{GAME01, PASSWORD, Server, assert_has};
use crate::storage::column;

#[test]
fn registering_keeps_a_guests_games_and_ends_their_code() {
    let server = Server::start();
    let mut guest = server.bot();
    guest.does_all(["zero game01", GAME01[0], "leave", "register ada", PASSWORD, PASSWORD]);
    server.bot().is_refused(&format!("resume {}", guest.code), "bad_resume");
    guest.does("resume");
    assert_eq!((&guest.scene["players"], &guest.scene["steps"]), (&json!(["ada"]), &json!(1)));
}

#[test]
fn a_guests_games_and_better_scores_come_along_at_login() {
    let server = Server::start();
    let mut ada = server.account("ada");
    ada.does_all(["zero game01", "0 0 0", "5 2 3", "5 3 2", "1 2 2", "1 2 2", "no"]);
    let mut guest = server.bot();
    guest.does("zero game01");
    guest.does_all(GAME01);
    guest.does_all(["quest", "leave"]);
    let scores = guest.does("scores game01");
    assert_eq!(column(&scores.info("scores")["scores"], "player"), json!(["guest2", "ada"]));

    let welcome = guest.does_all(["login ADA", PASSWORD]);
    assert_eq!(welcome.info("unfinished")["games"], json!([3]));
    assert_has(&ada.client.read_to_end(), "You have connected from somewhere else");
    assert_eq!(column(&guest.does("history").info("history")["games"], "game"), json!([3, 2, 1]));
    let scores = guest.does("scores game01").info("scores")["scores"].clone();
    assert_eq!([column(&scores, "player"), column(&scores, "score")], [json!(["ada"]), json!([4])]);
    server.bot().is_refused(&format!("resume {}", guest.code), "bad_resume");
}

#[test]
fn a_seat_that_cannot_come_along_can_still_be_reached_by_its_code() {
    let server = Server::start();
    let (mut ada, mut guest) = (server.account("ada"), server.bot());
    ada.does("invite");
    guest.does("join 1 elf");
    ada.does("start");
    guest.until(|object| object["event"] == "set_out");
    guest.does_all(["leave", "login ada", PASSWORD]);
    assert_eq!(returning(&server, &guest.code).scene["players"], json!(["ada", "guest2"]));
}

#[test]
fn no_one_else_can_take_a_registered_name_or_its_likeness() {
    let mut server = Server::start();
    server.account("ada");
    server.crash_and_restart();
    let mut other = server.bot();
    // The last begins with a Cyrillic letter.
    for name in ["ada", "ADA", "\u{430}da"] {
        other.is_refused(&format!("name {name}"), "name_taken");
        other.does_all([&format!("register {name}"), "another password"]);
        other.is_refused("another password", "name_taken");
    }
    logged_in(&server, "ada").is_refused("name eve", "account");
}

#[test]
fn of_many_who_register_one_name_at_once_one_gets_it() {
    let server = Server::start();
    let mut rivals = [(); 4].map(|()| server.bot());
    rivals.iter_mut().for_each(|rival| drop(rival.does_all(["register ada", PASSWORD])));
    rivals.iter_mut().for_each(|rival| rival.client.send(format!("{PASSWORD}\n")));
    let mut codes = rivals.each_mut().map(|rival| rival.reply().error_code().map(String::from));
    codes.sort();
    let taken = Some("name_taken");
    assert_eq!(codes.each_ref().map(Option::as_deref), [None, taken, taken, taken]);
}

#[test]
fn a_connection_that_is_replaced_while_it_logs_in_takes_no_games_with_it() {
    let server = Server::start();
    server.account("ada");
    let mut older = server.bot();
    older.does_all(["zero game01", "leave"]);
    // Wrong guesses hold up the next login for long enough to resume meanwhile.
    for _ in 0..3 {
        older.does("login ada");
        older.is_refused("wrong", "bad_login");
    }
    let mut newer = server.bot();
    older.does("login ada");
    older.client.send(format!("{PASSWORD}\nquit\n"));
    let resumed = newer.types(&format!("resume {}", older.code));
    let logged_in = older.client.read_to_end().contains("Welcome back, ada");

    // Whichever came first has the game, and the other does not.
    assert_ne!(logged_in, resumed.error_code().is_none());
}

#[test]
fn an_account_remembers_its_settings() {
    let mut server = Server::start();
    server.account("ada").does_all([
        "colour on",
        "reader on",
        "width 50",
        "chat off",
        "private on",
    ]);
    server.crash_and_restart();
    let reply = logged_in(&server, "ada").does("width 60");
    let settings =
        ["colour", "reader", "chat_off", "private"].map(|key| &reply.info("settings")[key]);
    assert_eq!(settings, [true; 4]);

    let mut ada = server.join();
    ada.types("login ada");
    ada.types(PASSWORD);
    ada.types("colour off");
    let widest = ada.types("rules quest").lines().map(str::len).max().unwrap();
    assert!((51..=60).contains(&widest), "{widest}");
}

#[test]
fn logging_out_leaves_a_new_guest_with_none_of_the_games() {
    let server = Server::start();
    let mut ada = server.account("ada");
    ada.does_all(["zero", "leave", "logout"]);
    assert_eq!(name_of(&mut ada), "guest2");
    ada.is_refused("resume 1", "not_found");
    ada.is_refused("name ada", "name_taken");
    ada.is_refused("logout", "account");
    ada.does_all(["login ada", PASSWORD, "resume"]);
    assert_eq!(ada.game(), 1);
}
