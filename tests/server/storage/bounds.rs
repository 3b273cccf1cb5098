//! `unfinished_games` and `guest_days`.

use std::fs;

use rustix::process::Signal;
use serde_json::{Value, json};

use super::{column, edit_database};
use crate::accounts::{logged_in, returning};
use crate::harness::{GAME01, Reply, Server, Setup, assert_has};

/// Restarts the server as if `days` had gone by, with a `guest_days` of `limit`.
fn days_later(server: &mut Server, days: i64, limit: u32) {
    server.stop(Signal::KILL);
    let times = ["games.created", "moves.made", "races.created", "racers.joined"];
    for (table, time) in times.map(|time| time.split_once('.').unwrap()) {
        edit_database(
            server,
            &format!("UPDATE {table} SET {time} = {time} - {days} * 86400000000"),
        );
    }
    let config = format!("listen = '127.0.0.1:0'\nlimits.guest_days = {limit}");
    fs::write(server.path("questline.toml"), config).unwrap();
    server.relaunch();
}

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
        assert_has(refusal.objects[0]["text"].as_str().unwrap(), "yours include 2 and 1");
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
    let mut server = Setup::new().limit("unfinished_games", 0).limit("guest_days", 0).start();
    let mut player = server.bot_named("bob");
    (0..12).for_each(|_| drop(player.does_all(["zero", "leave"])));
    days_later(&mut server, 10_000, 0);
    assert_eq!(games_of(&server, "bob").as_array().unwrap().len(), 12);
}

#[test]
fn only_a_guests_unfinished_games_expire_and_each_move_renews_one() {
    let mut server = Server::start();
    let mut bob = server.bot_named("bob");
    assert_rule(&bob.does("zero game01"), "30 days");
    bob.does_all(["resign", "quest", "leave", "zero game01"]);
    server.account("ada").does("zero");
    let mut eve = server.bot();
    eve.does("race zero");

    days_later(&mut server, 29, 30);
    server.bot().does("watch 5");
    returning(&server, &bob.code).does(GAME01[0]);
    assert_eq!(games_of(&server, "bob"), json!([3, 2, 1]));

    days_later(&mut server, 2, 30);
    assert_eq!(games_of(&server, "bob"), json!([3, 1]));
    assert_eq!(games_of(&server, "ada"), json!([4]));
    let mut eve = returning(&server, &eve.code);
    eve.is_refused("watch 5", "not_found");
    eve.does("zero");
    assert_eq!(eve.game(), 6, "a removed id is never given out again");
}

#[test]
fn a_guests_game_with_an_account_in_it_stays() {
    let mut server = Server::start();
    let mut bob = server.bot_named("bob");
    bob.does("invite");
    server.account("ada").does("join 1 elf");
    days_later(&mut server, 100, 30);
    assert_eq!(games_of(&server, "bob"), json!([1]));
}

#[test]
fn a_shorter_limit_binds_a_guest_only_once_they_have_been_told() {
    let mut server = Server::start();
    let mut bob = server.bot_named("bob");
    bob.does("zero");

    days_later(&mut server, 5, 1);
    assert_eq!(games_of(&server, "bob"), json!([1]));
    assert_rule(&server.bot().does(&format!("resume {}", bob.code)), "1 day");

    days_later(&mut server, 2, 1);
    assert_eq!(games_of(&server, "bob"), json!([]));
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
