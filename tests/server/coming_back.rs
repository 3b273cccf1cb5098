//! Stepping away without giving anything up, and finding out afterwards where one is and what happened.

use serde_json::{Value, json};

use crate::harness::{Bot, PASSWORD, Server, Setup, assert_has};

const SPARK: [&str; 3] = ["3 0 0", "4 2 2", "5 2 1"];

/// What has been said to a bot since its last line.
fn heard(bot: &mut Bot) -> Vec<Value> {
    bot.does("name").all("chat").into_iter().map(|chat| chat["text"].clone()).collect()
}

#[test]
fn away_keeps_a_seat_and_its_player_is_told_of_the_start() {
    let server = Server::start();
    let mut ada = server.bot_named("ada");
    ada.does("rivals new");
    let mut bo = server.join();
    bo.types("chat off");
    bo.types("join 1");
    assert_has(&bo.types("away"), "You keep your place, and 'resume 1' brings you back.");
    assert_has(&bo.types("unfinished"), "a table that is gathering");
    ada.does("start");
    assert_has(&bo.sees("takes your seat"), "ada has started a table of Rivals: 'resume 1'");
    assert_has(&bo.types("resume 1"), "order> ");
}

#[test]
fn away_keeps_a_race_and_a_place_in_it() {
    let server = Server::start();
    let [mut ada, mut bo] = ["ada", "bo"].map(|name| server.bot_named(name));
    ada.does("race zero spark");
    bo.does_all(["join 1", "away"]);
    ada.does("away");
    let race = json!({
        "game": 1, "kind": "zero", "name": "spark", "race": 1, "shared": false, "gathering": true
    });
    assert_eq!(bo.does("unfinished").info("unfinished")["rows"], json!([race]));
    ada.does_all(["resume 1", "start"]);
    let rows = bo.does("unfinished").info("unfinished")["rows"].clone();
    assert_eq!(rows[0]["race"], 1);
    assert_eq!(rows[0]["gathering"], false);
    assert_eq!(bo.does(&format!("resume {}", rows[0]["game"])).prompt, "zero");
}

#[test]
fn a_bot_is_told_when_news_moves_it() {
    let server = Server::start();
    let [mut ada, mut bo] = ["ada", "bo"].map(|name| server.bot_named(name));
    ada.does("race zero spark referee");
    bo.does("join 1");
    ada.does("start");
    let news = bo.until(|object| object["topic"] == "place");
    assert_eq!(news.last().unwrap()["place"], json!({"at": "game", "id": 2}));
    assert!(bo.was_news);
}

#[test]
fn moves_lists_what_led_to_the_scene_in_view_a_page_at_a_time() {
    let server = Setup::new().file("boards/deep.txt", "1 1\n99\n99").start();
    let mut player = server.join();
    player.types("zero deep");
    assert_has(&player.types("moves"), "Nothing has happened yet.");
    for _ in 0..23 {
        player.types("5 0 0");
    }
    let latest = player.types("moves");
    assert_eq!(latest.matches("plays Bomb 5").count(), 20);
    assert_has(&latest, "'moves page 2' shows what came before.");
    assert_eq!(player.types("moves page 2").matches("plays Bomb 5").count(), 3);
    assert_has(&player.types("moves page 4294967295"), "There is no page");
    player.types("resign");

    let mut bot = server.bot();
    bot.is_refused("moves", "wrong_place");
    bot.does_all(["replay 1 steps", "2"]);
    let events = bot.does("moves").info("moves")["events"].clone();
    let numbers = events.as_array().unwrap().iter().map(|event| event["seq"].clone());
    assert_eq!(Vec::from_iter(numbers), [1, 2]);
}

#[test]
fn a_replay_gives_its_player_the_ending_as_it_was_and_no_one_else() {
    let server = Server::start();
    let [mut ada, mut bo] = ["ada", "bo"].map(|name| server.bot_named(name));
    for _ in 0..2 {
        ada.does("zero spark");
        ada.does_all(SPARK);
    }
    let end = ada.does_all(["replay 1 steps", "end"]);
    assert_eq!(end.info("replay")["played_as"], "ada");
    assert_has(end.info("ending")["text"].as_str().unwrap(), "Your first win on spark");

    let end = bo.does_all(["replay 1 steps", "end"]);
    assert_eq!(end.info("replay")["played_as"], Value::Null);
    assert!(end.objects.iter().all(|object| object["topic"] != "ending"));
}

