//! One Fellowship, shared by up to four players.

use serde_json::{Value, json};

use crate::harness::{Bot, Client, Server, Setup, assert_has};

/// Sixty caves in a row: long enough that a hobbit who fights in each never sees the end.
fn with_corridor() -> Setup {
    let east = |cave| if cave == 60 { 100 } else { cave + 1 };
    let caves: String =
        (1..=60).map(|cave| format!("{cave},0,{},0,{}\n", east(cave), cave - 1)).collect();
    Setup::new().file("labyrinths/corridor.txt", caves)
}

fn everyone_looks(bots: &mut [Bot]) {
    for bot in bots {
        bot.does("look");
    }
}

/// The first invites, and the rest join as an elf and then as dwarves.
fn gather(bots: &mut [Bot], labyrinth: &str) -> u64 {
    bots[0].does(&format!("invite {labyrinth}"));
    let game = bots[0].game();
    for (bot, folk) in bots[1..].iter_mut().zip(["elf", "dwarf", "dwarf"]) {
        bot.does(&format!("join {game} {folk}"));
    }
    game
}

/// ada as the hobbit and bo as an elf, with a dwarf as companion, facing a creature.
fn at_a_fight(server: &Server) -> [Bot; 2] {
    let mut bots = ["ada", "bo"].map(|name| server.bot_named(name));
    gather(&mut bots, "corridor");
    bots[0].does("start dwarf");
    while bots[0].scene["phase"] == "way" {
        bots[0].does("east");
    }
    everyone_looks(&mut bots);
    bots
}

fn events(objects: &[Value]) -> Vec<&Value> {
    objects.iter().filter(|object| object["type"] == "event").collect()
}

/// Makes one move, from the seat that it belongs to.
fn one_moves(bots: &mut [Bot]) {
    let (line, scene) = (bots[0].quest_move(), &bots[0].scene);
    let party = scene["party"].as_array().unwrap();
    let fighter = party.iter().position(|member| line.starts_with(member["id"].as_str().unwrap()));
    let leader = party.iter().position(|member| member["alive"] == true);
    bots[fighter.or(leader).unwrap()].does(&line);
    everyone_looks(bots);
}

fn resumed(server: &Server, code: &str) -> Bot {
    let mut bot = server.bot();
    bot.does(&format!("resume {code}"));
    bot.code = code.into();
    bot
}

#[test]
fn four_finish_a_quest_through_a_dropped_line_and_a_crash() {
    let mut server = Server::start();
    let names = ["ada", "bo", "cy", "di"];
    let mut bots = names.map(|name| server.bot_named(name));
    let game = gather(&mut bots, "cellar");
    let mut watcher = server.bot();
    watcher.is_refused(&format!("join {game} elf"), "full");
    watcher.does(&format!("watch {game}"));
    bots[0].does("start");
    everyone_looks(&mut bots);
    one_moves(&mut bots);

    bots[2].client.stream.shutdown(std::net::Shutdown::Both).unwrap();
    let mut seen = watcher.until(|news| news["text"] == "cy has dropped out, and may come back.");
    bots[2] = resumed(&server, &bots[2].code);
    one_moves(&mut bots);
    one_moves(&mut bots);
    seen.extend(watcher.does("look").objects);

    let before = bots[0].scene.clone();
    server.crash_and_restart();
    let mut bots = bots.map(|bot| resumed(&server, &bot.code));
    let mut watcher = server.bot();
    watcher.does(&format!("watch {game}"));
    assert_eq!(watcher.scene, before);
    everyone_looks(&mut bots);
    while bots[0].scene["phase"] != "over" {
        one_moves(&mut bots);
    }

    seen.extend(watcher.until(|news| news["topic"] == "lobby"));
    assert_eq!(events(&seen), events(&watcher.does(&format!("replay {game}")).objects));
    assert_eq!(watcher.scene["players"], json!(names));
    for bot in &mut bots {
        assert_eq!(bot.scene, watcher.scene);
        let history = bot.does("history");
        let past = &history.info("history")["games"][0];
        assert_eq!((&past["game"], &past["shared"]), (&json!(game), &json!(true)));
        assert_eq!(past["outcome"], watcher.scene["summary"]["outcome"]);
    }
}

