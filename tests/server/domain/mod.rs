//! `--domain`: a certificate that the server gets and renews.

mod pebble;

use std::fs;
use std::io::{Read, Write};
use std::net::SocketAddr;

use tempfile::TempDir;
use tokio_rustls::rustls::pki_types::CertificateDer;

use crate::harness::{Client, CommandExt, Server, assert_has, questline};
use crate::storage::complaint;
use crate::tls::{Pair, connect_trusting};
use pebble::{DOMAIN, Pebble};

const NINETY_DAYS: u32 = 90 * 86_400;
const HERE: &str = "127.0.0.1";

/// The certificate that a client is shown, which must be valid now, for the domain, under that root.
fn certificate_at(
    pebble: &Pebble,
    address: SocketAddr,
    says: &str,
    hears: &str,
) -> CertificateDer<'static> {
    let mut stream = connect_trusting(&pebble.root(), DOMAIN, address);
    stream.write_all(says.as_bytes()).unwrap();
    let mut answer = Vec::new();
    stream.read_to_end(&mut answer).unwrap();
    assert_has(&String::from_utf8_lossy(&answer), hears);
    stream.conn.peer_certificates().unwrap()[0].clone()
}

fn pages_certificate(pebble: &Pebble) -> CertificateDer<'static> {
    certificate_at(pebble, pebble.https, "GET / HTTP/1.0\r\n\r\n", "<title>Questline")
}

fn plain_http(server: &Server, path: &str) -> String {
    let mut client = Client::connect(server.address_of("redirect"));
    client.send(format!("GET {path} HTTP/1.0\r\nHost: elsewhere.example\r\n\r\n"));
    client.read_to_end()
}

#[test_with::executable("pebble")]
#[test]
fn it_gets_a_certificate_serves_it_everywhere_and_keeps_it_across_a_crash() {
    let mut pebble = Pebble::new();
    pebble.start(NINETY_DAYS, HERE);
    let mut server = pebble.setup().key("tls", "127.0.0.1:0").start();
    assert_has(&server.ways_in.join("\n"), "open:  https://games.example.org/claim/");
    server.await_log("got a certificate for games.example.org, and will renew it in 59 days");
    let first = pages_certificate(&pebble);
    assert_eq!(certificate_at(&pebble, server.address_of("tls"), "quit\n", "Farewell."), first);
    assert_has(&plain_http(&server, "/watch/7?a"), "location: https://games.example.org/watch/7?a");
    assert_eq!(
        server.bot().does("link 7").info("link")["watch"],
        "https://games.example.org/watch/7"
    );

    server.crash_and_restart();
    assert_eq!(pages_certificate(&pebble), first);
    assert_eq!(pebble.log_lines_with("Issued certificate"), 1);
}

#[test_with::executable("pebble")]
#[test]
fn it_renews_before_the_end_with_no_restart() {
    let mut pebble = Pebble::new();
    pebble.start(15, HERE);
    let server = pebble.setup().start();
    let mut player = server.join();
    server.await_log("got a certificate");
    let first = pages_certificate(&pebble);
    server.await_log_times("got a certificate", 2);
    assert_ne!(pages_certificate(&pebble), first);
    assert_has(&player.types("who"), "guest1");
}

#[test_with::executable("pebble")]
#[test]
fn a_damaged_certificate_is_replaced_under_the_same_account() {
    let mut pebble = Pebble::new();
    pebble.start(NINETY_DAYS, HERE);
    let mut server = pebble.setup().start();
    server.await_log("got a certificate");
    let folder = server.path("questline-data/acme").read_dir().unwrap().next().unwrap().unwrap();
    fs::write(folder.path().join("games.example.org.pem"), "-----BEGIN").unwrap();
    server.crash_and_restart();
    assert_has(&server.await_log_times("got a certificate", 2), "will be replaced");
    pages_certificate(&pebble);
    assert_eq!(pebble.log_lines_with("accounts in memory"), 1);
}

#[test_with::executable("pebble")]
#[test]
fn an_authority_that_is_down_is_tried_again() {
    let mut pebble = Pebble::new();
    let server = pebble.setup().start();
    assert_has(&server.await_log("The authority cannot be reached"), "The next try is in 5 s");
    assert_has(&plain_http(&server, "/"), "no certificate yet");
    pebble.start(NINETY_DAYS, HERE);
    server.await_log("got a certificate");
    pages_certificate(&pebble);
}

#[track_caller]
fn fails_with(server: &Server, advice: &str) {
    let log = server.await_log("cannot get a certificate for games.example.org");
    assert_has(&log, advice);
    assert_has(&log, "The next try is in 2 minutes");
    server.bot().does("zero");
}

#[test_with::executable("pebble")]
#[test]
fn a_name_with_no_record_is_explained_while_play_goes_on() {
    let mut pebble = Pebble::new();
    pebble.start(NINETY_DAYS, "");
    fails_with(&pebble.setup().start(), "The name has no usable DNS record. Point the A and AAAA");
}

#[test_with::executable("pebble")]
#[test]
fn a_closed_port_is_explained() {
    let mut pebble = Pebble::new();
    pebble.start(NINETY_DAYS, HERE);
    fails_with(&pebble.setup().key("web", "127.0.0.1:0").start(), "Open that port in the firewall");
}

#[test_with::executable("pebble")]
#[test]
fn a_record_that_leads_to_another_server_is_explained() {
    let mut pebble = Pebble::new();
    pebble.start(NINETY_DAYS, HERE);
    let _other = Pair::new().setup().key("web", pebble.https.to_string()).start();
    fails_with(&pebble.setup().key("web", "127.0.0.1:0").start(), "Point the A and AAAA records");
}

// Some systems let no other user make a network of their own.
#[cfg(target_os = "linux")]
#[test_with::root]
#[test]
fn a_port_that_may_not_be_bound_is_explained_and_the_rest_are_served() {
    const WITHOUT_LOW_PORTS: &[&str] = &[
        "unshare",
        "-n",
        "sh",
        "-c",
        r#"ip link set lo up && exec setpriv --bounding-set=-net_bind_service "$@""#,
        "sh",
    ];
    let setup = Pebble::new().setup().key("web", "auto").key("redirect", "auto");
    let server = setup.through(WITHOUT_LOW_PORTS).start();
    assert_has(&server.await_log("there is no web page"), "sudo setcap cap_net_bind_service=+ep");
    assert_has(&server.ways_in.join("\n"), "Play from this machine");
}

#[test]
fn settings_that_cannot_work_together_stop_the_start() {
    let folder = TempDir::new().unwrap();
    let domain = "--domain example.org --acme-directory https://127.0.0.1:1/";
    for (flags, cause) in [
        (format!("{domain} --web off"), "--web cannot be off"),
        (format!("{domain} --certificate a.pem --key b.pem"), "a certificate of its own"),
        (format!("{domain} --acme-root none.pem"), "cannot read none.pem"),
        (format!("{domain} --public-url http://example.org/"), "cannot begin with http://"),
        ("--redirect 127.0.0.1:0".into(), "needs an https:// address"),
    ] {
        let output = questline(folder.path()).args(flags.split(' ')).run_in_time();
        assert_has(&complaint(output), cause);
    }
}
