//! Plain words at each prompt.

use serde_json::json;

use super::{TO_A_TROLL, reply_to};
use crate::harness::{Bot, GAME01, Server, Setup, assert_has};

/// Checks that a line plays nothing, and what it is told.
#[track_caller]
fn is_told(bot: &mut Bot, line: &str, code: &str, wanted: &str) {
    let reply = bot.is_refused(line, code);
    assert!(reply.all("event").is_empty());
    assert_has(reply.all("error")[0]["text"].as_str().unwrap(), wanted);
}

#[test]
fn whatever_is_typed_in_the_lobby_leads_to_a_game() {
    let server = Server::start();
    for line in ["hello", "Hi!", "play", "start", "menu", "new game", "back", "dance"] {
        assert_has(&reply_to(&server, &[line]), "ype 'quest'");
    }
    assert_has(&reply_to(&server, &["help me"]), "quest, zero");
    for (line, kind, name) in [
        ("1", "quest", "cellar"),
        ("play 2", "zero", "game01"),
        ("'quest'", "quest", "cellar"),
        ("Fellowship of Code", "quest", "cellar"),
        ("start quest barrow", "quest", "barrow"),
        ("spark", "zero", "spark"),
        ("I want to play zero", "zero", "game01"),
        ("play barrow", "quest", "barrow"),
        ("3", "rivals", "new"),
    ] {
        let mut bot = server.bot();
        bot.does(line);
        assert_eq!([&bot.scene["kind"], &bot.scene["name"]], [kind, name], "{line}");
    }
}

#[test]
fn a_number_or_a_name_that_could_mean_something_else_starts_nothing() {
    let server = Setup::new().file("labyrinths/spark.txt", "1,0,100,0,0").start();
    let mut bot = server.bot();
    is_told(&mut bot, "spark", "usage", "'quest spark' or 'zero spark'");
    for earlier in [&["games"][..], &["zero", "resign"]] {
        bot.does_all(earlier.iter().copied());
        assert_eq!(bot.does("1").prompt, "lobby");
    }
    assert_eq!(bot.does("1").prompt, "party");
}

#[test]
fn a_fight_plays_nothing_that_is_a_way_or_could_be_two_moves() {
    let server = Server::start();
    let mut bot = server.bot();
    bot.does_all(TO_A_TROLL);
    for line in ["go north", "run", "run away", "back", "e", "go e", "w", "east", "cave 3"] {
        is_told(&mut bot, line, "bad_fighter", "this fight. Who fights? Type 'hobbit', 'elf1' or");
    }
    for line in ["attack", "attack troll", "explore"] {
        is_told(&mut bot, line, "bad_fighter", "Who fights? Type 'hobbit'");
    }
    for line in ["weapon", "use sword"] {
        is_told(&mut bot, line, "bad_fighter", "'hobbit weapon' or 'elf1 weapon'");
    }
    is_told(&mut bot, "dwarf weapon", "no_weapon", "or 'hobbit weapon' or 'elf1 weapon'");
    let reply = bot.does("attack the troll with the elf's bow!");
    let fought = reply.all("event")[0];
    assert_eq!(json!([fought["member"], fought["weapon"]]), json!(["elf1", true]));
}

#[test]
fn only_a_player_with_a_weapon_is_offered_one_and_one_who_waits_is_offered_no_move() {
    let server = Setup::new().file("labyrinths/pit.txt", "1,0,100,0,0").start();
    // A shared quest has no seed to choose, and one first cave in four is empty.
    let (mut has_fought, mut has_waited) = (false, false);
    while !(has_fought && has_waited) {
        let (mut hobbit, mut dwarf) = (server.bot(), server.join());
        hobbit.does("invite pit");
        // News of the invitation brings a prompt of its own.
        dwarf.send(format!("join {} dwarf\n", hobbit.game()));
        dwarf.sees("Fellowship of Code: pit");
        hobbit.does("begin");
        dwarf.sees("sets out");
        if hobbit.scene["phase"] == "fight" {
            assert!(dwarf.types("look").ends_with("Who fights? 'me' steps forward.\nfight> "));
            has_fought = true;
        } else {
            let told = dwarf.types("hello");
            assert_has(&told, "the move is another player's");
            assert!(!told.contains("east"), "{told}");
            has_waited = true;
        }
    }
}

#[test]
fn the_advice_for_winning_the_code_back_can_be_typed() {
    let server = Server::start();
    let robbed = reply_to(&server, &[&TO_A_TROLL[..], &["dwarf"]].concat());
    assert_has(&robbed, "go to another cave, come back, and win");
    assert_has(&robbed, "east or west (back)?");

    let mut bot = server.bot();
    bot.does_all(TO_A_TROLL.into_iter().chain(["dwarf"]));
    is_told(&mut bot, "attack", "bad_way", "go to another cave and come back");
    assert_eq!(bot.scene["back"], "west");
    for (line, cave) in
        [("back", 1), ("come back", 2), ("elf weapon", 2), ("go back", 1), ("down", 5)]
    {
        bot.does(line);
        assert_eq!(bot.scene["cave"], cave, "{line}");
    }
}

