//! `questline arena`, and the starter bots.

mod forfeits;
mod lesson;
mod starters;

use std::collections::BTreeSet;
use std::fs;
use std::process::{Command, Output};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::harness::{Client, CommandExt, Setup, assert_has, questline};
use crate::storage::column;

const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples");

/// A folder to run the arena in, with a temporary folder of its own inside.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("tmp")).unwrap();
        Self(folder)
    }

    /// The command line of a copy of the Python starter, which runs `code` before each move.
    fn bot(&self, name: &str, code: &str) -> String {
        let starter = fs::read_to_string(format!("{EXAMPLES}/starter.py")).unwrap();
        let first_line = r#"    if scene["kind"] == "quest":"#;
        assert!(starter.contains(first_line));
        self.save(name, &starter.replace(first_line, &format!("    {code}\n{first_line}")))
    }

    /// The command line that runs this Python.
    fn save(&self, name: &str, source: &str) -> String {
        fs::write(self.0.path().join(format!("{name}.py")), source).unwrap();
        format!("python3 {name}.py")
    }

    fn command(&self, flags: &str, bots: &[&str]) -> Command {
        let mut command = questline(self.0.path());
        command.arg("arena").args(flags.split(' ')).args(bots);
        command.env("TMPDIR", self.0.path().join("tmp")).env("QUESTLINE_TOKEN", "for-elsewhere");
        command
    }

    fn run(&self, flags: &str, bots: &[&str]) -> Output {
        self.command(flags, bots).run_in_time()
    }

    /// Its report, and its error output.
    #[track_caller]
    fn json(&self, flags: &str, bots: &[&str]) -> (Value, String) {
        let output = self.run(&format!("{flags} --json"), bots);
        let errors = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success(), "{errors}");
        (serde_json::from_slice(&output.stdout).unwrap(), errors)
    }

    fn text(&self, flags: &str, bots: &[&str]) -> String {
        String::from_utf8(self.run(flags, bots).stdout).unwrap()
    }

    fn lines_of(&self, file: &str) -> Vec<String> {
        fs::read_to_string(self.0.path().join(file)).unwrap().lines().map(String::from).collect()
    }
}

#[test]
fn the_levels_are_in_order_in_every_game_and_a_seed_repeats_the_run() {
    let desk = Desk::new();
    for flags in ["rivals --games 150", "quest --games 30", "zero --games 30 --level easy"] {
        let run =
            |seed| desk.json(&format!("{flags} --seed {seed}"), &["easy", "normal", "hard"]).0;
        let report = run(1);
        let wins: Vec<u32> = serde_json::from_value(column(&report["bots"], "wins")).unwrap();
        assert!(wins[0] < wins[1] && wins[1] <= wins[2], "{report}");
        assert_eq!(report, run(1));
        for bot in report["bots"].as_array().unwrap() {
            let share = bot["wins"].as_f64().unwrap() / report["games"].as_f64().unwrap();
            assert!(bot["low"].as_f64() <= Some(share) && Some(share) <= bot["high"].as_f64());
        }
    }
}

#[test]
fn the_table_says_in_words_whether_a_difference_is_real() {
    let desk = Desk::new();
    let clear = desk.text("rivals --games 40 --seed 1", &["easy", "normal"]);
    assert_has(&clear, "'normal' wins more than 'easy', and the difference is real.");
    let few = desk.text("rivals --games 3 --seed 1", &["easy", "normal"]);
    assert_has(&few, "but that may be luck");
    let twins = desk.text("quest --games 4 --seed 1 --level easy", &["hard", "hard"]);
    assert_has(&twins, "'hard' and 'hard (2)' win as often as each other.");
}

