//! `questline quest` and `questline zero`, on standard input and output.

use std::fs;
use std::io::{BufRead, Read};
use std::process::Stdio;

use assert_cmd::Command;
use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;

use crate::harness::{ChildExt, CommandExt};
use crate::harness::{assert_has, questline};

fn play(folder: &TempDir, arguments: &[&str], typed: &str) -> String {
    let mut command = Command::from_std(questline(folder.path()));
    let played = command
        .args(arguments)
        .write_stdin(typed)
        .timeout(crate::harness::TIMEOUT)
        .assert()
        .success()
        .stderr("");
    String::from_utf8(played.get_output().stdout.clone()).unwrap()
}

fn files_in(folder: &TempDir) -> Vec<String> {
    let names =
        fs::read_dir(folder).unwrap().map(|file| file.unwrap().file_name().into_string().unwrap());
    names.collect()
}

#[test]
fn a_board_is_played_with_no_server_and_leaves_nothing_behind() {
    let folder = TempDir::new().unwrap();
    let shown = play(&folder, &["zero"], "0 0 0\n6 2 2\n1 2 2\nlook\n");
    assert!(shown.starts_with("Set All to Zero: game01 (built in)\n"), "{shown}");
    assert!(shown.ends_with("Congratulation, well done!\nBye Bye!\n"), "{shown}");
    assert!(!shown.contains('\r'), "{shown}");
    assert!(files_in(&folder).is_empty());
}

#[test]
fn every_way_out_resigns() {
    let folder = TempDir::new().unwrap();
    for ending in ["", "leave\n", "quit\n", "resign\n"] {
        let shown = play(&folder, &["zero"], &format!("0 0 0\n{ending}"));
        assert!(shown.ends_with("Bye Bye!\n"), "{shown}");
        assert!(shown.matches("Bye Bye!").count() == 1, "{shown}");
        assert_has(&play(&folder, &["quest"], &format!("\n{ending}")), "Outcome resigned");
        assert_has(
            &fs::read_to_string(folder.path().join("fellowship.txt")).unwrap(),
            "Outcome resigned",
        );
        fs::remove_file(folder.path().join("fellowship.txt")).unwrap();
    }
}

#[test]
fn ctrl_c_resigns_too() {
    let folder = TempDir::new().unwrap();
    let mut game = questline(folder.path())
        .arg("zero")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut shown, mut screen) = (String::new(), game.take_stdout());
    screen.read_line(&mut shown).unwrap();
    kill_process(Pid::from_child(&game), Signal::INT).unwrap();
    screen.read_to_string(&mut shown).unwrap();
    assert!(game.wait_in_time().success(), "{shown}");
    assert!(shown.ends_with("Bye Bye!\n"), "{shown}");
}

#[test]
fn a_quest_reads_labyrinth_txt_and_writes_its_summary() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("labyrinth.txt"), "1,0,2,0,0\n2,0,100,0,1\n").unwrap();
    let shown = play(&folder, &["quest", "--seed", "3"], "none\n\nhobbit w\napi\n");
    assert_has(&shown, "labyrinth (from labyrinth.txt)");
    let summary = "Outcome delivered by the hobbit Moves 2 Caves visited 2 Code changed hands 0 times \
                   Died troll of cave 2 Fight success rate 100.00% (1 of 1 fight)";
    assert_has(&shown, summary);
    assert_has(&fs::read_to_string(folder.path().join("fellowship.txt")).unwrap(), summary);
}

#[test]
fn a_file_wins_over_a_built_in_and_a_missing_or_bad_one_is_an_error() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("game01"), "1 1\n7\n7\n").unwrap();
    assert_has(
        &play(&folder, &["zero", "game01", "--reader"], ""),
        "(from game01) Bring every number to 0 in 7 steps. If any goes below 0, you lose. game01: steps 0, target 7. Row 0: 7.",
    );

    fs::write(folder.path().join("maze.txt"), "1,0,2,0,0\n2,0,x,0,1\n").unwrap();
    for (file, cause) in [("maze.txt", "maze.txt:2"), ("barow", "Did you mean 'barrow'?")] {
        let failed = questline(folder.path()).args(["quest", file]).run_in_time();
        assert_eq!(failed.status.code(), Some(1));
        assert_has(&String::from_utf8_lossy(&failed.stderr), cause);
    }
}

#[test]
fn local_play_offers_nothing_that_needs_a_server() {
    let shown = play(&TempDir::new().unwrap(), &["zero"], "help\nwho\n");
    assert_has(&shown, "hint, undo, restart");
    assert!(!shown.contains("games"), "{shown}");
    assert!(!shown.contains("guest"), "{shown}");
    assert!(!shown.contains("lobby"), "{shown}");
}
