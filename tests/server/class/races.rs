//! A race as an assignment.

use serde_json::json;

use super::{class_of_two, enrols, grid, logs_in};
use crate::harness::{Bot, GAME01, PASSWORD, Server, assert_has};
use crate::rivals::series::play_all;
use crate::storage::column;

pub(super) fn awaits_game(racer: &mut Bot) {
    racer.until(|object| object["type"] == "scene" && object["seq"] == 0);
}

#[test]
fn a_classs_race_admits_only_its_pupils_each_once() {
    let server = Server::start();
    let [mut teacher, mut ada, mut bo] = class_of_two(&server);
    let mut early = server.bot_named("early");
    teacher.does("race zero game01 referee");
    early.does("join 1");
    teacher.does("assign lesson race 1");
    early.until(|object| object["topic"] == "removed");
    early.is_refused("join 1", "not_in_class");
    server.account("cy").is_refused("join teach", "not_in_class");
    teacher.is_refused("admit cy", "not_in_class");
    teacher.is_refused("assign other race 99", "not_found");

    ada.does("homework lesson");
    bo.does("join 1");
    assert_eq!(
        column(&teacher.does("standings").info("race")["standings"], "player"),
        json!(["ada", "bo"])
    );
    teacher.does("start");
    awaits_game(&mut ada);
    ada.does("resign");
    ada.is_refused("homework lesson", "not_open");
    assert_eq!(grid(&mut teacher, "status"), json!([["begun"], ["begun"]]));
}

#[test]
fn a_race_is_marked_by_its_points_and_a_private_pupils_game_opens_to_the_teacher() {
    let mut server = Server::start();
    let mut teacher = super::teacher(&server);
    let slips = enrols(&mut teacher, "7B", "ada\nbo\ncy");
    let [mut ada, mut bo] = [0, 1].map(|pupil| logs_in(&server, &slips[pupil]));
    teacher.does_all(["race zero game01 referee", "assign lesson race 1"]);
    ada.does_all(["private on", "block teach", "join 1"]);
    bo.does("join 1");
    teacher.does("start");
    awaits_game(&mut ada);
    ada.does_all(GAME01);
    teacher.does("finish");
    assert_eq!(grid(&mut teacher, "mark"), json!([[100], [0], [null]]));
    assert_eq!(teacher.does("class").info("class")["assignments"][0]["closed"], true);

    server.crash_and_restart();
    let replay = format!("replay {}", ada.game());
    logs_in(&server, &["teach".into(), PASSWORD.into()]).does(&replay);
    logs_in(&server, &slips[1]).is_refused(&replay, "not_found");
}

#[test]
fn a_series_has_marks_after_its_first_round_which_a_removed_racer_keeps() {
    let server = Server::start();
    let [mut teacher, mut ada, mut bo] = class_of_two(&server);
    teacher.does_all(["race zero game01 rounds 2 referee", "assign cup race 1"]);
    ada.does("homework cup");
    bo.does("homework cup");
    teacher.does("start");
    awaits_game(&mut ada);
    ada.does_all(GAME01);
    teacher.does("finish");
    assert_eq!(grid(&mut teacher, "mark"), json!([[100], [0]]));
    teacher.does_all(["remove ada", "start"]);
    assert_eq!(grid(&mut teacher, "mark"), json!([[100], [0]]));
}

#[test]
fn a_mark_is_called_provisional_until_its_series_is_over_or_a_host_gives_one() {
    let server = Server::start();
    let [mut teacher, mut ada, mut bo] = class_of_two(&server);
    let text = |bot: &mut Bot, line, topic| {
        bot.does(line).info(topic)["text"].as_str().unwrap().replace('\n', " ")
    };
    teacher.does_all(["race zero game01 rounds 2 referee", "assign cup race 1"]);
    ada.does("homework cup");
    bo.does("homework cup");
    teacher.does("start");
    awaits_game(&mut ada);
    ada.does_all(GAME01);
    teacher.does_all(["finish", "mark bo cup 40"]);
    assert_has(&text(&mut ada, "homework", "homework"), "100 provisional");
    assert_has(&text(&mut teacher, "work ada cup", "work"), "provisional until the series is over");
    assert_eq!(text(&mut teacher, "class", "class").matches("provisional").count(), 1);

    teacher.does_all(["start", "finish"]);
    assert_has(&text(&mut teacher, "work ada cup", "work"), "Its mark is 100 of 100.");
}

#[test]
fn a_race_that_is_called_off_says_so() {
    let server = Server::start();
    let [mut teacher, mut ada, _bo] = class_of_two(&server);
    teacher.does_all(["race zero game01 referee", "assign lesson race 1", "finish"]);
    let homework = ada.does("homework");
    assert_eq!(homework.info("homework")["assignments"][0]["about"], "a race that was called off");
    ada.is_refused("homework lesson", "not_open");
}

#[test]
fn a_series_of_rivals_is_marked_by_its_points() {
    let server = Server::start();
    let [mut teacher, ada, bo] = class_of_two(&server);
    teacher.does_all(["race rivals rounds 1 referee", "assign contest race 1"]);
    let mut pupils = [ada, bo];
    for pupil in &mut pupils {
        pupil.does("homework contest");
    }
    teacher.does("start");
    for pupil in &mut pupils {
        pupil.until(|object| object["phase"] == "order");
    }
    pupils[1].does("resign");
    play_all(&mut pupils[..1]);
    let has_a_winner = pupils[0].scene["summary"]["outcome"] == "delivered";
    assert_eq!(grid(&mut teacher, "mark"), json!([[if has_a_winner { 100 } else { 0 }], [0]]));
}
