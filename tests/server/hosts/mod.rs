//! What a host can do, and that no one else can.

mod claim;
pub(crate) mod club;
mod monitoring;
mod trolls;

use std::fs;

use serde_json::json;

use crate::harness::{Bot, GAME01, PASSWORD, Server, Setup, assert_has};

const ACTS: [&str; 8] = [
    "whois bo",
    "kick bo",
    "mute bo",
    "unmute bo",
    "ban bo",
    "unban bo",
    "announce hello",
    "reload",
];

fn host(server: &Server) -> Bot {
    let host = server.account("teacher");
    assert!(server.admin(&["grant", "teacher"]).status.success());
    host
}

fn logged_in(server: &Server, name: &str) -> Bot {
    let mut bot = server.bot();
    bot.does_all([&format!("login {name}"), PASSWORD]);
    bot
}

/// Returns what the host is told.
fn acts(host: &mut Bot, line: &str) -> String {
    host.does(line).info("host")["text"].as_str().unwrap().into()
}

#[test]
fn only_an_account_that_was_granted_it_can_act_as_host() {
    let server = Server::start();
    let [mut guest, mut bo, mut ada] =
        [server.bot_named("cy"), server.bot_named("bo"), server.account("ada")];
    assert!(!server.admin(&["grant", "cy"]).status.success());
    for act in ACTS {
        guest.is_refused(act, "not_host");
        ada.is_refused(act, "not_host");
    }
    assert_eq!(bo.does("say still here").objects.len(), 1);

    assert!(server.admin(&["grant", "ada"]).status.success());
    ada.does("reload");
    ada.does("logout");
    ada.is_refused("reload", "not_host");
    ada.does_all(["login ada", PASSWORD, "reload"]);
    assert!(server.admin(&["revoke", "ada"]).status.success());
    ada.is_refused("reload", "not_host");
}

#[test]
fn every_act_is_logged_with_who_did_it_and_to_whom() {
    let server = Server::start();
    let (mut teacher, _bo) = (host(&server), server.bot_named("bo"));
    teacher.does_all(ACTS);
    let log = server.await_log("host: reload");
    for act in ACTS {
        let (verb, on) = act.split_once(' ').unwrap_or((act, ""));
        let line = log.lines().find(|line| line.contains(&format!("host: {verb} ")));
        assert!(
            line.is_some_and(|line| line.contains("teacher") && line.contains(on)),
            "{act}:\n{log}"
        );
    }
}

#[test]
fn a_kicked_player_can_come_back_to_their_game() {
    let server = Server::start();
    let (mut teacher, mut bo) = (host(&server), server.bot_named("bo"));
    bo.does_all(["zero game01", GAME01[0]]);
    teacher.is_refused("kick teacher", "usage");
    teacher.is_refused("kick nobody", "not_found");
    teacher.does("kick bo");
    assert_has(&bo.client.read_to_end(), "A host has ended your connection.");
    let mut back = server.bot();
    back.does(&format!("resume {}", bo.code));
    assert_eq!(back.scene["steps"], 1);
}

#[test]
fn a_mute_stops_all_talk_and_lasts_until_it_is_lifted() {
    let mut server = Server::start();
    let (mut teacher, mut bo) = (host(&server), server.account("bo"));
    teacher.does_all(["mute bo", "zero"]);
    assert_has(bo.does("watch teacher").info("host")["text"].as_str().unwrap(), "muted you");
    for line in ["say hello", "cheer hello", "tell teacher hello"] {
        bo.is_refused(line, "muted");
    }
    bo.does_all(["leave", "logout"]);
    bo.is_refused("say hello", "muted");

    server.crash_and_restart();
    let [mut teacher, mut bo] = ["teacher", "bo"].map(|name| logged_in(&server, name));
    bo.does("zero");
    bo.is_refused("say hello", "muted");
    teacher.does("unmute bo");
    bo.does("say hello");
}

