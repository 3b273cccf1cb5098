//! Behind a proxy: a public address, a sub-path, and each client's real address.

use super::{Socket, get};
use crate::harness::{Server, Setup, assert_has};
use crate::storage::printed;

fn from(server: &Server, forwarded_for: &str) -> Socket {
    Socket::open(server, "/ws", &[("X-Forwarded-For", forwarded_for)]).unwrap()
}

fn is_let_in(socket: &mut Socket) -> bool {
    socket.message().unwrap()[0]["topic"] != "goodbye"
}

#[test]
fn a_sub_path_works_whether_or_not_the_proxy_takes_it_off() {
    let server = Setup::new().key("public_url", "https://example.org/games").start();
    for path in ["/", "/games", "/games/", "/watch/1", "/games/join/1"] {
        assert_has(get(&server, path, "").text(), r#"<base href="/games/">"#);
    }
    assert_eq!(get(&server, "/games/static/main.js", "").status, 200);
    for path in ["/ws", "/games/ws"] {
        let mut socket = Socket::open(&server, path, &[("Origin", "https://example.org")]).unwrap();
        socket.reply();
        assert_eq!(
            socket.types("link 3").info("link")["watch"],
            "https://example.org/games/watch/3"
        );
    }
    assert_eq!(Socket::open(&server, "/ws", &[("Origin", "http://example.org")]).err(), Some(403));
}

#[test]
fn limits_go_by_the_rightmost_address_that_is_no_trusted_proxy() {
    let setup = Setup::new().key("trusted_proxies", vec!["127.0.0.1", "198.51.100.0/24"]);
    let server = setup.limit("connections_per_address", 1).start();
    let mut held = [from(&server, "192.0.2.1"), from(&server, "192.0.2.2:5000, 198.51.100.9")];
    assert!(held.iter_mut().all(is_let_in));
    for again in ["192.0.2.1", "192.0.2.2", "192.0.2.99, 192.0.2.1", "nonsense, ::ffff:192.0.2.1"] {
        assert!(!is_let_in(&mut from(&server, again)), "{again}");
    }
    assert_eq!(Socket::open(&server, "/ws", &[("X-Forwarded-For", "unknown")]).err(), Some(400));
}

#[test]
fn anyone_elses_word_for_their_address_is_ignored() {
    let server = Setup::new().limit("connections_per_address", 1).start();
    let mut first = from(&server, "192.0.2.1");
    assert!(is_let_in(&mut first) && !is_let_in(&mut from(&server, "192.0.2.2")));
}

#[test]
fn a_ban_falls_on_the_real_address_and_not_on_the_proxy() {
    let server = Setup::new().key("trusted_proxies", vec!["127.0.0.1"]).start();
    let (mut host, mut pest) = (server.account("ada"), from(&server, "192.0.2.1"));
    printed(server.admin(&["grant", "ada"]));
    pest.reply();
    pest.types("name pest");
    host.does("ban pest address");
    assert_eq!(pest.goodbye(), "banned");
    assert!(
        !is_let_in(&mut from(&server, "192.0.2.1")) && is_let_in(&mut from(&server, "192.0.2.2"))
    );
}
