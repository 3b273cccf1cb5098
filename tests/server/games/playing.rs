//! One player, from the banner to the end of each game.

use insta::assert_snapshot;
use serde_json::json;

use crate::harness::{GAME01, Server, Setup, assert_has};

#[path = "../../../examples/bot.rs"]
#[expect(dead_code, reason = "its `main` is for running it by hand")]
mod example;

/// Cave 1 cannot be entered again, and with seed 3 a troll lives in cave 2.
const ONE_WAY: &str = "1,0,2,0,0\n2,0,100,0,0\n";

/// The lines and their replies, as a terminal would show them.
fn transcript(server: &Server, lines: &[&str]) -> String {
    let mut player = server.join();
    // The first game brings a resume code, which is different every time.
    ["zero", "resign"].iter().for_each(|line| drop(player.types(line)));
    let typed = lines.iter().map(|line| format!("{line}\n{}", player.types(line)));
    format!("lobby> {}", String::from_iter(typed))
        .replace(&server.web.to_string(), "127.0.0.1:4080")
}

#[test]
fn the_first_screen_offers_every_game() {
    let server = Server::start();
    assert_snapshot!(server.join().types("look"));
}

#[test]
fn game01_is_won_in_four_steps() {
    assert_snapshot!(transcript(&Server::start(), &["zero", "0 0 0", "6,2,2", " 1  2 2 "]));
}

#[test]
fn a_quest_shows_odds_status_compass_map_and_summary() {
    let lines =
        ["quest barrow seed 3", "e,d", "east", "3", "map", "w", "e", "elf weapon", "resign"];
    assert_snapshot!(transcript(&Server::start(), &lines));
}

#[test]
fn both_games_can_be_played_by_ear() {
    let quest = ["reader on", "quest barrow seed 3", "e,d", "east", "3", "look", "map", "resign"];
    let zero = ["zero", "items 3", "0 0 0", "row 2", "0 0 0", "n", "boards"];
    assert_snapshot!(transcript(&Server::start(), &[&quest[..], &zero[..]].concat()));
}

#[test]
fn every_screen_fits_its_window() {
    let wide = format!("2 32\n{0}\n{0}\n9\n", "9999 ".repeat(32));
    let server = Setup::new().file("boards/wide.txt", wide).start();
    for width in [20, 40, 60, 80] {
        let set = format!("width {width}");
        let lobby = [&set, "look", "help", "help race", "rules", "labyrinths", "who", "daily"];
        let quest = ["quest barrow seed 3", "", "e", "3", "map", "games", "resign", "history"];
        let zero =
            ["zero wide", "items", "4 0 0", "resign", "zero", "0 0 0", "0 0 0", "no", "review"];
        let shown = transcript(&server, &[&lobby[..], &quest[..], &zero[..]].concat());
        let mut replies =
            shown.lines().filter(|line| !line.contains("> ") && !line.starts_with("http"));
        assert_eq!(replies.find(|line| line.len() > width || !line.is_ascii()), None, "at {width}");
    }
}

#[test]
fn a_board_can_be_lost_finished_and_played_again() {
    let server = Setup::new().file("boards/Two.TXT", "1 2\n1 1\n1\n").start();
    let mut player = server.join();
    player.types("zero TWO");
    player.types("5 0 0");
    let lost = player.types("5 0 0");
    assert!(lost.contains("0| X 1\n"));
    assert!(lost.contains("Game Over!"));
    assert!(lost.ends_with("again> "));
    assert_has(&player.types("y"), "steps 0, target 1");
    player.types("5 0 0");
    let finished = "Congratulation, you have finished the game... but you can do even better!";
    assert_has(&player.types("5 0 1"), finished);
    let ended = player.types("resign");
    assert!(ended.starts_with("Bye Bye!\n"), "{ended}");
    assert!(ended.ends_with("lobby> "), "{ended}");
}

#[test]
fn a_board_of_zeros_is_won_at_once() {
    let server = Setup::new().file("boards/blank.txt", "1 1 0 0").start();
    let mut bot = server.bot();
    assert_eq!(bot.does("zero blank").prompt, "lobby");
    assert_eq!((&bot.scene["phase"], &bot.scene["outcome"]), (&json!("over"), &json!("won")));
}

