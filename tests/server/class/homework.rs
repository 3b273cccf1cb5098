//! Puzzles that are set as homework.

use jiff::Timestamp;
use serde_json::json;

use super::{FUTURE, PAST, class_of_two, enrols, grid, logs_in, teacher};
use crate::harness::{GAME01, Server, Setup, assert_has};
use crate::storage::{column, printed};

/// `5 0 0` takes one from a single cell. So this board takes two steps, and its target is one.
const OUT_OF_REACH: &str = "1\n1\n2\n1";

#[test]
fn a_pupil_is_told_what_is_due_as_they_sign_in_and_as_it_is_set() {
    let server = Server::start();
    let mut teacher = teacher(&server);
    let slips = enrols(&mut teacher, "7B", "ada");
    teacher.does("timezone america/new_york");
    teacher.does("assign week-1 zero game01 due 2999-07-02");

    let mut ada = server.bot();
    let welcome = ada.does_all(["login ada", &slips[0][1]]);
    let set = &welcome.info("homework")["assignments"][0];
    assert_eq!(set["due"], "2999-07-02T23:59:59-04:00");
    assert_eq!(set["status"], "missing");
    assert_has(welcome.info("homework")["text"].as_str().unwrap(), "'homework week-1' starts");

    teacher.does("assign week-2 quest new easy class 7b");
    ada.until(|object| object["topic"] == "assignment" && object["name"] == "week-2");
    teacher.is_refused("assign WEEK-2 zero", "name_taken");
    teacher.is_refused("assign week-3 zero due 02/07/2999", "usage");
    teacher.is_refused("assign week-3 zero nowhere", "not_found");
    ada.is_refused("homework week-3", "not_found");
}

#[test]
fn the_best_result_is_the_mark_and_late_work_is_shown_as_late() {
    let mut server = Server::start();
    let [mut teacher, mut ada, mut bo] = class_of_two(&server);
    teacher.does(&format!("assign soon zero game01 due {FUTURE}"));
    ada.does_all(["homework soon", GAME01[0]]);
    assert_eq!(grid(&mut teacher, "status"), json!([["begun"], ["missing"]]));
    ada.does_all(["leave", "homework soon", GAME01[1]]);
    assert_eq!(ada.does(GAME01[2]).info("assignment")["mark"], 100);
    ada.does_all(["again", "resign"]);
    bo.does_all(["homework soon", "resign"]);
    assert_eq!(grid(&mut teacher, "mark"), json!([[100], [0]]));
    assert_eq!(grid(&mut teacher, "late"), json!([[null], [null]]));

    teacher.does(&format!("assign soon due {}", Timestamp::now()));
    // Started by its own name, it is still homework.
    bo.does("zero game01");
    bo.does_all(GAME01);
    assert_eq!(grid(&mut teacher, "late"), json!([[null], [true]]));
    assert_eq!(grid(&mut teacher, "on_time"), json!([[null], [0]]));
    server.crash_and_restart();
    assert_eq!(printed(server.admin(&["gradebook"])), "\u{feff}name,soon\r\nada,100\r\nbo,100\r\n");
}

#[test]
fn the_mark_that_a_pupil_had_on_time_follows_a_due_date_that_is_moved() {
    let server = Server::start();
    let [mut teacher, mut ada, mut bo] = class_of_two(&server);
    teacher.does(&format!("assign hw zero game01 due {FUTURE}"));
    ada.does("homework hw");
    ada.does_all(GAME01);
    teacher.does(&format!("assign hw due {PAST}"));
    assert_eq!(grid(&mut teacher, "late"), json!([[true], [null]]));
    assert_eq!(grid(&mut teacher, "on_time"), json!([[null], [null]]));

    // Bo's first try is late, until the date is put off.
    bo.does_all(["homework hw", "resign"]);
    let due = Timestamp::now();
    teacher.does(&format!("assign hw due {due}"));
    bo.does("homework hw");
    bo.does_all(GAME01);
    assert_eq!(grid(&mut teacher, "late"), json!([[null], [true]]));
    assert_eq!(grid(&mut teacher, "on_time"), json!([[null], [0]]));

    teacher.does(&format!("assign hw due {FUTURE}"));
    teacher.does(&format!("assign hw due {due}"));
    assert_eq!(grid(&mut teacher, "on_time"), json!([[null], [0]]));
}

