//! Text as it reaches each kind of client: line ends, colour, width, news and others' words.

use super::*;
use crate::harness::{Setup, assert_has};

const COLOUR: &[u8] = b"\x1b[";

/// The longest line in the echo of a long speech, which fills every line that it can.
fn widest_line(client: &mut Client, before: &[u8]) -> usize {
    let speech = format!("say {}\r\n", "x".repeat(900));
    let reply = exchange(client, bytes([before, speech.as_bytes()]));
    String::from_utf8_lossy(&reply).lines().map(str::len).max().unwrap()
}

#[test]
fn every_line_that_we_send_ends_in_cr_lf() {
    let server = Server::start();
    let mut client = Client::connect(server.address);
    client.send("help\nrules\nlabyrinths\nwho\nquest cellar seed 1\n\nmap\nstatus\nresign\n");
    client.send("history\nreplay\nend\nleave\nzero game01\nitems\n0 0 0\njson\nlook\nname ada\n");
    let sent = client.read_through("You are now ada.");
    let ends = count(&sent, b"\r\n");
    assert!(ends > 100);
    assert_eq!((count(&sent, b"\r"), count(&sent, b"\n")), (ends, ends));
}

#[test]
fn colour_starts_on_for_telnet_and_off_for_raw_and_either_can_choose() {
    let server = Server::start();
    let (mut telnet, mut raw) = (telnet(&server), server.join());
    assert_starts(&exchange(&mut telnet, "nonsense\r\n"), COLOUR);
    exchange(&mut telnet, "colour off\r\n");
    assert_eq!(count(&exchange(&mut telnet, "nonsense\r\n"), COLOUR), 0);

    assert_plain(raw.types("nonsense").as_bytes());
    raw.types("color on");
    assert_starts(raw.types("nonsense").as_bytes(), COLOUR);
}

#[test]
fn the_width_starts_at_80_and_follows_the_window() {
    let server = Setup::new().limit("chat_lines_per_minute", 0).start();
    let mut client = telnet(&server);
    exchange(&mut client, "colour off\r\n");
    assert_eq!(widest_line(&mut client, b""), 79);
    exchange(&mut client, b"\xff\xfb\x1f\r\n");
    for (size, columns) in [
        (&[0, 40, 0, 24][..], 40),
        (&[0, 255, 255, 0, 24], 255),
        (&[0, 240, 0, 240], 240),
        (&[0, 255, 0, 24], 255),
        (&[0, 90, 0, 255], 90),
        (&[0, 100, 0, 255, 255], 100),
        (&[0, 0, 0, 0], 80),
        (&[0, 1, 0, 1], 20),
        (&[255, 255, 255, 255, 0, 24], 500),
    ] {
        assert_eq!(widest_line(&mut client, &window(size)), columns - 1, "{size:?}");
    }
    exchange(&mut client, "width 60\r\n");
    assert_eq!(widest_line(&mut client, &window(&[0, 40, 0, 24])), 59);
}

#[test]
fn prose_is_wrapped_to_a_narrow_window() {
    let server = Server::start();
    let mut client = telnet(&server);
    exchange(&mut client, bytes([&window(&[0, 40, 0, 24]), b"colour off\r\n"]));
    for line in ["look", "help", "rules", "boards", "quest cellar seed 1", "", "zero"] {
        let reply = exchange(&mut client, format!("{line}\r\n"));
        let reply = String::from_utf8_lossy(&reply);
        assert!(reply.lines().all(|line| line.len() < 40), "{reply}");
    }
}

#[test]
fn news_starts_a_fresh_line_and_is_followed_by_the_prompt() {
    let server = Server::start();
    let (mut raw, mut telnet) = (server.join(), telnet(&server));
    exchange(&mut telnet, "colour off\r\n");
    raw.send("name e");
    server.bot_named("ada").does("say hello");

    let news = b"\r\n[lobby] ada: hello\r\nlobby> ";
    assert_bytes(&telnet.read_through(GO_AHEAD), &bytes([news, GO_AHEAD]));
    assert_bytes(&raw.read_through("lobby> "), news);
    assert_eq!(raw.types("ve"), "You are now eve.\nlobby> ");
}

#[test]
fn names_and_talk_stay_text() {
    let server = Server::start();
    let (mut listener, mut speaker) = (server.join(), server.join());
    speaker.types("name \x1b[31mZ\x07o\u{202e}\u{85}ë");
    for (typed, heard) in [
        ("a\x01\x07\x0e\x1fb\u{80}\u{9f}c".as_bytes(), "abc"),
        ("\x1b[2Ja\x1b]0;title\x07b\u{9b}31mc\x1bc".as_bytes(), "abc"),
        ("\u{202e}a\u{2066}b\u{200f}c\u{2069}".as_bytes(), "abc"),
        ("a\tb\u{2028}c".as_bytes(), "a b c"),
        (b"caf\x90\x9d\xe9", "café"),
        ("ça 李 مرحبا 👩‍💻".as_bytes(), "ça 李 مرحبا 👩‍💻"),
    ] {
        speaker.send(bytes([b"say ", typed, b"\n"]));
        let wanted = format!("\r\n[lobby] Zoë: {heard}\r\nlobby> ");
        assert_bytes(&listener.read_through("lobby> "), wanted.as_bytes());
    }
    assert_has(&speaker.read_to_prompt(), "Zoë: abc");
}
