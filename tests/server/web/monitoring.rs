//! `/status` and `/metrics`.

use serde_json::{Value, json};

use super::{Socket, get};
use crate::harness::{Client, GAME01, Server, Setup, assert_has};

#[test]
fn status_and_the_title_name_the_server_and_metrics_are_off_unless_asked_for() {
    let server =
        Setup::new().key("name", "<b> & co").key("public_url", "https://example.org/games").start();
    let mut player = server.bot();
    player.does("zero");
    for path in ["/status", "/games/status"] {
        let response = get(&server, path, "");
        assert_eq!((response.status, response.header("cache-control")), (200, "no-store"));
        let mut status: Value = serde_json::from_slice(&response.body).unwrap();
        assert!(status["uptime_seconds"].take().is_u64());
        let wanted = json!({ "name": "<b> & co", "version": env!("CARGO_PKG_VERSION"), "connections": 1,
            "playing": 1, "watching": 0, "uptime_seconds": null, "storage": "ok" });
        assert_eq!(status, wanted);
    }
    assert_has(get(&server, "/", "").text(), "<title>&lt;b&gt; &amp; co</title>");
    assert_eq!(get(&server, "/metrics", "").status, 404);
}

#[cfg(target_os = "linux")]
#[test]
fn status_follows_the_disk_down_and_up_again_with_no_one_playing() {
    use std::time::{Duration, Instant};

    use crate::harness::TIMEOUT;
    use crate::storage::full_disk::limit_files;

    let server = Server::start();
    for (limit, wanted) in [(Some(0), 503), (None, 200)] {
        limit_files(&server, limit);
        let began = Instant::now();
        // An answer stands for a second, and nothing but asking renews it.
        while get(&server, "/status", "").status != wanted {
            assert!(began.elapsed() < TIMEOUT, "it never came to {wanted}");
            std::thread::sleep(Duration::from_millis(50));
        }
    }
    server.await_log("writing to the database works again");
}

#[test]
fn metrics_count_by_fixed_labels() {
    const OPEN_METRICS: &str = "Accept: application/openmetrics-text;version=1.0.0,*/*;q=0.1\r\n";
    let server = Setup::new().key("metrics", true).limit("connections", 2).start();
    let series = |text: &str| text.lines().count();
    let before = series(get(&server, "/metrics", OPEN_METRICS).text());
    let (mut ada, _page) = (server.bot(), Socket::join(&server));
    Client::connect(server.address).read_to_end();
    ada.is_refused("xyzzy", "unknown_command");
    ada.does("zero game01");
    ada.does_all(GAME01);
    ada.does("quest");

    let response = get(&server, "/metrics", OPEN_METRICS);
    for line in [
        r#"questline_connections{way_in="telnet"} 1"#,
        r#"questline_connections{way_in="web"} 1"#,
        r#"questline_turned_away_total{reason="server_full"} 1"#,
        r#"questline_refusals_total{code="unknown_command"} 1"#,
        r#"questline_games_finished_total{kind="zero"} 1"#,
        "questline_games 1",
        "questline_write_queue_depth 0",
        "# TYPE questline_commit_seconds histogram",
        "# EOF",
    ] {
        assert!(
            response.text().lines().any(|it| it == line),
            "{line} is not in:\n{}",
            response.text()
        );
    }
    assert!(!response.text().contains("questline_commit_seconds_count 0"));
    assert_eq!(series(response.text()), before);

    ada.client.send("quit\n");
    server.await_log(r#"why="quit""#);
    assert_has(get(&server, "/metrics", "").text(), r#"questline_connections{way_in="telnet"} 0"#);
}

#[test_with::executable("promtool")]
#[test]
fn promtool_accepts_the_metrics_that_curl_gets() {
    use std::process::Command;

    use crate::harness::CommandExt;

    let server = Setup::new().key("metrics", true).start();
    let response = get(&server, "/metrics", "");
    assert_has(response.text(), "questline_build_info{version=");
    std::fs::write(server.path("metrics"), response.text()).unwrap();
    let file = std::fs::File::open(server.path("metrics")).unwrap();
    let verdict = Command::new("promtool").args(["check", "metrics"]).stdin(file).run_in_time();
    assert!(verdict.status.success(), "{}", String::from_utf8_lossy(&verdict.stderr));
}
