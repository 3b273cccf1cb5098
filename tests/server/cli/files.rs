//! `questline check` and `questline generate`, run as a user runs them.

use std::process::{Command, Stdio};
use std::{fs, io};

use crate::harness::CommandExt;
use insta::assert_snapshot;
use sha2::{Digest, Sha256};
use tempfile::TempDir;

const LABYRINTH: &str = "1,0,100,0,1\n";
const GAME01: &str = "5\n5\n1 1 1 1 0\n1 0 0 1 0\n1 0 2 4 2\n1 1 4 1 2\n0 0 2 2 2\n";

/// A scratch folder to run the program in.
struct Folder(TempDir);

struct Ran {
    status: Option<i32>,
    out: String,
    err: String,
}

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = TempDir::new().unwrap();
        for (name, text) in files {
            fs::write(folder.path().join(name), text).unwrap();
        }
        Self(folder)
    }

    fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_questline"));
        command.current_dir(self.0.path()).args(args);
        command
    }

    fn run(&self, args: &[&str]) -> Ran {
        let ran = self.command(args).run_in_time();
        let [out, err] = [ran.stdout, ran.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { status: ran.status.code(), out, err }
    }
}

fn check(text: &str) -> Ran {
    Folder::with(&[("f.txt", text)]).run(&["check", "f.txt"])
}

fn generate(args: &str) -> Ran {
    let args: Vec<&str> = ["generate"].into_iter().chain(args.split_whitespace()).collect();
    Folder::with(&[]).run(&args)
}

fn win_rate_in(checked: &str) -> u8 {
    let (_, rate) = checked.split_once("win rate ").unwrap();
    rate.split_once('%').unwrap().0.parse().unwrap()
}

