//! A database of format version 2, which `tests/data/README.md` describes, opens whole.

use serde_json::json;

use super::{DATABASE, column, events, exported, printed};
use crate::accounts::logged_in;
use crate::harness::{PASSWORD, Server, Setup, assert_has};
use crate::records::scores;

const ADAS_TOKEN: &str = "yet1-nxtc-tqe8-wykb.m3en-xbda-m4dj-d97n";
const GUSS_CODE: &str = "vw0c-djrf-2f4f-gmcd";

/// These limits are lifted, or a game would expire or go on as the test runs.
fn server() -> Server {
    let setup = Setup::new().file(DATABASE, include_bytes!("../../data/version2.db"));
    setup.limit("guest_days", 0).limit("round_seconds", 0).start()
}

#[test]
fn every_game_has_all_its_events_and_its_players() {
    assert_has_every_game(&server());
}

pub(super) fn assert_has_every_game(server: &Server) {
    for (game, length, players) in [
        (1, 8, json!(["ada"])),
        (2, 5, json!(["gus"])),
        (3, 0, json!(["guest3"])),
        (5, 5, json!(["Zoë"])),
        (6, 5, json!(["kim"])),
        (8, 1, json!(["Zoë"])),
        (10, 5, json!(["Zoë"])),
        (11, 1, json!(["kim"])),
        (12, 73, json!(["ada", "Zoë"])),
        (13, 1, json!(["ada", "Zoë"])),
        (14, 3, json!(["[deleted]", "kim"])),
    ] {
        let lines = exported(server, game);
        assert_eq!(lines[0]["players"], players, "game {game}");
        assert_eq!(column(&json!(events(lines)), "seq"), json!(Vec::from_iter(1..=length)));
    }
}

#[test]
fn a_token_a_code_and_a_setting_still_hold() {
    assert_has_a_token_a_code_and_a_setting(&server());
}

pub(super) fn assert_has_a_token_a_code_and_a_setting(server: &Server) {
    let mut ada = server.bot();
    assert_eq!(ada.does(&format!("token {ADAS_TOKEN}")).info("account")["name"], "ada");
    assert_eq!(scores(&mut ada, "rivals"), json!([[1, "ada", 1_000]]));
    assert_eq!(ada.does("scores rivals").info("scores")["own"]["wins"], 1);

    let mut gus = server.bot();
    assert_eq!(gus.does(&format!("resume {GUSS_CODE}")).info("account")["lost_name"], "gus");
    assert!(gus.scene["name"].as_str().unwrap().starts_with("new-easy-"));
    assert_eq!(logged_in(server, "Zoë").does("colour off").info("settings")["edit_off"], true);
}

#[cfg(feature = "ssh")]
#[test_with::executable("ssh")]
#[test]
fn an_ssh_key_still_brings_its_player_back() {
    assert_knows_sams_key(&server());
}

#[cfg(feature = "ssh")]
pub(super) fn assert_knows_sams_key(server: &Server) {
    use std::os::unix::fs::PermissionsExt;

    use russh::keys::ssh_key::private::Ed25519Keypair;
    let key = russh::keys::PrivateKey::from(Ed25519Keypair::from_seed(&[7; 32]));
    std::fs::write(server.path("key"), key.to_openssh(Default::default()).unwrap()).unwrap();
    std::fs::set_permissions(server.path("key"), PermissionsExt::from_mode(0o600)).unwrap();
    assert_has(&crate::ssh::visit(server, Some("key"), ""), "You are sam.");
}

#[test]
fn submissions_are_still_offered() {
    let server = server();
    let mut bot = server.bot();
    bot.does_all(["zero Zoë/dot", "leave", "quest Zoë/tunnel"]);
    assert_eq!(bot.scene["name"], "Zoë/tunnel");
    assert_eq!(scores(&mut server.bot(), "Zoë/tunnel"), json!([[1, "ada", 2]]));
}

