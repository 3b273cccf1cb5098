//! `hint`, `undo`, `review` and the daily games.

use serde_json::{Value, json};

use crate::harness::{Bot, GAME01, Server, assert_has};

/// Follows hints to the end of the game, and returns the moves.
fn follows_hints(bot: &mut Bot) -> Vec<String> {
    let mut moves = Vec::new();
    while bot.scene["phase"] != "over" {
        let line = bot.does("hint").info("hint")["move"].as_str().unwrap().to_owned();
        bot.does(&line);
        moves.push(line);
    }
    moves
}

fn latest_game(bot: &mut Bot) -> Value {
    bot.does("history").info("history")["games"][0].clone()
}

fn scorers(bot: &mut Bot, name: &str) -> Value {
    let reply = bot.does(&format!("scores {name}"));
    reply.info("scores")["scores"]
        .as_array()
        .unwrap()
        .iter()
        .map(|best| best["player"].clone())
        .collect()
}

#[test]
fn hints_alone_win_every_built_in_board() {
    let server = Server::start();
    let mut bot = server.bot();
    let boards = bot.does("boards").info("boards")["boards"].as_array().unwrap().clone();
    assert!(boards.len() > 5);
    for board in boards {
        bot.does(&format!("zero {}", board["name"].as_str().unwrap()));
        follows_hints(&mut bot);
        assert_eq!((&bot.scene["outcome"], &bot.scene["steps"]), (&json!("won"), &board["target"]));
    }
}

#[test]
fn a_hint_says_when_the_target_is_out_of_reach_and_undo_brings_it_back() {
    let server = Server::start();
    let mut bot = server.bot();
    bot.does("zero game01");
    let start = bot.scene["board"].clone();
    bot.is_refused("undo", "nothing_to_undo");
    assert_eq!(bot.does_all(["5 0 0", "hint"]).info("hint")["reachable"], false);
    assert_eq!(bot.does_all(["undo", "hint"]).info("hint")["reachable"], true);
    assert_eq!(bot.does("5 4 0").prompt, "again");
    assert_eq!(bot.does("undo").prompt, "zero");
    assert_eq!((&bot.scene["board"], &bot.scene["steps"]), (&start, &json!(0)));
}

#[test]
fn quest_hints_give_reasons_and_can_be_played_to_the_end() {
    let server = Server::start();
    let mut bot = server.bot();
    for course in ["cellar seed 1", "barrow seed 2", "rapids seed 3", "chasm seed 4"] {
        let reply = bot.does_all([&format!("quest {course}"), "hint"]);
        assert!(reply.info("hint")["reason"].as_str().unwrap().ends_with('.'));
        assert!(follows_hints(&mut bot).len() > 1);
    }
}

#[test]
fn a_hint_or_an_undo_makes_a_game_unranked() {
    let mut server = Server::start();
    for (name, help) in [("hinted", &["hint"][..]), ("undid", &["5 0 0", "undo"]), ("unaided", &[])]
    {
        let mut bot = server.bot_named(name);
        bot.does_all(["zero game01"].iter().chain(help).copied());
        server.crash_and_restart();
        let mut back = server.bot();
        back.does(&format!("resume {}", bot.code));
        back.does_all(GAME01);
        assert_eq!(latest_game(&mut back)["ranked"], help.is_empty());
    }
    let mut bot = server.bot();
    assert_eq!(scorers(&mut bot, "game01"), json!(["unaided"]));
    bot.does_all(["quest cellar", "hint", "resign"]);
    assert_eq!(latest_game(&mut bot)["ranked"], false);
}

#[test]
fn a_review_finds_the_slip_and_a_better_move() {
    let server = Server::start();
    let mut bot = server.bot();
    bot.is_refused("review", "not_found");
    bot.does_all(["zero game01", GAME01[0], "5 2 2", "leave"]);
    bot.is_refused("review 1", "unfinished");
    let reply = bot.does_all(["resume", "resign", "review"]);
    let slip = &reply.info("review")["slip"];
    assert_eq!((&slip["move"], &slip["played"]), (&json!(2), &json!("5 2 2")));

    bot.does_all(["zero game01", GAME01[0], slip["better"].as_str().unwrap()]);
    follows_hints(&mut bot);
    assert_eq!(bot.scene["outcome"], "won");
    assert_eq!(bot.does("review").info("review")["slip"], Value::Null);
    bot.does_all(["rivals", "start", "resign"]);
    bot.is_refused("review 3", "usage");
}

