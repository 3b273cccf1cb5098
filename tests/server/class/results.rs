//! `admin results` and `results`.

use crate::harness::{GAME01, Server, Setup, assert_has};
use crate::storage::{complaint, edit_database, printed};

const HEADER: &str =
    "game,player,account,race,kind,name,outcome,score,rank,seconds,ranked,ended,round,points,total";

/// The rows of a CSV file, whose first must be `header`.
#[track_caller]
fn rows(csv: &str, header: &str) -> Vec<Vec<String>> {
    assert!(csv.starts_with(&format!("\u{feff}{header}\r\n")), "{csv:?}");
    records(csv)
}

/// The rows after the first.
pub(super) fn records(csv: &str) -> Vec<Vec<String>> {
    let records = csv::Reader::from_reader(csv.as_bytes()).into_records();
    records.map(|record| record.unwrap().iter().map(String::from).collect()).collect()
}

/// Each row of `admin results`, without the two columns that depend on the clock.
#[track_caller]
pub(crate) fn results(server: &Server, flags: &[&str]) -> Vec<String> {
    let rows = rows(&printed(server.admin(&[&["results"], flags].concat())), HEADER);
    rows.iter().map(|row| [&row[..9], &row[10..11]].concat().join(" ")).collect()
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
        "2 '-cmd false 1 zero '=sum, \"x\" out_of_time   true",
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
    assert_eq!(since[0].join(","), "70,ada,false,,zero,old,lost,,,90,false,2026-01-02 00:00:00,,,");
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

#[test]
fn a_series_results_give_what_its_standings_give() {
    let server = Setup::new().file("labyrinths/door.txt", "1,0,100,0,0").start();
    let mut teacher = server.bot_named("teach");
    teacher.does("race quest door rounds 2 referee");
    let mut racers = ["ada", "bo", "cy"].map(|name| server.bot_named(name));
    for racer in &mut racers {
        racer.does("join 1");
    }
    for _round in 0..2 {
        teacher.does("start");
        // `ada` is the first to end each round, and all who play on have the same dice.
        for (racer, resigns) in racers.iter_mut().zip([true, false, false]) {
            racer.until(|object| object["type"] == "scene" && object["seq"] == 0);
            if resigns {
                racer.does("resign");
            } else {
                racer.finishes_quest();
            }
        }
    }
    let last = teacher.until(|object| object["over"] == true).pop().unwrap();
    let rows = rows(teacher.does("results 1").info("results")["csv"].as_str().unwrap(), HEADER);
    assert_eq!(Vec::from_iter(rows.iter().map(|row| &*row[12])), ["1", "1", "1", "2", "2", "2"]);
    for row in &rows {
        let expected = if row[7].is_empty() { ["", "0"] } else { ["1", "3"] };
        assert_eq!([&row[8], &row[13]], expected, "{row:?}");
    }
    for total in last["totals"].as_array().unwrap() {
        let own = Vec::from_iter(rows.iter().filter(|row| total["player"] == *row[1]));
        let points: u64 = own.iter().map(|row| row[13].parse::<u64>().unwrap()).sum();
        assert_eq!(total["points"], points);
        assert_eq!(own[0][14], points.to_string());
    }
}
