//! Games over SSH: piped, under a terminal, and with a first line.

use std::os::unix::fs::PermissionsExt;

use rustix::process::Signal;

use super::*;
use crate::editor::tries_the_editor;
use crate::harness::CommandExt;
use crate::harness::{Client, GAME01, Program, Screen, assert_has};

fn whole_game() -> String {
    format!("zero game01\n{}", GAME01.join("\n"))
}

#[test_with::executable("ssh", "ssh-keygen")]
#[test]
fn a_pipe_is_answered_as_in_netcat_with_any_kind_of_key_or_none() {
    let (server, other) = (Server::start(), Server::start());
    let mut netcat = Client::connect(other.address);
    netcat.send("rules zero\nnonsense\nquit\n");
    assert_eq!(visit(&server, None, "rules zero\nnonsense\nquit\n"), netcat.read_to_end());
    for key in [None, Some("ed25519"), Some("ecdsa"), Some("rsa")] {
        assert_has(&visit(&server, key, &whole_game()), "well done");
    }
    let batch = with(ssh(&server, None), &["-T", "-oBatchMode=yes", "guest@127.0.0.1"]);
    assert_has(&everything(&run(&batch, &whole_game())), "well done");
}

#[test_with::executable("ssh")]
#[test]
fn a_pipe_far_longer_than_any_buffer_runs_to_its_end() {
    let lines =
        format!("name{}\n", " ".repeat(95)).repeat(6_000) + "rules\n".repeat(1_000).as_str();
    let shown = visit(&Server::start(), None, &lines);
    assert_eq!(shown.matches("lobby> ").count(), 7_001);
}

#[test_with::executable("ssh")]
#[test]
fn a_pipe_whose_replies_are_a_thousand_times_its_size_runs_to_its_end() {
    // The padding fills the keyboard, while the replies fill the client's window several times.
    let lines = "rules\n".repeat(2_000) + format!("{}\n", " ".repeat(999)).repeat(200).as_str();
    assert_eq!(visit(&Server::start(), None, &lines).matches("lobby> ").count(), 2_201);
}

#[test_with::executable("ssh")]
#[test]
fn a_terminal_gets_the_editor_and_follows_the_window() {
    let server = Server::start();
    let mut screen = Screen::run(&with(ssh(&server, None), &["127.0.0.1"]), "xterm", 50);
    screen.is_at("lobby> |").types("name ada\r").shows("You are now ada.");
    tries_the_editor(&server, &mut screen);
    assert!(!screen.contents().contains("not encrypted"));
    assert!(!screen.contents().contains("will show"));

    screen.types("edit off\r").shows("'ssh -T'").types("abcdefghijklmnopqrstuvwxyz\x01");
    screen.is_at("party> |abcdefghijklmnopqrstuvwxyz").resize(20).is_at("party> |abcdefghijk>");
    screen.types("\x0b\x04").shows("Farewell.").is_restored();
    assert!(screen.exit_status().success());
}

#[test_with::executable("ssh")]
#[test]
fn a_password_through_a_pipe_is_said_to_show_and_not_to_be_in_the_clear() {
    let shown = visit(&Server::start(), None, "login ada\n");
    assert!(shown.contains("will show"), "{shown}");
    assert!(!shown.contains("not encrypted"), "{shown}");
}

#[test_with::executable("ssh")]
#[test]
fn a_first_line_runs_in_place_of_the_first_screen() {
    let server = Server::start();
    let mut ada = server.bot_named("ada");
    ada.does("zero game01");
    let mut screen =
        Screen::run(&with(ssh(&server, None), &["127.0.0.1", "watch", "ada"]), "xterm", 80);
    screen.is_at("watch> |");
    ada.does_all(GAME01);
    assert!(!screen.shows("well done").contents().contains("Questline"));

    let json = run(&with(ssh(&server, None), &["127.0.0.1", "json"]), "who\n");
    let is_json = |line: &str| serde_json::from_str::<serde_json::Value>(line).is_ok();
    assert!(everything(&json).lines().all(is_json), "{json:?}");
    assert!(json.status.success(), "{json:?}");
}

#[test_with::executable("plink", "ssh-keygen")]
#[test]
fn plink_plays_and_the_printed_fingerprint_is_the_hosts() {
    let server = Server::start();
    let key = server.path("questline-data/ssh_host_key");
    let listed = Command::new("ssh-keygen").arg("-lf").arg(key).run_in_time();
    let fingerprint = everything(&listed).split(' ').nth(1).unwrap().to_owned();
    assert!(server.ways_in.iter().any(|line| line.ends_with(&fingerprint)), "{:?}", server.ways_in);
    for terminal in ["-t", "-T"] {
        let call = [
            "plink",
            "-batch",
            "-noagent",
            "-no-antispoof",
            terminal,
            "-hostkey",
            &fingerprint,
            "-P",
            "PORT",
            "ada@HOST",
        ];
        let mut plink = Program::start(server.address_of("ssh"), &call);
        plink.shows("lobby> ");
        plink.wins_a_board();
        plink.quits();
    }
    let log = server.await_log_times(" left ", 2);
    assert!(!log.contains("WARN"), "{log}");
}

#[test_with::file("/usr/lib/python3/dist-packages/paramiko/__init__.py")]
#[test]
fn paramiko_gets_in_with_any_password_or_with_nothing() {
    let server = Server::start();
    for sign_in in ["auth_password('ada', 'anything')", "auth_none('ada')"] {
        let script = format!(
            "import paramiko; ssh = paramiko.Transport('{}'); ssh.start_client(); ssh.{sign_in}
game = ssh.open_session(); game.exec_command('name'); game.shutdown_write()
print(game.makefile().read())",
            server.address_of("ssh")
        );
        let output = Command::new("/usr/bin/python3").args(["-c", &script]).run_in_time();
        assert_has(&everything(&output), "You are guest");
    }
}

#[test_with::executable("ssh")]
#[test]
fn the_host_key_is_private_and_lasts_and_a_stop_says_goodbye() {
    let mut server = Server::start();
    let key = server.path("questline-data/ssh_host_key");
    assert_eq!(key.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    let mut screen = Screen::run(&with(ssh(&server, None), &["127.0.0.1"]), "xterm", 80);
    screen.is_at("lobby> |");
    server.stop(Signal::TERM);
    assert!(screen.shows("stopping").exit_status().success());

    // The client now knows the key, and would refuse another.
    server.relaunch();
    assert_has(&visit(&server, None, ""), "lobby>");

    server.stop(Signal::TERM);
    std::fs::write(&key, "damaged").unwrap();
    server.relaunch();
    server.await_log("there is no SSH: cannot use the SSH host key");
    assert!(!server.ways_in.iter().any(|line| line.starts_with("ssh on")));
    assert_eq!(std::fs::read(&key).unwrap(), b"damaged");

    server.stop(Signal::TERM);
    std::fs::remove_file(&key).unwrap();
    std::os::unix::fs::symlink("not-mounted-yet", &key).unwrap();
    server.relaunch();
    assert!(key.is_symlink());
}
