//! Finding someone who renames, telling hosts from those who pose as them, and freeing seats.

use serde_json::json;

use super::{acts, host, logged_in};
use crate::harness::{PASSWORD, Server, assert_has};
use crate::storage::printed;

#[test]
fn a_name_that_was_dropped_still_finds_its_speaker_however_often_they_rename() {
    let server = Server::start();
    let (mut teacher, mut bo, mut troll) = (host(&server), server.bot(), server.bot());
    troll.does_all(["name shifty", "say spam"]);
    (0..30).for_each(|n| drop(troll.does(&format!("name other{n}"))));
    server.await_log(r#"was="shifty" player="other0""#);

    let whois = teacher.does("whois shifty").info("whois").clone();
    assert_eq!(
        (&whois["player"], &whois["earlier_names"][0]),
        (&json!("other29"), &json!("other28"))
    );
    assert_eq!(whois["earlier_names"].as_array().unwrap().last().unwrap(), "shifty");
    assert_eq!(
        (&whois["seen"]["address"], &whois["seen"]["way_in"]),
        (&json!("127.0.0.1"), &json!("telnet"))
    );
    assert_eq!(whois["neighbours"], json!(["teacher", "guest2"]));

    bo.does_all(["name bo", "block shifty"]);
    troll.is_refused("tell bo spam", "blocked");
    bo.does("unblock shifty");
    assert_has(&acts(&mut teacher, "mute shifty"), "other29 is muted");
    troll.is_refused("say spam", "muted");

    troll.client.send("quit\n");
    server.await_log(r#"player="other29" why="quit""#);
    let whois = teacher.does("whois shifty").info("whois").clone();
    assert_eq!((&whois["muted"], &whois["seen"]["connected"]), (&json!(true), &json!(false)));
}

#[test]
fn a_guests_names_follow_them_into_an_account_and_a_new_holder_comes_first() {
    let server = Server::start();
    let (mut teacher, _) = (host(&server), server.account("ada"));
    let mut troll = server.bot();
    troll.does_all(["say spam", "name shifty", "login ada", PASSWORD]);
    for name in ["guest3", "shifty"] {
        assert_eq!(teacher.does(&format!("whois {name}")).info("whois")["player"], "ada");
    }
    let _innocent = server.bot_named("shifty");
    assert_eq!(teacher.does("whois shifty").info("whois")["earlier_names"], json!([]));
    teacher.is_refused("whois nobody", "not_found");
}

#[test]
fn no_one_takes_a_title_or_a_hosts_name_but_an_account_that_has_one_opens() {
    let server = Server::start();
    let (_teacher, mut bo) = (host(&server), server.bot());
    for name in ["host", "Admin_2", "teacher_", "t.e.a.c.h.e.r"] {
        bo.is_refused(&format!("name {name}"), "bad_name");
        bo.does_all([&format!("register {name}"), PASSWORD]);
        bo.is_refused(PASSWORD, "bad_name");
    }
    let made = printed(server.admin(&["add", "admin"]));
    bo.does_all(["login admin", made.trim_end().rsplit(',').next().unwrap(), "say hello"]);
}

#[test]
fn a_host_is_marked_in_talk_and_in_who_for_just_as_long_as_they_are_one() {
    let server = Server::start();
    let (mut teacher, mut person, mut bot) = (host(&server), server.join(), server.bot());
    teacher.does_all(["say hello", "tell guest2 psst"]);
    person.sees("[lobby] teacher (host): hello");
    person.send("who\n");
    assert_has(&person.sees("3 here"), "teacher (host) in the lobby");
    let reply = bot.does("who");
    let (chat, people) = (reply.all("chat")[0], &reply.info("who")["people"]);
    assert_eq!((&chat["from"], &chat["host"]), (&json!("teacher"), &json!(true)));
    assert_eq!((&people[0]["name"], &people[0]["host"]), (&json!("teacher"), &json!(true)));
    assert_eq!(people[1].get("host"), None);

    printed(server.admin(&["revoke", "teacher"]));
    teacher.does("say bye");
    person.sees("[lobby] teacher: bye");
}

#[test]
fn a_ban_frees_seats_that_others_wait_on_and_keeps_a_game_for_one() {
    let server = Server::start();
    let (mut teacher, mut pest) = (host(&server), server.account("pest"));
    let [mut ada, mut bo] = ["ada", "bo"].map(|name| server.bot_named(name));
    pest.does_all(["zero", "leave"]);
    ada.does("race zero game01");
    pest.does("join ada");
    ada.does("start");
    pest.does_all(["look", "leave"]);
    bo.does("invite");
    pest.does("join bo");

    teacher.does("ban pest");
    bo.until(|object| object["text"] == "pest will not come after all.");
    ada.does("resign");
    assert_eq!(ada.does("standings").info("race")["over"], true);
    teacher.does("unban pest");
    assert_eq!(logged_in(&server, "pest").does("resume").info("game")["game"], 1);
}

#[test]
fn this_machines_address_cannot_be_banned_and_bans_are_listed() {
    let server = Server::start();
    let (mut teacher, mut bo) = (host(&server), server.bot_named("bo"));
    let refusal = teacher.is_refused("ban bo address", "unsuitable");
    assert_has(
        refusal.all("error")[0]["text"].as_str().unwrap(),
        "127.0.0.1. That is this machine",
    );
    bo.does("say still here");
    assert_eq!(teacher.does("bans").info("bans")["bans"], json!([]));
    teacher.does("ban bo");
    let listed = json!([{ "player": "bo", "account": false, "address": null }]);
    assert_eq!(teacher.does("bans").info("bans")["bans"], listed);
}
