//! The WebSocket is the same session as a bot's.

use rustix::process::Signal;
use serde_json::{Value, json};
use tungstenite::Message;

use super::Socket;
use crate::harness::{GAME01, Server, Setup};

#[test]
fn it_is_in_json_from_the_start_and_shares_games_with_terminals() {
    let server = Server::without_house();
    let mut socket = Socket::open(&server, "/ws", &[]).unwrap();
    let greeting = socket.reply();
    assert_eq!((&greeting.info("welcome")["name"], &*greeting.prompt), (&json!("guest1"), "lobby"));

    socket.types("zero game01");
    let mut terminal = server.join();
    terminal.types("watch 1");
    GAME01.iter().for_each(|line| assert_eq!(socket.types(line).error_code(), None));
    terminal.sees("Congratulation, well done!");

    socket.types("watch");
    terminal.send("quest\n");
    let news = socket.message().unwrap();
    assert!(news.iter().all(|object| object["news"] == true));
    assert_eq!(news.last().unwrap()["place"], json!({"at": "watch", "id": 2}));
}

#[test]
fn a_message_is_one_line_whatever_it_holds() {
    let server = Server::start();
    let mut socket = Socket::join(&server);
    assert_eq!(socket.types("name ada\r\n").info("name")["name"], "ada");
    assert_eq!(socket.types("say one\nquit\u{1b}").all("chat")[0]["text"], "one quit");
    assert_eq!(socket.types(&"x".repeat(1_025)).error_code(), Some("line_too_long"));
    (0..50).for_each(|number| socket.0.write(Message::text(format!("name ada{number}"))).unwrap());
    socket.0.flush().unwrap();
    (0..50)
        .for_each(|number| assert_eq!(socket.reply().info("name")["name"], format!("ada{number}")));
}

#[test]
fn a_huge_or_binary_message_closes_the_socket_and_keeps_the_game() {
    let server = Server::start();
    for message in [Message::text("x".repeat(20_000)), Message::binary(&b"look"[..])] {
        let mut socket = Socket::join(&server);
        let code = socket.types("zero").info("resume")["code"].clone();
        socket.0.send(message).unwrap();
        assert_eq!(socket.message(), None);
        assert_eq!(
            Socket::join(&server).types(&format!("resume {}", code.as_str().unwrap())).prompt,
            "zero"
        );
    }
}

#[test]
fn only_the_servers_own_page_may_open_it() {
    let server = Server::start();
    let status = |origin: &str| Socket::open(&server, "/ws", &[("Origin", origin)]).err();
    assert_eq!(status(&format!("http://{}", server.web)), None);
    for foreign in [
        "https://example.org",
        "http://127.0.0.1:1",
        "null",
        &format!("http://{}.example.org", server.web),
    ] {
        assert_eq!(status(foreign), Some(403), "{foreign}");
    }
}

#[test]
fn sockets_and_terminals_count_toward_one_limit() {
    let server = Setup::new().limit("connections_per_address", 2).start();
    let _both = (server.join(), Socket::join(&server));
    assert_eq!(Socket::open(&server, "/ws", &[]).unwrap().goodbye(), "refused");
}

#[test]
fn a_goodbye_says_whether_to_come_back() {
    let mut server = Server::start();
    let (mut older, mut newer) = (Socket::join(&server), Socket::join(&server));
    let Value::String(code) = older.types("zero").info("resume")["code"].clone() else { panic!() };
    newer.types(&format!("token {code}"));
    assert_eq!(older.goodbye(), "replaced");
    let goodbye = std::thread::spawn(move || newer.goodbye());
    assert!(server.stop(Signal::TERM).success());
    assert_eq!(goodbye.join().unwrap(), "stopping");
}

#[test]
fn a_socket_that_stops_reading_is_dropped() {
    let server = Setup::new().limit("unread_seconds", 0.3).start();
    let mut socket = Socket::join(&server);
    (0..5_000).for_each(|_| socket.0.write(Message::text("rules")).unwrap());
    socket.0.flush().unwrap();
    server.await_log("stopped reading");
}

#[test]
fn a_socket_that_pings_and_never_reads_is_dropped() {
    let server = Setup::new().limit("unread_seconds", 0.3).start();
    let mut socket = Socket::join(&server);
    // The pongs fill the system's buffers long before these are all taken.
    let sent =
        (0..1_000_000).take_while(|_| socket.0.send(Message::Ping(vec![0; 125].into())).is_ok());
    assert!(sent.count() < 200_000);
    server.await_log("stopped reading");
}