#[test]
fn a_fight_that_could_strand_the_quest_comes_with_a_warning() {
    let server = Setup::new().file("labyrinths/chute.txt", ONE_WAY).start();
    let mut player = server.join();
    player.types("quest chute seed 3");
    assert_has(&player.types("hobbit none"), "Enter takes it");
    assert_has(&player.types(""), "strands the quest");
    assert_has(&player.types("hobbit"), "Outcome stranded");
}

#[test]
fn a_wrong_line_says_what_would_work_and_costs_nothing() {
    let server = Server::start();
    let mut bot = server.bot();
    let mut check = |setting: &str, mistakes: &[(&str, &str, &str)]| {
        let prompt = bot.does(setting).prompt;
        let before = bot.scene.clone();
        for (line, code, advice) in mistakes {
            let reply = bot.is_refused(line, code);
            assert_has(reply.all("error")[0]["text"].as_str().unwrap(), advice);
            assert_eq!((reply.objects.len(), &reply.prompt), (1, &prompt));
        }
        bot.does("look");
        assert_eq!(bot.scene, before);
    };
    check(
        "look",
        &[
            ("qeust", "unknown_command", "Did you mean 'quest'?"),
            ("quest barow", "not_found", "Did you mean 'barrow'?"),
            ("quest seed x", "usage", "seed 7"),
            ("map", "wrong_place", "'quest' or 'zero'"),
            ("colour", "usage", "colour on|off"),
        ],
    );
    check(
        "quest barrow seed 3",
        &[
            ("4 elves", "bad_party", "Only three"),
            ("dwraf", "bad_party", "Did you mean 'dwarf'?"),
            ("zero", "wrong_place", "'leave'"),
        ],
    );
    check(
        "hobbit elf dwarf",
        &[
            ("north", "bad_way", "'east'"),
            ("", "bad_way", "'south'"),
            ("mpa", "bad_way", "Did you mean 'map'?"),
        ],
    );
    check("east", &[("elf2", "bad_fighter", "'elf1'"), ("dwarf1 w", "no_weapon", "'dwarf1'")]);
    check("resign", &[]);
    check(
        "invite",
        &[("zero", "wrong_place", "takes you there."), ("elf", "unknown_command", "'help'")],
    );
    check("leave", &[]);
    check(
        "zero",
        &[
            ("0 2 2", "off_board", "rows 0 to 1"),
            ("5 -1 0", "off_board", "rows 0 to 4"),
            ("9 0 0", "bad_move", "0 to 8"),
            ("1 2", "bad_move", "three numbers"),
            ("undo", "nothing_to_undo", "'restart'"),
        ],
    );
    check(
        "5 4 0",
        &[
            ("maybe", "bad_answer", "'yes' or 'no'"),
            ("hint", "wrong_place", "your move"),
            ("map", "wrong_place", "in a quest"),
        ],
    );
}

#[test]
fn a_guest_who_quits_from_the_lobby_is_reminded_of_their_code() {
    let server = Server::start();
    let mut player = server.join();
    let first = player.types("zero");
    let reminder = first.split('\'').nth(1).unwrap();
    player.types("leave");
    player.send("quit\n");
    assert!(reminder.starts_with("resume "));
    assert_has(&player.read_to_end(), reminder);
}

#[test]
fn a_password_command_that_cannot_work_says_so_before_the_password() {
    let server = Server::start();
    let mut player = server.join();
    let warned = player.types("register 12");
    assert_has(&warned, "press Enter. A name needs a letter");
    assert!(warned.ends_with("password> "));
}

#[test]
fn help_is_short_and_lists_only_what_works_there() {
    let server = Server::start();
    let mut bot = server.bot();
    for line in [
        "look",
        "watch",
        "leave",
        "invite",
        "leave",
        "quest barrow seed 3",
        "",
        "e",
        "resign",
        "zero",
        "5 4 0",
    ] {
        bot.does(line);
        let help = bot.does("help").info("help").clone();
        assert!(help["text"].as_str().unwrap().lines().count() <= 10, "{help}");
        let commands = help["commands"].as_array().unwrap();
        assert_eq!(commands.contains(&json!("zero")), ["look", "leave", "resign"].contains(&line));
        assert!(!commands.contains(&json!("kick")));
    }
}