#[test]
fn again_and_rematch_take_the_id_of_a_finished_game_of_ones_own() {
    let server = Server::start();
    let [mut ada, mut bo] = ["ada", "bo"].map(|name| server.bot_named(name));
    ada.does_all(["zero spark", "resign", "invite cellar", "start", "resign"]);
    ada.does_all(["rivals new", "start", "resign", "zero ember", "leave"]);
    for (line, code) in
        [("again 4", "unfinished"), ("rematch 1", "usage"), ("rematch 99", "not_found")]
    {
        ada.is_refused(line, code);
    }
    bo.is_refused("again 1", "not_found");
    bo.is_refused("rematch 2", "not_found");
    ada.does("again 1");
    assert_eq!(ada.scene["name"], "spark");
    ada.does_all(["leave", "rematch 2"]);
    assert_eq!(ada.scene["name"], "cellar");
}

#[test]
fn tellall_reaches_those_of_one_game_or_race_and_no_stranger() {
    let server = Server::start();
    let [mut ada, mut bo, mut cy] = ["ada", "bo", "cy"].map(|name| server.bot_named(name));
    ada.does("rivals new");
    bo.does("join 1");
    ada.does_all(["start", "resign"]);
    bo.does_all(["resign", "zero spark"]);
    ada.does("tellall 1 Well played");
    assert_eq!(heard(&mut bo), ["Well played"]);
    assert_eq!(heard(&mut cy), [""; 0]);
    cy.is_refused("tellall 1 Me too", "not_found");
    bo.is_refused("tellall 2 Anyone?", "not_found");
    bo.is_refused("tellall 1", "usage");

    ada.does("race zero spark referee");
    cy.is_refused("tellall 3 Let me in", "not_found");
    cy.does_all(["join 3", "away", "tellall 3 Back soon"]);
    assert_eq!(heard(&mut ada), ["Back soon"]);
    assert_eq!(heard(&mut bo), [""; 0]);
    ada.does("remove cy");
    cy.is_refused("tellall 3 Why?", "not_found");
}

#[test]
fn tellall_names_its_game_and_is_no_way_round_a_block() {
    let server = Server::start();
    let [mut ada, mut bo] = ["ada", "bo"].map(|name| server.bot_named(name));
    ada.does("rivals new");
    bo.does("join 1");
    ada.does("start");
    let mut watcher = server.join();
    watcher.types("watch 1");
    bo.does_all(["resign", "tellall 1 Good luck"]);
    watcher.sees("[table 1] bo: Good luck");
    ada.does("block bo");
    bo.is_refused("tellall 1 Go north", "blocked");
}

#[test]
fn an_owner_who_was_cut_off_hears_of_a_latecomer_on_coming_back() {
    let server = Server::start();
    let [mut teacher, mut ada, mut zoe] = ["teacher", "ada", "zoe"].map(|it| server.bot_named(it));
    teacher.does("race zero spark referee");
    ada.does("join 1");
    teacher.does("start");
    teacher.client.send("quit\n");
    teacher.client.read_to_end();
    zoe.is_refused("join 1", "not_open");

    let mut back = server.bot();
    let reply = back.does(&format!("resume {}", teacher.code));
    assert_eq!(reply.info("latecomer")["player"], "zoe");
    let reply = back.does_all(["admit zoe", "away", "resume 1"]);
    assert!(reply.objects.iter().all(|object| object["topic"] != "latecomer"));
}

#[test]
fn an_owner_is_reminded_of_latecomers_as_they_are_now() {
    let server = Server::start();
    let [mut teacher, mut ada, mut zoe, mut yan] =
        ["teacher", "ada", "zoe", "yan"].map(|it| server.bot_named(it));
    teacher.does("race zero spark referee");
    ada.does("join 1");
    teacher.does("start");
    for late in [&mut zoe, &mut yan] {
        late.does_all(["zero ember", "leave"]);
        late.is_refused("join 1", "not_open");
    }
    zoe.does("name zoey");
    yan.client.send("quit\n");
    yan.client.read_to_end();

    let reply = teacher.does_all(["away", "resume 1"]);
    let reminders = reply.objects.iter().filter(|object| object["topic"] == "latecomer");
    assert_eq!(Vec::from_iter(reminders.map(|object| &object["player"])), ["zoey"]);

    let mut back = server.bot();
    back.does_all([format!("resume {}", yan.code).as_str(), "away"]);
    back.is_refused("join 1", "not_open");
    let news = teacher.until(|object| object["topic"] == "latecomer");
    assert_eq!(news.last().unwrap()["player"], "yan");
}

#[test]
fn admit_answers_for_the_race_that_was_asked_for() {
    let server = Server::start();
    let [mut teacher, mut ada, mut zoe] = ["teacher", "ada", "zoe"].map(|it| server.bot_named(it));
    teacher.does("race zero spark referee");
    ada.does("join 1");
    teacher.does_all(["start", "away", "race zero ember referee"]);
    zoe.is_refused("join 1", "not_open");
    teacher.does("admit zoe");
    assert_eq!(zoe.does_all(["join 1", "look"]).prompt, "zero");
}

