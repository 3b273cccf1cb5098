//! The length of a game, `unfinished_games` and `guest_days`.

use serde_json::Value;

use super::{add_restarts, column};
use crate::accounts::{logged_in, returning};
use crate::harness::{GAME01, Reply, Server, Setup, assert_has};

fn games_of(server: &Server, name: &str) -> Value {
    column(&server.bot().does(&format!("history {name}")).info("history")["games"], "game")
}

#[track_caller]
fn assert_rule(reply: &Reply, kept_for: &str) {
    let text = reply.info("resume")["text"].as_str().unwrap();
    assert_has(text, &format!("is kept for {kept_for} after its last move"));
}

#[test]
fn a_game_past_the_limit_is_refused_and_none_is_removed_to_make_room() {
    let server = Setup::new().limit("unfinished_games", 2).start();
    let (mut player, mut other) = (server.bot(), server.bot());
    player.does_all(["zero game01", "leave", "quest", "leave"]);
    other.does("invite");
    for line in ["zero", "quest", "invite", "race zero", "join 3 elf"] {
        let refusal = player.is_refused(line, "too_many_games");
        assert_has(refusal.all("error")[0]["text"].as_str().unwrap(), "Yours include 2 and 1");
    }
    player.does_all(["resume 1", "resign", "zero", "leave", "resume 2"]);
    assert_eq!(player.game(), 2);
}

#[test]
fn a_referees_race_is_unfinished_until_its_last_racer_is_done() {
    let server = Setup::new().limit("unfinished_games", 1).start();
    let (mut referee, mut racer) = (server.account("ada"), server.bot());
    referee.does("race zero game01 referee");
    let mut referee = logged_in(&server, "ada");
    referee.is_refused("zero", "too_many_games");
    racer.does("join 1");
    referee.does_all(["resume", "start", "leave"]);
    referee.is_refused("zero", "too_many_games");
    racer.until(|object| object["type"] == "scene");
    racer.does_all(GAME01);
    referee.does("zero");
}

#[test]
fn a_limit_of_zero_is_no_limit() {
    let server = Setup::new().limit("unfinished_games", 0).limit("guest_days", 0).start();
    let mut player = server.bot_named("bob");
    (0..12).for_each(|_| drop(player.does_all(["zero", "leave"])));
    assert_eq!(games_of(&server, "bob").as_array().unwrap().len(), 12);
}

#[test]
fn a_running_server_removes_an_expired_game_but_not_one_that_is_being_played() {
    let server = Setup::new().limit("guest_days", 0.000_001).start();
    let (mut stays, mut leaves) = (server.bot(), server.bot());
    stays.does("zero game01");
    assert_rule(&leaves.does("zero game01"), "0.000001 days");
    leaves.does("leave");

    server.await_log("removed guests' abandoned games games=1");
    leaves.is_refused("resume", "not_found");
    stays.does_all(GAME01);
    assert_eq!(stays.does("replay 1").all("event").len(), 5);
}

#[test]
fn a_game_has_up_to_100_000_moves_and_can_then_be_resigned_and_replayed() {
    let mut server = Server::start();
    let mut player = server.bot();
    player.does("zero game01");
    add_restarts(&server, 1, 99_999);
    server.crash_and_restart();
    let mut player = returning(&server, &player.code);
    player.does(GAME01[0]);
    player.is_refused(GAME01[1], "too_many_moves");
    player.does("resign");
    let mut viewer = server.join();
    viewer.types("replay 1");
    for (line, turn) in [("end", 100_001), ("back", 100_000)].into_iter().cycle().take(200) {
        assert_has(&viewer.types(line), &format!("Turn {turn} of 100001"));
    }
}

#[test]
fn an_account_with_1000_unfinished_games_leaves_a_guests_games_with_their_code() {
    let server = Server::start();
    server.account("ada");
    let pile = "WITH RECURSIVE n(i) AS (SELECT 1000 UNION ALL SELECT i + 1 FROM n WHERE i < 1999)
                INSERT INTO seats (game, place, player, resigned, private, playing, kind)
                SELECT i, 0, 1, 0, 0, 1, 'zero' FROM n";
    super::edit_database(&server, pile);
    let mut guest = server.bot();
    guest.does_all(["zero", "leave", "login ada", crate::harness::PASSWORD]);
    assert_eq!(returning(&server, &guest.code).game(), 1);
}
