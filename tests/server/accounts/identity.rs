//! A connection is one player at a time, and their ways of signing in stay theirs.

use super::{logged_in, name_of, returning};
use crate::harness::{PASSWORD, Server, assert_has};
use crate::storage::{edit_database, printed};

#[test]
fn an_account_cannot_become_a_guest_by_their_code() {
    let server = Server::start();
    let mut guest = server.bot_named("gus");
    guest.does("zero");
    let mut ada = server.account("ada");
    ada.does("private on");
    for command in ["resume", "token"] {
        ada.is_refused(&format!("{command} {}", guest.code), "account");
    }
    assert_eq!(name_of(&mut ada), "ada");
    assert_eq!(guest.does("colour off").info("settings")["private"], false);
}

#[test]
fn a_reset_password_ends_the_accounts_connection_and_its_rights_at_once() {
    let server = Server::start();
    let [mut idle, mut host] = ["idle", "warden"].map(|name| server.account(name));
    printed(server.admin(&["grant", "warden"]));
    host.does("announce hello");
    for name in ["idle", "warden"] {
        printed(server.admin(&["password", name]));
    }
    host.client.send("announce still here\n");
    for bot in [&mut idle, &mut host] {
        let final_output = Vec::from_iter(std::iter::from_fn(|| bot.try_next()));
        assert!(
            final_output.iter().any(|it| it["reason"] == "password_changed"),
            "{final_output:?}"
        );
        assert!(!format!("{final_output:?}").contains("still here"));
    }
}

#[test]
fn changing_ones_own_password_ends_no_connection() {
    let server = Server::start();
    let [mut ada, mut bo] = ["ada", "bo"].map(|name| server.account(name));
    ada.does_all(["password", PASSWORD, "another one", "another one"]);
    // The server has dealt with ada's change by the time that it gets to this later one.
    printed(server.admin(&["password", "bo"]));
    bo.until(|object| object["topic"] == "goodbye");
    ada.does("token");
}

#[test]
fn settings_that_cannot_be_read_are_an_error() {
    let server = Server::start();
    server.account("ada").does("private on");
    for settings in ["{", r#"{"private":"yes"}"#] {
        edit_database(&server, &format!("UPDATE players SET settings = '{settings}'"));
        let mut bot = server.bot();
        bot.does("login ada");
        bot.is_refused(PASSWORD, "storage");
    }
    server.await_log("cannot read the database");
}

#[test]
fn a_guest_with_only_a_name_can_ask_for_a_code_and_come_back_to_it() {
    let server = Server::start();
    let mut gus = server.bot_named("gus");
    gus.does("token code");
    let first = gus.code.clone();
    gus.does("token code");
    assert_eq!(gus.code, first);
    assert_eq!(name_of(&mut returning(&server, &first)), "gus");
    server.account("ada").is_refused("token code", "account");
}

#[test]
fn no_way_of_signing_in_is_passed_on_as_talk() {
    let server = Server::start();
    let (mut gus, mut ada, mut listener) =
        (server.bot(), server.account("ada"), server.bot_named("eve"));
    gus.does("token code");
    let code = gus.code.clone();
    let token = ada.does("token").info("token")["token"].as_str().unwrap().to_owned();
    for secret in [
        format!("resume {code}"),
        format!("Resume {}", &code[1..]),
        format!("mine is '{}'!", code.to_uppercase()),
        format!("it says {} here", code.replace('-', " ")),
        format!("try {token} now"),
        format!("login ada {PASSWORD}"),
        "/register zoe swordfish".into(),
    ] {
        for command in ["say", "tell eve"] {
            let refused = gus.is_refused(&format!("{command} {secret}"), "unsuitable");
            assert_has(refused.all("error")[0]["text"].as_str().unwrap(), "could sign in with it");
        }
    }
    gus.is_refused(&format!("name {code}"), "unsuitable");
    gus.does(&format!("register {code}"));
    gus.does(PASSWORD);
    gus.is_refused(PASSWORD, "unsuitable");
    let harmless =
        ["login does not work for me", "resume please", "2222-3333-4444-5555 is made up"];
    for text in harmless {
        gus.does(&format!("say {text}"));
    }
    let heard = listener.does("look");
    assert_eq!(Vec::from_iter(heard.all("chat").iter().map(|chat| &chat["text"])), harmless);
}

#[test]
fn a_new_password_cannot_be_only_spaces() {
    let server = Server::start();
    let mut bot = server.bot();
    bot.does("register ada");
    assert_eq!(bot.is_refused("        ", "bad_password").prompt, "password");
    bot.does_all([PASSWORD, PASSWORD]);
    logged_in(&server, "ada");
}
