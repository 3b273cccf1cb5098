//! From a list to accounts and slips: `admin add`, `classlist`, `enrol` and new passwords.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::results::results;
use super::{add_from, enrols, logs_in, pastes, slips, teacher};
use crate::harness::{Bot, GAME01, Server, assert_has};
use crate::storage::{column, complaint, printed};

const CLASSROOM: &str = include_str!("../../data/lists/classroom.csv");

fn names(teacher: &mut Bot, class: &str) -> Value {
    column(&teacher.does(&format!("class {class}")).info("class")["pupils"], "name")
}

#[test]
fn a_class_list_becomes_accounts_that_no_guest_of_the_running_server_shares() {
    let mut server = Server::start();
    let mut early = server.bot();
    let made = slips(add_from(&server, b"Name;Form\r\nZo\xeb Ball;7\r\nada;7\r\n", &[]));
    assert_eq!([&made[0][0], &made[1][0]], ["Zoë_Ball", "ada"]);
    assert_ne!(made[0][1], made[1][1]);

    // The server has given out, and will give out, ids that are in no table yet.
    early.does("zero game01");
    server.bot().does("zero game01");
    server.bot().is_refused("name ADA", "name_taken");
    for row in &made {
        let mut pupil = logs_in(&server, row);
        pupil.is_refused("resume", "not_found");
        pupil.does_all(["zero game01", GAME01[0]]);
    }
    server.crash_and_restart();
    let late = slips(server.admin(&["add", "bo"]));
    logs_in(&server, &late[0]).is_refused("resume", "not_found");
    logs_in(&server, &made[1]).does_all(["resume", GAME01[1], GAME01[2]]);
    assert_eq!(results(&server, &[]), ["4 ada true  zero game01 won 4  true"]);
}

#[test]
fn a_name_that_is_given_by_itself_is_never_changed() {
    let server = Server::start();
    server.account("ada");
    let told = complaint(server.admin(&["add", "bo", "Ada", "cy", "BO"]));
    assert_has(&told, "'Ada' is taken");
    assert_has(&told, "'BO' is too like 'bo' before it");
    assert_has(&complaint(server.admin(&["add", "cy", "guest7"])), "'guest7': Names like");
    assert_has(&complaint(server.admin(&["add"])), "There are no names");
    server.bot().does_all(["name bo", "name cy"]);
}

#[test]
fn a_dry_run_and_a_bad_list_make_nothing() {
    let server = Server::start();
    let tried = add_from(&server, CLASSROOM, &["--dry-run"]);
    let told = String::from_utf8_lossy(&tried.stderr).into_owned();
    assert_has(&told, "3 new accounts and 3 passed over");
    assert_eq!(slips(tried)[0], ["Ada_King", "", "Ada King"]);

    let unknown = "Cyfenw;Enw cyntaf\nKing;Ada";
    assert_has(&complaint(add_from(&server, unknown, &[])), "1 'Cyfenw', 2 'Enw cyntaf'");
    assert_has(&complaint(server.admin(&["gradebook"])), "There is no class yet");
    let made = slips(add_from(&server, unknown, &["--columns", "2,1", "--header", "1"]));
    assert_eq!(made[0][0], "Ada_King");
}

#[test]
fn a_host_sees_every_row_before_anything_is_made() {
    let server = Server::start();
    let mut teacher = teacher(&server);
    server.account("Ada_King");
    let in_utf16: Vec<u8> = CLASSROOM.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let lines = Vec::from_iter(in_utf16.chunks(57).map(|bytes| BASE64_STANDARD.encode(bytes)));
    let shown = pastes(&mut teacher, "classlist Year 7 base64", &lines.join("\n"));
    let rows = &shown.info("classlist")["rows"];
    assert_eq!(
        column(rows, "account"),
        json!([null, null, null, "Ada_King_2", "Zoë_Ball", "Christopher_F", null])
    );
    assert_eq!(rows[3]["remark"], "Ada_King is taken");
    assert_eq!(rows[6]["remark"], "not a pupil");
    assert_eq!(teacher.does("classes").info("classes")["classes"], json!([]));

    let by_surname = teacher.does("enrol columns 1");
    assert_eq!(by_surname.info("classlist")["rows"][3]["account"], "King");
    let with_own = teacher.does("enrol existing");
    assert_eq!(with_own.info("classlist")["rows"][3]["action"], "join");
    assert_eq!(
        column(&teacher.does("enrol").info("slips")["slips"], "name"),
        json!(["Zoë_Ball", "Christopher_F"])
    );
    assert_eq!(names(&mut teacher, "year 7"), json!(["Ada_King", "Zoë_Ball", "Christopher_F"]));
    teacher.is_refused("enrol", "not_found");
}

#[test]
fn a_list_that_was_shown_is_not_enrolled_once_a_name_in_it_is_taken() {
    let server = Server::start();
    let mut teacher = teacher(&server);
    pastes(&mut teacher, "classlist 7B", "ada\nbo");
    server.account("bo");
    teacher.is_refused("enrol", "stale");
    server.bot().does("name ada");
}

#[test]
fn a_slip_gives_an_id_with_its_leading_zeros() {
    let server = Server::start();
    let mut teacher = teacher(&server);
    pastes(&mut teacher, "classlist 7B", "Name,ID\nSam Lee,0071");
    assert_eq!(teacher.does("enrol").info("slips")["slips"][0]["id"], "0071");
}

