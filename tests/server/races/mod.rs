//! Races on one board, or in one labyrinth with one seed.

mod access;
mod live;
mod notices;
mod owners;
mod rematches;
mod repairs;
mod series;
mod signing_in;

use std::collections::HashMap;

use serde_json::{Value, json};

use crate::harness::{Bot, Server, Setup, assert_has};

/// The board `square` is won in one step, or cleared in four.
pub(crate) const WIN: &str = "4 0 0";
pub(crate) const PLOD: [&str; 4] = ["5 0 0", "5 0 1", "5 1 0", "5 1 1"];

/// Each test's race is the first thing on its server, so its id is 1 and its games count from 2.
pub(crate) fn server() -> Server {
    setup().start()
}

pub(crate) fn setup() -> Setup {
    Setup::new().file("boards/square.txt", "4\n4\n1 1 0 0\n1 1 0 0\n0 0 0 0\n0 0 0 0\n1\n")
}

/// The first makes the race, and the rest join it.
fn gather(bots: &mut [Bot], terms: &str) {
    bots[0].does(&format!("race {terms}"));
    for bot in &mut bots[1..] {
        bot.does("join 1");
    }
}

fn start(bots: &mut [Bot]) {
    bots[0].does("start");
    for bot in bots {
        bot.does("look");
    }
}

fn racing<const N: usize>(server: &Server, names: [&str; N], terms: &str) -> [Bot; N] {
    let mut bots = names.map(|name| server.bot_named(name));
    gather(&mut bots, terms);
    start(&mut bots);
    bots
}

fn sixty_racing(server: &Server, terms: &str) -> Vec<Bot> {
    let mut bots: Vec<Bot> = (0..60).map(|n| server.bot_named(&format!("bot{n}"))).collect();
    gather(&mut bots, terms);
    start(&mut bots);
    bots
}

fn column(race: &Value, field: &str) -> Value {
    race["standings"].as_array().unwrap().iter().map(|racer| racer[field].clone()).collect()
}

fn standings(bot: &mut Bot) -> Value {
    bot.does("standings").info("race").clone()
}

fn result(bot: &mut Bot) -> Value {
    bot.until(|news| news["topic"] == "race" && news["over"] == true).pop().unwrap()
}

fn resumed(server: &Server, code: &str) -> Bot {
    let mut bot = server.bot();
    bot.does(&format!("resume {code}"));
    bot
}

#[test]
fn sixty_race_on_one_board() {
    let server = server();
    let mut bots = sixty_racing(&server, "zero square");
    let mut watcher = server.bot();
    watcher.does("watch 1");
    // Last in is first to move, so the order of joining cannot pass for the result.
    let mut by_result: [Vec<String>; 3] = Default::default();
    for (n, bot) in bots.iter_mut().enumerate().rev() {
        let reply = match n % 3 {
            0 => bot.does(WIN),
            1 => bot.does_all(PLOD.into_iter().chain(["no"])),
            _ => bot.does("resign"),
        };
        assert_eq!(reply.prompt, "lobby");
        by_result[n % 3].push(format!("bot{n}"));
    }
    let race = result(&mut watcher);
    assert_eq!(column(&race, "player"), json!(by_result.concat()));
    assert_eq!(column(&race, "rank"), json!(Vec::from_iter(1..=60)));
    assert_eq!(result(&mut bots[1]), race);
}

