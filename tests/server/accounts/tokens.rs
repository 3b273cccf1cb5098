//! Staying signed in without the password.

use serde_json::json;

use super::{everything_written, logged_in, name_of};
use crate::harness::{Bot, PASSWORD, Server};
use crate::storage::printed;

/// The line that signs in with a new token.
fn way_in(bot: &mut Bot) -> String {
    format!("token {}", bot.does("token").info("token")["token"].as_str().unwrap())
}

#[test]
fn a_token_outlives_a_crash_stays_in_the_lobby_and_is_written_nowhere() {
    let mut server = Server::start();
    let mut ada = server.account("ada");
    let line = way_in(&mut ada);
    ada.does("zero");
    server.crash_and_restart();
    let back = server.bot().does(&line);
    assert_eq!((&back.info("unfinished")["games"], &*back.prompt), (&json!([1]), "lobby"));
    assert_eq!(
        [&back.info("account")["name"], &back.info("account")["account"]],
        [&json!("ada"), &json!(true)]
    );
    let written = everything_written(&server).replace('-', "");
    assert!(!written.contains(&line.replace('-', "")["token ".len()..][..16]));
}

#[test]
fn a_guests_code_works_as_a_token_and_a_guest_gets_no_other() {
    let server = Server::start();
    let mut guest = server.bot_named("bob");
    guest.is_refused("token", "account");
    guest.does("zero");
    let mut back = server.bot();
    back.is_refused("token nonsense", "bad_resume");
    assert_eq!(back.does(&format!("token {}", guest.code)).prompt, "lobby");
    back.does("quest");
    assert_eq!((name_of(&mut back).as_str(), back.code.as_str()), ("bob", ""));
}

#[test]
fn logout_ends_its_own_token_and_leaves_other_devices_signed_in() {
    let server = Server::start();
    let (phone, laptop) =
        (way_in(&mut server.account("ada")), way_in(&mut logged_in(&server, "ada")));
    server.bot().does_all([&phone, "logout"]);
    server.bot().is_refused(&phone, "bad_resume");
    server.bot().does(&laptop);
}

#[test]
fn a_new_password_or_a_reset_ends_every_token_and_the_old_password_earns_no_more() {
    let server = Server::start();
    let mut ada = server.account("ada");
    let line = way_in(&mut ada);
    ada.does_all(["password", PASSWORD, PASSWORD, PASSWORD]);
    server.bot().is_refused(&line, "bad_resume");

    let line = way_in(&mut ada);
    printed(server.admin(&["password", "ada"]));
    server.bot().is_refused(&line, "bad_resume");
    ada.is_refused("token", "bad_login");
}

#[test]
fn a_token_for_a_bot_outlasts_the_connection_that_made_it() {
    let server = Server::start();
    let mut ada = server.account("ada");
    let token = ada.does("token bot").info("token")["token"].as_str().unwrap().to_owned();
    ada.does_all(["token", "logout"]);
    assert_eq!(server.bot().does(&format!("token {token}")).info("account")["name"], "ada");
    server.bot().is_refused("token bot", "account");
}

#[test]
fn a_token_is_ended_by_whoever_has_it_in_any_letter_case() {
    let server = Server::start();
    let line = way_in(&mut server.account("ada"));
    server.bot().does(&line.replace("token", "token END"));
    server.bot().is_refused(&line, "bad_resume");
}
