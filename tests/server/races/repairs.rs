//! A referee's repairs: latecomers, gatecrashers and lost codes.

use serde_json::json;

use super::*;

#[test]
fn a_latecomer_is_refused_without_a_code_and_then_admitted_to_the_same_dice() {
    let mut server = server();
    let [mut teacher, mut ada] = racing(&server, ["teacher", "ada"], "quest referee");
    let mut zoe = server.bot_named("zoe");
    for _ in 0..2 {
        assert_eq!(zoe.is_refused("join teacher", "not_open").info("late")["race"], 1);
    }
    assert_eq!(zoe.code, "");
    let told = teacher.does("name").objects;
    let knocks: Vec<_> = told.iter().filter(|news| news["topic"] == "latecomer").collect();
    assert!(knocks.len() == 1, "{told:#?}");
    assert!(knocks[0]["player"] == "zoe", "{told:#?}");
    ada.is_refused("admit zoe", "not_owner");
    teacher.is_refused("admit ada", "usage");
    teacher.does("admit zoe");
    assert_eq!(zoe.does("name").info("invitation")["occasion"], "admitted");
    server.bot().is_refused("join 1", "not_open");
    assert_eq!(zoe.does("join 1").prompt, "party");

    server.crash_and_restart();
    let [mut ada, mut zoe] = [&ada.code, &zoe.code].map(|code| resumed(&server, code));
    ada.finishes_quest();
    assert_eq!(standings(&mut ada)["over"], false);
    zoe.finishes_quest();
    assert_eq!(ada.scene["visited"], zoe.scene["visited"]);
    assert_eq!(column(&standings(&mut ada), "player"), json!(["ada", "zoe"]));
}

#[test]
fn a_removed_racer_stays_out_until_admitted() {
    let server = server();
    let mut bots = ["ada", "bo", "pest"].map(|name| server.bot_named(name));
    gather(&mut bots, "zero square");
    let [mut ada, mut bo, mut pest] = bots;
    bo.is_refused("remove pest", "not_owner");
    ada.is_refused("remove ada", "usage");
    ada.is_refused("remove nobody", "not_found");
    ada.does("remove PEST");
    pest.until(|news| news["topic"] == "lobby");
    pest.is_refused("join 1", "not_open");
    ada.does("admit pest");
    pest.does("join 1");
    ada.does_all(["start", WIN]);
    bo.does_all(["look", "resign"]);

    // Removing the last who is playing ends the race.
    pest.does("look");
    let race = ada.does("remove pest").info("race").clone();
    assert_eq!((&race["over"], column(&race, "player")), (&json!(true), json!(["ada", "bo"])));
    pest.until(|news| news["topic"] == "removed");
    pest.is_refused("resume", "not_found");
}

#[test]
fn a_host_recodes_the_guest_who_has_the_game_and_not_their_new_namesake() {
    let server = server();
    let [mut zoe] = racing(&server, ["zoe"], "zero square");
    zoe.does(PLOD[0]);
    zoe.client.send("quit\n");
    zoe.client.read_to_end();
    let (mut again, mut host) = (server.bot_named("zoe"), server.account("teacher"));
    again.does_all(["zero", "leave"]);
    host.is_refused("recode zoe", "not_host");
    assert!(server.admin(&["grant", "teacher"]).status.success());
    host.is_refused("recode teacher", "account");
    host.is_refused("recode nobody", "not_found");

    let code = host.does("recode zoe").info("host")["code"].as_str().unwrap().to_owned();
    server.bot().is_refused(&format!("resume {}", zoe.code), "bad_resume");
    again.does(&format!("resume {code}"));
    assert_eq!((&again.scene["race"], &again.scene["steps"]), (&json!(1), &json!(1)));
    assert!(!server.await_log("host: recode").contains(&code));
}
