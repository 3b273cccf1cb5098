//! Real clients each play a game.

use std::net::{Shutdown, TcpListener};
use std::os::fd::OwnedFd;
use std::process::{Child, Command};

use crate::harness::{Client, GAME01, PASSWORD, Server, are_installed, assert_has};

/// A running client. Its keyboard and screen are one socket, so that the harness can drive it.
struct Program {
    child: Child,
    user: Client,
}

impl Program {
    /// Runs `call`, with the server's `HOST` and `PORT` filled in.
    fn start(server: &Server, call: &[&str]) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let user = Client::connect(listener.local_addr().unwrap());
        let end = OwnedFd::from(listener.accept().unwrap().0);
        let (host, port) = (server.address.ip().to_string(), server.address.port().to_string());
        let mut command = Command::new(call[0]);
        command
            .args(call[1..].iter().map(|word| word.replace("HOST", &host).replace("PORT", &port)));
        command.env("TERM", "xterm").env("SHELL", "/bin/sh");
        command.stdin(end.try_clone().unwrap()).stdout(end.try_clone().unwrap()).stderr(end);
        Self { child: command.spawn().unwrap(), user }
    }

    /// Runs `call` under a pseudo-terminal 50 columns wide.
    fn in_terminal(server: &Server, call: &str) -> Self {
        let call = format!("stty sane cols 50 rows 24; exec {call}");
        Self::start(server, &["script", "-qefc", &call, "/dev/null"])
    }

    /// Types a line, and returns the screen up to `prompt`.
    #[track_caller]
    fn types(&mut self, line: &str, prompt: &str) -> String {
        self.user.send(format!("{line}\n"));
        self.shows(prompt)
    }

    /// A telnet byte that reached the screen would not be UTF-8.
    #[track_caller]
    fn shows(&mut self, wanted: &str) -> String {
        String::from_utf8(self.user.read_through(wanted)).unwrap()
    }

    /// Returns all that the game showed.
    fn wins_a_board(&mut self) -> String {
        let mut screen = self.types("zero game01", "zero> ");
        for (line, prompt) in GAME01.into_iter().zip(["zero> ", "zero> ", "lobby> "]) {
            screen += &self.types(line, prompt);
        }
        assert_has(&screen, "well done");
        screen
    }

    fn quits(mut self) {
        self.types("quit", "Farewell.");
        self.user.stream.shutdown(Shutdown::Write).unwrap();
        self.user.read_to_end();
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn plays_in_plain_text(call: &[&str]) {
    if are_installed(&call[..1]) {
        let server = Server::start();
        let mut program = Program::start(&server, call);
        let screen = program.shows("lobby> ") + &program.wins_a_board();
        assert!(screen.is_ascii() && !screen.contains('\x1b'), "{screen:?}");
        program.quits();
    }
}

/// Plays, registers, and returns with the client in the lobby.
fn plays_as_telnet(server: &Server, call: &str) -> Program {
    let mut telnet = Program::in_terminal(server, call);
    telnet.shows("lobby> ");
    assert!(telnet.wins_a_board().contains("\x1b["), "there was no colour");

    telnet.types("register ada", "password> ");
    let mut hidden = telnet.types("2short", "password> ");
    hidden += &telnet.types(PASSWORD, "password> ");
    hidden += &telnet.types(PASSWORD, "lobby> ");
    assert_has(&hidden, "You are registered as ada");
    assert!(!hidden.contains("2short") && !hidden.contains(PASSWORD), "{hidden}");

    let rules = telnet.types("colour off", "lobby> ") + &telnet.types("rules", "lobby> ");
    assert_has(&rules, "colour off");
    assert!(rules.lines().all(|line| line.trim_end().len() < 50), "{rules}");
    telnet
}

#[test]
fn openbsd_netcat_plays() {
    plays_in_plain_text(&["nc.openbsd", "HOST", "PORT"]);
}

#[test]
fn traditional_netcat_plays() {
    plays_in_plain_text(&["nc.traditional", "HOST", "PORT"]);
}

#[test]
fn busybox_netcat_plays() {
    plays_in_plain_text(&["busybox", "nc", "HOST", "PORT"]);
}

#[test]
fn socat_plays() {
    plays_in_plain_text(&["socat", "-", "TCP:HOST:PORT"]);
}

#[test]
fn ncat_plays() {
    plays_in_plain_text(&["ncat", "HOST", "PORT"]);
}

#[test]
fn netcat_plays_a_piped_game_with_cr_lf_and_a_half_close() {
    if are_installed(&["nc.openbsd"]) {
        let server = Server::start();
        let mut netcat = Program::start(&server, &["nc.openbsd", "-C", "-N", "HOST", "PORT"]);
        netcat.user.send(format!("zero game01\n{}", GAME01.join("\n")));
        netcat.user.stream.shutdown(Shutdown::Write).unwrap();
        assert_has(&netcat.user.read_to_end(), "well done");
    }
}

#[test]
fn busybox_telnet_plays_and_hides_a_password() {
    if are_installed(&["busybox", "script"]) {
        let server = Server::start();
        plays_as_telnet(&server, "busybox telnet HOST PORT").quits();
    }
}

#[test]
fn inetutils_telnet_plays_hides_a_password_and_outlives_ctrl_c() {
    if are_installed(&["inetutils-telnet", "script"]) {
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
}