#[test]
fn a_scene_has_the_promised_fields() {
    let server = Server::start();
    let mut bot = server.bot_named("ada");
    bot.does("quest barrow seed 3");
    assert!(bot.scene["cave"].is_null());
    assert!(bot.scene["code"].is_null());
    assert!(bot.scene["seq"] == 0);
    bot.does_all(["elf dwarf", "east"]);
    assert_eq!(
        bot.scene,
        json!({
            "type": "scene", "game": 1, "kind": "quest", "name": "barrow", "players": ["ada"], "turn": ["ada"],
            "ranked": false, "seq": 4, "phase": "fight", "options": ["hobbit", "hobbit weapon", "elf1", "elf1 weapon", "dwarf1"],
            "cave": 2, "exits": { "east": 3, "west": 1 },
            "party": [
                { "id": "hobbit", "kind": "hobbit", "damage": 0, "weapon": true, "alive": true, "odds": 10 },
                { "id": "elf1", "kind": "elf", "damage": 0, "weapon": true, "alive": true, "odds": 10 },
                { "id": "dwarf1", "kind": "dwarf", "damage": 0, "weapon": false, "alive": true, "odds": 30 },
            ],
            "visited": [
                { "cave": 1, "creature": null },
                { "cave": 2, "creature": { "kind": "troll", "damage": 0, "alive": true } },
            ],
            "code": { "member": "hobbit" }, "safe": false, "left_to_kill": ["goblin", "orc", "troll"],
            "loss_strands": false, "moves": 1, "summary": null,
            "description": "A sandy den, full of crickets.", "caution": null, "epilogue": null,
        })
    );
    bot.does_all(["dwarf", "resign"]);
    assert_eq!(bot.scene["code"], json!({ "cave": 2 }));
    assert_eq!(
        bot.scene["summary"],
        json!({
            "outcome": "resigned", "deliverer": null, "caves": 2, "changes": 1, "dead": [], "fights": 1, "wins": 0,
        })
    );

    bot.does_all(["zero", GAME01[0]]);
    assert_eq!(
        bot.scene,
        json!({
            "type": "scene", "game": 2, "ranked": true, "kind": "zero", "name": "game01", "players": ["ada"], "turn": ["ada"],
            "seq": 1, "phase": "zero", "steps": 1, "target": 4, "outcome": null,
            "board": [[0, 0, 0, 0, 0], [0, 0, 0, 0, 0], [0, 0, 2, 3, 2], [0, 0, 3, 0, 2], [0, 0, 2, 2, 2]],
        })
    );
    let items = bot.does("items").info("items")["items"].clone();
    assert_eq!(
        items[3],
        json!({ "id": 3, "name": "Bomb 3", "cost": 1, "operation": "subtract", "blank": 0, "cells": [[0, 1, 0], [1, 2, 1], [0, 1, 0]] })
    );
}

#[test]
fn lists_come_a_page_at_a_time() {
    let server = Server::start();
    let mut bots: Vec<_> = (0..25).map(|_| server.bot()).collect();
    bots.iter_mut().for_each(|bot| drop(bot.does("zero")));
    for (command, field) in [("games", "games"), ("who", "people")] {
        let first = bots[0].does(command).info(command).clone();
        let second = bots[0].does(&format!("{command} page 2")).info(command).clone();
        assert_eq!([&first, &second].map(|page| page[field].as_array().unwrap().len()), [20, 5]);
        assert_eq!([&first["more"], &second["more"]], [true, false]);
    }
    let boards = server.bot().does("boards").info("boards")["boards"].clone();
    let game01 = boards.as_array().unwrap().iter().find(|board| board["name"] == "game01").unwrap();
    assert_eq!((&game01["playing"], &game01["proven"]), (&json!(25), &json!(true)));
}

#[test]
fn the_example_bot_plays_a_quest_to_its_end() {
    let server = Server::start();
    let summary = example::play(&server.address.to_string(), "barrow seed 1").unwrap();
    assert_eq!(summary["outcome"], "delivered");
    assert!(example::play(&server.address.to_string(), "nowhere").is_err());
}
