//! `admin add`, `admin results` and `results`.

use std::fs::File;
use std::process::Output;

use crate::harness::CommandExt;
use crate::harness::{Bot, GAME01, Server, Setup, assert_has, questline};
use crate::storage::{complaint, edit_database, printed};

const HEADER: &str = "game,player,account,race,kind,name,outcome,score,rank,seconds,ranked,ended";

/// The rows of a CSV file, whose first must be `header`.
#[track_caller]
pub(crate) fn rows(csv: &str, header: &str) -> Vec<Vec<String>> {
    assert!(csv.starts_with(&format!("\u{feff}{header}\r\n")), "{csv:?}");
    let records = csv::Reader::from_reader(csv.as_bytes()).into_records();
    records.map(|record| record.unwrap().iter().map(String::from).collect()).collect()
}

/// Each row of `admin results`, without the two columns that depend on the clock.
#[track_caller]
pub(crate) fn results(server: &Server, flags: &[&str]) -> Vec<String> {
    let rows = rows(&printed(server.admin(&[&["results"], flags].concat())), HEADER);
    rows.iter().map(|row| [&row[..9], &row[10..11]].concat().join(" ")).collect()
}

pub(crate) fn add_from(server: &Server, list: impl AsRef<[u8]>) -> Output {
    std::fs::write(server.path("class.csv"), list).unwrap();
    let list = File::open(server.path("class.csv")).unwrap();
    questline(&server.path("")).args(["admin", "add"]).stdin(list).run_in_time()
}

#[track_caller]
pub(crate) fn logs_in(server: &Server, row: &[String]) -> Bot {
    let mut bot = server.bot();
    bot.does_all([&format!("login {}", row[0]), &*row[1]]);
    bot
}

#[test]
fn a_class_list_becomes_accounts_that_no_guest_of_the_running_server_shares() {
    let mut server = Server::start();
    let mut early = server.bot();
    let made = rows(
        &printed(add_from(&server, b"Name;Form\r\nZo\xeb Ball;7\r\nada;7\r\n")),
        "name,password",
    );
    assert_eq!([&made[0][0], &made[1][0]], ["Zoë_Ball", "ada"]);
    assert_ne!(made[0][1], made[1][1]);

    // The server has given out, and will give out, ids that are in no table yet.
    early.does("zero game01");
    server.bot().does("zero game01");
    server.bot().is_refused("name ADA", "name_taken");
    for row in &made {
        let mut pupil = logs_in(&server, row);
        pupil.is_refused("resume", "not_found");
        pupil.does_all(["zero game01", GAME01[0]]);
    }
    server.crash_and_restart();
    let late = rows(&printed(server.admin(&["add", "bo"])), "name,password");
    logs_in(&server, &late[0]).is_refused("resume", "not_found");
    logs_in(&server, &made[1]).does_all(["resume", GAME01[1], GAME01[2]]);
    assert_eq!(results(&server, &[]), ["4 ada true  zero game01 won 4  true"]);
}

#[test]
fn one_bad_name_makes_no_account_and_all_are_named() {
    let server = Server::start();
    server.account("ada");
    let told = complaint(add_from(&server, "bo\nAda\ncy\nBO\n"));
    assert_has(&told, "list:2: 'Ada' is taken");
    assert_has(&told, "list:4: 'BO' is too like 'bo' before it");
    assert_has(&complaint(server.admin(&["add", "cy", "guest7"])), "'guest7': Names like");
    assert_has(&complaint(server.admin(&["add"])), "There are no names");
    server.bot().does_all(["name bo", "name cy"]);
}

#[test]
fn a_race_has_the_same_results_from_the_shell_and_for_its_owner() {
    let server = Setup::new().file("boards/=sum, \"x\".txt", "1\n1\n1\n1").start();
    let (mut teacher, mut zoe, mut minus) =
        (server.account("teach"), server.account("Zoë"), server.bot_named("-cmd"));
    teacher.does("race zero =sum, \"x\" referee");
    minus.does("join 1");
    zoe.does("join 1");
    teacher.does("start");
    zoe.until(|object| object["type"] == "scene");
    zoe.does("5 0 0");
    assert_has(
        &String::from_utf8_lossy(&server.admin(&["results", "--race", "1"]).stderr),
        "not over",
    );
    teacher.does("finish");

    let expected = [
        "3 Zoë true 1 zero '=sum, \"x\" won 1 1 true",
        "2 '-cmd false 1 zero '=sum, \"x\" out_of_time  2 true",
    ];
    assert_eq!(results(&server, &["--race", "1"]), expected);
    assert_eq!(results(&server, &[]), [expected[1], expected[0]]);
    // As if the round had begun ten minutes before Zoë was let in, which counts towards her time.
    edit_database(
        &server,
        "UPDATE games SET created = (SELECT scored - 600000000 FROM games WHERE id = 3) WHERE id = 2",
    );
    assert_eq!(rows(&printed(server.admin(&["results", "--race", "1"])), HEADER)[0][9], "600");
    let from_the_shell = printed(server.admin(&["results", "--race", "1"]));
    assert_eq!(teacher.does("results").info("results")["csv"], from_the_shell);
    zoe.is_refused("results 1", "not_owner");
    teacher.is_refused("results 2", "not_found");
    assert_has(&complaint(server.admin(&["results", "--race", "2"])), "there is no race 2");
}

#[test]
fn results_go_by_the_day_that_a_game_ended_and_past_any_number_of_games() {
    let server = Server::start();
    let mut ada = server.bot_named("ada");
    ada.does("zero game01");
    ada.does_all(GAME01);
    ada.does("zero game01");
    // 1,200 copies of game 1, which end a minute apart from 2026-01-01 23:00, after 90 seconds.
    edit_database(
        &server,
        "WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 1199),
           times(i, at) AS (SELECT i, (unixepoch('2026-01-01 23:00') + 60 * i) * 1000000 FROM n)
         INSERT INTO games (id, course, name, seed, ranked, shared, created, outcome, ended)
           SELECT 10 + i, 1, 'old', 0, 0, 0, at - 90000000, 'lost', at FROM times;
         INSERT INTO seats (game, place, player, resigned, private, playing, kind)
           SELECT id, 0, player, 0, 0, 0, kind FROM games, seats WHERE id >= 10 AND game = 1;
         UPDATE games SET ended = 0 WHERE id = 1;",
    );
    assert_eq!(results(&server, &[]).len(), 1_201);
    let since = rows(&printed(server.admin(&["results", "--since", "2026-01-02"])), HEADER);
    assert_eq!(since.len(), 1_140);
    assert_eq!(since[0].join(","), "70,ada,false,,zero,old,lost,,,90,false,2026-01-02 00:00:00");
    assert_eq!(server.admin(&["results", "--since", "01/02/2026"]).status.code(), Some(2));
}

#[test]
fn each_player_of_a_shared_game_has_an_outcome_of_their_own() {
    let server = Server::start();
    let (mut ada, mut bo) = (server.bot_named("ada"), server.bot_named("bo"));
    ada.does("invite cellar");
    bo.does("join 1 dwarf");
    ada.does("start");
    bo.does("resign");
    ada.does("look");
    ada.finishes_quest();
    let outcomes = results(&server, &[]);
    let outcome = ada.scene["summary"]["outcome"].as_str().unwrap();
    assert!(
        outcomes[0].starts_with(&format!("1 ada false  quest cellar {outcome}")),
        "{outcomes:?}"
    );
    assert_eq!(outcomes[1..], ["1 bo false  quest cellar resigned   true"]);
}
