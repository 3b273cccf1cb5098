//! A database of format version 3, which `tests/data/README.md` describes, opens whole.

use rusqlite::Connection;
use serde_json::json;

use super::{DATABASE, column, events, exported, printed, standings};
use crate::accounts::{logged_in, returning};
use crate::harness::{GAME01, PASSWORD, Server, Setup, assert_has};
use crate::races::WIN;
use crate::records::scores;

const VERSION3: &[u8] = include_bytes!("../../data/version3.db");
const ADAS_TOKEN: &str = "k5w4-b7db-qe2x-r8vs.gsq0-hgbq-hj1f-aqxe";
const BOBS_CODE: &str = "z1b3-wtta-6sc3-cnrh";

/// These limits are lifted, or a game would expire or go on as the test runs.
fn server() -> Server {
    let setup = Setup::new().file(DATABASE, VERSION3);
    setup.limit("guest_days", 0).limit("round_seconds", 0).limit("vote_seconds", 0).start()
}

fn strings(db: &Connection, sql: &str) -> Vec<String> {
    let mut query = db.prepare(sql).unwrap();
    query.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
}

#[test]
fn every_table_has_a_row() {
    let copy = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&copy, VERSION3).unwrap();
    let db = Connection::open(&copy).unwrap();
    assert_eq!(db.pragma_query_value(None, "user_version", |row| row.get(0)), Ok(3));
    let tables = strings(&db, "SELECT name FROM sqlite_schema WHERE type = 'table'");
    assert_eq!(tables.len(), 29);
    for table in tables {
        let sql = format!("SELECT EXISTS (SELECT 1 FROM {table})");
        assert_eq!(db.query_row(&sql, [], |row| row.get(0)), Ok(true), "{table} is empty");
    }
}

/// A new step changes both databases alike. An edit of a released step changes only the new one.
#[test]
fn a_new_database_has_the_same_schema() {
    let [stored, new] = [server(), Server::start()].map(|server| {
        let db = Connection::open(server.path(DATABASE)).unwrap();
        strings(&db, "SELECT coalesce(sql, name) FROM sqlite_schema ORDER BY name")
    });
    for (stored, new) in stored.iter().zip(&new) {
        assert_eq!(stored, new, "a released step in src/db was edited: add a step instead");
    }
    assert_eq!(stored.len(), new.len());
}

#[test]
fn every_game_has_all_its_events_its_players_and_its_outcome() {
    let server = server();
    for (game, length, players, outcome) in [
        (1, 5, json!(["ada"]), Some("won")),
        (2, 5, json!(["bob"]), Some("won")),
        (3, 2, json!(["bob"]), None),
        (4, 1, json!(["bob"]), None),
        (5, 12, json!(["ada"]), Some("delivered")),
        (6, 26, json!(["ada"]), Some("finished")),
        (7, 2, json!(["ada", "Zoë"]), None),
        (8, 46, json!(["ada", "Zoë"]), Some("delivered")),
        (9, 1, json!(["ada", "Zoë"]), None),
        (11, 6, json!(["Zoë"]), Some("finished")),
        (12, 3, json!(["kim"]), Some("won")),
        (14, 0, json!(["Zoë"]), None),
        (16, 3, json!(["Zoë"]), Some("won")),
        (17, 1, json!(["kim"]), Some("resigned")),
        (18, 2, json!([]), None),
        (19, 6, json!(["Zoë"]), Some("finished")),
        (20, 1, json!(["kim"]), None),
        (21, 5, json!(["[deleted]"]), Some("won")),
        (22, 0, json!(["sam"]), None),
    ] {
        let lines = exported(&server, game);
        let last = lines.last().unwrap();
        let ended = last["outcome"].as_str().or(last["summary"]["outcome"].as_str());
        assert_eq!((&lines[0]["players"], ended), (&players, outcome), "game {game}");
        assert_eq!(column(&json!(events(lines)), "seq"), json!(Vec::from_iter(1..=length)));
    }
}

#[test]
fn a_finished_game_of_each_kind_replays() {
    let server = server();
    let mut viewer = server.bot();
    for (game, kind, length) in [(1, "zero", 5), (5, "quest", 12), (8, "rivals", 46)] {
        assert_eq!(events(viewer.does(&format!("replay {game}")).objects).len(), length);
        assert_eq!(viewer.scene["kind"], kind);
    }
    assert_eq!(viewer.scene["summary"]["winner"], "A");
}

#[test]
fn an_unfinished_game_of_each_kind_goes_on() {
    let server = server();
    let mut bob = returning(&server, BOBS_CODE);
    bob.does_all([GAME01[1], GAME01[2]]);
    assert_eq!((bob.game(), &bob.scene["outcome"]), (4, &json!("won")));
    bob.does("resume 3");
    bob.finishes_quest();

    bob.does("watch 18");
    bob.does(&format!("vote {}", bob.quest_move()));
    while bob.scene["seq"] == 2 {
        bob.try_next().unwrap();
    }
    assert_eq!((bob.game(), &bob.scene["crowd"]), (18, &json!(true)));

    let [mut ada, mut zoe] = ["ada", "Zoë"].map(|name| logged_in(&server, name));
    ada.does("resume 7");
    assert_eq!(column(&ada.scene["party"], "id"), json!(["hobbit", "elf1", "dwarf1"]));
    assert_eq!(column(&ada.scene["party"], "player"), json!(["ada", "Zoë", null]));
    ada.finishes_quest();

    assert_eq!(ada.does("resume 9").info("order")["order"]["way"], "stay");
    let round = zoe.does_all(["resume 9", "stay"]);
    assert_eq!(round.all("event")[0]["ways"], json!({ "A": "stay", "B": "stay" }));
}