#[test]
fn a_contest_that_cannot_be_played_is_refused_with_its_cause() {
    let desk = Desk::new();
    for (flags, bots, cause) in [
        ("rivals", &["easy"][..], "a table takes 2 to 6 bots"),
        ("rivals", &["easy"; 7], "a table takes 2 to 6 bots"),
        ("rivals --level hard", &["easy"; 2], "--level is for quest and zero"),
        ("zero --games 0", &["easy"], "--games"),
        ("zero", &[" "], "empty command line"),
        ("zero", &["nromal"], "cannot run 'nromal'"),
        ("chess", &["easy"], "rivals, quest, zero"),
    ] {
        let output = desk.run(flags, bots);
        assert!(!output.status.success());
        assert_has(&String::from_utf8_lossy(&output.stderr), cause);
    }
}

#[test_with::executable("python3")]
#[test]
fn every_bot_gets_the_same_puzzles_and_nothing_is_left_behind() {
    let desk = Desk::new();
    let note = r#"if scene["seq"] == 0: print(scene["board"], file=open(me, "a"))"#;
    let bots = [desk.bot("one", note), desk.bot("two", note)];
    let racer = format!("python3 {EXAMPLES}/racer.py");
    let (report, _) =
        desk.json("zero --games 6 --seed 5 --level easy", &[&bots[0], &bots[1], &racer]);
    assert_eq!(column(&report["bots"], "forfeits"), json!([0, 0, 0]));
    let mut boards = desk.lines_of("one-1");
    assert_eq!(boards, desk.lines_of("two-2"));
    boards.dedup();
    assert_eq!(boards.len(), 6);
    let left = |folder: &str| desk.0.path().join(folder).read_dir().unwrap().count();
    assert_eq!((left(""), left("tmp")), (5, 0));
}

#[test_with::executable("python3")]
#[test]
fn each_bot_has_each_door_of_a_labyrinth_and_a_seed_repeats_their_games() {
    let desk = Desk::new();
    let note = r#"if scene["round"] == 1: print(*[f"{p['door']} {p['party']}" for p in scene["parties"] if p["player"] == me], file=open(me, "a"))"#;
    let bots = [desk.bot("one", note), desk.bot("two", note)];
    let run = || desk.json("rivals --games 3 --seed 2", &[&bots[0], "normal", &bots[1]]).0;
    let report = run();
    let [one, two] = ["one-1", "two-3"].map(|name| desk.lines_of(name));
    let different = |seats: &[String], word| {
        BTreeSet::from_iter(seats.iter().map(|seat| seat.split(' ').nth(word).unwrap().to_owned()))
    };
    assert_eq!(different(&one, 0).len(), 3);
    assert_eq!(different(&one, 0), different(&two, 0));
    assert_eq!(different(&one, 1).len(), 2);
    assert_eq!(report, run());
}

#[test_with::executable("python3")]
#[test]
fn the_worst_games_replay_as_the_report_says() {
    let crasher = "if scene['seq'] > 2: raise ValueError";
    for kind in ["rivals", "quest", "zero"] {
        let desk = Desk::new();
        let text = desk.text(
            &format!("{kind} --games 4 --seed 1"),
            &["easy", "normal", &desk.bot("frail", crasher)],
        );
        let folder = text.split('"').nth(1).unwrap();
        let database = fs::read(format!("{folder}/questline.db")).unwrap();
        let server = Setup::new().file("questline-data/questline.db", database).start();
        let listed = Vec::from_iter(text.lines().filter(|line| line.starts_with("  replay ")));
        assert!(listed.len() > 3, "{text}");
        for id in 1..=listed.len() {
            let mut reader = server.bot();
            reader.does(&format!("replay {id}"));
            assert_eq!(
                (&reader.scene["kind"], &reader.scene["phase"]),
                (&json!(kind), &json!("over"))
            );
            // The program's three come first.
            assert_eq!(reader.scene["players"] == json!(["frail-3"]), id <= 3, "{text}");
            assert!(server.join().types(&format!("replay {id}")).ends_with("replay> "));
        }
        let path = text.split_once("http://127.0.0.1:4080").unwrap().1.split('#').next().unwrap();
        let mut browser = Client::connect(server.web);
        browser.send(format!(
            "GET {path} HTTP/1.1\r\nHost: {}\r\nConnection: close\r\n\r\n",
            server.web
        ));
        assert!(browser.read_to_end().starts_with("HTTP/1.1 200"));
    }
}