#[test]
fn two_who_answer_at_once_cause_one_move() {
    let server = with_corridor().start();
    let mut bots = at_a_fight(&server);
    bots.iter_mut().for_each(|bot| bot.client.send("me weapon\n"));
    let replies = bots.each_mut().map(Bot::reply);
    let mut codes = replies.each_ref().map(|reply| reply.error_code());
    codes.sort();
    assert_eq!(codes, [None, Some("stale")]);
    for reply in &replies {
        assert_eq!(
            events(&reply.objects).iter().filter(|told| told["event"] == "fought").count(),
            1
        );
    }
}

#[test]
fn an_answer_to_the_question_before_is_told_who_was_quicker() {
    let server = with_corridor().start();
    let [mut ada, mut bo] = at_a_fight(&server);
    bo.does("me weapon");
    ada.until(|news| news["phase"] == "way");
    let reply = ada.is_refused("me", "stale");
    assert_has(reply.all("error")[0]["text"].as_str().unwrap(), "bo moved first");
    ada.is_refused("sideways", "bad_way");
}

#[test]
fn pasted_moves_all_run() {
    let server = with_corridor().start();
    let [mut ada, _bo] = at_a_fight(&server);
    let cave = ada.scene["cave"].as_u64().unwrap();
    ada.client.send("me weapon\neast\n");
    assert_eq!([ada.reply().error_code(), ada.reply().error_code()], [None, None]);
    assert_eq!(ada.scene["cave"], cave + 1);
}

#[test]
fn each_moves_their_own_member_and_the_leader_the_rest() {
    let server = with_corridor().start();
    let [mut ada, mut bo] = at_a_fight(&server);
    assert_eq!(ada.scene["turn"], json!(["ada", "bo"]));
    let party = ada.scene["party"].as_array().unwrap();
    let players: Value = party.iter().map(|member| member["player"].clone()).collect();
    assert_eq!(players, json!(["ada", "bo", null]));
    for line in ["elf1", "2", "elf weapon"] {
        ada.is_refused(line, "not_your_turn");
    }
    for line in ["hobbit", "1 w", "dwarf1"] {
        bo.is_refused(line, "not_your_turn");
    }
    assert_eq!(ada.does("dwarf1").prompt, "way");
    assert_eq!(bo.does("look").prompt, "wait");
    assert_eq!(bo.scene["turn"], json!(["ada"]));
    bo.is_refused("east", "not_your_turn");
}

#[test]
fn a_silent_leader_holds_no_one_up() {
    let server = with_corridor().limit("turn_seconds", 0.1).start();
    let [mut ada, mut bo] = at_a_fight(&server);
    ada.does("me weapon");
    bo.until(|news| news["phase"] == "way" && news["turn"] == json!(["ada", "bo"]));
    assert_eq!(bo.does("east").all("event")[0]["player"], "bo");
}

#[test]
fn an_absent_players_moves_are_anyones_until_they_return() {
    let server = with_corridor().start();
    let [mut ada, mut bo] = at_a_fight(&server);
    ada.does("leave");
    bo.does("look");
    assert_eq!(bo.does("hobbit weapon").prompt, "way");
    assert_eq!(ada.does("resume").prompt, "way");
    bo.does("look");
    bo.is_refused("east", "not_your_turn");
}

#[test]
fn a_dead_members_player_stays_and_talks() {
    let server = with_corridor().start();
    let [mut ada, mut bo] = at_a_fight(&server);
    while ada.scene["party"][0]["alive"] == true {
        ada.does(if ada.scene["phase"] == "fight" { "me" } else { "east" });
    }
    assert_eq!(ada.scene["players"], json!(["ada", "bo"]));
    assert_eq!(ada.is_refused("east", "not_your_turn").prompt, "wait");
    ada.does("say avenge me");
    assert_eq!(bo.does("look").all("chat")[0]["text"], "avenge me");
    bo.does("east");
    assert_eq!(ada.does("look").all("event")[0]["player"], "bo");
}