#[test]
fn there_is_no_help_until_it_is_due_and_then_help_neither_earns_nor_loses_a_mark() {
    let server = Setup::new().file("boards/far.txt", OUT_OF_REACH).start();
    let [mut teacher, mut ada, mut bo] = class_of_two(&server);
    teacher.does(&format!("assign hw zero far due {FUTURE}"));
    bo.does_all(["homework hw", "5 0 0"]);
    bo.is_refused("hint", "hidden");
    bo.is_refused("undo", "hidden");
    bo.does("resign");
    bo.is_refused("review", "hidden");
    bo.does_all(["zero game01", "hint", "leave", "race zero far", "start", "resign"]);
    assert_eq!(bo.does("podium").info("podium")["best"], json!(null));
    // Over its target, the game goes on, and yet it has a mark and a replay.
    ada.does_all(["homework hw", "5 0 0", "5 0 0"]);
    assert_eq!(grid(&mut teacher, "mark"), json!([[75], [0]]));
    teacher.does(&format!("replay {}", ada.game()));

    teacher.does(&format!("assign hw due {PAST}"));
    ada.does_all(["restart", "hint", "resign"]);
    bo.does_all(["review", "homework hw", "hint", "5 0 0", "5 0 0"]);
    assert_eq!(grid(&mut teacher, "mark"), json!([[75], [0]]));
}

#[test]
fn with_new_each_pupil_has_a_puzzle_of_their_own_that_stays_the_same() {
    let server = Server::start();
    let [mut teacher, mut ada, mut bo] = class_of_two(&server);
    teacher.does("assign hw zero new easy");
    ada.does("homework hw");
    bo.does("homework hw");
    let board = ada.scene["board"].clone();
    assert_ne!(board, bo.scene["board"]);
    ada.does_all(["resign", "again"]);
    ada.is_refused("hint", "hidden");
    ada.does_all(["resign", "homework hw"]);
    assert_eq!(ada.scene["board"], board);
}

#[test]
fn a_quest_by_its_shortest_way_gets_full_marks_unless_its_dice_were_chosen() {
    let server = Setup::new().file("labyrinths/door.txt", "1,0,100,0,0").start();
    let [mut teacher, mut ada, mut bo] = class_of_two(&server);
    teacher.does("assign hw quest door");
    bo.does("quest door seed 1");
    bo.finishes_quest();
    // A fight in the one cave can be lost, though seldom.
    let delivers = |_| {
        ada.does("homework hw");
        ada.finishes_quest();
        ada.scene["summary"]["outcome"] == "delivered"
    };
    assert!((0..50).any(delivers));
    assert_eq!(grid(&mut teacher, "mark"), json!([[100], [null]]));
}

#[test]
fn a_teachers_mark_stands_until_it_is_taken_back() {
    let server = Server::start();
    let [mut teacher, mut ada, _bo] = class_of_two(&server);
    teacher.does("assign hw zero game01");
    teacher.does("mark ada hw 60");
    ada.until(|object| object["topic"] == "assignment" && object["mark"] == 60);
    ada.does("homework hw");
    ada.does_all(GAME01);
    assert_eq!(grid(&mut teacher, "mark"), json!([[60], [null]]));
    for wrong in ["101", "-1", "good", ""] {
        teacher.is_refused(&format!("mark ada hw {wrong}"), "usage");
    }
    assert_eq!(teacher.does("mark ada hw auto").info("work")["work"]["mark"], 100);

    teacher.does_all(["unassign hw", "assign hw zero game01"]);
    assert_eq!(grid(&mut teacher, "mark"), json!([[null], [null]]));
}

#[test]
fn two_classes_may_each_have_an_assignment_of_one_name() {
    let server = Server::start();
    let mut teacher = teacher(&server);
    let list = "Name,ID\nada,71";
    let slips = enrols(&mut teacher, "7B", list);
    enrols(&mut teacher, "Code club", list);
    teacher.is_refused("assign hw zero game01", "usage");
    teacher.does("assign hw zero game01 class 7B");
    teacher.does(&format!("assign hw zero spark class Code club due {FUTURE}"));
    let mut ada = logs_in(&server, &slips[0]);
    ada.is_refused("homework hw", "usage");
    ada.does("homework hw class code club");
    assert_eq!(ada.scene["name"], "spark");
    teacher.is_refused("unassign hw", "usage");
    teacher.does("unassign hw class Code club");
    assert_eq!(
        column(&ada.does("homework").info("homework")["assignments"], "class"),
        json!(["7B"])
    );
}
