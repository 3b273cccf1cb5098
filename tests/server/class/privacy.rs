//! Who sees a pupil's data, and what does and does not remove it.

use serde_json::json;

use super::races::awaits_game;
use super::submissions::submits;
use super::{class_of_two, enrols, grid, logs_in, pastes, teacher};
use crate::harness::{GAME01, Server, assert_has};
use crate::storage::{column, printed};

const LIST: &str =
    "Name,Email\nAda Quillfeather,quill@school.example\nBo Marrowgate,marrow@school.example";

/// Whether any of the server's data files holds these letters.
fn is_on_disk(server: &Server, text: &str) -> bool {
    server.path("questline-data").read_dir().unwrap().any(|file| {
        let bytes = std::fs::read(file.unwrap().path()).unwrap();
        bytes.windows(text.len()).any(|window| window == text.as_bytes())
    })
}

#[test]
fn only_a_host_has_the_commands_of_a_class() {
    let server = Server::start();
    let [mut teacher, mut ada, _bo] = class_of_two(&server);
    teacher.does("assign hw zero game01");
    for line in [
        "classes",
        "class 7B",
        "gradebook",
        "work bo hw",
        "mark ada hw 100",
        "assign x zero",
        "unassign hw",
        "newpassword bo",
        "newslips",
        "unenrol bo",
        "delete bo yes",
        "enrol",
        "timezone UTC",
    ] {
        ada.is_refused(line, "not_host");
    }
    assert_eq!(pastes(&mut ada, "classlist 7B", "cy").error_code(), Some("not_host"));
    assert_eq!(server.bot().does("homework").info("homework")["assignments"], json!([]));
}

#[test]
fn a_game_of_homework_is_seen_by_its_pupil_and_the_hosts_alone() {
    let server = Server::start();
    let [mut teacher, mut ada, mut bo] = class_of_two(&server);
    teacher.does("assign hw zero game01");
    ada.does_all(["block teach", "homework hw", "private on", "private off"]);
    let game = ada.game();
    bo.is_refused(&format!("watch {game}"), "not_found");
    assert_eq!(bo.does("games").info("games")["games"], json!([]));
    teacher.does_all([&*format!("watch {game}"), "leave"]);
    ada.does_all(GAME01);

    let replay = format!("replay {game}");
    bo.is_refused(&replay, "not_found");
    assert_eq!(bo.does("history ada").info("history")["games"], json!([]));
    assert_eq!(bo.does("scores game01").info("scores")["scores"], json!([]));
    ada.does(&replay);
    teacher.does(&replay);
    printed(server.admin(&["revoke", "teach"]));
    teacher.is_refused(&replay, "not_found");
}

#[test]
fn pruning_takes_no_mark_and_no_game_that_a_mark_rests_on() {
    let server = Server::start();
    let [mut teacher, mut ada, mut bo] = class_of_two(&server);
    teacher.does_all(["assign hw zero game01", "race zero game01 referee", "assign lesson race 1"]);
    bo.does("join 1");
    teacher.does("start");
    awaits_game(&mut bo);
    bo.does_all(GAME01);
    ada.does_all(["homework hw", "resign", "homework hw"]);
    ada.does_all(GAME01);
    teacher.until(|object| object["over"] == true);

    assert_has(
        &printed(server.admin(&["prune", "--older-than", "0", "--yes"])),
        "removes 1 game and 0 races",
    );
    assert_eq!(grid(&mut teacher, "mark"), json!([[100, null], [null, 100]]));
    for game in [ada.game(), bo.game()] {
        teacher.does(&format!("replay {game}"));
    }
}

#[test]
fn a_deleted_pupil_leaves_no_row_whichever_way_they_are_deleted() {
    let server = Server::start();
    let mut teacher = teacher(&server);
    let slips = enrols(&mut teacher, "7B", LIST);
    teacher.does("assign hw zero new easy");
    let mut ada = logs_in(&server, &slips[0]);
    submits(&mut ada, "own", "1\n1\n1\n1");
    ada.does("homework hw");
    teacher.does("assign shared zero Ada_Quillfeather/own");

    teacher.does("delete Ada_Quillfeather");
    assert!(is_on_disk(&server, "quill@"));
    teacher.does("delete Ada_Quillfeather yes");
    ada.until(|object| object["reason"] == "deleted");
    assert!(!is_on_disk(&server, "quill@"));
    assert!(!is_on_disk(&server, "Quillfeather"));
    assert_eq!(grid(&mut teacher, "mark"), json!([[null, null]]));

    assert_has(
        &printed(server.admin(&["delete", "Bo_Marrowgate", "--yes"])),
        "their row and their marks",
    );
    assert!(!is_on_disk(&server, "marrow@"));
}

#[test]
fn a_deleted_class_takes_its_rows_and_if_asked_the_accounts_that_are_in_no_other() {
    let server = Server::start();
    let mut teacher = teacher(&server);
    let slips = enrols(&mut teacher, "7B", LIST);
    enrols(&mut teacher, "Club", "Name,Email\nAda Quillfeather,quill@school.example");
    teacher.does("assign hw zero game01 class 7B");
    teacher.does("delete class 7B with accounts yes");
    assert!(!is_on_disk(&server, "Marrowgate"));
    assert_eq!(
        column(&teacher.does("classes").info("classes")["classes"], "name"),
        json!(["Club"])
    );

    teacher.does("delete class club yes");
    assert!(!is_on_disk(&server, "quill@"));
    let homework = logs_in(&server, &slips[0]).does("homework");
    assert_eq!(homework.info("homework")["classes"], json!([]));
}

#[test]
fn a_pupil_who_is_taken_out_of_a_class_keeps_their_account_and_earns_no_mark() {
    let server = Server::start();
    let [mut teacher, mut ada, _bo] = class_of_two(&server);
    teacher.does("assign hw zero game01");
    ada.does("homework hw");
    teacher.does("unenrol ada");
    ada.does_all(GAME01);
    pastes(&mut teacher, "classlist 7B", "ada\nbo");
    teacher.does_all(["enrol existing", "enrol"]);
    assert_eq!(grid(&mut teacher, "mark"), json!([[null], [null]]));
}
