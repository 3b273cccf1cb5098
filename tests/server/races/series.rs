//! A series: one race of several rounds.

use std::process::{Command, Stdio};

use serde_json::json;

use super::*;
use crate::harness::ChildExt;
use crate::rivals::series::play_all;

fn totals(race: &Value) -> Vec<(&str, u64, u64)> {
    let rows = race["totals"].as_array().unwrap().iter();
    let number = |value: &Value| value.as_u64().unwrap();
    rows.map(|it| (it["player"].as_str().unwrap(), number(&it["points"]), number(&it["rank"])))
        .collect()
}

/// Clears the board a cell at a time, which gives all who do it one score.
fn plods(bot: &mut Bot) -> String {
    let board = bot.does("look").all("scene").pop().unwrap()["board"].clone();
    let mut prompt = String::new();
    for (row, cells) in board.as_array().unwrap().iter().enumerate() {
        for (col, cell) in cells.as_array().unwrap().iter().enumerate() {
            (0..cell.as_u64().unwrap())
                .for_each(|_| prompt = bot.does(&format!("5 {row} {col}")).prompt);
        }
    }
    if prompt == "again" { bot.does("no").prompt } else { prompt }
}

#[test]
fn points_add_up_over_new_boards_and_across_a_crash() {
    let mut server = server();
    let [mut ada, mut bo, mut cy, mut di] =
        racing(&server, ["ada", "bo", "cy", "di"], "zero square rounds 2");
    let first = ada.scene["board"].clone();
    assert_eq!(ada.does(WIN).prompt, "wait");
    ada.is_refused("start", "wrong_place");
    plods(&mut bo);
    plods(&mut cy);
    let race = di.does("resign").info("race").clone();
    assert_eq!((&race["stage"], &race["over"]), (&json!("between"), &json!(false)));
    assert_eq!(totals(&race), [("ada", 4, 1), ("bo", 3, 2), ("cy", 3, 2), ("di", 0, 4)]);

    server.crash_and_restart();
    let [mut ada, mut bo, mut cy, mut di] =
        [ada, bo, cy, di].map(|bot| resumed(&server, &bot.code));
    bo.is_refused("start", "not_owner");
    assert_eq!(ada.does("start").prompt, "zero");
    assert_ne!(ada.scene["board"], first);
    server.bot().does("replay 2");
    ada.does("resign");
    server.bot().is_refused("replay 6", "hidden");
    assert_eq!(plods(&mut bo), "lobby");
    cy.does_all(["look", "resign"]);
    plods(&mut di);
    let race = result(&mut ada);
    assert_eq!((&race["round"], &race["rounds"]), (&json!(2), &json!(2)));
    assert_eq!(totals(&race), [("bo", 7, 1), ("di", 4, 2), ("ada", 4, 2), ("cy", 3, 4)]);
    ada.is_refused("resume", "not_found");

    let csv = ada.does("results 1").info("results")["csv"].as_str().unwrap().to_owned();
    let rows = csv.lines().skip(1).map(|row| Vec::from_iter(row.split(',')));
    let ranks = Vec::from_iter(rows.map(|row| format!("{} {}", row[8], row[1])));
    assert_eq!(ranks.join(", "), "1 ada, 2 bo, 2 cy,  di, 1 bo, 1 di,  ada,  cy");
}

#[test]
fn a_referee_admits_removes_and_ends_a_series_and_points_once_won_stay() {
    let server = server();
    let [mut teacher, mut ada, mut bo, mut cy] =
        racing(&server, ["teacher", "ada", "bo", "cy"], "zero square rounds 5 referee");
    ada.does(WIN);
    assert_eq!(teacher.does("finish").prompt, "wait");
    assert_eq!(bo.does("look").prompt, "wait");
    assert_eq!(bo.does("resign").prompt, "lobby");
    let mut zoe = server.bot_named("zoe");
    teacher.does_all(["remove cy", "admit zoe"]);
    assert_eq!(zoe.does("join 1").prompt, "wait");
    assert_eq!(totals(&standings(&mut ada)), [("ada", 3, 1), ("bo", 0, 2), ("zoe", 0, 2)]);

    // The referee has wandered off, and ada has left the race's screen.
    ada.does("leave");
    teacher.does("leave");
    assert_eq!(teacher.does("start").prompt, "watch");
    assert_eq!(ada.does("resume").prompt, "zero");
    plods(&mut zoe);
    ada.does("resign");
    teacher.does("finish");
    assert_eq!(totals(&result(&mut zoe)), [("zoe", 3, 1), ("ada", 3, 1), ("bo", 0, 3)]);
    for bot in [&mut teacher, &mut zoe, &mut bo, &mut cy] {
        bot.does("name");
        bot.is_refused("resume", "not_found");
    }
}

