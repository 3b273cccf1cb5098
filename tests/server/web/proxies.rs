//! Behind a proxy: a public address, a sub-path, and each client's real address.

use serde_json::json;

use super::{Socket, get};
use crate::harness::{Client, PASSWORD, Server, Setup, assert_has};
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
    assert_eq!(get(&server, "/games/static/version", "").status, 200);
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
    assert!(is_let_in(&mut first));
    assert!(!is_let_in(&mut from(&server, "192.0.2.2")));
}

/// Someone who has come through the proxy, and typed these lines.
fn visitor(server: &Server, address: &str, lines: &[&str]) -> Socket {
    let mut socket = from(server, address);
    socket.reply();
    lines.iter().for_each(|line| assert_eq!(socket.types(line).error_code(), None, "{line}"));
    socket
}

#[test]
fn a_ban_drops_everyone_at_the_real_address_frees_their_seats_and_outlives_a_restart() {
    let mut server = Setup::new().key("trusted_proxies", vec!["127.0.0.1"]).start();
    let mut host = server.account("ada");
    printed(server.admin(&["grant", "ada"]));
    host.does("invite");
    let mut pest = visitor(&server, "192.0.2.1", &["name pest"]);
    let mut twin = visitor(&server, "192.0.2.1", &["name twin", "join ada"]);
    let mut other = visitor(&server, "192.0.2.2", &[]);

    let reply = host.does("ban pest address");
    assert_eq!(reply.info("host")["dropped"], json!(["twin"]));
    assert_eq!(reply.info("table")["text"], "twin will not come after all.");
    assert_eq!([pest.goodbye(), twin.goodbye()], ["banned", "banned"]);
    assert_eq!(other.types("say hello").error_code(), None);
    assert_eq!(host.does("bans").info("bans")["bans"][0]["address"], "192.0.2.1");
    server.await_log("host: ban with address 192.0.2.1");

    server.crash_and_restart();
    assert!(!is_let_in(&mut from(&server, "192.0.2.1")));
    assert!(is_let_in(&mut from(&server, "192.0.2.2")));
    printed(server.admin(&["unban", "pest"]));
    assert!(is_let_in(&mut from(&server, "192.0.2.1")));
}

#[test]
fn an_address_that_would_take_everyone_or_the_host_with_it_is_not_banned() {
    let proxies = vec!["127.0.0.1", "198.51.100.0/24", "2001:db8::5"];
    let server = Setup::new().key("trusted_proxies", proxies).start();
    let mut host = visitor(&server, "192.0.2.7", &["register ada", PASSWORD, PASSWORD]);
    printed(server.admin(&["grant", "ada"]));
    for (number, (address, why)) in [
        ("192.0.2.7", "your own address"),
        ("198.51.100.9", "a trusted proxy"),
        ("2001:db8::6", "a trusted proxy"),
        ("::1", "this machine"),
        ("::ffff:127.0.0.2", "this machine"),
    ]
    .into_iter()
    .enumerate()
    {
        let _pest = visitor(&server, address, &[&format!("name pest{number}")]);
        let reply = host.types(&format!("ban pest{number} address"));
        assert_has(reply.all("error")[0]["text"].as_str().unwrap(), why);
    }
    assert_eq!(host.types("bans").info("bans")["bans"], json!([]));
}

#[test]
fn behind_a_tunnel_or_a_mapped_port_links_go_by_the_address_in_the_browser() {
    let link = |server: &Server| {
        let headers =
            [("Host", "tunnel.example.org:8443"), ("Origin", "https://tunnel.example.org:8443")];
        let mut socket = Socket::open(server, "/ws", &headers).unwrap();
        socket.reply();
        socket.types("link 3").info("link")["watch"].clone()
    };
    let server = Server::start();
    assert_eq!(link(&server), "https://tunnel.example.org:8443/watch/3");
    // What one visitor says of the address is no one else's business.
    assert_eq!(server.bot().does("link").info("link")["page"], format!("http://{}/", server.web));

    let chosen = Setup::new().through(&["QUESTLINE_PUBLIC_URL=https://example.org/"]).start();
    assert_eq!(link(&chosen), "https://example.org/watch/3");
}

#[test]
fn each_fault_of_a_proxy_is_logged_once_with_its_cure() {
    let trusting: &[&str] = &["QUESTLINE_TRUSTED_PROXY=10.0.0.0/8,127.0.0.1"];
    let whole_upgrade = "Connection: upgrade\r\nUpgrade: websocket\r\n\
        Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: a\r\n";
    for (variables, headers, cure) in [
        (&[][..], "X-Forwarded-For: 192.0.2.1\r\n", "add --trusted-proxy 127.0.0.1"),
        (&[], "Origin: http://example.org\r\n", "proxy_set_header Host $http_host;"),
        (&[], "Sec-WebSocket-Key: a\r\n", "proxy_set_header Upgrade $http_upgrade;"),
        (&[], whole_upgrade, "proxy_http_version 1.1;"),
        (trusting, "Origin: http://a.example\r\nHost: a.example\r\n", "sends no X-Forwarded-For"),
        (trusting, "X-Forwarded-For: unknown\r\n", "does not end in an address"),
    ] {
        let server = Setup::new().through(variables).start();
        for _ in 0..3 {
            let mut client = Client::connect(server.web);
            client.send(format!("GET /ws HTTP/1.0\r\n{headers}\r\n"));
            client.read_to_end();
        }
        server.bot_named("last");
        let log = server.await_log("renamed");
        assert_has(&log, cure);
        assert_eq!(log.matches(" WARN ").count(), 1, "{log}");
    }
}

#[test_with::executable("nginx")]
#[test]
fn the_manuals_nginx_sample_passes_a_socket_by_any_name() {
    use std::os::unix::net::UnixStream;
    use std::process::Command;

    use tungstenite::client::IntoClientRequest;

    use crate::harness::{CommandExt, TIMEOUT};

    let server = Server::start();
    let manual = include_str!("../../../docs/hosting.md");
    let sample = manual.split_once("```nginx").unwrap().1.split_once("```").unwrap().0;
    assert_has(sample, "listen [::]:80;");
    let folder = server.path("").display().to_string();
    let site = sample
        .replace("listen [::]:80;", "")
        .replace("listen 80;", &format!("listen unix:{folder}socket;"))
        .replace("127.0.0.1:4080", &server.web.to_string());
    let scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
        .map(|kind| format!("{kind}_temp_path scratch;"))
        .concat();
    let config = format!("pid pid; events {{}} http {{ access_log off; {scratch} {site} }}");
    std::fs::write(server.path("nginx.conf"), config).unwrap();
    // It has bound its socket by the time that it goes into the background.
    let nginx = |more: &[&str]| {
        let mut nginx = Command::new("nginx");
        let done =
            nginx.args(["-p", &folder, "-e", "log", "-c", "nginx.conf"]).args(more).run_in_time();
        assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr));
    };
    nginx(&[]);
    let is_let_in = ["example.org", "www.example.org", "192.0.2.1:8080"].map(|name| {
        let mut request = format!("ws://{name}/ws").into_client_request().unwrap();
        request.headers_mut().insert("Origin", format!("http://{name}").parse().unwrap());
        let stream = UnixStream::connect(server.path("socket")).unwrap();
        stream.set_read_timeout(Some(TIMEOUT)).unwrap();
        tungstenite::client(request, stream).is_ok()
    });
    nginx(&["-s", "stop"]);
    assert_eq!(is_let_in, [true; 3]);
}