#[test]
fn who_resigns_leaves_a_companion_and_the_last_ends_the_quest() {
    let server = with_corridor().start();
    let [mut ada, mut bo] = at_a_fight(&server);
    let reply = ada.does("resign");
    assert_has(reply.info("lobby")["text"].as_str().unwrap(), "You have given up your seat");
    ada.is_refused("resume", "not_found");
    bo.does("look");
    assert_eq!(bo.scene["players"], json!(["bo"]));
    assert_eq!(bo.does("hobbit weapon").prompt, "way");
    assert_eq!(bo.does("resign").prompt, "lobby");
    assert_eq!(bo.scene["summary"]["outcome"], "resigned");
}

#[test]
fn the_owner_starts_and_fills_only_the_empty_seats() {
    let server = Server::start();
    let mut bots = ["ada", "bo"].map(|name| server.bot_named(name));
    let game = gather(&mut bots, "cellar");
    let [mut ada, mut bo] = bots;
    server.bot().is_refused(&format!("join {game}"), "usage");
    bo.is_refused("start", "not_owner");
    ada.is_refused("start 3 dwarves", "bad_party");
    let reply = ada.does("start dwarf elf");
    assert_eq!(reply.all("event")[0]["party"], json!(["hobbit", "elf1", "dwarf1", "elf2"]));
    server.bot().is_refused(&format!("join {game} elf"), "not_open");
}

#[test]
fn leaving_a_gathering_frees_the_seat_and_passes_it_on() {
    let server = Server::start();
    let mut bots = ["ada", "bo", "cy"].map(|name| server.bot_named(name));
    let game = gather(&mut bots, "cellar");
    let [mut ada, mut bo, mut cy] = bots;
    ada.does("leave");
    assert_has(bo.does("look").info("table")["text"].as_str().unwrap(), "bo is now the hobbit");
    assert_eq!(bo.scene["players"], json!(["bo", "cy"]));
    bo.does("leave");
    cy.does("leave");
    assert!(ada.types(&format!("join {game} elf")).error_code().is_some());
    assert_eq!(ada.does("history").info("history")["games"], json!([]));
}

#[test]
fn a_gathering_survives_a_crash_and_starts_without_its_owner() {
    let mut server = Server::start();
    let mut bots = ["ada", "bo"].map(|name| server.bot_named(name));
    gather(&mut bots, "cellar");
    server.crash_and_restart();
    let mut bo = resumed(&server, &bots[1].code);
    assert_eq!(bo.does("start").all("event")[0]["party"], json!(["hobbit", "elf1"]));
    assert_eq!(resumed(&server, &bots[0].code).scene["party"][0]["player"], "ada");
}

#[test]
fn a_newcomer_sees_what_is_gathering() {
    let server = Server::start();
    let banner = || Client::connect(server.address).read_to_prompt();
    let [mut ada, mut bo] = ["ada", "bo"].map(|name| server.bot_named(name));
    ada.does("invite cellar");
    bo.does("race zero game01");
    for screen in [banner(), server.join().types("games")] {
        assert_has(&screen, "'join 1 elf'");
        assert_has(&screen, "'join 2'");
    }
    ada.does("start");
    bo.does("start");
    assert!(!banner().contains("join"));
}

#[test]
fn screens_name_who_moved_and_whose_move_it_is() {
    for style in ["reader off", "reader on"] {
        let server = with_corridor().start();
        let [mut ada, bo] = at_a_fight(&server);
        let [mut player, mut watcher] = [server.join(), server.join()];
        player.types(style);
        assert_has(&player.types(&format!("resume {}", bo.code)), "'me' steps forward");
        watcher.types(style);
        assert_has(&watcher.types("watch ada"), "Waiting for ada or bo to step forward.");
        ada.does("me weapon");
        for client in [&mut player, &mut watcher] {
            let screen = client.sees("ada sends the hobbit forward.");
            assert_has(&screen, "Waiting for ada to pick the way.");
        }
        ada.does("east");
        player.sees("ada leads the Fellowship east");
    }
}

#[test]
fn a_gathering_that_was_refused_cannot_be_joined_meanwhile() {
    let server = crate::harness::Setup::new().limit("unfinished_games", 1).start();
    let (mut owner, mut joiner) = (server.bot(), server.bot());
    owner.does_all(["zero", "leave"]);
    for id in 2..200 {
        joiner.client.send(format!("join {id} elf\n").repeat(3));
        owner.is_refused("invite", "too_many_games");
        (0..3).for_each(|_| assert_eq!(joiner.reply().error_code(), Some("not_found")));
    }
}
