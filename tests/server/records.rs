//! `history`, `scores` and `replay`.

use std::fs;

use serde_json::{Value, json};

use crate::accounts::logged_in;
use crate::harness::{Bot, GAME01, PASSWORD, Server, Setup, assert_has};
use crate::storage::{column, events};

/// Cleared in one step, or in four.
const SQUARE: &str = "2\n2\n1 1\n1 1\n4\n";
const QUICKLY: [&str; 2] = ["zero square", "4 0 0"];
const SLOWLY: [&str; 5] = ["zero square", "5 0 0", "5 0 1", "5 1 0", "5 1 1"];
/// Mount Api is east of the first cave, and a dead end is south of it.
const PORCH: &str = "1,0,100,2,0\n2,1,0,0,0\n";

fn server() -> Server {
    Setup::new().file("boards/square.txt", SQUARE).file("labyrinths/porch.txt", PORCH).start()
}

/// Weapons win every fight, whatever the dice.
fn delivers(bot: &mut Bot, quest: &str, ways: &[&str]) {
    bot.does_all([quest, "3 elves"]);
    for way in ways {
        if bot.scene["phase"] == "fight" {
            let mut options =
                bot.scene["options"].as_array().unwrap().iter().flat_map(Value::as_str);
            let sure = options.find(|option| option.ends_with("weapon")).unwrap().to_owned();
            bot.does(&sure);
        }
        bot.does(way);
    }
    assert_eq!(bot.scene["summary"]["outcome"], "delivered");
}

/// Each row as rank, player and score.
pub(crate) fn scores(bot: &mut Bot, name: &str) -> Value {
    let reply = bot.does(&format!("scores {name}"));
    let rows = reply.info("scores")["scores"].as_array().unwrap();
    rows.iter().map(|row| json!([row["rank"], row["player"], row["score"]])).collect()
}

#[test]
fn a_guest_registers_quits_and_finishes_the_game_after_a_restart() {
    let mut server = Server::start();
    let mut guest = server.join();
    for line in ["zero game01", GAME01[0], "leave", "register ada", PASSWORD, PASSWORD] {
        guest.types(line);
    }
    guest.send("quit\n");
    guest.read_to_end();
    server.crash_and_restart();

    let mut ada = server.join();
    ada.types("login ada");
    assert_has(&ada.types(PASSWORD), "Welcome back, ada. You have 1 unfinished game (1).");
    assert_has(&ada.types("resume"), "steps 1, target 4");
    ada.types(GAME01[1]);
    assert!(ada.types(GAME01[2]).ends_with("lobby> "));
    assert_has(&ada.types("history"), "zero game01 won in 4 steps");
    assert_has(&ada.types("scores"), "1 ada 4 1");
    assert_has(&ada.types("replay 1"), "Game 1: ada in Set All to Zero, game01. It has 3 turns.");
}

#[test]
fn history_lists_the_latest_first_and_keeps_private_games_to_their_player() {
    let server = server();
    let (mut ada, mut other) = (server.account("ada"), server.bot());
    ada.does_all(QUICKLY);
    ada.does_all(["private on", "zero square", "4 0 0", "private off"]);
    ada.does_all(["quest porch seed 1", "resign", "zero square", "leave"]);

    let own = ada.does("history").info("history")["games"].clone();
    assert_eq!(column(&own, "game"), json!([4, 3, 2, 1]));
    assert_eq!(column(&own, "outcome"), json!([null, "resigned", "won", "won"]));
    assert_eq!(column(&own, "ranked"), json!([true, false, true, true]));
    assert_eq!(column(&own, "private"), json!([false, false, true, false]));
    assert_eq!(
        column(&other.does("history ADA").info("history")["games"], "game"),
        json!([4, 3, 1])
    );
    other.is_refused("history nobody", "not_found");
    other.is_refused("replay 2", "not_found");
    other.is_refused("replay 4", "unfinished");
    other.is_refused("replay 5", "not_found");
    other.is_refused("replay", "not_found");
    other.is_refused("replay first", "usage");
    ada.does("replay 2");
}

#[test]
fn a_private_fellowship_is_in_the_history_only_for_those_who_were_in_it() {
    let server = server();
    let [mut ada, mut bob, mut eve] = ["ada", "bob", "eve"].map(|name| server.bot_named(name));
    ada.does("invite porch");
    bob.does_all(["private on", "join 1 elf"]);
    ada.does("start");
    bob.until(|object| object["event"] == "set_out");
    bob.does("leave");
    assert_eq!(column(&bob.does("history ada").info("history")["games"], "game"), json!([1]));
    assert_eq!(eve.does("history ada").info("history")["games"], json!([]));
}

#[test]
fn a_board_lists_each_player_once_and_equal_scores_share_a_rank() {
    let server = server();
    let [mut ada, mut bob, mut eve] = ["ada", "bob", "eve"].map(|name| server.bot_named(name));
    ada.does_all(SLOWLY);
    bob.does_all(SLOWLY);
    eve.does_all(QUICKLY);
    assert_eq!(scores(&mut ada, "square"), json!([[1, "eve", 1], [2, "ada", 4], [2, "bob", 4]]));
    bob.does_all(QUICKLY);
    eve.does_all(QUICKLY);
    eve.does_all(SLOWLY);
    assert_eq!(scores(&mut ada, "SQUARE"), json!([[1, "eve", 1], [1, "bob", 1], [2, "ada", 4]]));
}