#[test]
fn good_files_are_described_whatever_their_names() {
    let folder = Folder::with(&[("ma grotte é.TXT", LABYRINTH), ("b.csv", &format!("{GAME01}4"))]);
    let ran = folder.run(&["check", "ma grotte é.TXT", "b.csv"]);
    assert_eq!((ran.status, ran.err.as_str()), (Some(0), ""));
    assert_snapshot!(ran.out, @"
    ma grotte é.TXT: labyrinth, 1 cave
      win rate 100% with sensible play
      does not suit Rivals: a passage of cave 1 leads to itself
    b.csv: board, 5x5, target 4
      fewest steps 4, proven
    ");
}

#[test]
fn every_fault_is_shown_with_its_line_and_later_files_are_still_checked() {
    let bad = "1,0,two,0,0\n2,0,9,0,1\n3,\x1b[2J,100\n";
    let folder = Folder::with(&[("bad.txt", bad), ("good.txt", LABYRINTH)]);
    let ran = folder.run(&["check", "bad.txt", "missing.txt", ".", "good.txt"]);
    assert_eq!(ran.status, Some(1));
    assert!(ran.out.starts_with("good.txt: labyrinth"));
    assert_snapshot!(ran.err, @"
    bad.txt:1: 'two' is not a whole number
        | 1,0,two,0,0
    bad.txt:2: the east exit leads to cave 9, which has no row: add one, or write 0
        | 2,0,9,0,1
    bad.txt:3: '?[2J' is not a whole number
    bad.txt:3: this row has 3 numbers, and a cave needs 5: id,north,east,south,west
        | 3,?[2J,100
    missing.txt: there is no such file
    .: this is a folder: name one of the files in it
    ");
}

#[test]
fn a_warning_does_not_fail_the_check() {
    for (text, warning) in [
        (format!("{LABYRINTH}2,1,0,0,0"), "f.txt:2: warning: cave 2 cannot be reached"),
        (format!("{GAME01}3"), "f.txt:8: warning: the target of 3 is unreachable"),
        (format!("{GAME01}5"), "f.txt:8: warning: the target of 5 can be beaten"),
    ] {
        let ran = check(&text);
        assert_eq!(ran.status, Some(0));
        assert!(ran.err.starts_with(warning), "{}", ran.err);
    }
}

#[cfg(unix)]
#[test]
fn an_endless_file_is_refused() {
    let ran = Folder::with(&[]).run(&["check", "/dev/zero"]);
    assert_eq!(ran.status, Some(1));
    assert!(ran.err.contains("over 1 MiB"), "{}", ran.err);
}

#[test]
fn closed_outputs_change_no_exit_status() {
    let folder = Folder::with(&[("good.txt", LABYRINTH), ("bad.txt", "1,0")]);
    let closed = || Stdio::from(io::pipe().unwrap().1);
    for (args, status) in
        [(["check", "good.txt"], 0), (["check", "bad.txt"], 1), (["generate", "labyrinth"], 0)]
    {
        let ran = folder.command(&args).stdout(closed()).stderr(closed()).run_in_time().status;
        assert_eq!(ran.code(), Some(status), "{args:?}");
    }
}

#[test]
fn the_built_in_labyrinths_run_from_gentle_to_hard() {
    let rates = ["cellar", "barrow", "warren", "rapids", "chasm", "abyss"].map(|name| {
        let path = format!("{}/labyrinths/{name}.txt", env!("CARGO_MANIFEST_DIR"));
        win_rate_in(&Folder::with(&[]).run(&["check", &path]).out)
    });
    assert!(rates.is_sorted_by(|gentler, harder| gentler >= harder), "{rates:?}");
    assert!(matches!(rates, [95..=100, .., 10..=45]), "{rates:?}");
}

#[test]
fn what_is_generated_passes_the_check_without_a_warning() {
    for (args, description) in [
        ("labyrinth --seed 1", "labyrinth, 12 caves\n"),
        ("labyrinth --caves 120 --seed 2", "labyrinth, 120 caves\n"),
        ("board --size 4x5 --steps 5 --seed 3", "board, 4x5, target 5\n  fewest steps 5, proven"),
    ] {
        let made = generate(args);
        let ran = check(&made.out);
        assert_eq!((made.err.as_str(), ran.err.as_str()), ("", ""));
        assert!(ran.out.contains(description), "{}", ran.out);
    }
}

#[test]
fn a_drawn_seed_is_named_and_gives_the_same_file_again() {
    for kind in ["labyrinth", "board --steps 3"] {
        let first = generate(kind);
        let seed = first.err.split([' ', ':']).nth(1).unwrap();
        assert_eq!(generate(&format!("{kind} --seed {seed}")).out, first.out);
    }
}

#[test]
fn a_wrong_call_exits_with_2() {
    let sizes = ["labyrinth --caves 3", "labyrinth --caves 10001", "board --size 0x5"];
    let others = ["", "board --size 5x33", "board --size 5", "board --steps 0", "board --seed x"];
    let levels = ["labyrinth --difficulty brutal", "board --difficulty easy --steps 9"];
    for args in sizes.into_iter().chain(others).chain(levels) {
        let ran = generate(args);
        assert_eq!((ran.status, ran.out.as_str()), (Some(2), ""), "{args}");
    }
    assert_eq!(Folder::with(&[]).run(&["check"]).status, Some(2));
}

/// The digests are of what the first release wrote.
#[test]
fn old_flags_and_seeds_still_give_the_same_files() {
    for line in include_str!("../../data/generated.txt").lines() {
        let (wanted, args) = line.split_once(' ').unwrap();
        let digest = Sha256::digest(generate(args).out);
        assert_eq!(
            String::from_iter(digest.iter().map(|byte| format!("{byte:02x}"))),
            wanted,
            "{args}"
        );
    }
}

#[test]
fn check_agrees_with_the_difficulty_that_was_asked_for() {
    for (args, rates) in [
        ("easy", 90..=100),
        ("normal", 55..=80),
        ("normal --caves 12", 55..=80),
        ("hard --caves 18", 20..=45),
        ("hard --caves 150", 20..=45),
    ] {
        let said = check(&generate(&format!("labyrinth --seed 5 --difficulty {args}")).out).out;
        assert!(rates.contains(&win_rate_in(&said)), "{args}: {said}");
        if let Some((_, caves)) = args.split_once("--caves") {
            assert!(said.contains(&format!("{caves} caves")), "{args}: {said}");
        }
    }
    for (level, steps) in [("easy", 4), ("normal", 7), ("hard", 10)] {
        let said = check(&generate(&format!("board --seed 5 --difficulty {level}")).out).out;
        assert!(
            said.contains(&format!("target {steps}\n  fewest steps {steps}, proven")),
            "{said}"
        );
    }
}

#[test]
fn too_few_caves_for_a_difficulty_is_explained() {
    let ran = generate("labyrinth --difficulty hard --caves 17 --seed 1");
    assert_eq!((ran.status, ran.out.as_str()), (Some(1), ""));
    assert!(ran.err.contains("a hard labyrinth needs at least 18 caves"), "{}", ran.err);
}
