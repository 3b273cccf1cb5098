//! The server is killed, or stopped, in the middle of play.

use std::collections::BTreeMap;
use std::io::Write;
use std::sync::mpsc::{Sender, channel};
use std::thread;

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};
use rustix::process::Signal;
use serde_json::Value;
use tokio::signal::unix::{SignalKind, signal};

use super::{RECENT_WRITES, events, exported};
use crate::accounts::returning;
use crate::harness::{Bot, GAME01, Server, TIMEOUT, assert_has};

const PLAYERS: usize = 24;
const KILLS: usize = 5;

fn opening(player: usize) -> &'static str {
    ["quest barrow", "zero game01"][player % 2]
}

/// A board is lost once, and then won.
fn next_move(bot: &Bot) -> String {
    match (bot.scene["phase"].as_str(), bot.scene["steps"].as_u64()) {
        (Some("again"), _) => "yes".into(),
        (Some("zero"), _) if bot.scene["seq"] == 1 => "5 4 0".into(),
        (Some("zero"), Some(steps)) => GAME01[steps.min(2) as usize].into(),
        _ => bot.quest_move(),
    }
}

/// Plays game after game until the line goes dead, and returns all that it was shown.
fn play_on(mut bot: Bot, opening: &str, moved: Sender<()>) -> Vec<Value> {
    let mut shown = Vec::new();
    loop {
        let in_game = bot.scene.is_object() && bot.scene["phase"] != "over";
        let line = if in_game { next_move(&bot) } else { opening.into() };
        let _ = bot.client.stream.write_all(format!("{line}\n").as_bytes());
        loop {
            let Some(object) = bot.try_next() else { return shown };
            assert_ne!(object["type"], "error", "{line:?} got {object}");
            if object["type"] == "prompt" {
                break;
            }
            shown.push(object);
        }
        moved.send(()).unwrap();
    }
}

/// Kills the server once `moves` have been answered, and returns what each client was shown.
fn play_until_killed(server: &mut Server, codes: &[String], moves: u32) -> Vec<Value> {
    let (moved, answered) = channel();
    let pairs = codes.iter().enumerate().map(|(number, code)| {
        let (player, mut watcher) = (returning(server, code), server.bot());
        watcher.does(&format!("watch bot{number}"));
        (number, player, watcher)
    });
    let mut clients = Vec::new();
    for (number, player, mut watcher) in pairs.collect::<Vec<_>>() {
        let moved = moved.clone();
        clients.push(thread::spawn(move || play_on(player, opening(number), moved)));
        clients.push(thread::spawn(move || std::iter::from_fn(|| watcher.try_next()).collect()));
    }
    (0..moves).for_each(|_| answered.recv_timeout(TIMEOUT).unwrap());
    server.stop(Signal::KILL);
    clients.into_iter().flat_map(|client| client.join().unwrap()).collect()
}

/// Checked before play goes on, since a lost move that is made again would look the same.
fn assert_all_stored(server: &Server, shown: &[Value]) {
    let (mut reader, mut stored) = (server.bot(), BTreeMap::new());
    for object in shown.iter().filter(|object| object["seq"].is_u64()) {
        let (game, seq) = (object["game"].as_u64().unwrap(), object["seq"].as_u64().unwrap());
        let events = stored.entry(game).or_insert_with(|| {
            let replay = reader.types(&format!("replay {game}"));
            events(if replay.error_code().is_none() {
                replay.objects
            } else {
                exported(server, game)
            })
        });
        assert!(seq as usize <= events.len(), "shown, and then lost: {object}");
        if object["type"] == "event" {
            assert_eq!(&events[seq as usize - 1], object);
        }
    }
}

#[test]
fn every_move_that_anyone_saw_outlives_a_kill_and_every_game_can_be_finished() {
    let mut server = Server::start();
    let enrol = |number| {
        let mut bot = server.bot_named(&format!("bot{number}"));
        bot.does(opening(number));
        bot.code
    };
    let codes: Vec<String> = (0..PLAYERS).map(enrol).collect();

    let mut moments = ChaCha8Rng::seed_from_u64(1954);
    for _ in 0..KILLS {
        let moves = 50 + moments.next_u32() % 300;
        let shown = play_until_killed(&mut server, &codes, moves);
        assert!(events(shown.clone()).len() > moves as usize / 2, "too little was played");
        server.relaunch();
        assert_all_stored(&server, &shown);
    }

    for code in &codes {
        let mut bot = returning(&server, code);
        while bot.scene.is_object() && bot.scene["phase"] != "over" {
            bot.does(&next_move(&bot));
        }
        bot.is_refused("resume", "not_found");
        let history = bot.does("history");
        let games = history.info("history")["games"].as_array().unwrap();
        assert!(!games.is_empty());
        assert!(games.iter().all(|game| game["outcome"].is_string()));
    }
}

#[test]
fn a_clean_stop_says_how_to_come_back_and_leaves_everything_in_one_file() {
    // Under `nohup` a child would inherit an ignored SIGHUP. One that is caught is not inherited.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build().unwrap();
    let _caught = runtime.block_on(async { signal(SignalKind::hangup()).unwrap() });

    for signal in [Signal::TERM, Signal::INT, Signal::HUP] {
        let mut server = Server::start();
        let mut player = server.bot();
        player.does_all(["zero game01", GAME01[0]]);
        let goodbye = thread::spawn(move || (player.client.read_to_end(), player.code));

        assert!(server.stop(signal).success());
        let (goodbye, code) = goodbye.join().unwrap();
        assert_has(&goodbye, &format!("Your game is saved: 'resume {code}'"));
        assert!(!server.path(RECENT_WRITES).exists());

        server.relaunch();
        let mut player = returning(&server, &code);
        player.does_all([GAME01[1], GAME01[2]]);
        assert_eq!(player.scene["outcome"], "won");
    }
}
