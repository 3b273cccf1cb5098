//! Gathering, starting, ordering and resigning.

use serde_json::json;

use super::*;
use crate::harness::CommandExt;
use crate::harness::assert_has;

#[test]
fn someone_alone_is_taught_and_is_playing_after_two_lines() {
    let server = server();
    let mut ada = server.join();
    ada.types("name ada");
    let gathering = ada.types("rivals new seed 7");
    let lesson = gathering.split_once("Rivals: ").unwrap().1;
    let screens = ["Rivals: ", lesson, "start\n", &ada.types("start"), "\n", &ada.types("")];
    insta::assert_snapshot!(screens.concat());
}

#[test]
fn a_level_starts_at_once_the_rules_are_told_once_and_again_keeps_the_level() {
    let server = server();
    let mut ada = server.join();
    let first = ada.types("rivals Hard");
    let (_, last_on_screen) = first.split_once("computer B (hard)").unwrap();
    assert_has(last_on_screen, "A troll guards the code.");
    assert!(!first.contains("At the table"), "{first}");
    assert_has(&ada.types(""), "Round 2 of 60. ");
    for line in ["again", "rematch", "rivals new hard"] {
        ada.types("resign");
        let later = ada.types(line);
        assert_has(&later, "computer B (hard)");
        assert!(!later.contains("A troll guards"), "{later}");
    }
    ada.types("resign");
    ada.types("rivals");
    assert_has(&ada.types("start easy 2"), "computer B (easy)");
}

#[test]
fn a_bot_is_told_of_the_forges_and_of_a_weapon_that_one_gives_back() {
    let server = server();
    let mut bot = server.bot();
    // At a person's pace, a round that it sits out waits for its line too.
    bot.does_all(["pace on", "rivals normal seed 1"]);
    let forges = bot.scene["forges"].as_array().unwrap().clone();
    assert_eq!(forges.len(), 3);
    let rearmed = loop {
        let events = bot.does("").objects;
        if let Some(event) = events.into_iter().find(|it| it["event"] == "rearmed") {
            break event;
        }
        assert_ne!(bot.scene["phase"], "over");
    };
    let parties = bot.scene["parties"].as_array().unwrap();
    let party = parties.iter().find(|it| it["party"] == rearmed["party"]).unwrap();
    assert!(forges.contains(&party["cave"]));
    let member =
        party["members"].as_array().unwrap().iter().find(|it| it["id"] == rearmed["member"]);
    assert_eq!(member.unwrap()["weapon"], true);
}

#[test]
fn rivals_finds_a_public_table_with_room_and_else_opens_one() {
    let server = server();
    let mut shy = server.bot_named("shy");
    shy.does_all(["private on", "rivals"]);
    let mut table: Vec<Bot> = (0..7).map(|_| server.bot()).collect();
    let games = Vec::from_iter(table.iter_mut().map(|bot| (bot.does("rivals").prompt, bot.game())));
    assert_eq!(games, [2, 2, 2, 2, 2, 2, 3].map(|game| ("wait".into(), game)));

    let mut late = server.bot();
    late.is_refused("join 2", "full");
    let open = &late.does("look").info("welcome")["gatherings"].clone();
    assert_eq!(
        (&open[0]["game"], &open[0]["kind"], &open[1]),
        (&json!(3), &json!("rivals"), &json!(null))
    );
}

#[test]
fn rivals_seats_no_one_across_a_block_in_either_direction() {
    let server = server();
    let [mut ada, mut bo, mut cy] = ["ada", "bo", "cy"].map(|name| server.bot_named(name));
    ada.does_all(["block bo", "rivals"]);
    bo.is_refused("join 1", "blocked");
    bo.does("rivals");
    cy.does_all(["block ada", "block bo", "rivals"]);
    assert_eq!([ada.game(), bo.game(), cy.game()], [1, 2, 3]);
}