#[test]
fn the_podium_names_all_who_tie() {
    let server = Server::start();
    let mut teacher = server.bot_named("teacher");
    teacher.does("race zero spark referee rounds 2");
    let mut racers = ["al", "bo", "cy", "di"].map(|name| server.bot_named(name));
    for racer in &mut racers {
        racer.does("join 1");
    }
    teacher.does("start");
    for racer in &mut racers {
        racer.does("look");
        racer.does_all(SPARK);
    }
    assert_has(
        &server.join().types("podium 1"),
        "1st al (bot), bo (bot), cy (bot) and di (bot): 4 points.",
    );
}

#[test]
fn equal_scores_share_a_place_while_a_round_of_a_series_runs_and_not_in_one_race() {
    for (terms, places) in [("rounds 2", json!([1, 1, null])), ("", json!([1, 2, null]))] {
        let server = Server::start();
        let [mut al, mut bo, mut cy] = ["al", "bo", "cy"].map(|name| server.bot_named(name));
        cy.does(&format!("race zero spark {terms}"));
        al.does("join 1");
        bo.does("join 1");
        cy.does("start");
        for racer in [&mut al, &mut bo] {
            racer.does("look");
            racer.does_all(SPARK);
        }
        let race = server.bot().does("standings 1").info("race").clone();
        let standings = race["standings"].as_array().unwrap();
        assert_eq!(Value::from_iter(standings.iter().map(|it| it["place"].clone())), places);
        assert_eq!(standings[1]["rank"], 2);
    }
}

#[test]
fn a_scene_says_whose_each_move_is() {
    let server = Server::start();
    let [mut ada, mut bo] = ["ada", "bo"].map(|name| server.bot_named(name));
    ada.does("invite cellar");
    bo.does("join 1 elf");
    ada.does("start");
    let first = ada.scene["options"][0].as_str().unwrap().to_owned();
    assert_eq!(ada.scene["reserved"][&first], "ada");
    ada.does("away");
    bo.does("look");
    assert_eq!(bo.scene["reserved"], Value::Null);
}

#[test]
fn a_token_is_ended_without_signing_in() {
    let server = Server::start();
    let mut ada = server.account("ada");
    let token = ada.does("token").info("token")["token"].as_str().unwrap().to_owned();
    let mut browser = server.bot();
    browser.is_refused("token end nonsense", "usage");
    browser.does(&format!("token end {token}"));
    browser.is_refused(&format!("token {token}"), "bad_resume");
    assert_eq!(ada.does("name").info("name")["name"], "ada");
}

#[test]
fn two_guests_of_one_name_have_different_handles_and_each_can_be_removed() {
    let server = Server::start();
    let mut teacher = server.bot_named("teacher");
    teacher.does("race zero spark referee");
    let mut first = server.bot_named("kim");
    first.does("join 1");
    first.client.send("quit\n");
    first.client.read_to_end();
    let mut second = server.bot_named("kim");
    let own = second.does("look").info("welcome")["handle"].clone();
    second.does("join 1");

    let standings = teacher.does("standings").objects.pop().unwrap()["standings"].clone();
    assert_eq!(standings[1]["handle"], own);
    teacher.does(&format!("remove {}", standings[0]["handle"].as_str().unwrap()));
    let standings = teacher.does("standings").objects.pop().unwrap()["standings"].clone();
    assert_eq!(standings.as_array().unwrap().len(), 1);
    assert_eq!(standings[0]["handle"], own);
}

#[test]
fn a_result_keeps_its_name_and_has_its_players_handle_of_today() {
    let server = Server::start();
    let [mut teacher, mut kim] = ["teacher", "kim"].map(|name| server.bot_named(name));
    teacher.does("race zero spark referee rounds 2");
    kim.does("join 1");
    teacher.does("start");
    kim.does("look");
    kim.does_all(SPARK);
    kim.does_all(["away", "register kimlee", PASSWORD, PASSWORD]);
    let racer = teacher.does("standings").info("race")["standings"][0].clone();
    assert_eq!([&racer["player"], &racer["handle"]], ["kim", "kimlee"]);
    teacher.does_all(["remove kimlee", "admit kimlee", "finish", "name miss"]);

    let own = teacher.does_all(["away", "look"]).info("welcome")["handle"].clone();
    let race = teacher.does("standings 1").info("race").clone();
    assert_eq!(race["owner"], "teacher");
    assert_eq!(race["owner_handle"], own);
}

#[test]
fn a_racer_who_has_stepped_away_hears_that_the_race_is_off() {
    let server = Server::start();
    let mut teacher = server.bot_named("teacher");
    teacher.does("race zero spark referee");
    let mut pupil = server.join();
    pupil.types("join 1");
    pupil.types("away");
    teacher.does("finish");
    pupil.sees("has called it off");
}
