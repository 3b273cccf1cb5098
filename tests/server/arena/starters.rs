//! The starter bots, in the arena and on a running server.

use std::process::{Command, Stdio};

use rustix::process::Signal;
use serde_json::json;

use super::{Desk, EXAMPLES};
use crate::harness::{ChildExt, Setup, assert_has};
use crate::storage::column;

const PYTHON: [&str; 2] = ["python3", "starter.py"];
const JAVA: [&str; 2] = ["java", "Starter.java"];

fn wins_most_easy_puzzles([program, file]: [&str; 2]) {
    let bot = format!("{program} {EXAMPLES}/{file}");
    for flags in ["zero --level easy", "quest --level easy", "rivals"] {
        let (report, errors) =
            Desk::new().json(&format!("{flags} --games 20 --seed 1"), &[&bot, "easy"]);
        let starter = &report["bots"][0];
        assert_eq!(starter["forfeits"], 0, "{errors}");
        assert!(starter["wins"].as_u64() > Some(10), "{flags}: {report}");
    }
}

fn signs_in_and_comes_back_after_a_restart([program, file]: [&str; 2]) {
    let mut server = Setup::new().limit("round_seconds", 600).start();
    let token = server.account("deep").does("token").info("token")["token"].clone();
    let mut ada = server.bot_named("ada");
    ada.does("race rivals rounds 2");
    let address = [server.address.ip().to_string(), server.address.port().to_string()];
    let mut command = Command::new(program);
    command.arg(format!("{EXAMPLES}/{file}")).args(address).args(["unused", "1"]);
    command.env("QUESTLINE_TOKEN", token.as_str().unwrap());
    let starter = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let race = ada.until(|it| it["standings"][1].is_object()).pop().unwrap();
    assert_eq!(column(&race["standings"], "player"), json!(["ada", "deep"]));

    ada.does("start");
    let code = ada.code.clone();
    server.stop(Signal::KILL);
    server.relaunch_on_the_same_port();
    let mut ada = server.bot();
    ada.does(&format!("resume {code}"));
    // With Ada out of it, a round ends only if the starter plays its game to the end.
    ada.client.send("resign\n");
    ada.until(|it| it["stage"] == "between");
    ada.client.send("start\nresign\n");
    let output = starter.output_in_time();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert_has(&String::from_utf8_lossy(&output.stdout), "is over, after 2 rounds");
}

#[test_with::executable("python3")]
#[test]
fn the_python_starter_wins_most_easy_puzzles() {
    wins_most_easy_puzzles(PYTHON);
}

#[test_with::executable("javac")]
#[test]
fn the_java_starter_wins_most_easy_puzzles() {
    wins_most_easy_puzzles(JAVA);
}

#[test_with::executable("python3")]
#[test]
fn the_python_starter_signs_in_and_comes_back_after_a_restart() {
    signs_in_and_comes_back_after_a_restart(PYTHON);
}

#[test_with::executable("javac")]
#[test]
fn the_java_starter_signs_in_and_comes_back_after_a_restart() {
    signs_in_and_comes_back_after_a_restart(JAVA);
}
