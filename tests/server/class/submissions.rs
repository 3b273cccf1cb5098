//! `submit`, `withdraw` and `submissions`.

use serde_json::json;

use crate::accounts::logged_in;
use crate::harness::CommandExt;
use crate::harness::{Bot, PASSWORD, Reply, Server, Setup, assert_has, questline};
use crate::storage::{column, printed};

pub(crate) const MAZE: &str = "1,0,2,0,0\n2,0,0,7,1\n7,2,100,0,0";
/// `5 0 0` clears it.
pub(crate) const BOARD: &str = "1\n1\n1\n1";

/// Pastes a file in one write, and returns the reply to its last line.
#[track_caller]
pub(crate) fn submits(bot: &mut Bot, name: &str, file: &str) -> Reply {
    bot.client.send(format!("submit {name}\n{file}\n.\n"));
    for _ in 0..=file.split('\n').count() {
        assert_eq!(bot.reply().prompt, "file");
    }
    bot.reply()
}

/// A corridor with Mount Api at its end.
fn corridor(caves: u32) -> String {
    let id = |cave| if cave == 0 { 0 } else { 1_000 + cave };
    let east = |cave| if cave == caves { 100 } else { id(cave + 1) };
    let rows = (1..=caves).map(|cave| format!("{},0,{},0,{}", id(cave), east(cave), id(cave - 1)));
    rows.collect::<Vec<_>>().join("\n")
}

#[test]
fn a_person_gets_the_report_that_check_gives() {
    let (good, bad) = ("1,0,2,0,0\n2,0,100,0,1\n5,0,1,0,0\n", "1,0,2,0,0\n2,0,9,x,1\n");
    for (name, file) in [("good", good), ("bad", bad), ("board", "1 2\n1 1\n9\n")] {
        let server = Setup::new().file(&format!("ada/{name}"), file).start();
        let checked =
            questline(&server.path("")).args(["check", &format!("ada/{name}")]).run_in_time();
        let [faults, findings] =
            [checked.stderr, checked.stdout].map(|it| String::from_utf8(it).unwrap());
        let mut ada = server.join();
        ada.send(format!("register ada\n{PASSWORD}\n{PASSWORD}\nsubmit {name}\n{file}.\n"));
        ada.read_through("Paste a labyrinth");
        let told = String::from_utf8(ada.read_through("lobby> ")).unwrap();
        assert_has(&told, &findings);
        match faults.split_once(": warning: ") {
            Some((_, warning)) => assert_has(&told, warning.lines().next().unwrap()),
            None => assert_has(&told, &faults),
        }
        assert_has(&told, if name == "bad" { "Nothing was stored" } else { "Anyone can play it" });
    }
}

#[test]
fn a_submission_is_played_raced_and_watched_under_its_owners_name() {
    let mut server = Server::start();
    let mut ada = server.account("Ada");
    assert_eq!(submits(&mut ada, "Maze", MAZE).info("submission")["difficulty"]["caves"], 3);
    assert_eq!(submits(&mut ada, "ada/dot", BOARD).info("submission")["name"], "Ada/dot");
    server.crash_and_restart();

    for (line, name) in [("quest ada/maze", "Ada/Maze"), ("zero ADA/DOT", "Ada/dot")] {
        let (mut watcher, mut player) = (server.bot(), server.bot());
        watcher.does(&format!("watch {name}"));
        player.does(line);
        watcher.until(|object| object["type"] == "scene");
        assert_eq!([&player.scene["name"], &watcher.scene["name"]], [name; 2]);
    }
    let mut bo = server.bot_named("bo");
    bo.does_all(["race zero ada/dot", "start", "5 0 0"]);
    bo.types("leave");
    assert_eq!(
        column(&bo.does("scores ada/dot").info("scores")["scores"], "player"),
        json!(["bo"])
    );
    bo.does_all(["invite ada/maze", "leave"]);
    bo.is_refused("rivals ada/maze", "unsuitable");
    let wrong_kind = bo.is_refused("zero ada/maze", "not_found");
    assert_has(wrong_kind.all("error")[0]["text"].as_str().unwrap(), "'quest Ada/Maze' plays it");
}

#[test]
fn a_file_may_be_pasted_in_any_form_that_it_may_be_saved_in() {
    let server = Server::start();
    let mut ada = server.account("ada");
    for file in [
        "Höhle 1\t\t\t\t\nwest\tsouth\teast\tnorth\tcave\n0\t0\t2\t0\t1\n\n1\t0\t100\t0\t2\n\t\t\t\t",
        "\u{feff}sep=;\r\n\"1\";0;2,0;0;0\r\n２;0;100;0;1 # the way out\r\n\x1a",
        "```csv\n  1 0 2 0 0\n  2 0 100 0 1\n```",
    ] {
        assert_eq!(submits(&mut ada, "maze", file).info("submission")["stored"], true, "{file}");
        ada.does_all(["quest ada/maze", ""]);
        assert_eq!(ada.scene["exits"], json!({ "east": 2 }), "{file}");
        ada.does("resign");
    }
    // Tabs part cells, so an empty one is found, where spaces would hide it.
    let gap = submits(&mut ada, "gap", "1\t0\t\t100\t0\t0");
    assert_has(gap.info("submission")["faults"][0]["cause"].as_str().unwrap(), "cell 3 is empty");
}