#[test]
fn players_keep_their_sign_ins_settings_and_standing() {
    let server = server();
    let mut ada = server.bot();
    assert_eq!(ada.does(&format!("token {ADAS_TOKEN}")).info("account")["name"], "ada");
    assert_eq!(column(&ada.does("bans").info("bans")["bans"], "player"), json!(["troll"]));

    let mut zoe = logged_in(&server, "Zoë");
    assert_eq!(zoe.does("colour off").info("settings")["width"], 60);
    assert_eq!(zoe.does("block").info("block")["blocked"], json!(["troll"]));
    assert_eq!(logged_in(&server, "kim").does("name").info("name")["name"], "kim");
    returning(&server, BOBS_CODE).is_refused("say hello", "muted");

    let mut troll = server.bot();
    troll.does("login troll");
    troll.is_refused(PASSWORD, "banned");
}

#[cfg(feature = "ssh")]
#[test_with::executable("ssh")]
#[test]
fn an_ssh_key_still_brings_its_player_back() {
    super::version2::assert_knows_sams_key(&server());
}

#[test]
fn histories_scores_ratings_and_submissions_show() {
    let server = server();
    let mut ada = logged_in(&server, "ada");
    let games = ada.does("history").info("history")["games"].clone();
    assert_eq!(column(&games, "game"), json!([9, 8, 7, 6, 5, 1]));
    assert_eq!(column(&games, "score"), json!([null, null, null, 24, 3, 4]));

    assert_eq!(scores(&mut ada, "game01"), json!([[1, "ada", 4], [1, "bob", 4]]));
    let spread = ada.does("scores game01").info("scores")["spread"].clone();
    assert_eq!(spread, json!([{ "score": 4, "players": 2 }]));
    assert_eq!(scores(&mut ada, "daily-2026-12-31 zero"), json!([[1, "ada", 24]]));
    assert_eq!(scores(&mut ada, "rivals"), json!([[1, "ada", 1_012], [2, "Zoë", 988]]));
    assert_eq!(scores(&mut ada, "Zoë/tunnel"), json!([[1, "ada", 3]]));
    ada.does("quest Zoë/tunnel");
    assert_eq!(ada.scene["name"], "Zoë/tunnel");
}

#[test]
fn a_race_keeps_its_standings_and_its_rematch_takes_an_admitted_latecomer() {
    let server = server();
    let [mut ada, mut zoe, mut kim] = ["ada", "Zoë", "kim"].map(|name| logged_in(&server, name));
    let first = standings(&mut ada, 10)["standings"].clone();
    assert_eq!(column(&first, "player"), json!(["kim", "Zoë"]));
    assert_eq!(column(&first, "score"), json!([1, 4]));

    kim.does("join 13");
    zoe.does_all(["resume 14", "resign"]);
    let rematch = standings(&mut ada, 13)["standings"].clone();
    assert_eq!(column(&rematch, "player"), json!(["Zoë", "kim"]));
}

#[test]
fn a_series_keeps_its_points_and_goes_on() {
    let server = server();
    let mut ada = logged_in(&server, "ada");
    let series = standings(&mut ada, 15);
    assert_eq!((&series["stage"], &series["round"]), (&json!("between"), &json!(1)));
    assert_eq!(column(&series["totals"], "player"), json!(["Zoë", "kim"]));
    assert_eq!(column(&series["totals"], "points"), json!([2, 0]));

    ada.does_all(["resume 15", "start", "finish"]);
    let series = standings(&mut server.bot(), 15);
    assert_eq!((&series["stage"], &series["round"]), (&json!("over"), &json!(2)));
    assert_eq!(column(&series["totals"], "points"), json!([2, 0]));
}

#[test]
fn a_class_keeps_its_list_and_its_marks_and_homework_goes_on() {
    let server = server();
    let grid = logged_in(&server, "ada").does("class 7B").info("class").clone();
    assert_eq!(
        column(&grid["assignments"], "due"),
        json!(["2999-01-01T09:30:00+09:00", "2020-01-01T23:59:59+09:00", null])
    );
    assert_eq!(column(&grid["pupils"], "slip_unused"), json!([false, false, true]));
    assert_eq!(grid["pupils"][0]["work"][1]["late"], true);

    logged_in(&server, "kim").does_all(["resume 20", "restart", WIN]);
    assert_eq!(
        printed(server.admin(&["gradebook"])),
        "\u{feff}name,username,id,sums,tunnel,lesson\r\n\
         Zoë Ball,Zoë,007,62,50,100\r\n\
         Kim Lee,kim,008,100,,0\r\n\
         Ned New,ned,009,35,,\r\n"
    );
}

#[test]
fn a_deletion_that_was_cut_short_can_be_finished() {
    let server = server();
    assert_has(&printed(server.admin(&["delete", "half", "--yes"])), "half is deleted.");
    let mut bot = server.bot();
    bot.is_refused("replay 21", "not_found");
    bot.does("login half");
    bot.is_refused(PASSWORD, "bad_login");
}
