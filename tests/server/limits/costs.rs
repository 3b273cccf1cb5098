//! What one address can make the server store and log. CPU time is for the benchmark to measure.

use serde_json::Value;

use crate::class::submissions::{BOARD, submits};
use crate::harness::{Bot, GAME01, PASSWORD, Server, Setup};
use crate::storage::printed;

/// The limits are on, and only lines come quicker than usual.
fn limited() -> Setup {
    Setup::new().limit("lines_per_second", 100_000)
}

#[test]
fn every_game_of_a_round_counts_towards_the_days_limit() {
    let server = limited().limit("moves_per_address_per_day", 50).start();
    let mut referee = server.bot();
    referee.does("race quest referee rounds 100");
    for _ in 0..10 {
        server.bot().does("join 1");
    }
    // Eleven guests, the race and ten places leave 28, which the third round uses up.
    for _ in 0..3 {
        referee.does_all(["start", "finish"]);
    }
    referee.is_refused("start", "daily_limit");
    referee.does("finish");
}

#[test]
fn the_log_that_one_address_causes_is_bounded() {
    let server = limited().start();
    let mut bot = server.bot();
    for number in 0..3_000 {
        bot.does(&format!("name ada{number}"));
    }
    let log = finished_log(server);
    assert!((1_000..1_200).contains(&log.matches("renamed").count()));
    assert_eq!(log.matches("too many log lines from one address").count(), 1);
}

#[test]
fn thirty_pupils_behind_one_address_get_through_a_lesson_under_the_defaults() {
    let server = Setup::new().limit("lines_per_second", 20).start();
    let mut teacher = server.account("teacher");
    teacher.does("race zero game01 referee rounds 2");
    let is_a_scene = |object: &Value| object["type"] == "scene";
    let mut class: Vec<Bot> = (0..30).map(|_| server.bot()).collect();
    for (number, pupil) in class.iter_mut().enumerate() {
        pupil.does_all(["join 1", &format!("register pupil{number}"), PASSWORD, PASSWORD]);
    }
    teacher.does("start");
    for pupil in &mut class {
        pupil.until(is_a_scene);
        pupil.does_all(GAME01);
    }
    teacher.does_all(["start", "finish", "results"]);
    for pupil in &mut class {
        pupil.does_all(["look", "scores game01", "zero new easy", "hint", "resign", "review"]);
        assert!(submits(pupil, "homework", BOARD).error_code().is_none());
    }
    assert_eq!(printed(server.admin(&["results", "--race", "1"])).lines().count(), 61);
    assert!(!finished_log(server).contains("too many log lines"));
}

fn finished_log(mut server: Server) -> String {
    server.stop(rustix::process::Signal::TERM);
    server.await_log("stopping")
}
