//! A quest that its watchers steer.

use serde_json::{Value, json};

use super::{await_move, decides, unhurried};
use crate::harness::{Bot, Server, assert_has};

/// The first has opened game 1, and the rest watch it.
fn crowd_of<const N: usize>(server: &Server) -> [Bot; N] {
    std::array::from_fn(|place| {
        let mut bot = server.bot();
        bot.does(if place == 0 { "crowd barrow" } else { "watch 1" });
        bot
    })
}

fn party(bot: &Bot) -> Vec<&str> {
    let members = bot.scene["party"].as_array().unwrap();
    members.iter().map(|member| member["id"].as_str().unwrap()).collect()
}

fn why(objects: &[Value]) -> &str {
    objects.iter().find(|object| object["topic"] == "table").unwrap()["text"].as_str().unwrap()
}

#[test]
fn the_most_votes_win_as_soon_as_all_have_voted_in_whatever_words() {
    let server = unhurried().start();
    let [mut ada, mut bo, mut cy] = crowd_of(&server);
    assert_eq!((&ada.scene["crowd"], &ada.scene["ranked"]), (&json!(true), &json!(false)));
    ada.does("vote go alone");
    let votes = bo.does("Bring a dwarf and an elf!").info("votes").clone();
    assert_eq!(
        votes["votes"],
        json!([{"move": "none", "count": 1}, {"move": "elf dwarf", "count": 1}])
    );
    assert_eq!(
        (&votes["own"], &votes["voters"], &votes["seq"]),
        (&json!("elf dwarf"), &json!(3), &json!(0))
    );
    assert!(votes["seconds_left"].as_f64().unwrap() > 3_000.0);
    ada.until(|object| object["votes"].as_array().is_some_and(|votes| votes.len() == 2));
    assert!(ada.was_news);

    cy.does("e,d");
    assert_eq!(why(&await_move(&mut ada)), "The vote is decided: 'elf dwarf' 2, 'none' 1.");
    assert_eq!(party(&ada), ["hobbit", "elf1", "dwarf1"]);
}

#[test]
fn a_later_vote_replaces_an_earlier_one_and_leaving_takes_it_back() {
    let server = unhurried().start();
    let [mut ada, mut bo, mut cy] = crowd_of(&server);
    ada.does_all(["elf", "elf", "dwarf"]);
    assert_eq!(bo.does("look").info("votes")["votes"], json!([{"move": "dwarf", "count": 1}]));
    ada.does("leave");
    let votes = bo.does("look").info("votes").clone();
    assert_eq!((&votes["votes"], &votes["voters"]), (&json!([]), &json!(2)));

    bo.does("none");
    cy.does("leave");
    await_move(&mut bo);
    assert_eq!(party(&bo), ["hobbit"]);
}

#[test]
fn no_one_waits_for_a_watcher_who_abstains() {
    let server = unhurried().start();
    let [mut screen, mut ada] = crowd_of(&server);
    screen.does("dwarf");
    assert_eq!(screen.does("abstain").info("votes")["abstains"], true);
    ada.does("elf");
    await_move(&mut screen);
    assert_eq!(party(&screen), ["hobbit", "elf1"]);
}

#[test]
fn the_computer_breaks_a_tie_among_the_tied() {
    let server = unhurried().start();
    let [mut ada, mut bo] = crowd_of(&server);
    ada.does("none");
    bo.does("3 dwarves");
    assert_has(why(&await_move(&mut ada)), "are tied, so the computer picks 'dwarf dwarf dwarf'");
    assert_eq!(party(&ada).len(), 4);
}

#[test]
fn a_bad_vote_gets_the_refusal_that_a_player_would() {
    let server = unhurried().file("labyrinths/pair.txt", "1,0,2,0,0\n2,0,100,0,1").start();
    let (mut voter, mut player) = (server.bot(), server.bot());
    voter.does("crowd pair");
    player.does("quest pair");
    let is_refused_alike = |voter: &mut Bot, player: &mut Bot, line: &str| {
        let [ours, theirs] = [voter, player].map(|bot| bot.types(line).all("error")[0].clone());
        assert_eq!(ours, theirs);
    };
    for line in ["four elves", "wizard", "dwraf"] {
        is_refused_alike(&mut voter, &mut player, line);
    }
    decides(&mut voter, "elf");
    player.does("elf");
    if voter.scene["phase"] == "fight" {
        voter.is_refused("dwarf1", "bad_fighter");
        decides(&mut voter, "attack with the elf's bow");
    }
    if player.scene["phase"] == "fight" {
        player.does("elf weapon");
    }
    for line in ["north", "back", "east west", "api"] {
        is_refused_alike(&mut voter, &mut player, line);
    }
    voter.is_refused("hint", "wrong_place");
    voter.is_refused("resign", "wrong_place");
    assert_eq!(voter.does("ok").info("votes")["own"], "east");
}

