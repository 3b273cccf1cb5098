//! Whom a client's key brings back.

use super::*;
use crate::harness::{PASSWORD, Screen, Setup, assert_has};

const LAPTOP: Option<&str> = Some("ed25519-laptop");
const PHONE: Option<&str> = Some("ed25519-phone");

fn is_ada(server: &Server, key: Option<&str>) -> bool {
    visit(server, key, "").contains("You are ada.")
}

#[test_with::executable("ssh", "ssh-keygen")]
#[test]
fn a_guest_comes_back_to_their_name_and_game_and_keeps_their_code() {
    let server = &mut Server::start();
    let first = visit(server, LAPTOP, "name ada\nzero game01\n0 0 0\nquit\n");
    assert_has(&first, "connect with the same key");
    server.crash_and_restart();
    let second = visit(server, LAPTOP, "resume\n6 2 2\n1 2 2\nzero\n");
    for wanted in ["You are ada.", "1 unfinished game", "well done"] {
        assert_has(&second, wanted);
    }
    assert!(!is_ada(server, PHONE));
    assert!(!is_ada(server, None));
    let way_back = first.split('\'').find(|part| part.starts_with("resume ")).unwrap();
    assert_has(&server.join().types(way_back), "Welcome back, ada.");
}

#[test_with::executable("ssh", "ssh-keygen")]
#[test]
fn a_key_is_an_accounts_until_logout_or_a_new_password() {
    let server = &mut Server::start();
    let log_in = format!("login ada\n{PASSWORD}\n");
    visit(server, LAPTOP, &format!("zero\nleave\nregister ada\n{PASSWORD}\n{PASSWORD}\n"));
    visit(server, PHONE, &log_in);
    assert!(is_ada(server, LAPTOP));
    assert!(is_ada(server, PHONE));

    visit(server, PHONE, "logout\n");
    assert!(is_ada(server, LAPTOP));
    assert!(!is_ada(server, PHONE));

    visit(server, PHONE, &(log_in + "password\n" + &format!("{PASSWORD}\n").repeat(3)));
    assert!(!is_ada(server, LAPTOP));
    assert!(is_ada(server, PHONE));

    assert!(server.admin(&["password", "ada"]).status.success());
    assert!(!is_ada(server, PHONE));
}

#[test_with::executable("ssh", "ssh-keygen")]
#[test]
fn a_second_connection_is_a_guest_until_it_takes_over() {
    let server = &mut Server::start();
    let mut first = Screen::run(&with(ssh(server, LAPTOP), &["127.0.0.1"]), "xterm", 80);
    first
        .is_at("lobby> |")
        .types("name ada\rzero game01\r0 0 0\rstatus\r")
        .shows("status\n")
        .is_at("zero> |");

    let beside = visit(server, LAPTOP, "name eve\nquest\n");
    assert_has(&beside, "Your key belongs to ada, who is connected already. 'resume' takes over");
    assert_has(&beside, "You are now eve.");
    assert_has(&visit(server, LAPTOP, "resume\n6 2 2\n1 2 2\n"), "well done");
    assert!(first.shows("somewhere else").exit_status().success());
    assert!(is_ada(server, LAPTOP));
}

#[test_with::executable("ssh", "ssh-keygen")]
#[test]
fn a_guests_code_does_not_take_a_key_from_an_account() {
    let server = &mut Server::start();
    let started = server.join().types("zero");
    let way_back = started.split('\'').find(|part| part.starts_with("resume ")).unwrap();
    visit(server, LAPTOP, &format!("register ada\n{PASSWORD}\n{PASSWORD}\n"));
    let mut first = Screen::run(&with(ssh(server, LAPTOP), &["127.0.0.1"]), "xterm", 80);
    first.shows("You are ada.");
    assert_has(&visit(server, LAPTOP, &format!("{way_back}\n")), "Welcome back");
    assert!(first.types("quit\r").exit_status().success());
    assert!(is_ada(server, LAPTOP));
}

