//! Finding each other: invitations, joining by name, and what the lobby hears.

use serde_json::{Value, json};

use crate::harness::{Bot, Server, assert_has};

/// The invitations that have come since the last line.
fn invitations(bot: &mut Bot) -> Vec<Value> {
    let objects = bot.does("name").objects;
    objects.into_iter().filter(|object| object["topic"] == "invitation").collect()
}

#[test]
fn a_friend_is_invited_by_name_and_joins_by_name() {
    let server = Server::start();
    let (mut sam, mut kim) = (server.bot_named("sam"), server.join());
    kim.types("name kim");
    assert_eq!(sam.does("invite barrow kim").info("invited")["players"], json!(["kim"]));
    let heard = kim.sees("invites you");
    assert_has(
        &heard,
        "sam invites you to a Fellowship in barrow: 'join 1 elf' or 'join 1 dwarf'.",
    );
    assert!(!heard.contains("is gathering"), "{heard}");
    assert_has(&kim.types("join sam"), "sam (hobbit) and kim (elf)");

    let mut lee = server.bot_named("lee");
    sam.is_refused("invite nobody", "not_found");
    sam.is_refused("invite sam", "usage");
    sam.does("invite lee");
    assert_eq!(invitations(&mut lee)[0]["occasion"], "invited");
    lee.does("join KIM");
    assert_eq!(lee.scene["seats"][2]["folk"], "dwarf");
}

#[test]
fn a_name_leads_to_a_race_or_to_rivals_but_not_to_what_is_private() {
    let server = Server::start();
    let [mut ada, mut bo, mut cy, mut di] =
        ["ada", "bo", "cy", "di"].map(|it| server.bot_named(it));
    ada.does("race zero referee");
    assert_eq!(bo.does("join ada").prompt, "wait");
    bo.does_all(["leave", "rivals new"]);
    cy.does("join bo");
    assert_eq!(cy.scene["players"], json!(["bo", "cy"]));

    cy.does_all(["leave", "private on", "race zero"]);
    let hidden = di.is_refused("join cy", "not_open");
    cy.does("leave");
    assert_eq!(di.is_refused("join cy", "not_open").all("error"), hidden.all("error"));
    di.is_refused("join nobody", "not_found");
}

#[test]
fn a_watcher_can_take_the_seat_that_they_are_shown() {
    let server = Server::start();
    let (mut ada, mut bo) = (server.bot_named("ada"), server.join());
    ada.does("invite");
    bo.sees("ada is gathering a Fellowship in cellar");
    assert_has(&bo.types("watch ada"), "'join 1 elf'");
    assert!(bo.types("join 1 elf").ends_with("wait> "));
    assert_eq!(ada.does("games").info("games")["games"][0]["watchers"], 0);
}

#[test]
fn the_lobby_hears_of_a_few_gatherings_and_none_that_it_cannot_join() {
    let server = Server::start();
    let [mut ada, mut deaf, mut blocked, mut playing, mut lobby] =
        ["ada", "deaf", "blocked", "playing", "lobby"].map(|name| server.bot_named(name));
    deaf.does("chat off");
    playing.does("zero");
    server.bot().does_all(["private on", "race zero"]);
    ada.does_all(["block blocked", "race zero spark"]);
    let heard = invitations(&mut lobby);
    assert_eq!(heard.len(), 1);
    for (field, value) in [("from", "ada"), ("occasion", "opened"), ("name", "spark")] {
        assert_eq!(heard[0][field], value);
    }
    for bot in [&mut deaf, &mut blocked, &mut playing] {
        assert!(invitations(bot).is_empty());
    }
    ada.is_refused("invite deaf", "blocked");

    for _ in 0..20 {
        server.bot().does("rivals new");
    }
    assert!((1..10).contains(&invitations(&mut lobby).len()));
}

#[test]
fn a_watcher_is_told_once_that_the_players_do_not_hear_say() {
    let server = Server::start();
    let (mut ada, mut bo) = (server.bot_named("ada"), server.join());
    ada.does("zero");
    bo.types("watch ada");
    assert_has(&bo.types("say hello"), "The players do not hear 'say' from a watcher");
    assert!(!bo.types("say hello again").contains("do not hear"));
    assert!(ada.does("look").all("chat").is_empty());
}
