//! Clients that send nothing.

use std::io::Write;
use std::time::{Duration, Instant};

use crate::harness::{Client, Server, Setup, assert_has};

const IDLE: Duration = Duration::from_millis(1_200);

fn impatient_server() -> Server {
    Setup::new().limit("idle_minutes", IDLE.as_secs_f64() / 60.0).start()
}

/// Types ahead of the banner, so that a slow machine cannot make this client idle first.
fn arrives_typing(server: &Server, line: &str, prompt: &str) -> Client {
    let mut client = Client::connect(server.address);
    client.send(format!("{line}\n"));
    client.read_through(prompt);
    client
}

#[test]
fn an_idle_player_is_told_why_and_how_to_come_back() {
    let (server, began) = (impatient_server(), Instant::now());
    let goodbye = arrives_typing(&server, "zero game01", "zero> ").read_to_end();
    assert!(began.elapsed() >= IDLE);
    assert_has(&goodbye, "idle");
    assert_has(&goodbye, "'resume ");
}

#[test]
fn watching_and_waiting_are_not_idling() {
    let server = impatient_server();
    let watcher = arrives_typing(&server, "watch", "watch> ");
    let racer = arrives_typing(&server, "race zero", "wait> ");
    assert_has(&server.join().read_to_end(), "idle");
    for mut client in [watcher, racer] {
        client.send("leave\n");
        client.read_through("lobby> ");
        assert_has(&client.read_to_end(), "idle");
    }
}

#[test]
fn bytes_that_make_no_line_do_not_keep_a_connection_open() {
    let server = impatient_server();
    let mut client = server.join();
    let (mut keyboard, endless) = (client.stream.try_clone().unwrap(), vec![b'x'; 1 << 16]);
    let typist = std::thread::spawn(move || while keyboard.write_all(&endless).is_ok() {});
    client.read_through("idle");
    drop(server);
    typist.join().unwrap();
}