#[test]
fn loading_a_list_again_adds_the_newcomers_and_changes_no_one_else() {
    let server = Server::start();
    let mut teacher = teacher(&server);
    let first =
        enrols(&mut teacher, "7B", "Name,ID\nSam Lee,0071\nAda King,0072\nBo Ng,0073\nTotal,3");
    // A namesake comes first, a surname has changed, Excel has dropped the zeros, and Bo has left.
    let again = "ID;Name;House\n74;Sam Lee;Red\n71;Sam Lee;Blue\n72;Ada Byron;Red";
    let newcomers = enrols(&mut teacher, "7b", again);
    assert_eq!(newcomers.len(), 1);
    assert_eq!(enrols(&mut teacher, "7B", again).len(), 0);
    assert_eq!(
        printed(server.admin(&["gradebook"])),
        "\u{feff}Name,ID,House\r\nSam Lee,74,Red\r\nSam Lee,0071,\r\nAda King,0072,\r\nBo Ng,0073,\r\nTotal,3,\r\n"
    );
    assert_eq!(names(&mut teacher, "7B"), json!(["Sam_Lee_2", "Sam_Lee", "Ada_King", "Bo_Ng"]));
    for slip in first.iter().chain(&newcomers) {
        logs_in(&server, slip);
    }
}

#[test]
fn neither_a_row_number_nor_a_shared_address_passes_for_a_pupil() {
    let server = Server::start();
    let mut teacher = teacher(&server);
    enrols(&mut teacher, "7B", "ID,Name,Email\n1,ada,home@x.example\n2,cy,cy@x.example");
    let again = "ID,Name,Email\n1,ada,home@x.example\n2,bo,home@x.example\n3,cy,cy@x.example";
    enrols(&mut teacher, "7B", again);
    assert_eq!(names(&mut teacher, "7B"), json!(["ada", "bo", "cy"]));
}

#[test]
fn a_list_of_just_the_newcomers_takes_no_one_for_a_pupil_who_is_there() {
    let server = Server::start();
    let mut teacher = teacher(&server);
    let heading = "ID,First name,Last name,Email";
    enrols(
        &mut teacher,
        "7B",
        &format!("{heading}\n1,Ann,Ray,ray@x.example\n4,Zoe,Fox,zoe@x.example"),
    );
    // A brother, a number that is used again, an accent, a new domain, and a name that is typed.
    for (list, newcomers) in [
        (format!("{heading}\n,Ben,Ray,ray@x.example"), 1),
        (format!("{heading}\n3,Di,Poe,\n4,Ed,New,"), 2),
        (format!("{heading}\n,Zoë,Fox,zoe@x.example\n,Ann,Ray,ray@y.example"), 0),
        ("Mary Jo Lin".into(), 1),
    ] {
        assert_eq!(enrols(&mut teacher, "7B", &list).len(), newcomers, "{list}");
    }
    let gradebook = printed(server.admin(&["gradebook"]));
    assert!(gradebook.ends_with("4,Ed,New,\r\n,Mary Jo,Lin,\r\n"), "{gradebook}");
}

#[test]
fn a_pupil_of_two_classes_has_one_account_and_a_namesake_has_another() {
    let server = Server::start();
    let mut teacher = teacher(&server);
    let first = enrols(&mut teacher, "7B", "Name,Email\nada,a@x.example\nbo,b@x.example");
    enrols(&mut teacher, "Club", "Email address,Name\na@x.example,Ada\nother@x.example,bo");
    assert_eq!(names(&mut teacher, "Club"), json!(["ada", "bo_2"]));
    let homework = logs_in(&server, &first[0]).does("homework");
    assert_eq!(homework.info("homework")["classes"], json!(["7B", "Club"]));
    teacher.is_refused("class", "usage");
    assert_has(&complaint(add_from(&server, "cy", &[])), "Add --class NAME");
    assert_eq!(slips(server.admin(&["add", "--class", "club", "cy"]))[0][0], "cy");
}

#[test]
fn a_large_class_shows_progress_and_lost_slips_are_made_again_for_those_who_need_them() {
    let server = Server::start();
    let mut teacher = teacher(&server);
    let list: String = (1..=30).map(|number| format!("Pupil {number}\n")).collect();
    let first = enrols(&mut teacher, "7B", &list);
    logs_in(&server, &first[0]);

    let again = teacher.does("newslips");
    assert_eq!(again.info("progress")["total"], 29);
    let slip = &again.info("slips")["slips"][0];
    assert_eq!(slip["name"], "Pupil_2");
    logs_in(&server, &first[0]);
    logs_in(&server, &["Pupil_2".into(), slip["password"].as_str().unwrap().into()]);
}

#[test]
fn a_new_password_ends_the_old_one_and_is_only_for_a_pupil() {
    let server = Server::start();
    let mut teacher = teacher(&server);
    let old = enrols(&mut teacher, "7B", "ada\nbo");
    let mut ada = logs_in(&server, &old[0]);
    let new = teacher.does("newpassword ADA").info("slips")["slips"][0]["password"].clone();
    ada.until(|object| object["reason"] == "password_changed");
    let as_copied = new.as_str().unwrap().to_uppercase().replace('-', " ").replace('0', "O");
    logs_in(&server, &["ada".into(), as_copied]);

    server.account("cy");
    teacher.is_refused("newpassword cy", "not_found");
    pastes(&mut teacher, "classlist 7B", "cy");
    teacher.does_all(["enrol existing", "enrol"]);
    teacher.is_refused("newpassword cy", "not_owner");
    teacher.is_refused("delete cy yes", "not_owner");
    printed(server.admin(&["grant", "bo"]));
    teacher.is_refused("newpassword bo", "not_owner");
}
