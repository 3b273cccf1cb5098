//! A database of format version 1, which `tests/data/README.md` describes, opens whole.

use rustix::process::Signal;
use serde_json::json;

use super::{DATABASE, column, edit_database, events, exported};
use crate::accounts::{logged_in, returning};
use crate::harness::{GAME01, PASSWORD, Server, Setup};
use crate::records::scores;

const BOBS_CODE: &str = "7rxt-tbrr-6sme-ywr8";
pub(super) const TUNNEL: &str = "1,0,2,0,0\n2,0,3,0,1\n3,0,100,0,2\n";

/// `guest_days` is lifted, or bob's games would expire as the file ages.
fn server() -> Server {
    Setup::new()
        .file(DATABASE, include_bytes!("../../data/version1.db"))
        .file("labyrinths/tunnel.txt", TUNNEL)
        .limit("guest_days", 0)
        .start()
}

#[test]
fn every_game_has_all_its_events_and_its_outcome() {
    assert_has_every_game(&server());
}

pub(super) fn assert_has_every_game(server: &Server) {
    for (game, length, outcome) in [
        (1, 5, Some("won")),
        (2, 10, Some("finished")),
        (3, 12, Some("delivered")),
        (4, 233, Some("delivered")),
        (5, 15, None),
        (6, 2, None),
        (8, 1, None),
        (9, 5, Some("won")),
        (10, 8, Some("won")),
        (11, 4, Some("resigned")),
        (12, 1, None),
        (13, 31, Some("fallen")),
        (14, 108, Some("delivered")),
        (15, 173, Some("delivered")),
    ] {
        let lines = exported(server, game);
        let last = lines.last().unwrap();
        let ended = last["outcome"].as_str().or(last["summary"]["outcome"].as_str());
        assert_eq!(ended, outcome, "game {game}");
        assert_eq!(column(&json!(events(lines)), "seq"), json!(Vec::from_iter(1..=length)));
    }
    let mut viewer = server.bot();
    viewer.does("replay 4");
    let summary = ["deliverer", "caves", "changes", "fights", "wins"];
    assert_eq!(
        json!(summary.map(|key| &viewer.scene["summary"][key])),
        json!(["dwarf2", 12, 8, 22, 15])
    );
}

#[test]
fn histories_and_scores_are_as_they_were() {
    assert_has_histories_and_scores(&server());
}

pub(super) fn assert_has_histories_and_scores(server: &Server) {
    let mut viewer = server.bot();
    let games = viewer.does("history ada").info("history")["games"].clone();
    assert_eq!(column(&games, "game"), json!([10, 8, 6, 3, 1]));
    assert_eq!(column(&games, "score"), json!([7, null, null, 3, 4]));
    assert_eq!(column(&games, "date"), json!(vec!["2026-12-25"; 5]));
    assert_eq!(
        column(&viewer.does("history zoë").info("history")["games"], "game"),
        json!([9, 6, 4])
    );
    viewer.is_refused("replay 11", "not_found");

    assert_eq!(scores(&mut viewer, "game01"), json!([[1, "ada", 4], [1, "Zoë", 4], [2, "bob", 5]]));
    assert_eq!(scores(&mut viewer, "tunnel"), json!([[1, "ada", 3]]));
    assert_eq!(scores(&mut viewer, "daily-2026-12-25 zero"), json!([[1, "ada", 7]]));
}

#[test]
fn players_keep_their_names_settings_and_standing() {
    let server = server();
    let mut newcomer = server.bot();
    assert_eq!(newcomer.does("name").info("name")["name"], "guest5");
    newcomer.is_refused("name ZOË", "name_taken");
    newcomer.does("login troll");
    newcomer.is_refused(PASSWORD, "banned");
    newcomer.does("zero");
    assert_eq!(newcomer.game(), 16);

    let mut zoe = logged_in(&server, "Zoë");
    let settings = zoe.does("colour off").info("settings").clone();
    assert_eq!((&settings["reader"], &settings["width"]), (&json!(true), &json!(60)));
    zoe.is_refused("announce hello", "not_host");
    logged_in(&server, "ada").does("announce hello");

    let mut bob = returning(&server, BOBS_CODE);
    bob.is_refused("say hello", "muted");
    bob.does("leave");
    bob.is_refused("replay 4", "blocked");
}

#[test]
fn every_unfinished_game_goes_on_to_its_end() {
    let server = server();
    let mut bob = returning(&server, BOBS_CODE);
    assert_eq!(bob.game(), 12);
    bob.does_all([GAME01[1], GAME01[2]]);
    assert_eq!(bob.scene["outcome"], "won");
    bob.does_all(["resume", "east", "dwarf1"]);
    let goblin = json!({ "kind": "goblin", "damage": 4, "alive": true });
    assert_eq!(bob.scene["visited"][2], json!({ "cave": 3, "creature": goblin }));
    bob.finishes_quest();

    let mut ada = logged_in(&server, "ada");
    ada.does_all(["resume 8", GAME01[1], GAME01[2]]);
    let standings = ada.does("standings").info("race")["standings"].clone();
    assert_eq!(column(&standings, "player"), json!(["Zoë", "ada"]));
    assert_eq!(column(&standings, "rank"), json!([1, 2]));

    ada.does("resume 6");
    assert_eq!(column(&ada.scene["party"], "id"), json!(["hobbit", "dwarf1", "elf1"]));
    assert_eq!(column(&ada.scene["party"], "player"), json!(["ada", "Zoë", null]));
    ada.finishes_quest();
    ada.is_refused("resume", "not_found");
}

#[test]
fn old_wins_are_shown_in_the_lists() {
    let server = server();
    let mut ada = logged_in(&server, "ada");
    let own = |rows: &serde_json::Value, name: &str| {
        let row = rows.as_array().unwrap().iter().find(|row| row["name"] == name).unwrap();
        json!([row["won"], row["own_best"]])
    };
    assert_eq!(own(&ada.does("boards").info("boards")["boards"], "game01"), json!([true, 4]));
    let labyrinths = ada.does("labyrinths").info("labyrinths")["labyrinths"].clone();
    assert_eq!(own(&labyrinths, "tunnel")[0], true);
    assert_eq!(own(&labyrinths, "cellar"), json!([false, null]));
}

#[test]
fn a_daily_that_was_stored_before_the_upgrade_stands() {
    let mut server = server();
    server.stop(Signal::TERM);
    let tunnel =
        "REPLACE INTO dailies SELECT date('now'), 'quest', course, 7 FROM games WHERE id = 3";
    edit_database(&server, tunnel);
    server.relaunch();
    let mut bot = server.bot();
    bot.does("daily quest");
    let layout = |game| exported(&server, game)[0]["layout"].clone();
    assert_eq!(layout(bot.game()), layout(3));
}

#[test]
fn again_on_an_earlier_days_daily_is_unranked() {
    let mut server = server();
    server.stop(Signal::TERM);
    edit_database(
        &server,
        "UPDATE games SET day = '2020-01-01' WHERE id = 10;
         UPDATE seats SET day = '2020-01-01' WHERE game = 10",
    );
    server.relaunch();
    let mut ada = logged_in(&server, "ada");
    ada.does("again zero");
    assert_eq!(exported(&server, ada.game())[0]["layout"], exported(&server, 10)[0]["layout"]);
    assert_eq!(ada.scene["ranked"], false);
}
