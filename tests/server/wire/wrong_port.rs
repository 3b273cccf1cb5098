//! Clients that speak something else to the port for `nc`.

use super::*;
use crate::harness::assert_has;

/// What follows the first screen. Had the line after `opening` run, it would be there too.
fn answer_to(server: &Server, opening: &[u8]) -> String {
    let mut client = server.join();
    client.send(bytes([opening, b"name ada\n"]));
    let answer = client.read_to_end();
    assert!(!answer.contains("lobby>"), "{answer}");
    assert!(!answer.contains("Farewell"), "{answer}");
    answer
}

#[test]
fn a_request_is_closed_with_no_line_run_and_sent_on() {
    let server = Server::start();
    let long = format!("GET /{} HTTP/1.1\r\n", "a".repeat(2_000));
    for opening in [
        "GET / HTTP/1.1\r\nHost: localhost\r\n\r\n",
        "POST /play HTTP/1.0\n\n",
        "PROPFIND /play HTTP/1.1\r\n",
        "PRI * HTTP/2.0\r\n",
        &long,
    ] {
        assert_has(
            &answer_to(&server, opening.as_bytes()),
            &format!("port {}.", server.web.port()),
        );
    }
    assert_eq!(answer_to(&server, b"\x16\x03\x01\x02\x00\x01\x00\x01\xfc\x03\x03\xff\xfd\n"), "");
    assert_has(&answer_to(&server, b"SSH-2.0-client\r\n"), "wrong port");
}

#[test]
fn a_proxy_header_runs_no_line_and_the_log_names_it() {
    for header in [
        &b"PROXY TCP4 192.0.2.1 192.0.2.2 56324 4000\r\n"[..],
        b"\r\n\r\n\0\r\nQUIT\n\x21\x11\0\x0c\xc0\0\x02\x01\xc0\0\x02\x02\xdc\x04\x0f\xa0",
    ] {
        let server = Server::start();
        answer_to(&server, header);
        server.await_log("PROXY protocol header");
    }
}
