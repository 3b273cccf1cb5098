//! `stats`, and MSSP. The paths that programs watch are tested with the page's.

use serde_json::json;

use super::host;
use crate::harness::{GAME01, Server, Setup, assert_has};

#[test]
fn stats_count_connections_games_refusals_and_commits() {
    let server = Server::start();
    let (mut teacher, mut ada) = (host(&server), server.bot());
    ada.does("zero game01");
    ada.does_all(GAME01);
    ada.does("quest");
    ada.is_refused("stats", "not_host");
    let stats = teacher.does("stats").info("stats").clone();
    assert_eq!(stats["ways_in"], json!({ "ssh": 0, "telnet": 2, "tls": 0, "web": 0 }));
    assert_eq!(
        json!([
            stats["playing"],
            stats["live_games"],
            stats["finished"]["zero"],
            stats["refusals"]["not_host"],
            stats["storage"]
        ]),
        json!([1, 1, 1, 1, "ok"])
    );
    assert!(stats["commits"].as_u64().unwrap() > 5, "{stats}");
    assert_has(stats["text"].as_str().unwrap(), "Refusals 1 (not_host 1)");
}

#[test]
fn a_directory_that_asks_with_a_line_gets_lines_and_no_telnet() {
    let server = Setup::new().key("name", "Den").key("public_url", "https://example.org").start();
    let (_player, mut directory) = (server.join(), server.join());
    directory.send("mssp-Request\r\n");
    let reply = String::from_utf8(directory.read_through("\r\nMSSP-REPLY-END\r\n")).unwrap();
    assert!(
        reply.starts_with("\r\nMSSP-REPLY-START\r\nNAME\tDen\r\nPLAYERS\t1\r\nUPTIME\t"),
        "{reply:?}"
    );
    assert!(reply.contains("\r\nWEBSITE\thttps://example.org/\r\n"), "{reply:?}");
    let started: i64 =
        reply.lines().find_map(|line| line.strip_prefix("UPTIME\t")).unwrap().parse().unwrap();
    assert!((0..3_600).contains(&(jiff::Timestamp::now().as_second() - started)));
}

#[test]
fn the_telnet_option_is_never_offered_and_is_answered_once() {
    const WILL_MSSP: &[u8] = b"\xff\xfb\x46";
    let times =
        |bytes: &[u8], part: &[u8]| bytes.windows(part.len()).filter(|at| *at == part).count();
    let server = Server::start();
    let mut directory = server.join();
    directory.send(b"\xff\xfc\x1f\xff\xfc\x18who\n");
    assert_eq!(times(&directory.read_through("1 here"), WILL_MSSP), 0);

    directory.send(b"\xff\xfd\x46\xff\xfd\x46who\n");
    let answer = directory.read_through("1 here");
    assert_eq!(times(&answer, WILL_MSSP), 1);
    assert_eq!(
        times(&answer, b"\xff\xfa\x46\x01NAME\x02Questline\x01PLAYERS\x020\x01UPTIME\x02"),
        1
    );
    assert_eq!(times(&answer, b"\x01UTF-8\x021\xff\xf0"), 1);
}
