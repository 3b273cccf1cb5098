//! Asking for, checking, changing and resetting passwords.

use std::io::Write;
use std::process::{Output, Stdio};

use super::{everything_written, logged_in, name_of};
use crate::harness::ChildExt;
use crate::harness::{PASSWORD, Server, assert_has, questline};
use crate::storage::{complaint, printed};

const OTHER: &str = "battery staple";

fn opens(server: &Server, name: &str, password: &str) -> bool {
    let mut bot = server.bot();
    bot.does(&format!("login {name}"));
    bot.types(password).error_code().is_none()
}

/// The pipe is held open, as a script's may be.
fn reset_to(server: &Server, password: &str) -> Output {
    let mut admin = questline(&server.path(""));
    admin.args(["admin", "password", "ada"]).stdin(Stdio::piped());
    let mut admin = admin.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut pipe = admin.stdin.take().unwrap();
    pipe.write_all(format!("{password}\r\n").as_bytes()).unwrap();
    admin.output_in_time()
}

#[test]
fn a_new_password_is_asked_for_twice_after_a_warning() {
    let server = Server::start();
    let mut ada = server.join();
    let asked = ada.types("register ada");
    assert_has(&asked, "not encrypted");
    assert!(asked.ends_with("\npassword> "));
    assert_has(&ada.types("7 chars"), "8 characters or more");
    assert_has(&ada.types(PASSWORD), "Type it again. password>");
    assert_has(&ada.types(OTHER), "The two passwords differ");
    ada.types("register ada");
    assert_has(&ada.types(""), "Cancelled. lobby>");
    assert!(!opens(&server, "ada", PASSWORD));
}

#[test]
fn a_password_is_any_line_at_all_and_is_taken_exactly() {
    let server = Server::start();
    let password = "  quit  Caf\u{e9} ";
    server.bot().does_all(["register ada", password, password]);
    assert!(opens(&server, "ada", "  quit  Cafe\u{301} "), "an accent may be composed either way");
    assert!(!opens(&server, "ada", password.trim()));
    assert!(!opens(&server, "ada", &password.to_lowercase()));
}

#[test]
fn a_pasted_password_never_runs_as_a_command_and_is_written_nowhere() {
    let server = Server::start();
    let secret = "say swordfish";
    let [mut ada, guest, mut player] = [(); 3].map(|()| server.bot());
    ada.does_all(["register ada", secret, secret]);
    player.does("zero");
    let mut bots = [ada, guest, player];
    for (who, command, passwords, code) in [
        (0, "register bob", 2, "account"),
        (0, "login ada", 1, "account"),
        (1, "register ada", 2, "name_taken"),
        (1, "register guest9", 2, "bad_name"),
        (1, "register two words", 2, "bad_name"),
        (1, "login nobody", 1, "bad_login"),
        (1, "login swordfish", 1, "bad_login"),
        (1, "password", 3, "account"),
        (2, "login ada", 1, "wrong_place"),
        (2, "register bob", 2, "wrong_place"),
    ] {
        let bot = &mut bots[who];
        bot.client.send(format!("{command}\n{}", format!("{secret}\n").repeat(passwords)));
        let replies: Vec<_> = (0..=passwords).map(|_| bot.reply()).collect();
        assert!(replies[..passwords].iter().all(|reply| reply.prompt == "password"), "{command}");
        assert_eq!(replies[passwords].error_code(), Some(code), "{command}");
        assert!(!format!("{replies:?}").contains("swordfish"), "{replies:#?}");
    }
    let written = everything_written(&server);
    assert!(written.contains("$argon2id$"));
    assert!(!written.contains("swordfish"));
}

#[test]
fn changing_a_password_takes_the_old_one() {
    let server = Server::start();
    let mut ada = server.account("ada");
    ada.does_all(["password", "a wrong guess", OTHER]);
    ada.is_refused(OTHER, "bad_login");
    ada.does_all(["password", PASSWORD, OTHER, OTHER]);
    assert!(!opens(&server, "ada", PASSWORD));
    assert!(opens(&server, "ada", OTHER));
}

#[test]
fn wrong_passwords_never_lock_the_owner_out() {
    let server = Server::start();
    let mut ada = server.account("ada");
    (0..3).for_each(|_| assert!(!opens(&server, "ada", OTHER)));
    assert_eq!(name_of(&mut ada), "ada", "a wrong guess must not end her connection");
    assert_eq!(name_of(&mut logged_in(&server, "ada")), "ada");
}

#[test]
fn a_host_can_reset_a_password_while_the_server_runs() {
    let server = Server::start();
    server.account("ada");
    let said = printed(server.admin(&["password", "Ada"]));
    let drawn = said.trim_end().strip_prefix("The password of ada is now: ").unwrap();
    assert!(opens(&server, "ada", drawn));
    assert!(!opens(&server, "ada", PASSWORD));

    assert_eq!(printed(reset_to(&server, OTHER)), "The password of ada is reset.\n");
    assert_has(&complaint(reset_to(&server, "short")), "8 characters or more");
    assert_has(&complaint(reset_to(&server, &"x".repeat(1_025))), "up to 1024 bytes");
    assert!(opens(&server, "ada", OTHER));

    server.bot_named("bob").does("zero");
    assert_has(&complaint(server.admin(&["password", "bob"])), "there is no account called 'bob'");
}

#[test]
fn a_password_that_no_one_asked_for_is_not_shown_back() {
    let server = Server::start();
    server.account("ada");
    for before in [
        &["login ada", OTHER][..],
        &["login", ""],
        &["register"],
        &["register eve", OTHER, PASSWORD],
        &["login ada", PASSWORD],
    ] {
        let mut client = server.join();
        before.iter().for_each(|line| drop(client.types(line)));
        let replies = ["swordfish", "", "swordfish"].map(|line| client.types(line)).concat();
        assert!(!replies.contains("swordfish"), "{replies}");
        assert_has(&replies, "in case it was a password");
        assert_has(&client.types("nonsensical"), "'nonsensical'");
    }
    let mut client = server.join();
    client.types("login");
    assert_has(&client.types("zero nonsensical"), "'nonsensical'");
}

#[test]
fn ctrl_c_cancels_a_password() {
    let server = Server::start();
    let mut client = server.join();
    client.types("login ada");
    client.send("half\x03");
    assert_has(&client.read_to_prompt(), "Cancelled. lobby>");
}

#[test]
fn a_password_beside_the_name_gets_advice_and_is_not_shown_back() {
    let server = Server::start();
    server.account("ada");
    for (command, passwords) in [("login ada", 1), ("register eve", 2)] {
        let mut client = server.join();
        let asked = client.types(&format!("{command} swordfish"));
        let replies: Vec<_> = (0..passwords).map(|_| client.types(PASSWORD)).collect();
        assert_has(replies.last().unwrap(), "with the name alone");
        assert!(!(asked + &replies.concat()).contains("swordfish"));
    }
}
