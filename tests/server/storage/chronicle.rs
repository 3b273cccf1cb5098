//! `fellowship.txt` in the data folder.

use std::fs;

use crate::harness::{Server, Setup, assert_has};

const FILE: &str = "questline-data/fellowship.txt";
const OLDER_FILE: &str = "questline-data/fellowship.1.txt";

fn finishes_a_quest(server: &Server, name: &str) {
    let mut player = server.bot_named(name);
    player.does("quest cellar seed 7");
    player.finishes_quest();
}

fn headings(server: &Server) -> Vec<String> {
    let text = fs::read_to_string(server.path(FILE)).unwrap();
    let headings = text.lines().filter_map(|line| line.strip_prefix("== "));
    headings.map(|heading| heading.rsplit_once(", ").unwrap().0.into()).collect()
}

#[test]
fn each_quest_is_added_under_a_heading_and_boards_are_not() {
    let mut server = Server::start();
    finishes_a_quest(&server, "ada");
    server.bot().does_all(["zero", "resign"]);
    server.crash_and_restart();
    finishes_a_quest(&server, "bob");
    assert_eq!(
        headings(&server),
        ["Game 1: cellar, played by ada", "Game 3: cellar, played by bob"]
    );
    assert_has(&fs::read_to_string(server.path(FILE)).unwrap(), "Fight success rate");
}

#[test]
fn the_file_is_rotated_before_it_passes_ten_mebibytes() {
    let nearly_full = "-".repeat((10 << 20) - 20);
    let server = Setup::new().file(FILE, &nearly_full).file(OLDER_FILE, "oldest").start();
    finishes_a_quest(&server, "ada");
    assert_eq!(headings(&server), ["Game 1: cellar, played by ada"]);
    assert!(fs::read_to_string(server.path(OLDER_FILE)).unwrap() == nearly_full);
}

#[test]
fn a_failure_to_write_it_is_only_logged() {
    let server = Setup::new().file(&format!("{FILE}/a folder is in the way"), "").start();
    finishes_a_quest(&server, "ada");
    server.await_log("cannot write fellowship.txt");
    let mut reader = server.bot();
    reader.does("replay 1");
    assert_eq!(reader.scene["phase"], "over");
}
