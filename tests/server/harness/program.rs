//! A real client, such as `nc`, whose bytes a test reads.

use std::net::{Shutdown, SocketAddr, TcpListener};
use std::os::fd::OwnedFd;
use std::process::{Child, Command};

use super::{Client, GAME01, assert_has};

/// A running client. Its keyboard and screen are one socket, so that the harness can drive it.
pub(crate) struct Program {
    child: Child,
    pub user: Client,
}

impl Program {
    /// Runs `call`, with the server's `HOST` and `PORT` filled in.
    pub(crate) fn start(server: SocketAddr, call: &[&str]) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let user = Client::connect(listener.local_addr().unwrap());
        let end = OwnedFd::from(listener.accept().unwrap().0);
        let (host, port) = (server.ip().to_string(), server.port().to_string());
        let mut command = Command::new(call[0]);
        command
            .args(call[1..].iter().map(|word| word.replace("HOST", &host).replace("PORT", &port)));
        command.env("TERM", "xterm").env("SHELL", "/bin/sh");
        command.stdin(end.try_clone().unwrap()).stdout(end.try_clone().unwrap()).stderr(end);
        Self { child: command.spawn().unwrap(), user }
    }

    /// Runs `call` under a pseudo-terminal 50 columns wide.
    pub(crate) fn in_terminal(server: SocketAddr, call: &str) -> Self {
        let call = format!("stty sane cols 50 rows 24; exec {call}");
        Self::start(server, &["script", "-qefc", &call, "/dev/null"])
    }

    /// Types a line, and returns the screen up to `prompt`.
    #[track_caller]
    pub(crate) fn types(&mut self, line: &str, prompt: &str) -> String {
        self.user.send(format!("{line}\n"));
        self.shows(prompt)
    }

    /// A telnet byte that reached the screen would not be UTF-8.
    #[track_caller]
    pub(crate) fn shows(&mut self, wanted: &str) -> String {
        String::from_utf8(self.user.read_through(wanted)).unwrap()
    }

    /// Returns all that the game showed.
    pub(crate) fn wins_a_board(&mut self) -> String {
        let mut screen = self.types("zero game01", "zero> ");
        for (line, prompt) in GAME01.into_iter().zip(["zero> ", "zero> ", "lobby> "]) {
            screen += &self.types(line, prompt);
        }
        assert_has(&screen, "well done");
        screen
    }

    pub(crate) fn quits(mut self) {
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