#[test]
fn races_keep_their_standings_and_a_series_goes_on() {
    let server = server();
    let [mut ada, mut zoe] = ["ada", "Zoë"].map(|name| logged_in(&server, name));
    let first = ada.does("standings 4").info("race")["standings"].clone();
    assert_eq!(column(&first, "player"), json!(["kim", "Zoë"]));
    assert_eq!(ada.does("standings 7").info("race")["stage"], "over");

    zoe.does("resume 9");
    ada.does_all(["resume 9", "start"]);
    zoe.until(|object| object["type"] == "scene");
    zoe.does("resign");
    let series = ada
        .does("finish")
        .all("info")
        .into_iter()
        .rfind(|it| it["topic"] == "race")
        .unwrap()
        .clone();
    assert_eq!((&series["minutes"], &series["round"]), (&json!(5.0), &json!(2)));
    assert_eq!(column(&series["totals"], "points"), json!([2, 0]));
}

#[test]
fn a_pending_order_is_played() {
    let server = server();
    let [mut ada, mut zoe] = ["ada", "Zoë"].map(|name| logged_in(&server, name));
    assert_eq!(ada.does("resume 13").info("order")["order"]["way"], "stay");
    let round = zoe.does_all(["resume 13", "stay"]);
    assert_eq!(round.all("event")[0]["ways"], json!({ "A": "stay", "B": "stay" }));
}

#[test]
fn a_deleted_person_stays_gone_and_a_deletion_that_was_cut_short_can_be_finished() {
    let server = server();
    assert_has(&printed(server.admin(&["delete", "half", "--yes"])), "half");
    for name in ["gone", "half"] {
        let mut bot = server.bot();
        bot.does(&format!("login {name}"));
        bot.is_refused(PASSWORD, "bad_login");
    }
}

#[test]
fn a_removed_racer_stays_out_and_a_racer_with_no_game_stays_a_failure() {
    // Version 2 wrote game 0 for a racer who had dropped out, and kept the id of a swept game.
    let old = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&old, include_bytes!("../../data/version2.db")).unwrap();
    let db = rusqlite::Connection::open(&old).unwrap();
    db.execute_batch("UPDATE racers SET game = 0 WHERE game = 11; DELETE FROM games WHERE id = 5")
        .unwrap();
    let server =
        Setup::new().file(DATABASE, std::fs::read(&old).unwrap()).limit("guest_days", 0).start();

    let mut ada = logged_in(&server, "ada");
    for race in [4, 9] {
        let standings = ada.does(&format!("standings {race}")).info("race")["standings"].clone();
        assert_eq!(column(&standings, "outcome"), json!(["won", "resigned"]));
        assert!(standings[1]["game"].is_null());
    }
    let sql = "SELECT name FROM racers JOIN players ON id = player WHERE race = 4 AND removed";
    let db = rusqlite::Connection::open(server.path(DATABASE)).unwrap();
    assert_eq!(db.query_row(sql, [], |row| row.get(0)), Ok("pest".to_owned()));
}

#[test]
fn scores_get_their_spread() {
    let scores = server().bot().does("scores game01").info("scores").clone();
    let players = scores["scores"].as_array().unwrap().len();
    assert!(players > 1);
    assert_eq!(scores["spread"], json!([{ "score": 4, "players": players }]));
}

#[test]
fn an_earlier_submission_and_an_earlier_series_can_be_assignments() {
    let server = server();
    printed(server.admin(&["add", "--class", "7B", "--existing", "Zoë", "kim"]));
    let mut ada = logged_in(&server, "ada");
    ada.does_all(["assign dot board size 8", "assign lesson race 9"]);
    assert_eq!(
        printed(server.admin(&["gradebook"])),
        "\u{feff}name,dot,lesson\r\nZoë,50,100\r\nkim,,0\r\n"
    );
}

#[test]
fn the_points_of_a_past_round_are_worked_out() {
    let unstarted = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&unstarted, include_bytes!("../../data/version2.db")).unwrap();
    // As version 2 left series 9 once its first round's results were kept.
    let keep = "UPDATE games SET race_rank = id - 9 WHERE race = 9; UPDATE races SET rounds_kept = 1 WHERE id = 9;
                UPDATE racers SET points = 2 WHERE game = 10";
    rusqlite::Connection::open(&unstarted).unwrap().execute_batch(keep).unwrap();
    let server = Setup::new().file(DATABASE, std::fs::read(&unstarted).unwrap()).start();
    let results = printed(server.admin(&["results", "--race", "9"]));
    let endings = Vec::from_iter(results.lines().map(|row| row.splitn(13, ',').last().unwrap()));
    assert_eq!(endings, ["round,points,total", "1,2,2", "1,0,0"]);
}
