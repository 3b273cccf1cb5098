//! No one can take a place from another, and a daily counts first attempts alone.

use serde_json::{Value, json};

use crate::games::coaching::within_one_day;
use crate::harness::{Bot, PASSWORD, Server, assert_has};
use crate::races::{PLOD, WIN, server, setup};
use crate::records::scores;
use crate::storage::edit_database;

/// Makes today's daily board the same as the board `square`.
fn with_square_as_the_daily(server: Server) -> Server {
    server.bot().does_all(["zero square", "resign"]);
    edit_database(&server, "INSERT INTO dailies SELECT date('now'), 'zero', id, 0 FROM courses");
    server
}

fn latest_game(bot: &mut Bot) -> Value {
    bot.does("history").info("history")["games"][0].clone()
}

#[test]
fn equal_scores_share_a_rank_and_the_table_opens_with_their_spread() {
    let server = server();
    let [mut ada, mut bo, mut cy] = ["ada", "bo", "cy"].map(|name| server.bot_named(name));
    for bot in [&mut ada, &mut bo, &mut cy] {
        bot.does_all(["zero square"].into_iter().chain(PLOD).chain(["no"]));
    }
    for bot in [&mut bo, &mut cy] {
        assert_eq!(bot.does_all(["zero square", WIN]).info("ending")["own"]["rank"], 1);
    }
    assert_eq!(scores(&mut ada, "square"), json!([[1, "bo", 1], [1, "cy", 1], [2, "ada", 4]]));
    let spread = ada.does("scores square").info("scores")["spread"].clone();
    assert_eq!(spread, json!([{ "score": 1, "players": 2 }, { "score": 4, "players": 1 }]));
    assert_has(
        &server.join().types("scores square"),
        "square Reached: 1 step by 2 players and 4 by 1.",
    );
}

#[test]
fn the_scores_of_a_new_board_name_a_command_that_finds_them_again() {
    let server = server();
    let mut ada = server.bot_named("ada");
    ada.does_all(["zero new easy", "resign"]);
    let second = ada.does("scores page 2").info("scores").clone();
    assert_has(second["name"].as_str().unwrap(), "new-easy-");
    assert_has(second["text"].as_str().unwrap(), "'scores' shows the first.");
    assert_eq!(ada.does("scores").info("scores")["name"], second["name"]);
}

#[test]
fn no_other_game_on_its_board_enters_a_dailys_scores() {
    within_one_day(|| {
        let server = with_square_as_the_daily(server());
        let [mut ada, mut bo] = ["ada", "bo"].map(|name| server.bot_named(name));
        ada.does_all(["daily zero", "resign", "zero square", WIN]);
        bo.does_all(["daily zero", WIN]);
        assert_eq!(scores(&mut ada, "daily zero"), json!([[1, "bo", 1]]));
        assert_eq!(scores(&mut ada, "square"), json!([[1, "ada", 1]]));
    });
}

#[test]
fn a_dailys_first_clear_is_entered_at_once_and_is_its_one_figure() {
    within_one_day(|| {
        let server = with_square_as_the_daily(server());
        let mut ada = server.bot_named("ada");
        assert_eq!(ada.does_all(["daily zero"].into_iter().chain(PLOD)).prompt, "again");
        assert_eq!(scores(&mut server.bot(), "daily zero"), json!([[1, "ada", 4]]));

        ada.does("yes");
        assert_eq!(ada.scene["ranked"], false);
        let ending = ada.does_all(["hint", WIN]).info("ending").clone();
        assert_eq!(
            json!([ending["score"], ending["own"]["score"], ending["ranked"]]),
            json!([4, 4, true])
        );
        assert_has(ending["text"].as_str().unwrap(), "took 4 steps. It takes 1st place");
        assert_eq!(latest_game(&mut ada)["score"], 4);
        assert_eq!(scores(&mut ada, "daily zero"), json!([[1, "ada", 4]]));
    });
}

#[test]
fn a_daily_that_is_lost_and_played_again_is_unranked() {
    within_one_day(|| {
        let server = with_square_as_the_daily(server());
        let mut ada = server.bot_named("ada");
        assert_eq!(ada.does_all(["daily zero", "5 3 3"]).prompt, "again");
        ada.does("yes");
        assert_eq!(ada.scene["ranked"], false);
        assert_eq!(ada.does(WIN).info("ending")["ranked"], false);
        assert_eq!(scores(&mut ada, "daily zero"), json!([]));
    });
}

#[test]
fn a_guests_daily_comes_along_only_to_an_account_with_no_attempt_of_its_own() {
    within_one_day(|| {
        let server = with_square_as_the_daily(server());
        server.account("fresh");
        server.account("slow").does_all(["daily zero"].into_iter().chain(PLOD));
        server.account("failed").does_all(["daily zero", "resign"]);
        server.account("waited").does_all(["daily zero", "resign"]);
        for name in ["fresh", "slow", "failed"] {
            server.bot().does_all(["daily zero", WIN, &format!("login {name}"), PASSWORD]);
        }
        server.bot().does_all(["daily zero", "leave", "login waited", PASSWORD, "resume", WIN]);
        assert_eq!(
            scores(&mut server.bot(), "daily zero"),
            json!([[1, "fresh", 1], [2, "slow", 4]])
        );
    });
}

#[test]
fn a_game_that_began_in_private_does_not_count() {
    let server = server();
    let mut ada = server.bot_named("ada");
    ada.does_all(["private on", "zero square", "private off", "look"]);
    assert_eq!(ada.scene["ranked"], false);
    let ending = ada.does(WIN);
    assert_eq!(latest_game(&mut ada)["ranked"], false);
    assert_eq!(ending.info("ending")["ranked"], false);
    assert_eq!(scores(&mut ada, "square"), json!([]));
    assert_eq!(ada.does_all(["private on", "daily"]).info("daily")["ranked"]["zero"], false);
}

#[test]
fn a_guests_daily_that_has_a_score_is_ended_by_the_sweeper_and_kept() {
    within_one_day(|| {
        let server = with_square_as_the_daily(setup().limit("guest_days", 0.000_001).start());
        server.bot_named("gus").does_all(["daily zero"].into_iter().chain(PLOD));
        server.await_log(r#"players="gus" outcome="finished""#);
        assert_eq!(scores(&mut server.bot(), "daily zero"), json!([[1, "gus", 4]]));
        server.bot().does_all(["daily zero", "resign", "replay gus"]);
    });
}