#[test]
fn sixty_race_in_one_labyrinth_and_meet_the_same_creatures() {
    let server = server();
    let mut bots = sixty_racing(&server, "quest cellar");
    let play = |(n, bot): (usize, &mut Bot)| {
        let mut told = bot.does(["none", "3 elves", "3 dwarves", "e d", "e d d"][n % 5]).objects;
        while bot.scene["phase"] != "over" {
            // Odd bots take the sensible way on, and so come home sooner than those who wander.
            let options = bot.scene["options"].as_array().unwrap();
            let onward = options.iter().rfind(|way| *way == "east" || *way == "south");
            let has_code = bot.scene["code"]["member"].is_string();
            let onward = onward
                .filter(|_| has_code && (n % 2 == 1 || bot.scene["moves"].as_u64() > Some(6)));
            let line = onward.map_or_else(|| bot.quest_move(), |way| way.as_str().unwrap().into());
            let line = if bot.scene["moves"] == 16 { "resign".into() } else { line };
            told.extend(bot.does(&line).objects.into_iter().filter(|news| news["type"] == "event"));
        }
        told
    };
    let stories: Vec<Vec<Value>> = std::thread::scope(|scope| {
        let racers: Vec<_> =
            bots.iter_mut().enumerate().map(|racer| scope.spawn(move || play(racer))).collect();
        racers.into_iter().map(|racer| racer.join().unwrap()).collect()
    });

    let (mut met, mut meetings) = (HashMap::new(), 0);
    for story in &stories {
        let while_unsafe = story.iter().take_while(|told| told["event"] != "turned_safe");
        for entered in while_unsafe.filter(|told| told["first"] == true) {
            let creature = &entered["creature"];
            assert_eq!(*met.entry(&entered["cave"]).or_insert(creature), creature);
            meetings += 1;
        }
    }
    assert!(meetings >= 120);

    let race = standings(&mut bots[0]);
    assert_eq!(column(&race, "rank"), json!(Vec::from_iter(1..=60)));
    let mut scores = Vec::new();
    for racer in race["standings"].as_array().unwrap() {
        let scene =
            &bots.iter().find(|bot| bot.scene["players"][0] == racer["player"]).unwrap().scene;
        assert_eq!(racer["outcome"], scene["summary"]["outcome"]);
        let moves = scene["moves"].as_u64().filter(|_| racer["outcome"] == "delivered");
        assert_eq!(racer["score"].as_u64(), moves);
        scores.push(moves.unwrap_or(u64::MAX));
    }
    assert!(scores.is_sorted(), "{scores:?}");
}

#[test]
fn a_tie_goes_to_the_first_to_clear_and_failures_come_last() {
    let server = server();
    let [mut ada, mut bo, mut cy, mut di] =
        racing(&server, ["ada", "bo", "cy", "di"], "zero square");
    ada.does_all(["5 3 3", "no"]);
    cy.does_all(PLOD);
    bo.does_all(PLOD.into_iter().chain(["no"]));
    let so_far = standings(&mut di);
    assert_eq!(column(&so_far, "player"), json!(["bo", "ada", "cy", "di"]));
    assert_eq!(column(&so_far, "rank"), json!([1, 2, null, null]));
    // A clear counts whatever comes after it.
    cy.does_all(["yes", "resign"]);
    di.does_all(PLOD.into_iter().chain(["yes", WIN]));
    assert_eq!(column(&result(&mut ada), "player"), json!(["di", "cy", "bo", "ada"]));
}

#[test]
fn the_sixty_fifth_is_refused_until_someone_leaves() {
    let server = server();
    let mut racers: Vec<_> = (0..64).map(|_| server.join()).collect();
    racers[0].types("race zero square");
    for racer in &mut racers[1..] {
        racer.send("join 1\n");
        racer.sees("You are in");
    }
    let mut late = server.bot();
    late.is_refused("join 1", "full");
    racers[63].send("leave\n");
    racers[63].sees("back in the lobby");
    assert_eq!(late.does("join 1").prompt, "wait");
}

#[test]
fn no_one_sees_a_racers_moves_until_the_race_is_over() {
    let server = setup().key("house", false).start();
    let [mut ada, mut bo] = racing(&server, ["ada", "bo"], "zero square");
    let [mut stranger, mut follower] = [server.bot(), server.bot()];
    follower.does("watch");
    ada.does(WIN);
    bo.does("5 0 0");
    for curious in [&mut stranger, &mut ada] {
        for line in ["watch 3", "watch bo", "replay 3", "review 3"] {
            curious.is_refused(line, "hidden");
        }
    }
    bo.does("leave");
    for curious in [&mut stranger, &mut bo] {
        for line in ["watch 2", "replay 2", "review 2"] {
            curious.is_refused(line, "hidden");
        }
        let history = curious.does("history ada");
        assert_eq!(history.info("history")["games"][0]["race"], 1);
        assert!(history.all("event").is_empty());
        assert!(history.all("scene").is_empty());
    }
    bo.does_all(["resume", "resign"]);
    follower.does("look");
    assert_eq!(follower.scene, Value::Null);
    assert_eq!(stranger.does("replay 2").all("event")[0]["item"], 4);
    stranger.does("review 3");
}