#[test]
fn a_series_in_one_labyrinth_has_new_dice_each_round_and_keeps_its_best_route_to_the_end() {
    let server = server();
    let [mut ada] = racing(&server, ["ada"], "quest cellar rounds 2");
    ada.does("resign");
    assert_eq!(ada.does("podium").info("podium")["best"], Value::Null);
    ada.does_all(["start", "resign"]);
    let best = ada.does("podium").info("podium")["best"].clone();
    assert_eq!(best["moves"].as_array().unwrap().last().unwrap()["cave"], 100);
    let games = ["2", "3"].map(|game| {
        let export = String::from_utf8(server.admin(&["export", game]).stdout).unwrap();
        serde_json::from_str::<Value>(export.lines().next().unwrap()).unwrap()
    });
    assert!(games[0]["layout"] == games[1]["layout"]);
    assert!(games[0]["seed"] != games[1]["seed"]);
}

#[test]
fn a_series_in_one_labyrinth_keeps_every_round_secret_until_it_ends() {
    for (rounds, last_lines) in [(2, &["resign"][..]), (3, &["resign", "finish"])] {
        let server = server();
        let [mut ada] = racing(&server, ["ada"], &format!("quest cellar rounds {rounds}"));
        let mut stranger = server.bot();
        for line in ["resign", "start"].iter().chain(last_lines) {
            stranger.is_refused("replay 2", "hidden");
            ada.does(line);
        }
        stranger.does("replay 2");
    }
}

const PYTHON_BOT: &str = include_str!("../../../examples/racer.py");

#[test_with::executable("python3")]
#[test]
fn the_smallest_python_bot_plays_a_series_of_either_game() {
    let server = server();
    for kind in ["zero", "quest"] {
        let mut teacher = server.bot();
        let id =
            teacher.does(&format!("race {kind} new easy rounds 2 referee")).info("race")["race"]
                .to_string();
        let (host, port) = (server.address.ip().to_string(), server.address.port().to_string());
        let run = |name| {
            let arguments = ["-c", PYTHON_BOT, &host, &port, &format!("{kind}-{name}"), &id];
            Command::new("python3").args(arguments).stdout(Stdio::piped()).spawn().unwrap()
        };
        let bots = ["one", "two"].map(run);
        teacher.until(|news| news["standings"].as_array().is_some_and(|all| all.len() == 2));
        for round in 1..=2 {
            teacher.client.send("start\n");
            teacher.until(|news| {
                news["round"] == round && (news["over"] == true || news["stage"] == "between")
            });
        }
        for bot in bots {
            let output = bot.output_in_time();
            assert!(output.status.success());
            let table = String::from_utf8(output.stdout).unwrap();
            assert_has(&table, "is over, after 2 rounds");
            assert!(kind == "quest" || table.matches(" 4  ").count() >= 2, "{table}");
        }
    }
}

#[test]
fn history_gives_an_idle_racer_no_more_of_a_place_than_the_standings_do() {
    for is_played_out in [false, true] {
        let server = setup().limit("round_seconds", 5).start();
        let mut bots = ["teacher", "ada", "idler"].map(|name| server.bot_named(name));
        gather(&mut bots, "rivals easy rounds 1 referee");
        let [mut teacher, mut ada, mut idler] = bots;
        idler.client.send("quit\n");
        idler.client.read_to_end();
        teacher.does("start");
        if is_played_out {
            ada.does("look");
            play_all(std::slice::from_mut(&mut ada));
        } else {
            teacher.does("finish");
        }
        let race = teacher.does("standings 1").info("race").clone();
        let racers = race["standings"].as_array().unwrap();
        let standing = racers.iter().find(|racer| racer["player"] == "idler").unwrap();
        let history = teacher.does(&format!("history {}", standing["handle"].as_str().unwrap()));
        let game = &history.info("history")["games"][0];
        assert_eq!((&game["place"], &game["outcome"]), (&Value::Null, &standing["outcome"]));
    }
}
