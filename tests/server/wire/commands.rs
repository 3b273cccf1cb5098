//! Telnet commands, and our answers to them.

use socket2::SockRef;

use super::*;
use crate::harness::PASSWORD;

const WILL_ECHO: &[u8] = b"\xff\xfb\x01";
const WONT_ECHO: &[u8] = b"\xff\xfc\x01";
const NOW_ADA: &[u8] = b"You are now ada.\r\nlobby> \xff\xf9";

#[test]
fn a_command_at_any_point_of_a_line_leaves_the_line_whole() {
    let server = Server::start();
    let mut client = telnet(&server);
    let line = "name Zoë\r\n".as_bytes();
    for command in [NOP, b"\xff\xfe\x63", &window(&[0, 80, b'\r', b'\n'])] {
        for (before, after) in (0..line.len()).map(|at| line.split_at(at)) {
            let reply = exchange(&mut client, bytes([before, command, after]));
            assert_starts(&reply, "You are now Zoë.".as_bytes());
        }
    }
}

#[test]
fn a_doubled_255_is_data() {
    let server = Server::start();
    let reply = exchange(&mut telnet(&server), b"name Lo\xff\xffs\r\n");
    assert_starts(&reply, "You are now Loÿs.".as_bytes());
}

#[test]
fn every_ctrl_c_is_answered_before_any_text_and_drops_the_half_typed_line() {
    let server = Server::start();
    let mut client = telnet(&server);
    for _ in 0..3 {
        let reply = exchange(&mut client, bytes([b"half a li", CTRL_C]));
        assert_bytes(&reply, &bytes([WONT_TIMING_MARK, b"\r\nlobby> ", GO_AHEAD]));
    }
    assert_bytes(&exchange(&mut client, "name ada\r\n"), NOW_ADA);
}

#[test]
fn ctrl_c_is_answered_when_it_comes_with_urgent_data() {
    let server = Server::start();
    let mut client = telnet(&server);
    // The server is busy hashing while the rest arrives, so all of it waits for one read.
    exchange(&mut client, "register ada\r\n");
    exchange(&mut client, format!("{PASSWORD}\r\n{PASSWORD}\r\n"));
    SockRef::from(&client.stream).send_out_of_band(b"\xff\xf4\xff\xf2").unwrap();
    client.send(b"\xff\xfd\x06");
    client.read_through(GO_AHEAD);
    // A read stops at the urgent byte, so a prompt may come before the mark too.
    client.read_through(WONT_TIMING_MARK);
    assert_bytes(&client.read_through(GO_AHEAD), b"\r\nlobby> \xff\xf9");
}

#[test]
fn options_that_we_do_not_use_are_refused_and_a_refusal_gets_no_answer() {
    let server = Server::start();
    let mut client = telnet(&server);
    // Echo, suppress-go-ahead, line mode, and one that has no meaning.
    for option in [1, 3, 34, 200] {
        let reply =
            exchange(&mut client, bytes([&[255, 253, option, 255, 251, option], b"name ada\r\n"]));
        let refusals = [255, 252, option, 255, 254, option];
        assert_bytes(&reply, &bytes([&refusals, NOW_ADA]));
        assert_bytes(&exchange(&mut client, bytes([&refusals, b"name ada\r\n"])), NOW_ADA);
    }
    assert_bytes(&exchange(&mut client, bytes([WONT_WINDOW_OR_TYPE, b"name ada\r\n"])), NOW_ADA);
}

#[test]
fn a_password_is_hidden_once_across_retries_whether_or_not_the_client_answers() {
    let server = Server::start();
    for (name, agrees, ends) in
        [("ada", &b"\xff\xfd\x01"[..], &b"\xff\xfe\x01"[..]), ("eve", b"", b"")]
    {
        let mut client = telnet(&server);
        let asked = exchange(&mut client, format!("register {name}\r\n"));
        assert_starts(&asked, WILL_ECHO);
        assert_eq!(count(&asked, b"will show"), 0);
        client.send(agrees);
        for line in ["short", PASSWORD] {
            // The client has not shown its Enter, so the reply starts a line of its own.
            let retry = exchange(&mut client, format!("{line}\r\n"));
            assert_starts(&retry, b"\r\n");
            assert_eq!((count(&retry, b"\xff"), count(&retry, line.as_bytes())), (1, 0));
        }
        assert_starts(&exchange(&mut client, format!("{PASSWORD}\r\n")), WONT_ECHO);
        assert_starts(&exchange(&mut client, bytes([ends, b"name\r\n"])), b"You are ");
    }
}

#[test]
fn typing_shows_again_when_a_password_is_cancelled() {
    let server = Server::start();
    let mut client = telnet(&server);
    assert_starts(&exchange(&mut client, "login ada\r\n"), WILL_ECHO);
    assert_starts(&exchange(&mut client, "\r\n"), WONT_ECHO);
}

#[test]
fn a_raw_client_is_told_that_its_password_will_show() {
    let server = Server::start();
    let asked = server.join().types("login ada");
    crate::harness::assert_has(&asked, "password will show");
    assert_plain(asked.as_bytes());
}

#[test]
fn a_subnegotiation_that_never_ends_costs_one_line() {
    let server = Server::start();
    let mut client = telnet(&server);
    let reply = exchange(&mut client, bytes([b"\xff\xfa\x18", &[b'x'; 100_000], b"\r\n"]));
    assert_eq!(count(&reply, b"too long"), 1);
    assert_bytes(&exchange(&mut client, "name ada\r\n"), NOW_ADA);
}

#[test]
fn an_interrupt_with_no_timing_mark_prompts_again_and_end_of_file_quits() {
    let server = Server::start();
    let mut client = telnet(&server);
    assert_bytes(&exchange(&mut client, b"half a li\xff\xf4"), b"\r\nlobby> \xff\xf9");
    client.send(b"\xff\xec");
    assert_eq!(client.read_to_end(), "\nFarewell.\n");
}

#[test]
fn a_client_that_will_not_hide_a_password_gets_a_warning() {
    const DONT_ECHO: &[u8] = b"\xff\xfe\x01";
    let server = Server::start();
    let warnings = |reply: Vec<u8>| count(&reply, b"will show");
    for answers in [DONT_ECHO, &bytes([b"\xff\xfd\x01", DONT_ECHO])] {
        let mut client = telnet(&server);
        assert_eq!(warnings(exchange(&mut client, "login ada\r\n")), 0);
        assert_eq!(warnings(exchange(&mut client, answers)), 1);
    }
    let mut client = telnet(&server);
    client.send(DONT_ECHO);
    let asked = exchange(&mut client, "login ada\r\n");
    assert_eq!((count(&asked, WILL_ECHO), count(&asked, b"password will")), (0, 1));
}
