//! The bytes on the wire. A terminal hides stray telnet commands, so these tests use none.

mod character_mode;
mod command_reference;
mod commands;
mod fuzz;
mod json;
mod lines;
mod probe;
mod reference;
mod schema;
mod screens;
mod wrong_port;

use crate::harness::{Client, Server};

const DO_WINDOW_AND_TYPE: &[u8] = b"\xff\xfd\x1f\xff\xfd\x18";
const DO_BINARY: &[u8] = b"\xff\xfd\x00";
const WONT_WINDOW_OR_TYPE: &[u8] = b"\xff\xfc\x1f\xff\xfc\x18";
const SEND_TYPE: &[u8] = b"\xff\xfa\x18\x01\xff\xf0";
const NOP: &[u8] = b"\xff\xf1";
const GO_AHEAD: &[u8] = b"\xff\xf9";
const CTRL_C: &[u8] = b"\xff\xf4\xff\xfd\x06";
const WONT_TIMING_MARK: &[u8] = b"\xff\xfc\x06";

/// A telnet client that has read the banner, and has told nothing about itself.
fn telnet(server: &Server) -> Client {
    let mut client = server.join();
    client.send(NOP);
    assert_bytes(&client.read_through(DO_BINARY), &bytes([DO_WINDOW_AND_TYPE, DO_BINARY]));
    client.send(WONT_WINDOW_OR_TYPE);
    client
}

/// What a telnet client gets for these bytes, up to the next go-ahead.
#[track_caller]
fn exchange(client: &mut Client, bytes: impl AsRef<[u8]>) -> Vec<u8> {
    client.send(bytes);
    client.read_through(GO_AHEAD)
}

/// Joins text and commands.
fn bytes<const N: usize>(parts: [&[u8]; N]) -> Vec<u8> {
    parts.concat()
}

fn window(size: &[u8]) -> Vec<u8> {
    bytes([b"\xff\xfa\x1f", size, b"\xff\xf0"])
}

fn count(bytes: &[u8], wanted: &[u8]) -> usize {
    bytes.windows(wanted.len()).filter(|at| *at == wanted).count()
}

#[track_caller]
fn assert_bytes(got: &[u8], wanted: &[u8]) {
    assert_eq!(got.escape_ascii().to_string(), wanted.escape_ascii().to_string());
}

#[track_caller]
fn assert_starts(got: &[u8], wanted: &[u8]) {
    assert_bytes(&got[..wanted.len().min(got.len())], wanted);
}

/// Printable ASCII and line ends, which any terminal shows as they are.
#[track_caller]
fn assert_plain(bytes: &[u8]) {
    let is_plain = |byte: &u8| matches!(byte, b' '..=b'~' | b'\r' | b'\n');
    assert!(bytes.iter().all(is_plain), "{}", bytes.escape_ascii());
}
