//! The page and its files, and requests that are no good.

use std::io::{BufRead, Read, Write};
use std::net::TcpListener;
use std::process::Stdio;

use flate2::read::GzDecoder;
use tempfile::TempDir;

use super::{connect, exchange, get};
use crate::harness::{ChildExt, CommandExt};
use crate::harness::{Server, Setup, assert_has, questline};
use crate::storage::complaint;

/// The paths under `web/page`, but for the page itself.
fn page_files() -> Vec<String> {
    let top = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("web/page");
    let (mut folders, mut files) = (vec![top.clone()], Vec::new());
    while let Some(folder) = folders.pop() {
        for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            match path.is_dir() {
                true => folders.push(path),
                false => files.push(path.strip_prefix(&top).unwrap().display().to_string()),
            }
        }
    }
    // The style sheets are sent inside `page.css`.
    files.retain(|file| file != "index.html" && !file.starts_with("css/"));
    files
}

#[test]
fn every_link_gives_the_page_under_a_strict_policy() {
    let server = Server::start();
    for (path, base) in [("/", "./"), ("/?from=qr", "./"), ("/watch/7", "../"), ("/join/7", "../")]
    {
        let page = get(&server, path, "");
        assert_eq!((page.status, page.header("content-type")), (200, "text/html; charset=utf-8"));
        assert_has(page.text(), &format!(r#"<base href="{base}">"#));
        let policy = page.header("content-security-policy");
        assert!(policy.starts_with("default-src 'none'"), "{policy}");
        assert!(!policy.contains("unsafe"), "{policy}");
    }
    let moved = get(&server, "/watch/7/", "");
    assert_eq!((moved.status, moved.header("location")), (308, "../7"));
}

/// With the classes' folder, these are fetched only when they are used. `size.test.js` sees what a
/// browser really loads.
const ON_DEMAND: [&str; 8] = [
    "app/files.js",
    "dialogs/gather.js",
    "dialogs/rivals.js",
    "dialogs/submit.js",
    "games/quest/review.js",
    "games/zero/review.js",
    "race/list.js",
    "race/racers.js",
];

#[test]
fn every_file_is_in_the_binary_and_a_first_visit_loads_under_150_kb_of_them() {
    let server = Server::start();
    let version = get(&server, "/static/version", "").text().to_owned();
    let index = get(&server, "/", "");
    assert_has(index.text(), &format!("static/{version}/main.js"));
    assert_eq!(index.header("cache-control"), "no-cache");
    let (mut for_all, mut on_demand) = (index.head.len() + index.body.len(), 0);
    for file in page_files().into_iter().chain(["rules.js".into()]) {
        let path = format!("/static/{version}/{file}");
        let plain = get(&server, &path, "");
        let packed = get(&server, &path, "Accept-Encoding: br, gzip\r\n");
        assert_eq!(plain.status, 200, "{file}");
        assert_ne!(plain.header("content-type"), "application/octet-stream", "{file}");
        assert_has(plain.header("cache-control"), "immutable");
        let mut unpacked = Vec::new();
        GzDecoder::new(&packed.body[..]).read_to_end(&mut unpacked).unwrap();
        assert!(unpacked == plain.body, "{file}");
        let sent = packed.head.len() + packed.body.len();
        if file.starts_with("class/") || ON_DEMAND.contains(&&*file) {
            on_demand += sent;
        } else {
            for_all += sent;
        }
    }
    assert!(for_all <= 150_000, "{for_all}");
    assert!(on_demand <= 30_000, "{on_demand}");
}

#[test]
fn the_end_of_a_sentence_is_taken_off_a_link() {
    let server = Server::start();
    for path in ["/join/7.", "/join/7),", "/join/7%E2%80%9D"] {
        let moved = get(&server, path, "");
        assert_eq!((moved.status, moved.header("location")), (308, "./7"), "{path}");
    }
}

#[test]
fn nothing_else_is_served() {
    let server = Server::start();
    for path in [
        "/nope",
        "/watch/",
        "/watch/x",
        "/static/",
        "/static/000000000000/main.js",
        "/static/../questline.toml",
        "/static/%2e%2e/package.json",
    ] {
        assert_eq!(get(&server, path, "").status, 404, "{path}");
    }
    assert_eq!(get(&server, "/ws", "").status, 400);
    assert_eq!(
        exchange(
            &server,
            b"POST / HTTP/1.1\r\nConnection: close\r\nContent-Length: 999999999\r\n\r\n"
        )
        .status,
        405
    );
}

#[test]
fn a_malformed_or_huge_request_is_refused() {
    let server = Server::start();
    assert_eq!(exchange(&server, b"quest\r\n\r\n").status, 400);
    assert_eq!(get(&server, "/", &format!("Cookie: {}\r\n", "x".repeat(40_000))).status, 431);
}

#[test]
fn a_request_that_never_ends_is_dropped() {
    let server = Server::start();
    let mut slow = connect(server.web);
    slow.write_all(b"GET / HTTP/1.1\r\n").unwrap();
    assert_eq!(get(&server, "/", "").status, 200);
    slow.read_to_end(&mut Vec::new()).unwrap();
}

#[test]
fn page_requests_are_bounded_apart_from_sessions() {
    let server = Setup::new().limit("connections_per_address", 1).start();
    let _held: Vec<_> = (0..8).map(|_| connect(server.web)).collect();
    assert_eq!(exchange(&server, b"").status, 429);
    assert_has(&server.join().types("name ada"), "You are now ada.");
}

/// The lines that a server prints up to its last, and its log up to then.
fn start_up(arguments: &[&str]) -> (Vec<String>, String) {
    let folder = TempDir::new().unwrap();
    let mut command = questline(folder.path());
    let mut child =
        command.args(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let lines = child.take_stdout().lines().map(Result::unwrap);
    let lines = lines.take_while(|line| !line.starts_with("To let other machines in")).collect();
    rustix::process::kill_process(
        rustix::process::Pid::from_child(&child),
        rustix::process::Signal::TERM,
    )
    .unwrap();
    (lines, String::from_utf8(child.output_in_time().stderr).unwrap())
}

#[test]
fn the_page_is_80_ports_up_and_only_a_port_that_was_asked_for_stops_the_start() {
    // An address of this test's own, where no other program has a port.
    let (lines, _) = start_up(&["--listen", "127.0.12.1:4000"]);
    assert_eq!(lines[..2], ["listening on 127.0.12.1:4000", "web on http://127.0.12.1:4080/"]);
    assert_has(&lines.join("\n"), "Or in a browser: http://127.0.12.1:4080/");

    let _taken = TcpListener::bind("127.0.12.1:4080").unwrap();
    let (lines, log) = start_up(&["--listen", "127.0.12.1:4000"]);
    assert!(lines[0].starts_with("listening on"));
    assert!(!lines.concat().contains("http"));
    assert_has(&log, "there is no web page: cannot listen on 127.0.12.1:4080");
    let (lines, log) = start_up(&["--listen", "127.0.12.1:4000", "--web", "off"]);
    assert!(!lines.concat().contains("http"), "{log}");
    assert!(!log.contains("web"), "{log}");

    let folder = TempDir::new().unwrap();
    let asked = questline(folder.path())
        .args(["--listen", "127.0.0.1:0", "--web", "127.0.12.1:4080"])
        .run_in_time();
    assert_has(&complaint(asked), "choose another port with --web");
}

#[test]
fn link_gives_the_address_of_the_game_in_view() {
    let server = Server::start();
    let (mut player, page) = (server.join(), format!("http://{}/", server.web));
    assert_has(&player.types("link"), &format!("To play in a browser: {page}"));
    player.types("invite");
    assert_has(&player.types("link"), &format!("To join: {page}join/1 To watch: {page}watch/1"));
    assert_eq!(server.bot().does("link 9").info("link")["watch"], format!("{page}watch/9"));
}

#[test]
fn a_qr_code_is_made_only_of_a_link_that_joins_or_signs_in() {
    let server = Server::start();
    let code = get(&server, "/qr.svg?http://192.0.2.1:4080/join/7", "");
    assert_eq!((code.status, code.header("content-type")), (200, "image/svg+xml"));
    assert_ne!(code.body, get(&server, "/qr.svg?http://192.0.2.1:4080/join/8", "").body);
    let slip = |name: &str| get(&server, &format!("/qr.svg?http://192.0.2.1/signin%23{name}"), "");
    assert_eq!(slip("Zo%C3%AB_Ball").status, 200);
    assert_ne!(slip("Ada").body, slip("Ben").body);
    let too_long = format!("?http://{}/join/7", "a".repeat(400));
    for query in ["", "?http://192.0.2.1/", "?javascript:/join/7", &too_long] {
        assert_eq!(get(&server, &format!("/qr.svg{query}"), "").status, 400, "{query}");
    }
}

#[test]
fn the_page_serves_the_schema() {
    let server = Server::start();
    let schema = get(&server, "/schema.json", "");
    assert_eq!((schema.status, schema.header("content-type")), (200, "application/json"));
    assert_eq!(schema.text(), protocol::json_schema());
}

#[test]
fn a_picked_file_comes_back_as_text_unless_it_is_no_text_too_large_or_from_another_site() {
    let server = Server::start();
    let post = |headers: &str, file: &[u8]| {
        let length = file.len();
        let head = format!(
            "POST /decode HTTP/1.1\r\nHost: x\r\nConnection: close\r\n{headers}Content-Length: {length}\r\n\r\n"
        );
        exchange(&server, &[head.as_bytes(), file].concat())
    };
    let utf16 =
        Vec::from_iter("# caf\u{e9}\r\n1,0,100,0,0".encode_utf16().flat_map(u16::to_le_bytes));
    for file in [&utf16[..], b"# caf\xe9\r1,0,100,0,0"] {
        let text = post("", file);
        assert_eq!(text.header("content-type"), "text/plain; charset=utf-8");
        assert_eq!(text.text(), "# caf\u{e9}\n1,0,100,0,0");
    }
    assert_eq!(post("", b"%PDF-1.7").status, 415);
    assert_eq!(post("", &[b'1'; (129 << 10) + 1]).status, 413);
    assert_eq!(post("Origin: http://elsewhere.example\r\n", b"1").status, 403);
}

#[test]
fn no_file_is_decoded_where_submissions_are_off() {
    let server = Setup::new().key("submissions", false).start();
    let request =
        b"POST /decode HTTP/1.1\r\nHost: x\r\nConnection: close\r\nContent-Length: 1\r\n\r\n1";
    assert_eq!(exchange(&server, request).status, 403);
}