#[test]
fn no_pasted_line_is_run_whatever_refuses_the_file() {
    let server = Server::start();
    let commands = "say oops\n0 0 0\nlogout\nquit";
    let mut guest = server.bot();
    assert_eq!(submits(&mut guest, "maze", commands).error_code(), Some("account"));

    let mut ada = server.account("ada");
    let (long, vast) = ("9".repeat(2_000), format!("#{}\n", "x".repeat(999)).repeat(66));
    for (name, opening, code) in [
        ("", MAZE, "usage"),
        ("my maze", MAZE, "bad_name"),
        ("bo/maze", MAZE, "bad_name"),
        ("maze", MAZE, "bad_file"),
        ("maze", &long, "line_too_long"),
        ("maze", &vast, "bad_file"),
    ] {
        let reply = submits(&mut ada, name, &format!("{opening}\n{commands}"));
        assert_eq!((reply.error_code(), &*reply.prompt), (Some(code), "lobby"), "{name}");
    }
    let good_without_it = submits(&mut ada, "maze", &format!("{MAZE}\n{long}"));
    assert_eq!(good_without_it.error_code(), Some("line_too_long"));
    assert_eq!(
        submits(&mut ada, "maze", &format!("{MAZE}\ncancel")).info("file")["text"],
        "Cancelled, so nothing was stored."
    );
    assert_eq!(ada.does("submissions").info("submissions")["submissions"], json!([]));

    ada.does("zero game01");
    assert_eq!(submits(&mut ada, "maze", commands).error_code(), Some("wrong_place"));
    ada.does("look");
    assert_eq!(ada.scene["steps"], 0);
    assert!(guest.does("name").all("chat").is_empty());
}

#[test]
fn an_account_keeps_20_of_up_to_200_caves_behind_the_built_in_ones() {
    let server = Server::start();
    let mut ada = server.account("ada");
    let built_in = ada.does("labyrinths").info("labyrinths")["labyrinths"].clone();
    assert_eq!(submits(&mut ada, "n1", &corridor(201)).error_code(), Some("bad_file"));
    assert_eq!(submits(&mut ada, "n1", &corridor(200)).info("submission")["stored"], true);
    for number in 2..=20 {
        assert_eq!(submits(&mut ada, &format!("n{number}"), "1,100,0,0,0").error_code(), None);
    }
    assert_eq!(submits(&mut ada, "n21", BOARD).error_code(), Some("full"));
    assert_eq!(submits(&mut ada, "N1", MAZE).info("submission")["replaced"], true);

    let pages = ["labyrinths", "labyrinths page 2"].map(|line| ada.does(line));
    let rows =
        pages.iter().flat_map(|page| page.info("labyrinths")["labyrinths"].as_array().unwrap());
    let rows = Vec::from_iter(rows.cloned());
    let (first, rest) = rows.split_at(built_in.as_array().unwrap().len());
    assert_eq!(json!(first), built_in);
    let names = ["ada/N1".into()].into_iter().chain((2..=20).rev().map(|n| format!("ada/n{n}")));
    assert_eq!(column(&json!(rest), "name"), json!(Vec::from_iter(names)));
}

#[test]
fn its_owner_or_a_host_withdraws_it_and_its_games_still_replay() {
    let server = Server::start();
    let (mut ada, mut bo) = (server.account("ada"), server.account("bo"));
    submits(&mut ada, "dot", BOARD);
    submits(&mut ada, "maze", MAZE);
    bo.does_all(["zero ada/dot", "5 0 0"]);
    bo.is_refused("withdraw ada/dot", "not_owner");
    bo.is_refused("withdraw dot", "not_found");
    ada.does("withdraw DOT");
    bo.is_refused("zero ada/dot", "not_found");
    bo.does("replay 1");
    assert_eq!([&bo.scene["name"], &bo.scene["outcome"]], ["ada/dot", "won"]);

    printed(server.admin(&["grant", "bo"]));
    bo.does("withdraw ada/maze");
    ada.until(|object| object["text"] == "A host has withdrawn ada/maze.");
    assert_eq!(bo.does("submissions ada").info("submissions")["submissions"], json!([]));
}

#[test]
fn a_mute_stops_new_ones_and_a_ban_hides_the_old() {
    let server = Server::start();
    let (mut pest, mut warden) = (server.account("pest"), server.account("warden"));
    printed(server.admin(&["grant", "warden"]));
    submits(&mut pest, "rude", BOARD);
    warden.does("mute pest");
    assert_eq!(submits(&mut pest, "ruder", BOARD).error_code(), Some("muted"));
    warden.does("ban pest");
    warden.is_refused("zero pest/rude", "not_found");
    assert_eq!(warden.does("submissions").info("submissions")["submissions"], json!([]));
    warden.does_all(["unban pest", "zero pest/rude"]);
}

#[test]
fn a_host_can_turn_them_off_which_loses_none() {
    let mut server = Server::start();
    submits(&mut server.account("ada"), "dot", BOARD);
    let config = std::fs::read_to_string(server.path("questline.toml")).unwrap();
    for are_on in [false, true] {
        let config = format!("submissions = {are_on}\n{config}");
        std::fs::write(server.path("questline.toml"), config).unwrap();
        server.crash_and_restart();
        let mut ada = logged_in(&server, "ada");
        assert_eq!(submits(&mut ada, "maze", MAZE).error_code().is_none(), are_on);
        assert_eq!(ada.types("zero ada/dot").error_code().is_none(), are_on);
    }
}