#[test]
fn a_move_on_a_board_may_be_in_the_games_own_words() {
    let server = Server::start();
    let mut bot = server.bot();
    bot.does("zero");
    for line in [
        "Bomb 4 at row 2, column 3.",
        "bomb 4 at row 2 column 3",
        "row 2 column 3 bomb 4",
        "put bomb4 on col 3 row 2",
        "4 (2,3)",
        "(2, 3) 4",
        "(4,2,3)",
        "'4 2 3'",
    ] {
        let reply = bot.does(line);
        let played = reply.all("event")[0];
        assert_eq!([&played["item"], &played["row"], &played["col"]], [4, 2, 3], "{line}");
        bot.does("start over");
    }
    assert_eq!(bot.does("board").all("scene").len(), 1);
    assert_eq!(bot.does("look at the board").all("scene").len(), 1);
    assert_eq!(bot.does("bombs").info("items")["items"][8]["id"], 8);
    for (line, wanted) in [
        ("(0,0)", "Which bomb goes at row 0, column 0?"),
        ("0 0", "A number is missing"),
        ("bomb 1", "Where does it go?"),
        ("superbomb 1 0 0", "The SuperBombs are 6 to 8"),
        ("2 2 bomb 1", "A move is three numbers"),
        ("1.5 0", "'1.5' is not a move"),
        ("not 0 0 0", "'not' is not a move"),
    ] {
        is_told(&mut bot, line, "bad_move", wanted);
    }
    is_told(
        &mut bot,
        "back",
        "wrong_place",
        "'undo' takes back a move and makes the game unranked",
    );
    assert_eq!(bot.does_all(["5 0 4", "again"]).prompt, "zero");
    assert_eq!(bot.scene["ranked"], true);
}

#[test]
fn rivals_takes_plain_words_too() {
    let server = Server::start();
    let mut bot = server.bot();
    bot.does("rivals new seed 1");
    is_told(&mut bot, "north", "unknown_command", "begins when you type 'start'");
    bot.does("play");
    is_told(&mut bot, "attack", "bad_order", "A fight comes when you go where the foe is");
    is_told(&mut bot, "back", "bad_order", "No passage leads back yet");
    let door = bot.scene["parties"][0]["door"].clone();
    for way_home in ["back", "go home"] {
        bot.does("get the code");
        assert_ne!(bot.scene["parties"][0]["cave"], door);
        bot.does(way_home);
        assert_eq!(bot.scene["parties"][0]["cave"], door);
    }
}

#[test]
fn a_replay_takes_next_and_previous() {
    let server = Server::start();
    let mut bot = server.bot();
    bot.does_all(["zero"].into_iter().chain(GAME01).chain(["replay steps"]));
    for (line, step) in
        [("next", 1), ("n", 2), ("previous", 1), ("last", 3), ("back", 2), ("first", 0)]
    {
        assert_eq!(bot.does(line).info("replay")["step"], step, "{line}");
    }
}

#[test]
fn a_game_can_be_asked_for_by_what_it_is() {
    let server = Server::start();
    assert_has(&reply_to(&server, &["number puzzle"]), "Set All to Zero: game01");
    assert_has(&reply_to(&server, &["a new easy puzzle"]), "Set All to Zero: new-easy-");
}

#[test]
fn a_fight_can_be_told_as_a_sentence() {
    let server = Server::start();
    let after = |line| reply_to(&server, &[&TO_A_TROLL[..], &[line]].concat());
    assert_eq!(after("elf shoots the troll"), after("elf1 weapon"));
    assert_eq!(after("finish it off with the dwarf"), after("dwarf1"));
    assert_has(&after("finish off the troll"), "Who fights?");
}

#[test]
fn ok_plays_a_hint_and_only_just_after_it() {
    let server = Server::start();
    let mut bot = server.bot();
    bot.does_all(["zero game01", "000", "hint"]);
    assert!(!bot.does("OK!").all("event").is_empty());
    bot.is_refused("ok", "bad_move");
    bot.does_all(["hint", "look"]);
    bot.is_refused("ok", "bad_move");
    assert!(!reply_to(&server, &["zero", "same again"]).contains("Did you mean"));
}

#[test]
fn an_order_can_speak_of_a_rival_and_of_a_members_weapon() {
    let server = Server::start();
    let after = |line| reply_to(&server, &["rivals new seed 5", "start", line]);
    assert_eq!(after("chase them"), after(""));
    assert_eq!(after("attack with the elf's weapon"), after("elf weapon"));
    assert_has(&after("attack B"), "Rivals fight only in the cave where the code is.");
}
