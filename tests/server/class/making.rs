//! Labyrinths and boards that pupils are asked to make.

use serde_json::{Value, json};

use super::submissions::submits;
use super::{FUTURE, PAST, class_of_two, grid, pastes};
use crate::harness::{Bot, Server, assert_has};
use crate::storage::{column, edit_database};

const TWO_CAVES: &str = "1,0,2,0,0\n2,0,100,0,1";
const FOUR_CAVES: &str = "1,0,2,0,0\n2,0,3,0,1\n3,0,4,0,2\n4,0,100,0,3";

fn listed(bot: &mut Bot) -> Value {
    column(&bot.does("submissions").info("submissions")["submissions"], "name")
}

#[test]
fn a_file_is_marked_by_its_size_and_a_worse_one_never_replaces_it() {
    let server = Server::start();
    let [mut teacher, mut ada, mut bo] = class_of_two(&server);
    teacher.does(&format!("assign maze labyrinth size 4 due {FUTURE}"));
    teacher.is_refused("assign vast labyrinth size 201", "usage");
    assert_eq!(submits(&mut ada, "Maze", TWO_CAVES).info("assignment")["mark"], 50);
    assert_eq!(submits(&mut ada, "maze", FOUR_CAVES).info("assignment")["mark"], 100);
    for worse in [TWO_CAVES, "1\n1\n1\n1"] {
        assert_eq!(submits(&mut ada, "maze", worse).error_code(), Some("bad_file"));
    }
    ada.is_refused("withdraw maze", "not_owner");

    teacher.does(&format!("assign maze due {PAST}"));
    // As if hers had come on time.
    edit_database(&server, "UPDATE submissions SET submitted = 0");
    assert_eq!(submits(&mut ada, "maze", FOUR_CAVES).error_code(), Some("bad_file"));
    let padded = format!("{TWO_CAVES}\n3,1,0,0,0\n4,1,0,0,0");
    assert_eq!(submits(&mut bo, "maze", &padded).info("assignment")["late"], true);
    assert_eq!(grid(&mut teacher, "mark"), json!([[100], [50]]));
    assert_eq!(teacher.does("work ada maze").info("work")["source"], format!("{FOUR_CAVES}\n"));
}

#[test]
fn until_it_is_due_only_its_maker_and_the_hosts_see_a_file_or_a_game_on_it() {
    let server = Server::start();
    let [mut teacher, mut ada, mut bo] = class_of_two(&server);
    teacher.does(&format!("assign maze labyrinth due {FUTURE}"));
    let stored = submits(&mut ada, "maze", FOUR_CAVES);
    assert_has(stored.info("submission")["text"].as_str().unwrap(), "only you and the hosts");
    assert_eq!(listed(&mut bo), json!([]));
    assert!(!bo.does("labyrinths").info("labyrinths").to_string().contains("ada/maze"));
    for line in ["quest ada/maze", "invite ada/maze", "rivals ada/maze", "scores ada/maze"] {
        bo.is_refused(line, "not_found");
    }
    for insider in [&mut ada, &mut teacher] {
        assert_eq!(listed(insider), json!(["ada/maze"]));
        insider.is_refused("crowd ada/maze", "not_found");
        insider.does("quest ada/maze");
        bo.is_refused(&format!("watch {}", insider.game()), "not_found");
    }

    teacher.does(&format!("assign maze due {PAST}"));
    assert_eq!(listed(&mut bo), json!(["ada/maze"]));
    bo.does("quest ada/maze");
}

#[test]
fn homework_takes_none_of_an_accounts_room() {
    let server = Server::start();
    let [mut teacher, mut ada, _bo] = class_of_two(&server);
    teacher.does("assign hw board");
    let mut hands_in =
        |title: &str| submits(&mut ada, title, "1\n1\n1\n1").error_code().map(String::from);
    for number in 0..20 {
        assert_eq!(hands_in(&format!("own{number}")), None);
    }
    assert_eq!(hands_in("hw"), None);
    assert_eq!(hands_in("more").as_deref(), Some("full"));
}

#[test]
fn the_verdict_comes_first_and_then_one_line_for_each_kind_of_warning() {
    let server = Server::start();
    let one_way: String = (1..8).map(|cave| format!("{cave},0,{},0,0\n", cave + 1)).collect();
    let stored = submits(&mut server.account("ada"), "slide", &(one_way + "8,0,100,0,0"));
    let text = stored.info("submission")["text"].as_str().unwrap();
    assert!(text.starts_with("Stored."), "{text}");
    assert_eq!(text.matches("Warning").count(), 1, "{text}");
}

#[test]
fn a_file_for_one_class_never_replaces_that_for_another() {
    let server = Server::start();
    let [mut teacher, mut ada, _bo] = class_of_two(&server);
    pastes(&mut teacher, "classlist Club", "cy");
    teacher.does_all(["enrol", "assign w1 labyrinth class 7B", "assign w1 board class Club"]);
    pastes(&mut teacher, "classlist Club", "ada");
    teacher.does_all(["enrol existing", "enrol", "assign w2 labyrinth class 7B"]);
    teacher.is_refused("assign w2 board class Club", "name_taken");

    assert_eq!(submits(&mut ada, "w1", TWO_CAVES).error_code(), None);
    assert_eq!(submits(&mut ada, "w1", "1\n1\n1\n1").error_code(), Some("bad_file"));
    assert_eq!(grid(&mut teacher, "mark")[0][0], 100);
}

#[test]
fn a_pupil_who_leaves_the_class_leaves_no_answer_for_the_others() {
    let server = Server::start();
    let [mut teacher, mut ada, mut bo] = class_of_two(&server);
    teacher.does_all([
        &*format!("assign old labyrinth due {PAST}"),
        &format!("assign new labyrinth due {FUTURE}"),
    ]);
    for name in ["old", "new"] {
        submits(&mut ada, name, TWO_CAVES);
    }
    teacher.does("unenrol ada");
    assert_eq!(listed(&mut bo), json!(["ada/old"]));
}
