//! What a game does to a rating.

use serde_json::json;

use super::*;
use crate::harness::{PASSWORD, assert_has};
use crate::records::scores;

fn account(server: &Server, name: &str) -> Bot {
    let mut bot = server.bot();
    bot.does_all([&format!("register {name}"), PASSWORD, PASSWORD]);
    bot
}

fn own_rating(bot: &mut Bot) -> i64 {
    bot.does("scores rivals").info("scores")["own"]["score"].as_i64().unwrap_or(1_000)
}

/// Plays on against computers with Enter alone. Returns whether it won, and the line about its rating.
fn press_enter(bot: &mut Bot) -> (bool, Value) {
    loop {
        // Just after someone has left, a round may close a moment later and make a line stale.
        let reply = bot.types("");
        if bot.scene["phase"] == "over" {
            return (bot.scene["summary"]["winner"] == "A", reply.info("rating").clone());
        }
    }
}

/// What Ada's and Bo's ratings change by, in the first duel that has a winner. Bo stays at home.
fn ada_beats_bo(ada: &mut Bot, bo: &mut Bot, at_the_start: impl Fn(&mut Bot)) -> [i64; 2] {
    loop {
        let before = [own_rating(ada), own_rating(bo)];
        bo.does("private off");
        start_duel(ada, bo, "rivals new");
        at_the_start(bo);
        play_out(ada, bo);
        if ada.scene["summary"]["winner"] == "A" {
            return [own_rating(ada) - before[0], own_rating(bo) - before[1]];
        }
    }
}

#[test]
fn a_player_alone_climbs_by_beating_computers_and_the_ending_says_by_how_much() {
    let server = server();
    let mut ada = account(&server, "ada");
    loop {
        let before = own_rating(&mut ada);
        ada.does("rivals easy");
        assert_eq!(ada.scene["parties"][1]["level"], "easy");
        let (has_won, line) = press_enter(&mut ada);
        let (rating, change) = (line["rating"].as_i64().unwrap(), line["change"].as_i64().unwrap());
        assert_eq!((rating - change, rating), (before, own_rating(&mut ada)));
        assert_eq!(change > 0, has_won);
        if has_won {
            assert_eq!(line["text"], format!("Your rating rises by {change}, to {rating}."));
            return assert_eq!(ada.does("scores rivals").info("scores")["own"]["wins"], 1);
        }
    }
}

#[test]
fn resigning_is_a_loss_that_going_private_does_not_undo() {
    let server = server();
    let mut ada = account(&server, "ada");
    ada.does("rivals normal");
    let public = ada.game();
    assert_eq!(ada.does("resign").info("rating")["text"], "Your rating falls by 6, to 994.");
    ada.does_all(["rivals normal", "private on", "resign"]);
    let own = ada.does("scores rivals").info("scores")["own"].clone();
    assert_eq!(json!([own["score"], own["game"]]), json!([988, public]));
}

#[test]
fn a_guest_a_chosen_seed_a_private_start_and_a_late_sign_in_are_not_rated() {
    let server = server();
    let mut ada = server.bot();
    let mut resigns_after = |lines: &[&str]| {
        lines.iter().for_each(|line| _ = ada.does(line));
        let line = ada.does("resign").info("rating").clone();
        assert_eq!(json!([line["rating"], line["change"]]), json!([null, null]));
        line["text"].as_str().unwrap().to_owned()
    };
    assert_has(&resigns_after(&["rivals hard"]), "With an account");
    assert_has(
        &resigns_after(&["rivals hard", "leave", "register ada", PASSWORD, PASSWORD, "resume"]),
        "next one",
    );
    assert_has(&resigns_after(&["rivals hard seed 1"]), "not rated");
    assert_has(&resigns_after(&["private on", "rivals hard", "private off"]), "not rated");
    assert_eq!(scores(&mut ada, "rivals"), json!([]));
}

#[test]
fn a_game_that_is_put_off_stops_other_wins_from_counting() {
    let server = server();
    let mut ada = account(&server, "ada");
    loop {
        ada.does("rivals new");
        let opened_first = ada.game();
        ada.does_all(["away", "rivals hard"]);
        let put_off = ada.game();
        ada.does_all(["leave", &format!("resume {opened_first}"), "start easy"]);
        if let (true, line) = press_enter(&mut ada) {
            assert_eq!(line["change"], 0);
            return assert_has(line["text"].as_str().unwrap(), &format!("resign game {put_off}."));
        }
        ada.does_all([&format!("resume {put_off}"), "resign"]);
    }
}

#[test]
fn beating_the_same_player_gains_less_each_time_and_beating_a_guest_nothing() {
    let server = server();
    let (mut ada, mut bo) = (account(&server, "ada"), account(&server, "bo"));
    let changes = [(); 3].map(|()| ada_beats_bo(&mut ada, &mut bo, |_| {}));
    assert_eq!(changes, [[12, -12], [6, -6], [3, -3]]);
    assert_eq!(ada_beats_bo(&mut ada, &mut server.bot(), |_| {}), [0, 0]);
}

#[test]
fn a_seat_whose_player_has_left_gains_nothing() {
    let server = server();
    let (mut ada, mut bo) = (account(&server, "ada"), account(&server, "bo"));
    loop {
        start_duel(&mut ada, &mut bo, "rivals new");
        bo.does("leave");
        ada.until(|it| it["parties"][1]["away"] == true);
        if let (true, line) = press_enter(&mut ada) {
            return assert_eq!(line["change"], 0);
        }
    }
}

#[test]
fn a_loser_who_goes_private_cannot_cancel_the_win() {
    let server = server();
    let (mut ada, mut bo) = (account(&server, "ada"), account(&server, "bo"));
    ada_beats_bo(&mut ada, &mut bo, |bo| _ = bo.does("private on"));
    assert_eq!(scores(&mut ada, "rivals"), json!([[1, "ada", 1_012]]));
    bo.does_all(["private off", "rivals normal"]);
    assert_eq!(bo.does("resign").info("rating")["rating"], 1_000 - 12 - 5);
}

#[test]
fn resigning_beside_another_costs_at_once_and_still_gives_the_winner_their_points() {
    loop {
        let server = server();
        let (mut ada, mut bo) = (account(&server, "ada"), account(&server, "bo"));
        ada.does("rivals new");
        bo.does(&format!("join {}", ada.game()));
        ada.does("start 2 easy");
        for round in 1..=3 {
            awaits_round(&mut bo, round);
            bo.does("stay");
            ada.does("");
        }
        bo.does("resign");
        assert_eq!(own_rating(&mut bo), 988);
        if let (true, line) = press_enter(&mut ada) {
            return assert_eq!([&line["change"], &own_rating(&mut bo).into()], [12, 988]);
        }
    }
}