#[test]
fn no_one_gets_the_solvers_move_from_a_review_while_the_race_runs() {
    let server = server();
    let [mut ada, mut bo] = racing(&server, ["ada", "bo"], "zero square open");
    ada.does_all([PLOD[0], "resign"]);
    ada.is_refused("review", "hidden");
    server.bot().is_refused("review 2", "hidden");
    bo.does("resign");
    assert_eq!(ada.does("review").info("review")["game"], 2);
}

#[test]
fn an_open_race_can_be_watched_move_by_move() {
    let server = server();
    let [mut ada, _bo] = racing(&server, ["ada", "bo"], "zero square open");
    let mut watcher = server.bot();
    watcher.does("watch ada");
    assert_eq!(standings(&mut watcher)["race"], 1);
    ada.does(WIN);
    watcher.until(|news| news["event"] == "played");
    server.bot().does("replay 2");
}

#[test]
fn a_referee_watches_any_racer_who_is_not_private() {
    let server = server();
    let [mut teacher, mut ada, mut bo] =
        racing(&server, ["teacher", "ada", "bo"], "zero square referee");
    assert_eq!(column(&standings(&mut teacher), "player"), json!(["ada", "bo"]));
    teacher.does("cheer good luck");
    assert_eq!(bo.does("private on").all("chat")[0]["text"], "good luck");
    teacher.is_refused("watch 3", "not_found");
    teacher.does("watch ada");
    ada.does(WIN);
    teacher.until(|news| news["event"] == "played");
    teacher.does("finish");
    assert_eq!(column(&result(&mut ada), "outcome"), json!(["won", "out_of_time"]));
}

#[test]
fn the_owner_finishes_a_race_that_stragglers_hold_up() {
    let server = server();
    let [mut ada, mut bo, mut cy] = racing(&server, ["ada", "bo", "cy"], "zero square");
    bo.does("leave");
    cy.does_all(PLOD);
    cy.is_refused("finish", "not_owner");
    let reply = ada.does("finish");
    assert_eq!(reply.prompt, "lobby");
    assert_eq!(column(reply.info("race"), "player")[0], "cy");
    let told = cy.until(|news| news["topic"] == "table").pop().unwrap();
    assert_has(told["text"].as_str().unwrap(), "Time is up");
    assert_eq!(cy.does("look").prompt, "lobby");
    bo.is_refused("resume", "not_found");
    ada.is_refused("finish", "wrong_place");
}

#[test]
fn a_race_outlives_its_owner_and_only_a_racer_can_finish_it_once_deserted() {
    let server = server();
    let [mut ada, mut bo, mut cy] = racing(&server, ["ada", "bo", "cy"], "zero square");
    ada.client.send("quit\n");
    ada.client.read_to_end();
    bo.does(WIN);
    bo.is_refused("finish", "not_owner");
    cy.does("leave");
    let mut stranger = server.bot();
    stranger.does("watch 1");
    stranger.is_refused("finish", "not_owner");
    bo.does("finish");
    assert_eq!(column(&result(&mut stranger), "player")[0], "bo");
}

#[test]
fn an_owner_who_leaves_before_the_start_hands_the_race_on() {
    let server = server();
    let mut bots = ["ada", "bo", "cy"].map(|name| server.bot_named(name));
    gather(&mut bots, "zero square");
    let [mut ada, mut bo, mut cy] = bots;
    bo.is_refused("start", "not_owner");
    ada.does("leave");
    cy.is_refused("start", "not_owner");
    assert_eq!(column(bo.does("start").info("race"), "player"), json!(["bo", "cy"]));
    ada.is_refused("join 1", "not_open");
}