#[test]
fn a_ban_keeps_out_one_player_across_a_restart() {
    let mut server = Server::start();
    let (mut teacher, mut bo, mut cy) =
        (host(&server), server.account("bo"), server.bot_named("cy"));
    cy.does("zero");
    assert_has(&acts(&mut teacher, "ban bo"), "does not cover their address");
    assert_has(&acts(&mut teacher, "ban cy"), "new guest");
    assert_has(&bo.client.read_to_end(), "banned you");
    let goodbye = cy.client.read_to_end();
    assert!(goodbye.contains("banned you"), "{goodbye}");
    assert!(!goodbye.contains("resume"), "{goodbye}");

    server.crash_and_restart();
    let mut back = server.bot();
    back.is_refused(&format!("resume {}", cy.code), "banned");
    back.does("login bo");
    back.is_refused(PASSWORD, "banned");
    let mut teacher = logged_in(&server, "teacher");
    teacher.does("unban bo");
    teacher.is_refused("unban bo", "not_found");
    back.does_all(["login bo", PASSWORD]);
}

#[test]
fn an_announcement_reaches_everyone_wherever_they_are() {
    let server = Server::start();
    let (mut teacher, mut player, mut deaf) = (host(&server), server.join(), server.bot());
    player.types("zero");
    deaf.does_all(["chat off", "block teacher"]);
    teacher.does("announce five minutes left");
    assert!(player.sees("[host] teacher: five minutes left").ends_with("zero> "));
    assert_eq!(deaf.does("look").all("chat")[0]["channel"], "host");
}

#[test]
fn reload_offers_new_files_reports_bad_ones_and_leaves_live_games_alone() {
    let board = |cell: u8| format!("4\n4\n{cell} 0 0 0\n0 0 0 0\n0 0 0 0\n0 0 0 0\n{cell}\n");
    let server = Setup::new().file("boards/dot.txt", board(1)).start();
    let (mut teacher, mut ada) = (host(&server), server.bot());
    ada.does("zero dot");
    for (name, content) in
        [("dot", board(2)), ("fresh", board(1)), ("broken", "4\n4\n1 x\n".into())]
    {
        fs::write(server.path(&format!("boards/{name}.txt")), content).unwrap();
    }
    ada.does("leave");
    ada.is_refused("zero fresh", "not_found");
    ada.does("resume");

    let reply = teacher.does("reload");
    assert_eq!(reply.info("host")["faults"].as_array().unwrap().len(), 1);
    assert_has(reply.info("host")["text"].as_str().unwrap(), "broken.txt:");
    ada.does("5 0 0");
    assert_eq!(ada.scene["outcome"], "won");
    ada.does("zero dot");
    assert_eq!(ada.scene["board"][0], json!([2, 0, 0, 0]));
    teacher.does("zero fresh");
}

#[test]
fn reload_says_what_it_skipped_and_what_it_replaced() {
    let server =
        Setup::new().file("boards/old.txt", "1\n1\n1\n1").file("labyrinths/.keep", "").start();
    let mut teacher = host(&server);
    fs::remove_file(server.path("boards/old.txt")).unwrap();
    for name in ["jo.xlsx", "barrow.txt", "den.txt"] {
        fs::write(server.path(&format!("labyrinths/{name}")), "1,0,100,0,0").unwrap();
    }
    fs::write(server.path("boards/owl.txt"), include_str!("../../../boards/owl.txt")).unwrap();
    let told = acts(&mut teacher, "reload");
    assert_has(&told, "New: labyrinth den. Changed: labyrinth barrow. Gone: board old.");
    assert_has(
        &told,
        "built-in ones: labyrinth barrow. Skipped labyrinths/jo.xlsx: only .txt and .csv",
    );
    let again = teacher.does("reload").info("host").clone();
    assert_eq!(
        json!([again["changed"], again["faults"], again["ignored"], again["replaced"]]),
        json!([[], [], ["labyrinths/jo.xlsx"], [{ "kind": "quest", "name": "barrow" }]])
    );
}