/// Today's board, and how today's quest goes for someone who takes every hint.
fn dailies(server: &Server) -> (Value, Value) {
    let mut bot = server.bot();
    bot.does("daily zero");
    let board = bot.scene["board"].clone();
    bot.does_all(["leave", "daily quest"]);
    let moves = follows_hints(&mut bot);
    (board, json!([moves, bot.scene["visited"], bot.scene["party"]]))
}

/// Runs a test again if it failed while the UTC day turned, which changes the daily games.
pub(crate) fn within_one_day(test: fn()) {
    let day = || std::time::UNIX_EPOCH.elapsed().unwrap().as_secs() / 86_400;
    let began = day();
    match std::panic::catch_unwind(test) {
        Err(_) if day() != began => test(),
        Err(failure) => std::panic::resume_unwind(failure),
        Ok(()) => {}
    }
}

#[test]
fn the_dailies_are_one_servers_own_and_outlive_a_restart() {
    within_one_day(|| {
        let mut server = Server::start();
        let today = dailies(&server);
        assert_eq!(dailies(&server), today);
        server.crash_and_restart();
        assert_eq!(dailies(&server), today);
        let elsewhere = dailies(&Server::start());
        assert!(elsewhere.0 != today.0);
        assert!(elsewhere.1 != today.1);
    });
}

#[test]
fn only_a_players_first_attempt_at_the_daily_is_ranked() {
    within_one_day(|| {
        let server = Server::start();
        let mut guest = server.bot();
        guest.does("daily zero");
        let solution = follows_hints(&mut guest);
        let wins = |bot: &mut Bot, first: &[&str]| {
            bot.does_all(first.iter().copied().chain(solution.iter().map(String::as_str)));
            assert_eq!(bot.scene["outcome"], "won");
            latest_game(bot)["ranked"] == true
        };
        assert!(wins(&mut server.bot_named("gus"), &["daily zero"]));
        assert!(!wins(&mut server.account("again"), &["daily zero", "resign", "daily zero"]));
        assert!(!wins(&mut server.account("restarter"), &["daily zero", &solution[0], "restart"]));
        assert!(wins(&mut server.account("ada"), &["daily zero", "leave", "daily zero"]));
        assert_eq!(scorers(&mut guest, "daily zero"), json!(["gus", "ada"]));
    });
}

#[test]
fn a_daily_ends_with_how_it_compares_and_a_result_that_gives_no_move_away() {
    within_one_day(|| {
        let server = Server::start();
        let mut coached = server.bot();
        coached.does("daily zero");
        let solution = follows_hints(&mut coached);
        let solve = || ["daily zero"].into_iter().chain(solution.iter().map(String::as_str));
        let first = server.bot().does_all(solve()).info("ending").clone();
        assert_eq!((&first["daily"]["others"], &first["daily"]["streak"]), (&json!(0), &json!(1)));

        let mut ada = server.bot();
        let ending = ada.does_all(solve()).info("ending").clone();
        let compared = ["others", "beaten", "best"].map(|field| &ending["daily"][field]);
        assert_eq!(compared, [&json!(1), &json!(0), &ending["score"]]);
        let share = ending["share"].as_str().unwrap();
        assert_has(share, &format!("Cleared the board in {} steps", ending["score"]));
        assert!(solution.iter().all(|line| !share.contains(line)), "{share}");
        #[cfg(feature = "web")]
        assert!(share.ends_with("/watch/3"), "{share}");
        let today = ada.does("daily").info("daily")["games"].clone();
        assert_eq!((&today[0]["game"], &today[1]["outcome"]), (&Value::Null, &json!("won")));

        let hidden = server.bot().does_all(["private on", "daily zero", "resign"]);
        assert!(!hidden.info("ending")["share"].as_str().unwrap().contains("/watch/"));
        assert_eq!(ada.does_all(["zero", "resign"]).info("ending").get("share"), None);
    });
}

#[test]
fn no_one_sees_a_daily_before_finishing_their_own() {
    within_one_day(|| {
        let server = Server::without_house();
        let [mut ada, mut bo, mut follower] =
            ["ada", "bo", "cy"].map(|name| server.bot_named(name));
        follower.does("watch");
        ada.does_all(["daily zero", "resign", "daily zero"]);
        let routes = ["replay 1", "review 1", "watch 2", "watch ada"];
        // Neither the other game's daily nor an attempt put aside will do.
        bo.does_all(["daily quest", "resign", "daily zero", "leave"]);
        for route in routes {
            bo.is_refused(route, "hidden");
        }
        bo.does_all(["daily zero", "resign"].into_iter().chain(routes));
        assert_eq!(bo.game(), 2);
        follower.does("look");
        assert_eq!(follower.scene, Value::Null);
    });
}