#[test]
fn a_race_that_everyone_leaves_is_off() {
    let server = server();
    let [mut ada, mut watcher] = [server.bot(), server.bot()];
    ada.does("race zero square");
    watcher.does("watch 1");
    ada.does("leave");
    assert_has(result(&mut watcher)["text"].as_str().unwrap(), "everyone has left");
    assert_eq!(watcher.does("look").prompt, "lobby");
    watcher.is_refused("join 1", "not_found");
}

#[test]
fn a_race_survives_a_crash_before_and_after_its_start() {
    let mut server = server();
    let mut bots = ["ada", "bo", "cy"].map(|name| server.bot_named(name));
    gather(&mut bots, "zero square");
    let codes = bots.map(|bot| bot.code);

    server.crash_and_restart();
    let mut bots = [&codes[0], &codes[1]].map(|code| resumed(&server, code));
    start(&mut bots);
    bots[0].does(PLOD[0]);
    bots[1].does(WIN);

    server.crash_and_restart();
    server.bot().is_refused("replay 3", "hidden");
    let [mut ada, mut bo, mut cy] = codes.map(|code| resumed(&server, &code));
    ada.does_all(PLOD[1..].iter().copied().chain(["no"]));
    cy.does(WIN);
    assert_eq!(column(&result(&mut bo), "player"), json!(["bo", "cy", "ada"]));
    assert_eq!(ada.does("history").info("history")["games"][0]["race"], 1);
}

#[test]
fn an_entrant_who_comes_back_to_look_on_still_starts() {
    let server = server();
    let mut bots = [server.bot(), server.account("bo")];
    gather(&mut bots, "zero square");
    let mut bo = server.bot();
    bo.does_all(["login bo", crate::harness::PASSWORD, "watch 1"]);
    bots[0].does("start");
    assert_eq!(bo.does("look").prompt, "zero");
}

#[test]
fn a_race_has_no_hint_and_no_undo() {
    let server = server();
    let [mut ada] = racing(&server, ["ada"], "zero square");
    ada.does(PLOD[0]);
    ada.is_refused("hint", "in_race");
    ada.is_refused("undo", "in_race");
    ada.does_all(["resign", "race quest cellar", "start"]);
    ada.is_refused("hint", "in_race");
}

#[test]
fn racers_who_are_done_talk_with_the_watchers_unheard_by_the_rest() {
    let server = server();
    let [mut ada, mut bo] = racing(&server, ["ada", "bo"], "zero square");
    let mut watcher = server.bot();
    ada.does_all([WIN, "watch 1"]);
    watcher.does_all(["watch 1", "say how did you do it?"]);
    assert_eq!(ada.does("say item 4").all("chat").len(), 2);
    assert!(bo.does("look").all("chat").is_empty());
}

#[test]
fn a_reader_hears_the_standings_as_sentences() {
    let server = server();
    let [mut ada, mut bo] = racing(&server, ["ada", "bo"], "zero square");
    let mut listener = server.join();
    listener.types("reader on");
    assert_has(&listener.types("watch 1"), "ada: playing, 0%, in game 2, as a bot.");
    bo.does(WIN);
    listener.sees("Race 1: bo is done (won in 1 step), 1st so far.");
    ada.does("resign");
    let table = listener.sees("Race 1 is over");
    assert_has(&table, "1st bo: won in 1 step, at 0:");
    assert_has(&table, "in game 3, as a bot. ada: resigned");
}

#[test]
fn a_private_race_that_has_started_answers_as_an_unused_id_does() {
    let server = Server::without_house();
    let mut owner = server.bot();
    owner.does_all(["private on", "race zero", "start"]);
    for id in [1, 99] {
        assert_eq!(server.bot().is_refused(&format!("join {id}"), "not_found").objects.len(), 1);
    }
}

#[test]
fn joining_and_leaving_cannot_flood_a_race() {
    let server = Server::start();
    let (mut owner, mut pest) = (server.bot(), server.bot());
    owner.does("race zero");
    let is_let_in = |_: &u32| {
        pest.types("join 1").error_code().is_none() && pest.does("leave").prompt == "lobby"
    };
    assert!((10..100).contains(&(0..100).take_while(is_let_in).count()));
}
