//! A term with no assignments: a race of guests, files that are handed in, and a series.

use serde_json::json;

use crate::class::races::awaits_game;
use crate::class::results::results;
use crate::class::submissions::{MAZE, submits};
use crate::class::{add_from, logs_in, slips};
use crate::harness::{Bot, GAME01, Server};
use crate::storage::{column, printed};

/// Race 1, in which `bo` loses their code and `cy` is late. Returns `ada`, who is still a guest.
fn first_lesson(server: &Server, teacher: &mut Bot) -> Bot {
    teacher.does("race zero game01 referee minutes 10");
    let [mut ada, mut bo, mut cy] = ["ada", "bo", "cy"].map(|name| server.bot_named(name));
    ada.does("join 1");
    bo.does("join teacher");
    teacher.does("start");
    [&mut ada, &mut bo].into_iter().for_each(awaits_game);
    ada.does_all(GAME01);
    bo.does(GAME01[0]);
    drop(bo);

    cy.is_refused("join 1", "not_open");
    teacher.does("admit cy");
    cy.does("join 1");
    let code = teacher.does("recode bo").info("host")["code"].as_str().unwrap().to_owned();
    server.bot().does_all([&*format!("resume {code}"), GAME01[1], GAME01[2]]);
    teacher.does("finish");
    ada.until(|object| object["over"] == true);
    ada
}

#[test]
fn a_race_then_homework_then_a_series_all_reach_the_marks() {
    let mut server = Server::start();
    let staff = slips(server.admin(&["add", "teacher"]));
    printed(server.admin(&["grant", "teacher"]));
    let mut ada = first_lesson(&server, &mut logs_in(&server, &staff[0]));

    let list = "First name;Surname\r\nAda;Byron\r\nBo;Møller\r\n";
    let class = slips(add_from(&server, list, &[]));
    ada.does_all(["login Ada_Byron", &class[0][1]]);
    assert_eq!(submits(&mut ada, "week-3", "1\n1\n1\n1").error_code(), None);
    assert_eq!(submits(&mut logs_in(&server, &class[1]), "week-3", MAZE).error_code(), None);

    server.crash_and_restart();
    let mut teacher = logs_in(&server, &staff[0]);
    let handed_in = column(&teacher.does("submissions").info("submissions")["submissions"], "name");
    assert_eq!(handed_in, json!(["Bo_Møller/week-3", "Ada_Byron/week-3"]));
    teacher.does("race zero ada_byron/week-3 rounds 2 referee");
    let mut pupils = [0, 1].map(|pupil| logs_in(&server, &class[pupil]));
    for pupil in &mut pupils {
        pupil.does("join teacher");
    }
    teacher.does("start");
    for (pupil, line) in pupils.iter_mut().zip(["resign", "5 0 0"]) {
        awaits_game(pupil);
        pupil.does(line);
    }
    // The second round is on a new board, which no one clears.
    teacher.does("start");
    for pupil in &mut pupils {
        awaits_game(pupil);
        pupil.does("resign");
    }
    let last = teacher.until(|object| object["over"] == true).pop().unwrap();
    assert_eq!(column(&last["totals"], "points"), json!([2, 0]));

    let series = results(&server, &["--race", "5"]);
    assert_eq!(series[0], "7 Bo_Møller true 5 zero Ada_Byron/week-3 won 1 1 true");
    assert_eq!(series[1], "6 Ada_Byron true 5 zero Ada_Byron/week-3 resigned   true");
    assert!(series[2].starts_with("9 Ada_Byron"));
    assert!(series[2].ends_with("resigned   true"));
    assert_eq!(series.len(), 4);
    let first_race = [
        "2 ada false 1 zero game01 won 4 1 true",
        "3 bo false 1 zero game01 won 4 2 true",
        "4 cy false 1 zero game01 out_of_time   true",
    ];
    assert_eq!(results(&server, &["--since", "2020-01-01"])[..3], first_race);
}
