//! How bytes become lines, and how a connection ends.

use std::io::Read;
use std::net::Shutdown;
use std::time::Duration;

use socket2::SockRef;

use super::*;
use crate::harness::{GAME01, assert_has};

/// The name that these bytes come to, after `name`.
#[track_caller]
fn name_from(client: &mut Client, typed: &[u8]) -> String {
    client.send(bytes([b"name ", typed, b"\n"]));
    let reply = client.read_to_prompt();
    reply.trim_start_matches("You are now ").trim_end_matches(".\nlobby> ").into()
}

#[test]
fn every_line_end_ends_one_line_even_when_split_between_reads() {
    let server = Server::start();
    let mut bot = server.bot();
    for end in ["\n", "\r\n", "\r\0", "\r"] {
        for (with_the_line, later) in [(end, ""), end.split_at(1)] {
            bot.client.send(format!("name ada{with_the_line}"));
            assert_eq!(bot.reply().info("name")["name"], "ada", "{end:?}");
            bot.client.send(later);
            assert_eq!(bot.does("name eve").info("name")["name"], "eve", "{end:?}");
        }
    }
}

#[test]
fn a_game_can_be_sent_a_byte_at_a_time() {
    let server = Server::start();
    let mut client = server.join();
    for byte in format!("name 李雷\nzero game01\r\n{}\r\n", GAME01.join("\r\0")).bytes() {
        client.send([byte]);
    }
    let seen = client.sees("well done");
    assert_has(&seen, "You are now 李雷.");
    assert_eq!(seen.matches("zero> ").count(), 3);
}

#[test]
fn lines_typed_ahead_of_the_banner_all_run_in_order() {
    let server = Server::start();
    let mut client = Client::connect(server.address);
    client.send((0..50).map(|n| format!("name ada{n}\n")).collect::<String>());
    assert_has(&client.read_to_prompt(), "Questline");
    for n in 0..50 {
        assert_eq!(client.read_to_prompt(), format!("You are now ada{n}.\nlobby> "));
    }
}

#[test]
fn after_a_half_close_every_line_runs_and_so_does_a_last_one_with_no_end() {
    let server = Server::start();
    for end in ["\n", "\r\n"] {
        let mut client = Client::connect(server.address);
        client.send(format!("zero game01{end}{}", GAME01.join(end)));
        client.stream.shutdown(Shutdown::Write).unwrap();
        assert_has(&client.read_to_end(), "well done");
    }
}

#[test]
fn half_a_line_is_not_run_when_the_connection_breaks() {
    let server = Server::start();
    let (mut listener, mut cut_off) = (server.bot(), server.join());
    cut_off.send("name ada\nsay half a tho");
    cut_off.read_to_prompt();
    SockRef::from(&cut_off.stream).set_linger(Some(Duration::ZERO)).unwrap();
    drop(cut_off);
    server.await_log("left");
    assert!(listener.does("who").all("chat").is_empty());
}

#[test]
fn input_left_unread_does_not_turn_the_goodbye_into_a_reset() {
    let server = Server::start();
    let mut client = server.join();
    client.send("quit\n".to_owned() + &"look\n".repeat(10_000));
    server.await_log("left");
    let mut rest = String::new();
    client.stream.read_to_string(&mut rest).unwrap();
    assert_eq!(rest, "Farewell.\r\n");
    // A socket that had been reset would refuse this.
    client.stream.shutdown(Shutdown::Write).unwrap();
}

#[test]
fn backspace_removes_a_whole_character_and_arrow_keys_are_dropped() {
    let server = Server::start();
    let mut client = server.join();
    assert_eq!(name_from(&mut client, "adx\x08é\x7f李\x08🦀\x7fa".as_bytes()), "ada");
    assert_eq!(name_from(&mut client, b"e\x1b[A\x1bOBv\x1b[1;5D\x1b[3~e"), "eve");
    assert_eq!(name_from(&mut client, "Zo\x1bë".as_bytes()), "Zoë");
}

#[test]
fn a_byte_that_is_not_utf8_is_read_as_latin1() {
    let server = Server::start();
    let mut client = server.join();
    assert_eq!(name_from(&mut client, b"Ren\xe9e"), "Renée");
    assert_eq!(name_from(&mut client, b"Lo\xffs"), "Loÿs");
    assert_eq!(name_from(&mut client, "Renée".as_bytes()), "Renée");
}

#[test]
fn a_person_may_talk_about_http() {
    let server = Server::start();
    let mut client = server.join();
    assert_has(&client.types("say not HTTP/1.1"), "guest1: not HTTP/1.1");
    assert_has(&client.types("GET / HTTP/1.1"), "is not a command");
}

#[test]
fn ctrl_u_and_ctrl_w_edit_a_password_too_and_ctrl_d_quits() {
    let server = Server::start();
    server.account("ada");
    let mut client = server.join();
    client.types("xyz\x15login eve\x17ada");
    assert_has(&client.types("a slip\x15correct horse"), "Welcome back, ada.");
    client.send("\x04");
    assert_has(&client.read_to_end(), "Farewell.");
}

#[test]
fn a_long_link_is_never_broken() {
    let server = Server::start();
    let (mut client, link) =
        (server.join(), "https://example.org/a/very/long/path?with=a&query=too");
    client.types("width 40");
    let said = client.types(&format!("say see {link} and {}", "x".repeat(50)));
    assert!(said.contains(&format!("guest1: see\n  | {link}\n  | and")), "{said}");
    assert!(said.lines().all(|line| line.len() < 40 || line.ends_with(link)), "{said}");
}

#[test]
fn a_health_check_leaves_no_log_line_and_uses_no_number() {
    let server = Server::start();
    for _ in 0..3 {
        let mut check = Client::connect(server.address);
        check.stream.shutdown(Shutdown::Write).unwrap();
        assert_has(&check.read_to_end(), "You are guest1.");
    }
    server.join().send("quit\n");
    let log = server.await_log("left");
    assert_eq!((log.matches("arrived").count(), log.matches("left").count()), (1, 1), "{log}");
}

#[test]
fn a_number_that_someone_has_blocked_is_not_given_to_another() {
    let server = Server::start();
    let mut silent = server.join();
    server.bot().does("block guest1");
    silent.stream.shutdown(Shutdown::Write).unwrap();
    silent.read_to_end();
    assert_has(&server.join().types("name"), "You are guest3.");
}

#[test]
fn a_bot_can_pass_on_any_text_without_a_key_in_it_being_pressed() {
    let server = Server::start();
    let said = server.bot().does("\x04say a\x03quit\x15b\x17c");
    assert_eq!(said.all("chat")[0]["text"], "aquitbc");
}
