//! Programs that fail, and that none outlives the run.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::process::{Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::json;

use super::{Desk, lesson};
use crate::harness::{ChildExt, assert_has};
use crate::storage::column;

#[test_with::executable("python3")]
#[test]
fn a_crash_forfeits_one_game_and_shows_its_last_words() {
    let desk = Desk::new();
    let second_game =
        r#"if scene["game"] == 3: sys.exit("\n".join(f"\x1b[2Jline {n}" for n in range(50)))"#;
    let bot = desk.bot("frail", second_game);
    let (report, errors) = desk.json("quest --games 3 --seed 1 --level easy", &[&bot, "hard"]);
    assert_eq!(column(&report["bots"], "forfeits"), json!([1, 0]));
    assert_eq!(column(&report["bots"], "wins"), json!([2, 3]));
    assert_has(&errors, "'python3 frail.py' forfeits game 2: it stopped (exit status: 1).");
    assert!(errors.contains("line 49") && !errors.contains("line 39") && !errors.contains('\x1b'));
}

#[test_with::executable("python3")]
#[test]
fn each_way_of_not_playing_is_a_forfeit_with_its_cause() {
    let desk = Desk::new();
    let answers_errors =
        lesson::code()[0].replace("sys.exit(said[\"text\"])", "server.sendall(b'sideways\\n')");
    let stubborn =
        desk.save("stubborn", &answers_errors.replace(r#"party["standing"]["way"]"#, "'sideways'"));
    let sleeper = desk.bot("sleeper", "time.sleep(600)");
    let quitter = desk.bot("quitter", "return 'resign'");
    let steady = desk.bot("steady", "pass");
    let (report, errors) =
        desk.json("rivals --games 1", &[&stubborn, &sleeper, &quitter, "exit 3 #", &steady]);
    assert_eq!(column(&report["bots"], "forfeits"), json!([1, 1, 1, 1, 0]));
    assert_eq!(column(&report["bots"], "wins"), json!([0, 0, 0, 0, 1]));
    assert_has(
        &errors,
        "stubborn.py' forfeits game 1: it sent 20 bad moves in a row. The server's last refusal:",
    );
    assert_has(&errors, "sleeper.py' forfeits game 1: it made no move for 5 seconds.");
    assert_has(&errors, "quitter.py' forfeits game 1: it resigned.");
}

#[test_with::executable("python3")]
#[test]
fn no_one_wins_by_being_the_last_to_crash() {
    let desk = Desk::new();
    let bot = desk.bot("broken", "raise ValueError");
    let (report, _) = desk.json("rivals --games 2", &[&bot, &bot]);
    assert_eq!(column(&report["bots"], "forfeits"), json!([2, 2]));
    assert_eq!(column(&report["bots"], "wins"), json!([0, 0]));
}

#[test_with::executable("python3")]
#[test]
fn legal_moves_that_lead_nowhere_come_to_an_end() {
    let desk = Desk::new();
    let bot = desk.bot("circler", "return 'yes' if scene['phase'] == 'again' else '5 0 0'");
    assert_has(&desk.json("zero --games 1", &[&bot]).1, "it made 2000 moves without finishing");
}

#[test_with::executable("python3")]
#[test]
fn a_bot_that_plays_one_game_and_exits_is_started_again() {
    let desk = Desk::new();
    let bot = desk.bot("once", "if scene['game'] > 2: sys.exit()");
    let (report, _) = desk.json("rivals --games 3", &[&bot, "easy"]);
    assert_eq!(column(&report["bots"], "forfeits"), json!([0, 0]));
}

#[test]
fn no_process_outlives_the_run_however_it_is_stopped() {
    for signal in [Signal::INT, Signal::TERM, Signal::KILL] {
        let desk = Desk::new();
        let pipe = desk.0.path().join("pipe");
        assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        // The bot and its child hold the pipe open for as long as either lives.
        let bot = "exec >pipe; trap '' INT TERM HUP; sleep 600 & echo started; wait; :";
        let mut command = desk.command("zero --games 1 --json", &[bot]);
        let arena = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut from_bot = BufReader::new(File::open(&pipe).unwrap());
        from_bot.read_line(&mut String::new()).unwrap();
        kill_process(Pid::from_child(&arena), signal).unwrap();
        let output = arena.output_in_time();
        assert_eq!(output.status.code(), if signal == Signal::KILL { None } else { Some(130) });

        let (ended, has_ended) = std::sync::mpsc::channel();
        std::thread::spawn(move || ended.send(from_bot.read_to_end(&mut Vec::new()).unwrap()));
        assert_eq!(has_ended.recv_timeout(crate::harness::TIMEOUT), Ok(0));
    }
}

#[test_with::executable("python3")]
#[test]
fn a_bot_that_asks_for_time_to_read_gets_none_and_costs_no_other_a_game() {
    let desk = Desk::new();
    let first = lesson::code()[0];
    let reader = desk.save("reader", &first.replace(r"json\n", r"json\npace on\n"));
    let (report, _) =
        desk.json("rivals --games 10 --seed 2", &[&desk.save("plain", first), &reader]);
    assert_eq!(column(&report["bots"], "forfeits"), json!([0, 0]));
}
