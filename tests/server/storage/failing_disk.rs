//! One row fails, a sync fails, or the server is killed at a chosen write. `strace` makes the faults.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use super::{edit_database, events, exported};
use crate::accounts::returning;
use crate::harness::ChildExt;
use crate::harness::{Bot, GAME01, Server, assert_has};

#[test_with::executable("strace")]
#[test_with::root]
#[test]
fn a_row_that_fails_takes_no_other_game_with_it() {
    let server = Server::start();
    let mut players: Vec<Bot> = (0..30).map(|_| server.bot()).collect();
    players.iter_mut().for_each(|player| drop(player.does("zero game01")));
    let planted = "CREATE TRIGGER planted BEFORE INSERT ON moves WHEN new.game = 7
                   BEGIN SELECT RAISE(ABORT, 'planted'); END";
    edit_database(&server, planted);
    for _ in 0..10 {
        players.iter_mut().for_each(|player| player.client.send("restart\n"));
        for player in &mut players {
            assert_eq!(player.reply().error_code(), (player.game() == 7).then_some("storage"));
        }
    }
}

/// Makes the server's syncs fail from now on: `when` is `1` for the next, or `1+` for all.
/// Most systems let only root trace a process that is not its own child.
fn fail_syncs(server: &Server, when: &str) -> Child {
    let mut strace = Command::new("strace");
    strace.args(["-f", "-o", "/dev/null", "-p", &server.pid().as_raw_nonzero().to_string()]);
    strace.args(["-e", &format!("inject=fsync,fdatasync:error=EIO:when={when}")]);
    let mut strace = strace.stderr(Stdio::piped()).spawn().unwrap();
    let mut said = String::new();
    BufReader::new(strace.stderr.as_mut().unwrap()).read_line(&mut said).unwrap();
    assert!(said.contains("attached"), "{said}");
    strace
}

#[test_with::executable("strace")]
#[test_with::root]
#[test]
fn a_move_whose_sync_failed_has_not_happened_after_a_crash_either() {
    let mut server = Server::start();
    let mut player = server.bot();
    player.does_all(["zero game01", GAME01[0]]);
    let mut strace = fail_syncs(&server, "1");
    let refusal = player.is_refused(GAME01[1], "storage");
    assert_has(refusal.objects[0]["text"].as_str().unwrap(), "it has not happened");
    server.crash_and_restart();
    strace.wait_in_time();
    assert_eq!(returning(&server, &player.code).scene["seq"], 1);
}

#[test_with::executable("strace")]
#[test_with::root]
#[test]
fn while_no_sync_works_nothing_is_promised_and_the_next_write_settles_it() {
    let mut server = Server::start();
    let mut player = server.bot();
    player.does_all(["zero game01", GAME01[0]]);
    let mut strace = fail_syncs(&server, "1+");
    let refusal = player.is_refused("5 2 2", "storage");
    assert_has(refusal.objects[0]["text"].as_str().unwrap(), "may if the server restarts");
    kill_process(Pid::from_child(&strace), Signal::TERM).unwrap();
    strace.wait_in_time();
    let made = events(player.does(GAME01[1]).objects);
    server.crash_and_restart();
    assert_eq!(events(exported(&server, 1))[1..], made);
}