#[test]
fn the_owner_starts_with_as_many_parties_as_fit() {
    let server = server();
    let [mut ada, mut bo, mut cy] = ["ada", "bo", "cy"].map(|name| server.bot_named(name));
    for bot in [&mut ada, &mut bo, &mut cy] {
        bot.does("rivals");
    }
    bo.is_refused("start", "not_owner");
    ada.does("leave");
    for line in ["start 1", "start 7", "start elf"] {
        bo.is_refused(line, "usage");
    }
    assert_eq!(bo.does("start 4").prompt, "order");
    let parties = bo.scene["parties"].as_array().unwrap().iter();
    let parties = Vec::from_iter(parties.map(|it| json!([it["player"], it["computer"]])));
    assert_eq!(json!(parties), json!([["bo", false], ["cy", false], [null, true], [null, true]]));
    ada.is_refused("join 1", "not_open");
}

#[test]
fn a_hosts_labyrinth_is_played_only_if_it_suits() {
    let row = |id: u32| format!("{id},0,{},0,{}\n", if id == 11 { 100 } else { id + 1 }, id - 1);
    let server =
        Setup::new().file("labyrinths/hall.txt", String::from_iter((1..=11).map(row))).start();
    let mut ada = server.bot();
    ada.is_refused("rivals nowhere", "not_found");
    ada.is_refused("rivals cellar", "unsuitable");
    ada.does("rivals hall");
    ada.is_refused("start", "unsuitable");
    ada.does("start 2");
    assert_eq!((&ada.scene["name"], &ada.scene["lair"]), (&json!("hall"), &json!(6)));

    let checked = crate::harness::questline(&server.path(""))
        .args(["check", "labyrinths/hall.txt"])
        .run_in_time();
    assert_has(&String::from_utf8_lossy(&checked.stdout), "suits Rivals for 2 parties");
}

#[test]
fn rivals_has_no_daily_and_no_hint() {
    let server = server();
    let mut ada = server.bot();
    ada.is_refused("daily rivals", "usage");
    assert_has(ada.does("rules rivals").info("rules")["text"].as_str().unwrap(), "dazed");
    ada.does_all(["rivals", "map", "status", "start", "map", "status"]);
    ada.is_refused("hint", "wrong_place");
    ada.is_refused("start", "wrong_place");
}

#[test]
fn a_later_order_replaces_an_earlier_one_but_a_bad_one_does_not() {
    let server = server();
    let (mut ada, mut bo) = duel(&server, "rivals");
    ada.does("");
    let receipt = ada.does("stay elf weapon").info("order").clone();
    assert_eq!(receipt["order"], json!({ "way": "stay", "fighter": "elf1", "weapon": true }));
    assert_eq!(ada.is_refused("api", "bad_order").prompt, "order");
    assert_eq!(ada.does("look").info("order"), &receipt);
    let round = bo.does("stay");
    assert_eq!(round.all("event")[0]["ways"], json!({ "A": "stay", "B": "stay" }));
}

#[test]
fn a_computer_takes_over_until_the_last_person_resigns() {
    let mut server = server();
    let (mut ada, mut bo) = duel(&server, "rivals");
    ada.does("stay");
    assert_eq!(bo.does("resign").prompt, "lobby");
    awaits_round(&mut ada, 2);
    assert_eq!(ada.scene["parties"][1]["name"], "computer B");

    server.crash_and_restart();
    let (mut ada_again, mut bo_again) = (server.bot(), server.bot());
    assert_eq!(bo_again.does(&format!("resume {}", bo.code)).prompt, "lobby");
    ada_again.does_all([&format!("resume {}", ada.code), "stay", "resign"]);
    assert_eq!(ada_again.scene["summary"]["outcome"], "abandoned");
    assert_eq!(ada_again.scene["round"], 2);
}

#[test]
fn a_table_talks_and_is_watched_by_all_who_follow_any_game_or_this_one() {
    let server = server();
    let (mut any, mut only_rivals, mut person) = (server.bot(), server.bot(), server.join());
    any.does("watch");
    only_rivals.does("watch rivals");
    let mut page = server.bot();
    page.does("watch *");
    person.types("watch");
    let (mut ada, mut bo) = duel(&server, "rivals");
    person.sees("Round 1 of 60");
    ada.does("say truce?");
    bo.until(|object| object["text"] == "truce?");
    only_rivals.until(|object| object["text"] == "truce?");
    page.until(|object| object["text"] == "truce?");

    any.until(|object| object["text"] == "truce?");
    assert_eq!(any.scene["kind"], "rivals");
}
