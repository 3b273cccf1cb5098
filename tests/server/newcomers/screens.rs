//! What is taught in passing, and what stays in view.

use super::{TO_A_TROLL, reply_to};
use crate::harness::{GAME01, Server, assert_has};

const WINDOWS: [(usize, usize); 2] = [(80, 24), (40, 20)];

/// What a window shows after the last of `lines`: the end of its reply.
fn in_view(server: &Server, (width, height): (usize, usize), lines: &[&str]) -> String {
    let reply = reply_to(server, &[&[&*format!("width {width}")], lines].concat());
    assert!(reply.lines().all(|line| line.len() < width), "{reply}");
    let lines = Vec::from_iter(reply.lines());
    lines[lines.len().saturating_sub(height)..].join("\n")
}

#[test]
fn what_a_move_needs_is_in_view() {
    let server = Server::start();
    let robbed = [&TO_A_TROLL[..], &["dwarf"]].concat();
    let board = ["0 1 2 3 4", "0|", "4|", "Bombs subtract", "1111", "halve: 2 steps", "column"];
    let lesson =
        ["every number to 0 in 4 steps", "below 0, you lose", "'0 0 0' puts", "0|", "1111"];
    for (lines, wanted) in [
        (&["look"][..], &["1 quest", "5 help"][..]),
        (&["zero"], &lesson),
        (&["zero", "0 0 0"], &board),
        (&["zero storm"], &["Bombs subtract", "0 1 2 3 4 5 6", "6|", "three numbers"]),
        (&["quest"], &["Carry the secret code", "power 7", "Enter takes"]),
        (&TO_A_TROLL, &["A troll (power 9", "30%", "the code", "'elf1 weapon'"]),
        (&robbed, &["troll of cave 2 has it", "dwarf1 4", "east: cave 3", "Which way"]),
        (&["rivals"], &["A troll guards the code", "order 'api'", "'start' begins"]),
        (&["rivals new seed 1", "start"], &["A you", "5 moves away", "Round 1 of 60"]),
    ] {
        for window in WINDOWS {
            let screen = in_view(&server, window, lines);
            wanted.iter().for_each(|wanted| assert_has(&screen, wanted));
        }
    }
}

#[test]
fn a_narrow_or_spoken_fight_gives_the_numbers_and_who_has_the_code() {
    let server = Server::start();
    for setting in ["width 40", "reader on"] {
        let fight = reply_to(&server, &[&[setting], &TO_A_TROLL[..]].concat());
        assert_has(&fight, "1. hobbit: 10% to win, damage 0, has a weapon and the code.");
        assert_has(&fight, "3. dwarf1: 30% to win, damage 0.");
    }
}

#[test]
fn what_has_not_changed_takes_no_lines() {
    let server = Server::start();
    let board = reply_to(&server, &["zero", "0 0 0"]);
    assert!(board.lines().count() <= 14, "{board}");
    assert!(!board.contains("you lose"), "{board}");
    let after = |line| reply_to(&server, &[&TO_A_TROLL[..], &[line]].concat());
    assert!(!after("dwarf").contains("Safety"));
    assert_has(&after("elf weapon"), "Safety kill a goblin and an orc");
}

#[test]
fn the_example_move_wastes_no_step() {
    let server = Server::start();
    for (board, target) in [("zero", 4), ("zero spark", 3)] {
        let first = reply_to(&server, &[board]);
        let example = first.split_once("row, column: '").unwrap().1.split('\'').next().unwrap();
        let mut bot = server.bot();
        assert_eq!(bot.does_all([board, example, "hint"]).info("hint")["best"], target);
    }
}

#[test]
fn a_loss_names_the_cell_and_offers_undo_where_there_is_one() {
    let server = Server::start();
    for setting in ["reader off", "reader on", "width 40"] {
        let lost = reply_to(&server, &[setting, "zero", "5 0 4"]);
        assert_has(&lost, "Row 0, column 4 went below zero");
        assert_has(&lost, "the bomb took 1 more than it held. Game Over!");
        assert_has(&lost, "'undo' takes back the last move, and makes the game unranked.");
        assert_eq!(lost.contains('X'), setting != "reader on");
    }
    let mut racer = server.join();
    let shown = ["race zero", "start", "help", "5 0 4"].map(|line| racer.types(line)).concat();
    assert_has(&shown, "went below zero");
    assert!(!shown.contains("undo"), "{shown}");
    assert!(!shown.contains("hint"), "{shown}");
}

#[test]
fn what_unranks_a_game_says_so_first_and_the_scores_say_what_they_leave_out() {
    let server = Server::start();
    for lines in [&["zero"][..], &["quest"], &["zero", "help"], &["quest", "help"]] {
        let offer = reply_to(&server, lines);
        assert_has(&offer, "'hint'");
        assert_has(&offer, "game unranked");
    }
    let mut bot = server.bot();
    for _ in 0..2 {
        bot.does_all(["zero", "hint"].into_iter().chain(GAME01));
    }
    let scores = bot.does("scores").info("scores").clone();
    assert_eq!(scores["unranked"], 2);
    assert_has(scores["text"].as_str().unwrap(), "leaves out 2 results of yours. A hint");
    assert_eq!(server.bot().does("scores game01").info("scores")["unranked"], 0);
}

#[test]
fn help_is_short_at_every_prompt_and_names_the_way_to_the_rest() {
    let server = Server::start();
    let mut client = server.join();
    for line in ["look", "quest", "", "leave", "zero", "leave", "rivals", "start", "leave", "watch"]
    {
        client.types(line);
        let (brief, all) = (client.types("help"), client.types("help all"));
        assert!(brief.lines().count() <= 10, "{brief}");
        assert!(!brief.contains("colour"), "{brief}");
        assert_has(&brief, "'help all'");
        assert_has(&all, "colour, reader");
    }
    let group = client.types("help Screen");
    assert!(group.contains("colour, reader"), "{group}");
    assert!(!group.contains("quit"), "{group}");
}
