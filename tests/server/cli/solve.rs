//! `questline solve`, as a user runs it.

use std::io::{self, Write};
use std::process::{Command, Output};

use crate::harness::CommandExt;
use serde_json::{Value, json};
use tempfile::NamedTempFile;

/// Has one best play, in which the order matters.
const CORNER: &str = "3 3\n2 3 1\n3 2 0\n1 1 1\n";

fn file(text: &str) -> NamedTempFile {
    let mut file = NamedTempFile::new().unwrap();
    file.write_all(text.as_bytes()).unwrap();
    file
}

fn command(board: &NamedTempFile) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_questline"));
    command.arg("solve").arg(board.path());
    command
}

fn solve(board: &str, flags: &[&str]) -> Output {
    command(&file(board)).args(flags).run_in_time()
}

/// What a run printed, once it is known to have succeeded without a word on standard error.
fn printed(output: Output) -> String {
    assert_eq!((output.status.code(), &*String::from_utf8_lossy(&output.stderr)), (Some(0), ""));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn json_is_one_object_on_one_line() {
    assert_eq!(
        printed(solve(&format!("{CORNER}3"), &["--json"])),
        "{\"steps\":3,\"proven\":true,\"moves\":[[7,0,0],[4,0,0]],\"lower_bound\":3}\n"
    );
}

#[test]
fn text_gives_the_steps_and_moves_to_type() {
    assert_eq!(
        printed(solve(&format!("{CORNER}3"), &[])),
        "3 steps, proven the fewest.\n\n\
         Item, row and column of each move:\n  7 0 0\n  4 0 0\n"
    );
}

#[test]
fn a_wrong_target_is_named_and_changes_nothing() {
    for (target, verdict) in [(2, "of 2 is out of reach"), (9, "of 9 can be beaten")] {
        let text = printed(solve(&format!("{CORNER}{target}"), &[]));
        assert!(text.starts_with("3 steps, proven"), "{text}");
        assert!(text.contains(verdict), "{text}");
    }
}

#[test]
fn a_board_of_zeros_takes_no_moves() {
    let answer: Value = printed(solve("1 2\n0 0\n0\n", &["--json"])).parse().unwrap();
    assert_eq!(answer, json!({"steps": 0, "proven": true, "moves": [], "lower_bound": 0}));
}

#[test]
fn when_time_runs_out_the_best_found_comes_with_a_lower_bound() {
    let hopeless = format!("12 12\n{}500\n", format!("{}\n", "9999 ".repeat(12)).repeat(12));
    let answer: Value = printed(solve(&hopeless, &["--json", "--seconds", "0.1"])).parse().unwrap();
    let number = |field: &str| answer[field].as_u64().unwrap();
    assert_eq!(answer["proven"], false);
    assert!((1..number("steps")).contains(&number("lower_bound")));
    assert!(printed(solve(&hopeless, &["--seconds", "0"])).contains("not proven"));
}

#[test]
fn seconds_that_are_no_length_of_time_are_a_wrong_call() {
    for seconds in ["soon", "-1", "NaN", "inf", "1e99", ""] {
        let output = solve("1 1\n1\n1\n", &["--seconds", seconds]);
        assert_eq!(output.status.code(), Some(2), "{seconds}");
        assert!(String::from_utf8_lossy(&output.stderr).contains("number of seconds"));
    }
}

#[test]
fn a_bad_file_fails_with_its_cause() {
    for (text, cause) in [("1,0,100,0,0\n", "labyrinth"), ("1 2\n1 10000\n3\n", "10000")] {
        let output = solve(text, &["--json"]);
        assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
    }
}

#[test]
fn a_reader_that_has_gone_is_no_failure() {
    let (reader, writer) = io::pipe().unwrap();
    drop(reader);
    printed(command(&file("1 1\n3\n3\n")).stdout(writer).run_in_time());
}
