//! What an ending says, and going on from it with `again` and `next`.

use serde_json::{Value, json};

use crate::accounts::{logged_in, returning};
use crate::harness::{Bot, GAME01, PASSWORD, Server, Setup, assert_has};

/// Clears `game01` over its target, with a SuperBomb that has nothing to halve.
const SLOWLY: [&str; 4] = ["0 0 0", "6 2 2", "8 0 0", "1 2 2"];

fn ending_of<'a>(bot: &mut Bot, lines: impl IntoIterator<Item = &'a str>) -> Value {
    bot.does_all(lines).info("ending").clone()
}

fn wins_game01(bot: &mut Bot) -> Value {
    ending_of(bot, ["zero"].into_iter().chain(GAME01))
}

/// Follows the hints to the end of the game, and returns its ending.
pub(crate) fn follows_hints(bot: &mut Bot) -> Value {
    loop {
        let advice = bot.does("hint").info("hint")["move"].as_str().unwrap().to_owned();
        let reply = bot.does(&advice);
        if reply.prompt == "lobby" {
            return reply.info("ending").clone();
        }
    }
}

#[track_caller]
fn assert_says(ending: &Value, wanted: &str) {
    assert_has(ending["text"].as_str().unwrap(), wanted);
}

#[test]
fn a_win_keeps_its_closing_words_and_then_leads_on() {
    let server = Server::start();
    for setting in ["reader off", "reader on", "width 40"] {
        let mut player = server.join();
        let shown =
            [&[setting, "zero"], &GAME01[..]].concat().into_iter().map(|it| player.types(it));
        let last = shown.reduce(|_, last| last).unwrap();
        assert_has(
            &last,
            "Congratulation, well done! Bye Bye! \
             Your first win on game01, in 4 steps. It takes 1st place in the scores!",
        );
        assert_has(&last, "Type 'next' for ember, 'again' for the same board, or 'rivals'");
        assert_has(&player.types("next"), "Set All to Zero: ember");
    }
}

#[cfg(feature = "web")]
#[test]
fn an_ending_links_to_its_replay() {
    let server = Server::start();
    let ending = wins_game01(&mut server.bot());
    assert_eq!(ending["replay"], format!("http://{}/watch/{}", server.web, ending["game"]));
}

#[test]
fn an_ending_is_measured_against_your_own_best() {
    let server = Server::start();
    let mut bot = server.bot();
    let slowly = |bot: &mut Bot| ending_of(bot, [&["zero"], &SLOWLY[..], &["no"]].concat());
    assert_says(&ending_of(&mut bot, ["zero", "resign"]), "No win on game01 yet.");
    let first = slowly(&mut bot);
    assert_says(&first, "You cleared game01 in 6 steps, over its target. It takes 1st place");
    assert_eq!(first["won"], false);

    let better = wins_game01(&mut bot);
    assert_says(&better, "A new best on game01: 4 steps, down from 6.");
    let facts = ["score", "won", "ranked", "earlier_best", "next"].map(|key| &better[key]);
    assert_eq!(json!(facts), json!([4, true, true, 6, "ember"]));
    assert_eq!(better["own"]["game"], better["game"]);

    assert_says(&wins_game01(&mut bot), "That equals your best on game01: 4 steps. You are 1st");
    assert_says(&slowly(&mut bot), "That took 6 steps. Your best on game01 is 4.");
    assert_says(&ending_of(&mut bot, ["again", "resign"]), "is still 4 steps.");
}

#[test]
fn a_helped_or_private_win_is_yours_but_takes_no_place() {
    let server = Server::start();
    for start in [&["zero", "hint"], &["private on", "zero"]] {
        let mut bot = server.bot();
        let ending = ending_of(&mut bot, [start, &GAME01[..]].concat());
        assert_says(&ending, "Your first win on game01, in 4 steps. An unranked or private game");
        assert_eq!(json!([ending["ranked"], ending["own"]]), json!([false, null]));
        assert_has(bot.does("boards").info("boards")["text"].as_str().unwrap(), "won in 4");
    }
}

