//! `questline admin prune`.

use std::fs;

use serde_json::json;

use super::{DATABASE, add_restarts, column, edit_database, printed};
use crate::class::results::results;
use crate::harness::{GAME01, Server, assert_has};

fn age_by_40_days(server: &Server) {
    edit_database(
        server,
        "UPDATE games SET ended = ended - 40 * 86400000000;
         UPDATE races SET began = began - 40 * 86400000000;",
    );
}

fn finished(server: &Server) -> Vec<u32> {
    results(server, &[]).iter().map(|row| row.split(' ').next().unwrap().parse().unwrap()).collect()
}

#[test]
fn old_games_go_unless_they_hold_a_score_or_their_race_goes_on() {
    let server = Server::start();
    let (mut ada, mut bo) = (server.bot_named("ada"), server.bot_named("bo"));
    ada.does_all(["zero game01", "resign", "zero game01", "leave"]);
    ada.does("race zero game01");
    bo.does("join 3");
    ada.does("start");
    ada.does_all(GAME01);
    bo.does_all(["look", "resign"]);
    bo.types("leave");
    bo.does_all(["race zero game01 rounds 2", "start", "resign", "leave"]);
    age_by_40_days(&server);
    bo.does_all(["zero game01", "resign"]);
    assert_eq!(finished(&server), [1, 4, 5, 7, 8]);

    assert_has(&printed(server.admin(&["prune", "--older-than", "41"])), "0 games and 0 races");
    let told = printed(server.admin(&["prune", "--older-than", "30"]));
    assert_has(&told, "removes 2 games and 1 race");
    assert_has(&told, "1 game of that age with a score");
    assert_eq!(finished(&server).len(), 5);

    printed(server.admin(&["prune", "--older-than", "30", "--yes"]));
    assert_eq!(finished(&server), [4, 7, 8]);
    assert_eq!(column(&bo.does("scores game01").info("scores")["scores"], "game"), json!([4]));
    bo.does("replay 4");
    bo.is_refused("replay 1", "not_found");
    bo.does_all(["resume 6", "start"]);
    ada.types("leave");
    ada.does("resume 2");
}

#[test]
fn todays_daily_stays_so_that_it_cannot_be_ranked_twice() {
    let server = Server::start();
    let mut ada = server.account("ada");
    ada.does_all(["daily quest", "resign", "zero game01", "resign"]);
    printed(server.admin(&["prune", "--older-than", "0", "--yes"]));
    assert_eq!(finished(&server), [1]);
}

#[test]
fn the_space_is_used_again_and_no_id_is() {
    let server = Server::start();
    let mut ada = server.bot();
    let sizes = [1, 2].map(|game| {
        ada.does_all(["zero game01", "resign"]);
        assert_eq!(ada.game(), game);
        edit_database(&server, "DELETE FROM moves");
        add_restarts(&server, game, 20_000);
        printed(server.admin(&["prune", "--older-than", "0", "--yes"]));
        fs::metadata(server.path(DATABASE)).unwrap().len()
    });
    assert!(sizes[0] > 1 << 20, "{sizes:?}");
    assert!(sizes[1] < sizes[0] * 11 / 10, "{sizes:?}");
}

#[test]
fn a_guest_goes_with_their_last_game_and_one_who_is_still_here_plays_on() {
    let mut server = Server::start();
    let [mut gone, mut here, mut scorer] =
        ["gone", "here", "scorer"].map(|name| server.bot_named(name));
    gone.does_all(["race zero game01", "start", "resign"]);
    here.does_all(["zero game01", "resign"]);
    scorer.does_all(["zero game01"].into_iter().chain(GAME01));
    age_by_40_days(&server);
    printed(server.admin(&["prune", "--older-than", "30", "--yes"]));
    here.does_all(["zero game01", GAME01[0]]);

    server.crash_and_restart();
    server.bot().is_refused(&format!("resume {}", gone.code), "bad_resume");
    server.bot().is_refused("history gone", "not_found");
    server.bot().does(&format!("resume {}", scorer.code));
    server.bot().does_all([&format!("resume {}", here.code), GAME01[1], GAME01[2]]);
}