#[test]
fn a_labyrinth_ranks_by_fewest_moves_and_leaves_out_chosen_seeds_and_private_games() {
    let server = server();
    let [mut ada, mut bob, mut eve] = ["ada", "bob", "eve"].map(|name| server.bot_named(name));
    delivers(&mut ada, "quest porch", &["south", "north", "east"]);
    delivers(&mut ada, "quest porch seed 3", &["east"]);
    delivers(&mut bob, "quest porch", &["east"]);
    eve.does_all(["quest porch", "resign", "private on"]);
    delivers(&mut eve, "quest porch", &["east"]);
    assert_eq!(scores(&mut eve, "porch"), json!([[1, "bob", 1], [2, "ada", 3]]));
    eve.is_refused("scores porhc", "not_found");
}

#[test]
fn scores_go_by_content_so_an_edited_file_starts_afresh_and_a_renamed_one_does_not() {
    let mut server = server();
    server.bot_named("ada").does_all(QUICKLY);
    fs::write(server.path("boards/renamed.txt"), SQUARE.replace('\n', "\r\n")).unwrap();
    fs::write(server.path("boards/square.txt"), SQUARE.replacen("1 1", "1 2", 1)).unwrap();
    server.crash_and_restart();
    let mut reader = server.bot();
    assert_eq!(scores(&mut reader, "square"), json!([]));
    assert_eq!(scores(&mut reader, "renamed"), json!([[1, "ada", 1]]));
}

#[test]
fn long_lists_come_in_pages() {
    let server = server();
    for _ in 0..21 {
        server.bot().does_all(QUICKLY);
    }
    let mut last = server.bot_named("last");
    last.does_all(SLOWLY);
    let reply = last.does("scores square");
    let first_page = reply.info("scores");
    assert_eq!(column(&first_page["scores"], "game"), json!(Vec::from_iter(1..=20)));
    let text = first_page["text"].as_str().unwrap();
    assert_has(text, "'scores square page 2' shows more. Your best is 4 steps, at rank 2.");
    assert_eq!(scores(&mut last, "square page 2"), json!([[1, "guest21", 1], [2, "last", 4]]));
    assert_eq!(scores(&mut last, "square page 4294967295"), json!([]));

    (0..20).for_each(|_| drop(last.does_all(QUICKLY)));
    for (line, games, more) in [
        ("history", Vec::from_iter((23..=42).rev()), true),
        ("history last page 2", vec![22], false),
    ] {
        let page = last.does(line).info("history").clone();
        assert_eq!((column(&page["games"], "game"), &page["more"]), (json!(games), &json!(more)));
    }
}

#[test]
fn replay_and_scores_alone_go_by_the_game_that_ended_last() {
    let server = server();
    let mut ada = server.bot();
    ada.does_all(["zero square", "leave", "quest porch", "resign", "zero game01", "resign"]);
    ada.does_all(["resume 1", "4 0 0"]);
    assert_eq!(ada.does("replay").all("scene")[0]["game"], 1);
    assert_eq!(ada.does("scores").info("scores")["name"], "square");
}

#[test]
fn a_replay_in_text_steps_forward_back_and_to_the_end() {
    let server = server();
    server.bot_named("ada").does_all(SLOWLY);
    let mut viewer = server.join();
    let start = viewer.types("replay 1");
    assert_has(&start, "steps 0, target 4");
    assert!(start.ends_with("\nreplay> "));
    assert_has(&viewer.types("back"), "This is the start.");
    let first = viewer.types("");
    assert_has(&first, "Turn 1 of 4");
    assert_has(&viewer.types(""), "steps 2, target 4");
    assert_eq!(viewer.types("back"), first);
    assert_has(&viewer.types("back"), "steps 0, target 4");
    assert_has(&viewer.types("end"), "Turn 4 of 4");
    assert_has(&viewer.types(""), "This is the last turn.");
    assert_has(&viewer.types("5 0 0"), "is not a command");
    assert!(viewer.types("leave").ends_with("\nlobby> "));
}

#[test]
fn a_quests_replay_opens_with_its_party_and_ends_with_its_summary() {
    let server = server();
    delivers(&mut server.bot_named("ada"), "quest porch", &["east"]);
    let mut viewer = server.join();
    let start = viewer.types("replay 1");
    assert_has(&start, "Turn 1 of");
    assert_has(&start, "elf3");
    assert_has(&viewer.types("back"), "This is the start.");
    assert_has(&viewer.types("end"), "Outcome delivered by the hobbit");
}

#[test]
fn a_bots_replay_is_every_event_as_it_was_seen_live_and_the_last_scene() {
    let mut server = Server::start();
    let mut ada = server.account("ada");
    ada.does("quest barrow seed 5");
    let quest = (events(ada.finishes_quest()), ada.scene.clone());
    // Long enough to be read in several pieces.
    ada.does("zero game01");
    let lines = [GAME01[0], "restart"].repeat(150).into_iter().chain(GAME01);
    let live = events(lines.flat_map(|line| ada.does(line).objects));
    let board = (live, ada.scene.clone());
    server.crash_and_restart();

    for mut viewer in [server.bot(), logged_in(&server, "ada")] {
        for (id, (live, last_scene)) in [(1, &quest), (2, &board)] {
            let replay = viewer.does(&format!("replay {id}"));
            assert_eq!(replay.objects.split_last(), Some((last_scene, &live[..])));
            assert_eq!(replay.prompt, "lobby");
        }
    }
    let mut person = server.join();
    person.types("replay 2");
    assert_has(&person.types("end"), "Turn 303 of 303");
    assert_has(&person.types("back"), "steps 3, target 4");
}