#[test_with::executable("ssh", "ssh-keygen")]
#[test]
fn a_banned_players_key_is_turned_away() {
    let server = &mut Server::start();
    visit(server, LAPTOP, "name ada\n");
    let mut host = server.account("warden");
    server.admin(&["grant", "warden"]);
    host.does("ban ada");
    let shown = visit(server, LAPTOP, "name eve\n");
    assert!(shown.contains("banned"), "{shown}");
    assert!(!shown.contains("lobby>"), "{shown}");
}

#[test_with::executable("ssh", "ssh-keygen")]
#[test]
fn with_guests_off_a_guests_key_is_a_strangers_until_it_logs_in() {
    let server = &mut Server::start();
    server.account("ada").does("look");
    visit(server, LAPTOP, "name gus\nzero\n");
    crate::hosts::club::take_guests(server, false);
    let shown = visit(server, LAPTOP, "resume\n");
    assert!(!shown.contains("gus"), "{shown}");
    assert!(!shown.contains("zero>"), "{shown}");
    visit(server, PHONE, "reader on\n");
    let db = rusqlite::Connection::open(server.path("questline-data/questline.db")).unwrap();
    assert_eq!(db.query_row("SELECT count(*) FROM players", [], |row| row.get(0)), Ok(2));

    visit(server, LAPTOP, &format!("login ada\n{PASSWORD}\n"));
    assert_has(&visit(server, LAPTOP, "zero\n"), "zero>");
}

#[test_with::executable("ssh", "ssh-keygen")]
#[test]
fn an_account_whose_key_is_anothers_is_never_merged_into_them() {
    // Two accounts and a key use this up, so the key cannot pass to bob when he logs in with it.
    let server =
        Setup::new().limit("lines_per_second", 1_000).limit("moves_per_address_per_day", 3).start();
    server.account("bob");
    visit(&server, LAPTOP, &format!("register ada\n{PASSWORD}\n{PASSWORD}\n"));
    let mut ada = Screen::run(&with(ssh(&server, LAPTOP), &["127.0.0.1"]), "xterm", 80);
    ada.shows("You are ada.");

    let shown = visit(&server, LAPTOP, &format!("login bob\n{PASSWORD}\nresume\nname\n"));
    assert_has(&shown, "could not be used to remember you");
    assert_has(&shown, "You are bob.");
    crate::accounts::logged_in(&server, "bob");
}

/// All that a script is shown, whose agent holds these keys in this order.
fn visit_with_agent(server: &Server, keys: &[&str], lines: &str) -> String {
    let files = Vec::from_iter(keys.iter().map(|key| key_file(server, key)));
    let mut client = ssh(server, None);
    client.retain(|option| !option.contains("IdentityAgent") && !option.contains("IdentitiesOnly"));
    let script =
        format!("ssh-add -q {} && exec \"$@\" -oBatchMode=yes -T 127.0.0.1", files.join(" "));
    let agent = ["ssh-agent", "sh", "-c", &script, "sh"].map(String::from);
    let output = run(&[&agent[..], &client].concat(), lines);
    assert!(output.status.success(), "{}", everything(&output));
    everything(&output)
}

#[test_with::executable("ssh", "ssh-keygen", "ssh-agent")]
#[test]
fn a_known_key_is_found_behind_unknown_ones_and_a_newcomer_keeps_their_first() {
    let server = &Server::start();
    visit(server, LAPTOP, "name ada\nzero\n");
    let others = Vec::from_iter((0..12).map(|number| format!("ed25519-{number}")));
    let mut keys = Vec::from_iter(others.iter().map(String::as_str));
    keys.extend(LAPTOP);
    assert_has(&visit_with_agent(server, &keys, ""), "You are ada.");

    visit_with_agent(server, &keys[..3], "name bo\nzero\n");
    assert_has(&visit(server, Some(keys[0]), ""), "You are bo.");
}
