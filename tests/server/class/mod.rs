//! What a teacher does: accounts from a list, assignments, work that is handed in, and marks.

mod gradebook;
mod homework;
mod lists;
mod making;
mod privacy;
mod races;
pub(crate) mod results;
pub(crate) mod submissions;
mod term;

use std::fs::File;
use std::process::Output;

use serde_json::Value;

use crate::harness::{Bot, CommandExt, Reply, Server, questline};
use crate::storage::printed;

/// A due date that has passed, and one that will not.
const PAST: &str = "2020-01-01";
const FUTURE: &str = "2999-01-01";

/// Runs `admin add` on a list.
pub(crate) fn add_from(server: &Server, list: impl AsRef<[u8]>, flags: &[&str]) -> Output {
    std::fs::write(server.path("class.csv"), list).unwrap();
    let list = File::open(server.path("class.csv")).unwrap();
    questline(&server.path("")).args(["admin", "add"]).args(flags).stdin(list).run_in_time()
}

/// The name and the password of each account that `admin add` has made.
#[track_caller]
pub(crate) fn slips(added: Output) -> Vec<Vec<String>> {
    let csv = printed(added);
    assert!(csv.starts_with("\u{feff}name,password"), "{csv:?}");
    results::records(&csv)
}

#[track_caller]
pub(crate) fn logs_in(server: &Server, slip: &[String]) -> Bot {
    let mut bot = server.bot();
    bot.does_all([&format!("login {}", slip[0]), &*slip[1]]);
    bot
}

#[track_caller]
fn teacher(server: &Server) -> Bot {
    let teacher = server.account("teach");
    printed(server.admin(&["grant", "teach"]));
    teacher
}

/// Pastes a list, and returns the reply to its closing dot.
#[track_caller]
fn pastes(teacher: &mut Bot, command: &str, list: &str) -> Reply {
    teacher.does(command);
    for line in list.lines() {
        teacher.does(line);
    }
    teacher.types(".")
}

/// Makes a class, and returns its new pupils' names and passwords.
#[track_caller]
fn enrols(teacher: &mut Bot, class: &str, list: &str) -> Vec<Vec<String>> {
    assert_eq!(pastes(teacher, &format!("classlist {class}"), list).error_code(), None);
    let made = teacher.does("enrol");
    let slip =
        |slip: &Value| ["name", "password"].map(|it| slip[it].as_str().unwrap().into()).into();
    made.info("slips")["slips"].as_array().unwrap().iter().map(slip).collect()
}

/// The class 7B of `ada` and `bo`, and its teacher, all signed in.
#[track_caller]
fn class_of_two(server: &Server) -> [Bot; 3] {
    let mut teacher = teacher(server);
    let slips = enrols(&mut teacher, "7B", "ada\nbo");
    [teacher, logs_in(server, &slips[0]), logs_in(server, &slips[1])]
}

/// One field of every cell in the grid of 7B, a pupil to a row.
#[track_caller]
fn grid(teacher: &mut Bot, field: &str) -> Value {
    let reply = teacher.does("class 7B");
    let pupils = reply.info("class")["pupils"].as_array().unwrap();
    pupils.iter().map(|pupil| crate::storage::column(&pupil["work"], field)).collect()
}