#[test]
fn a_vote_works_only_in_such_a_quest_and_for_those_who_may_play() {
    let server = unhurried().key("guests", false).start();
    let mut guest = server.bot();
    guest.is_refused("crowd", "account");
    assert_eq!(guest.does("watch").info("votes")["voters"], 0);
    guest.is_refused("vote elf", "account");
    guest.is_refused("elf", "account");

    let server = Server::start();
    let (mut player, mut watcher) = (server.bot(), server.bot());
    watcher.is_refused("vote elf", "wrong_place");
    player.does("quest");
    assert_eq!(watcher.does("watch").all("scene")[0].get("crowd"), None);
    watcher.is_refused("vote elf", "wrong_place");
    watcher.is_refused("elf", "unknown_command");
}

#[test]
fn thirty_play_one_quest_to_its_end_and_it_is_kept_for_replay_and_review() {
    let server = unhurried().start();
    let mut class: [Bot; 30] = crowd_of(&server);
    let mut turns = 0;
    while class[0].scene["phase"] != "over" {
        let line = if turns == 0 { "none".into() } else { class[0].quest_move() };
        for pupil in &mut class {
            pupil.client.send(format!("{line}\n"));
        }
        class.iter_mut().for_each(|pupil| drop(await_move(pupil)));
        turns += 1;
    }
    assert!(class.iter().all(|pupil| pupil.scene == class[0].scene));
    let mut later = server.bot();
    assert_eq!(later.does("replay 1").all("scene")[0], &class[0].scene);
    assert_eq!(later.does("review 1").info("review")["chances"].as_array().unwrap().len(), turns);
    assert_eq!(later.does("games").info("games")["recent"][0]["who"], "the crowd");
    let [opened, joined] =
        [server.bot(), server.bot()].map(|mut bot| bot.does("rematch 1").info("watch").clone());
    assert_eq!(opened, joined);
    assert_has(joined["text"].as_str().unwrap(), "barrow (game 2");
    later.is_refused("rematch 2", "unfinished");
    assert_eq!(later.does("scores barrow").info("scores")["scores"], json!([]));
}

#[test]
fn a_crash_in_mid_vote_loses_no_move() {
    for opening in ["watch house", "crowd"] {
        let mut server = unhurried().start();
        let (mut ada, mut bo) = (server.bot(), server.bot());
        ada.does(opening);
        decides(&mut ada, "dwarf");
        bo.does("watch 1");
        bo.does(&bo.quest_move());
        server.crash_and_restart();

        let mut back = server.bot();
        let reply = back.does(if opening == "crowd" { "watch 1" } else { "watch" });
        assert_eq!(back.scene, ada.scene);
        assert_eq!(reply.info("votes")["votes"], json!([]));
        let line = back.quest_move();
        decides(&mut back, &line);
    }
}

#[test]
fn a_crowd_that_walks_up_and_down_for_ever_runs_out_of_time() {
    let server = unhurried().file("labyrinths/pair.txt", "1,0,2,0,0\n2,0,100,0,1").start();
    let mut voter = server.bot();
    voter.does("crowd pair");
    decides(&mut voter, "elf elf");
    while voter.scene["phase"] != "over" {
        let options = voter.scene["options"].as_array().unwrap().clone();
        // That is a weapon in a fight, and never the way to Mount Api.
        decides(&mut voter, options.last().unwrap().as_str().unwrap());
    }
    assert_eq!(voter.scene["summary"]["outcome"], "out_of_time");
}

#[test]
fn a_racer_cannot_have_the_computer_play_for_them() {
    let server = Server::start();
    let mut racer = server.bot();
    racer.does_all(["race quest cellar", "start", "leave"]);
    racer.is_refused("crowd barrow", "in_race");
}
