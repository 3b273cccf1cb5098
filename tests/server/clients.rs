//! Real clients each play a game.

use std::net::Shutdown;

use crate::harness::{GAME01, PASSWORD, Program, Server, assert_has};

fn plays_in_plain_text(call: &[&str]) {
    let server = Server::start();
    let mut program = Program::start(server.address, call);
    let screen = program.shows("lobby> ") + &program.wins_a_board();
    assert!(screen.is_ascii(), "{screen:?}");
    assert!(!screen.contains('\x1b'), "{screen:?}");
    program.quits();
}

/// Plays, registers, and returns with the client in the lobby.
fn plays_as_telnet(server: &Server, call: &str) -> Program {
    let mut telnet = Program::in_terminal(server.address, call);
    telnet.shows("lobby> ");
    assert!(telnet.wins_a_board().contains("\x1b["), "there was no colour");

    telnet.types("register ada", "password> ");
    let mut hidden = telnet.types("2short", "password> ");
    hidden += &telnet.types(PASSWORD, "password> ");
    hidden += &telnet.types(PASSWORD, "lobby> ");
    assert_has(&hidden, "You are registered as ada");
    assert!(!hidden.contains("2short"), "{hidden}");
    assert!(!hidden.contains(PASSWORD), "{hidden}");

    let rules = telnet.types("colour off", "lobby> ") + &telnet.types("rules", "lobby> ");
    assert_has(&rules, "colour off");
    assert!(rules.lines().all(|line| line.trim_end().len() < 50), "{rules}");
    telnet
}

#[test_with::executable("nc.openbsd")]
#[test]
fn openbsd_netcat_plays() {
    plays_in_plain_text(&["nc.openbsd", "HOST", "PORT"]);
}

#[test_with::executable("nc.traditional")]
#[test]
fn traditional_netcat_plays() {
    plays_in_plain_text(&["nc.traditional", "HOST", "PORT"]);
}

#[test_with::executable("busybox")]
#[test]
fn busybox_netcat_plays() {
    plays_in_plain_text(&["busybox", "nc", "HOST", "PORT"]);
}

#[test_with::executable("socat")]
#[test]
fn socat_plays() {
    plays_in_plain_text(&["socat", "-", "TCP:HOST:PORT"]);
}

#[test_with::executable("ncat")]
#[test]
fn ncat_plays() {
    plays_in_plain_text(&["ncat", "HOST", "PORT"]);
}

#[test_with::executable("nc.openbsd")]
#[test]
fn netcat_plays_a_piped_game_with_cr_lf_and_a_half_close() {
    let server = Server::start();
    let mut netcat = Program::start(server.address, &["nc.openbsd", "-C", "-N", "HOST", "PORT"]);
    netcat.user.send(format!("zero game01\n{}", GAME01.join("\n")));
    netcat.user.stream.shutdown(Shutdown::Write).unwrap();
    assert_has(&netcat.user.read_to_end(), "well done");
}

#[test_with::executable("busybox", "script")]
#[test]
fn busybox_telnet_plays_and_hides_a_password() {
    let server = Server::start();
    plays_as_telnet(&server, "busybox telnet HOST PORT").quits();
}

#[test_with::executable("inetutils-telnet", "script")]
#[test]
fn inetutils_telnet_plays_hides_a_password_and_outlives_ctrl_c() {
    let server = Server::start();
    let mut telnet = plays_as_telnet(&server, "inetutils-telnet HOST PORT");
    for _ in 0..2 {
        telnet.user.send("half a li");
        telnet.shows("half a li");
        telnet.user.send("\x03");
        telnet.shows("lobby> ");
        assert_has(&telnet.types("name", "lobby> "), "You are ada.");
    }
    telnet.quits();
}
