//! Which telnet clients get the line editor, and what they are sent.

use super::*;
use crate::harness::assert_has;

const WILL_SUPPRESS_GO_AHEAD: &[u8] = b"\xff\xfb\x03";
const WILL_ECHO: &[u8] = b"\xff\xfb\x01";

fn named(server: &Server, terminal: &str) -> Client {
    let mut client = telnet(server);
    client.send(b"\xff\xfb\x18");
    client.read_through(SEND_TYPE);
    client.send(bytes([b"\xff\xfa\x18\0", terminal.as_bytes(), b"\xff\xf0"]));
    client
}

/// As Windows' own telnet does, which stops showing what is typed once a server negotiates.
fn in_character_mode(server: &Server) -> Client {
    let mut client = named(server, "ANSI");
    assert_bytes(&client.read_through(WILL_SUPPRESS_GO_AHEAD), WILL_SUPPRESS_GO_AHEAD);
    client.send(b"\xff\xfd\x03");
    assert_bytes(&client.read_through(WILL_ECHO), WILL_ECHO);
    client.send(b"\xff\xfd\x01");
    client.read_through("lobby> \x1b[K");
    client
}

/// What Tab adds to `typed`, or the list that it shows.
fn tab(client: &mut Client, typed: &str) -> String {
    client.send(typed);
    client.read_through(typed);
    client.send("\t#");
    let shown = String::from_utf8(client.read_through("#")).unwrap();
    client.send("\x15");
    client.read_through("> \x1b[K");
    shown.trim_end_matches('#').into()
}

#[test]
fn a_terminal_that_agrees_is_echoed_plainly() {
    let server = Server::start();
    let mut client = in_character_mode(&server);
    client.send("name ada\r\n");
    assert_bytes(&client.read_through("lobby> "), b"name ada\r\nYou are now ada.\r\nlobby> ");
}

#[test]
fn a_mud_client_keeps_its_own_editing() {
    let server = Server::start();
    for name in ["MUDLET", "TINTIN++", "mushclient", "dumb"] {
        assert_starts(&exchange(&mut named(&server, name), "name\r\n"), b"You are ");
    }
    let mut posing = named(&server, "ANSI");
    posing.read_through(WILL_SUPPRESS_GO_AHEAD);
    assert_starts(&exchange(&mut posing, b"\xff\xfe\x03name\r\n"), b"You are ");
}

#[test]
fn json_ends_character_mode() {
    let server = Server::start();
    let mut client = in_character_mode(&server);
    client.send("json\r\n");
    assert_starts(&client.read_through("\"id\":null}}\r\n"), b"\xff\xfc\x03\xff\xfc\x01json\r\n");
    client.send(b"\xff\xfe\x03\xff\xfe\x01name\r\n");
    assert_starts(&client.read_through("\"id\":null}}"), b"{\"type\":\"info\"");
}

#[test]
fn netcat_is_told_why_it_has_no_editor() {
    let server = Server::start();
    assert_has(&server.join().types("edit on"), "This client edits its own lines.");
}

#[test]
fn tab_finishes_commands_arguments_and_the_moves_on_offer() {
    let server = Server::start();
    let (_zoe, mut client) = (server.bot_named("Zoë"), in_character_mode(&server));
    for (typed, added) in [
        ("LABY", "rinths "),
        ("reader of", "f "),
        ("tell z", "oë "),
        ("tell Zoë z", ""),
        ("race zero vol", "cano "),
        ("race quest vol", ""),
        ("help ri", "vals "),
        ("kic", ""),
        ("und", ""),
    ] {
        assert_eq!(tab(&mut client, typed), added, "{typed}");
    }
    assert_has(&tab(&mut client, "chat o"), "off on");

    client.send("quest cellar seed 1\relf dwarf\r");
    client.read_through("fight> ");
    assert_eq!([tab(&mut client, "dw"), tab(&mut client, "elf1 w")], ["arf1 ", "eapon "]);
    client.send("elf1 weapon\r");
    client.read_through("way> ");
    assert_eq!([tab(&mut client, "ea"), tab(&mut client, "nor")], ["st ", ""]);

    client.send("leave\rrivals\rstart\r");
    client.read_through("order> ");
    assert_eq!([tab(&mut client, "stay h"), tab(&mut client, "stay w")], ["obbit ", "eapon "]);
}

#[test]
fn a_password_typed_at_the_wrong_prompt_is_not_in_the_history() {
    let server = Server::start();
    let mut client = in_character_mode(&server);
    client.send(
        "who\rlgoin ada swordfish\rlogin swordfish\r\rlogin ada swordfish\r\rlogin\rswordfish\r",
    );
    client.read_through("asked for now.");
    client.read_through("lobby> ");
    for recalled in ["login", "who"] {
        client.send("\x1b[A");
        assert_eq!(count(&client.read_through(recalled), b"swordfish"), 0);
    }
}
