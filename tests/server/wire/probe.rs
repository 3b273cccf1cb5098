//! Telling telnet from netcat.

use super::*;
use crate::harness::assert_has;

const WIPE: &[u8] = b"\r            \r";

#[test]
fn a_client_that_ends_its_first_line_with_lf_gets_only_plain_text() {
    let server = Server::start();
    let mut client = Client::connect(server.address);
    assert_plain(&client.read_through("lobby> "));
    client.send("help\nlogin ada\r\n\r\nzero game01\r\nnonsense\nquit\n");
    assert_plain(&client.read_through("Bye Bye!"));
}

#[test]
fn a_client_that_sends_a_command_is_asked_about_itself_and_not_probed() {
    let server = Server::start();
    let mut client = server.join();
    client.send(b"\xff\xfb\x1f\xff\xfb\x18");
    assert_bytes(
        &client.read_through(SEND_TYPE),
        &bytes([DO_WINDOW_AND_TYPE, DO_BINARY, SEND_TYPE]),
    );
    assert_bytes(&exchange(&mut client, "name ada\r\n"), b"You are now ada.\r\nlobby> \xff\xf9");
}

#[test]
fn a_probe_with_no_answer_is_wiped_and_never_repeated() {
    let server = Server::start();
    let mut client = server.join();
    client.send("name ada\r\n");
    let wanted = bytes([DO_WINDOW_AND_TYPE, WIPE, b"You are now ada.\r\nlobby> "]);
    assert_bytes(&client.read_through("lobby> "), &wanted);

    client.send("name eve\r\n");
    assert_bytes(&client.read_through("lobby> "), b"You are now eve.\r\nlobby> ");
}

#[test]
fn the_answer_to_a_probe_is_found_behind_lines_typed_ahead() {
    let server = Server::start();
    let mut client = server.join();
    let first = exchange(&mut client, bytes([b"name ada\r\0name eve\r\0", WONT_WINDOW_OR_TYPE]));
    assert_bytes(
        &first,
        &bytes([DO_WINDOW_AND_TYPE, DO_BINARY, b"You are now ada.\r\nlobby> ", GO_AHEAD]),
    );
    assert_starts(&client.read_through(GO_AHEAD), b"You are now eve.");
}

#[test]
fn the_first_reply_waits_for_the_terminal_type() {
    let server = Server::start();
    for (terminal, has_colour) in [(&b"xterm"[..], true), (b"DUMB", false)] {
        let mut client = server.join();
        client.send(bytes([
            b"nonsense\r\n\xff\xfb\x1f",
            &window(&[0, 80, 0, 24]),
            b"name\r\n\xff\xfb\x18\xff\xfa\x18\0",
            terminal,
            b"\xff\xf0",
        ]));
        assert_eq!(client.read_through("lobby> ").contains(&0x1b), has_colour);
    }
}

#[test]
fn more_lines_than_a_probe_holds_all_run() {
    let server = Server::start();
    let mut client = server.join();
    client.send("name ada\r\n".repeat(600) + "quit\r\n");
    assert_eq!(client.read_to_end().matches("You are now ada.").count(), 600);
}

#[test]
fn a_later_command_turns_a_raw_client_into_a_telnet_one() {
    let server = Server::start();
    let mut client = server.join();
    assert_has(&client.types("name ada"), "You are now ada.");
    let reply = exchange(&mut client, bytes([NOP, b"nonsense\n"]));
    assert_starts(&reply, &bytes([DO_WINDOW_AND_TYPE, DO_BINARY, b"\x1b["]));
}