#[test]
fn what_a_guest_has_won_comes_along_to_their_account_and_is_no_one_elses() {
    let server = Server::start();
    server.account("ada").does("logout");
    let mut guest = server.bot();
    wins_game01(&mut guest);
    guest.does_all(["login ada", PASSWORD, "logout"]);
    let won = |bot: &mut Bot| {
        let rows = bot.does("boards").info("boards")["boards"].as_array().unwrap().clone();
        let won = rows.iter().filter(|row| row["won"] == true);
        Value::from_iter(won.map(|row| json!([row["name"], row["own_best"]])))
    };
    assert_eq!(won(&mut logged_in(&server, "ada")), json!([["game01", 4]]));
    assert_eq!(won(&mut guest), json!([]));
}

#[test]
fn next_passes_over_what_is_won_and_ends_in_new_ones() {
    let server = Server::start();
    let mut bot = server.bot();
    bot.does_all(["next", "resign"]);
    assert_eq!(bot.scene["name"], "cellar");
    bot.does("zero ember");
    follows_hints(&mut bot);
    assert_eq!(wins_game01(&mut bot)["next"], "pyramid");
    bot.does_all(["next quest", "resign"]);
    assert_eq!(bot.scene["name"], "barrow");

    assert_eq!(ending_of(&mut bot, ["zero owl", "resign"])["next"], "new hard");
    bot.does("next");
    assert!(bot.scene["name"].as_str().unwrap().starts_with("new-hard-"));
}

#[test]
fn again_means_the_game_that_ended_last_and_outlasts_a_restart() {
    let mut server = Server::start();
    let mut bot = server.bot();
    bot.is_refused("again", "not_found");
    bot.is_refused("again rivals", "usage");
    bot.does("zero new easy");
    let first = bot.scene.clone();
    bot.does_all([
        "leave",
        "quest barrow",
        "resign",
        &format!("resume {}", first["game"]),
        "resign",
    ]);

    server.crash_and_restart();
    let mut bot = returning(&server, &bot.code);
    bot.does("again");
    assert_ne!(bot.scene["game"], first["game"]);
    assert_eq!([&bot.scene["name"], &bot.scene["board"]], [&first["name"], &first["board"]]);
    bot.does_all(["leave", "again quest"]);
    assert_eq!(bot.scene["name"], "barrow");
}

#[test]
fn again_is_no_second_ranked_try_at_a_daily_nor_a_rehearsal_for_a_race() {
    let server = Server::start();
    let mut ada = server.account("ada");
    ada.does("daily zero");
    let daily = ada.scene.clone();
    ada.does_all(["resign", "again"]);
    assert_eq!(ada.scene["board"], daily["board"]);
    assert_eq!([&daily["ranked"], &ada.scene["ranked"]], [true, false]);

    let mut racer = server.bot();
    racer.does_all(["race zero storm", "start", "leave"]);
    racer.is_refused("again", "not_found");
}

#[test]
fn again_follows_rivals_too() {
    let server = Server::start();
    let mut bot = server.bot();
    bot.does_all(["zero", "resign", "rivals barrow", "start 2", "resign", "again"]);
    assert_eq!([&bot.scene["kind"], &bot.scene["name"]], ["rivals", "barrow"]);
}

#[test]
fn a_fellowships_win_is_not_for_a_player_who_gave_up() {
    let server = Setup::new().file("labyrinths/door.txt", "1,0,100,0,1\n").start();
    let (mut ada, mut bo) = (server.bot_named("ada"), server.bot_named("bo"));
    ada.does("invite door");
    bo.does(&format!("join {} elf", ada.game()));
    ada.does("start");
    bo.does("resign");
    let ending = follows_hints(&mut ada);
    assert_says(&ending, "Your first win on door, in 1 move.");
    let listed = bo.does("labyrinths").info("labyrinths")["labyrinths"][0].clone();
    assert_eq!(json!([listed["name"], listed["won"]]), json!(["door", false]));
}
