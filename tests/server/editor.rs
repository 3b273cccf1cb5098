//! The line editor in real clients, judged by what their screens show.

use crate::harness::{PASSWORD, Screen, Server};

const UP: &str = "\x1b[A";
const LEFT: &str = "\x1b[D";

fn telnet(server: &Server, program: &[&str], terminal: &str) -> Screen {
    let port = server.address.port().to_string();
    let mut screen = Screen::run(&[program, &["127.0.0.1", &port]].concat(), terminal, 50);
    // The server speaks telnet only after a first line.
    screen.is_at("lobby> |").types("name ada\r").shows("You are now ada.\nlobby> ");
    if terminal != "dumb" {
        screen.is_edited();
    }
    screen
}

/// All that the editor does, for `ada` in the lobby of a screen 50 columns wide.
pub(crate) fn tries_the_editor(server: &Server, screen: &mut Screen) {
    let mut bo = server.bot_named("bo");
    screen
        .types("say 李雷 “Наташа” e\u{301}x")
        .types(LEFT)
        .is_at("lobby> say 李雷 “Наташа” e\u{301}|x");
    bo.does("tell ada psst");
    screen
        .shows("\n[tell] bo to ada: psst\nlobby> say")
        .is_at("lobby> say 李雷 “Наташа” e\u{301}|x");
    screen.types("\x7f\r").shows("ada: 李雷 “Наташа” x\nlobby> ");
    assert_eq!(screen.contents().matches("lobby> say").count(), 1, "{}", screen.contents());

    screen
        .types(&format!("say {}", "ab".repeat(40)))
        .types("\x01")
        .is_at(&format!("lobby> |say {}a>", "ab".repeat(18)));
    screen.types("\x03").shows("^C\nTo disconnect").is_at("lobby> |");

    screen.types("regi\tada\r").is_at("password> |");
    screen.types(&format!("slip\x15{PASSWORD}\r{PASSWORD}\r")).shows("You are registered as ada");
    screen.is_at("lobby> |").types(UP).is_at("lobby> register ada|");
    assert!(!screen.contents().contains("horse"), "{}", screen.contents());

    screen.types("\x15ze\tgame0\t").is_at("lobby> zero game01 |");
    screen
        .types("\r\x1b[200~0\t0\t0\r6 2 2\r1 2 2\r\x1b[201~")
        .shows("well done")
        .is_at("lobby> |");

    screen
        .types("quest cel\tse\t1\r")
        .is_at("party> |")
        .types("dw\tel\t")
        .is_at("party> dwarf elf |");
    screen.types("\x15chat o\t").shows("\noff  on\nparty> chat o").types("\x15");
}

fn quits(mut screen: Screen) {
    screen.types("\x04").shows("Farewell.").is_restored();
}

#[test_with::executable("inetutils-telnet")]
#[test]
fn inetutils_telnet_gets_the_editor() {
    let server = Server::start();
    let mut screen = telnet(&server, &["inetutils-telnet"], "xterm");
    tries_the_editor(&server, &mut screen);
    quits(screen);
}

#[test_with::executable("inetutils-telnet")]
#[test]
fn edit_off_gives_telnet_its_own_editing_back_with_every_letter_whole() {
    let server = Server::start();
    let mut screen = telnet(&server, &["inetutils-telnet"], "xterm");
    screen.types("edit off\r").shows("The line editor is off").is_restored().is_at("lobby> |");
    screen
        .types("name Наташа\r")
        .shows("lobby> name Наташа\nYou are now Наташа.")
        .is_at("lobby> |");
    screen.types("edit on\r").shows("The line editor is on").is_edited().is_at("lobby> |");
    screen.types("boar\t").is_at("lobby> boards |").types("\x15");
    quits(screen);
}

#[test_with::executable("inetutils-telnet")]
#[test]
fn telnet_that_edits_for_itself_quits_on_ctrl_d() {
    let server = Server::start();
    quits(telnet(&server, &["inetutils-telnet"], "dumb"));
}

#[test_with::executable("busybox")]
#[test]
fn busybox_telnet_gets_the_editor() {
    let server = Server::start();
    let mut screen = telnet(&server, &["busybox", "telnet"], "linux");
    screen.types("hist\t").is_at("lobby> history |");
    server.bot_named("bo").does("tell ada psst");
    screen.shows("psst\nlobby> history").types("\x15");
    quits(screen);
}
