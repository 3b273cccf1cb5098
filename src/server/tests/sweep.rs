//! `guest_days`, with a day that lasts an hour.

use jiff::{SignedDuration, Timestamp};
use tokio::time::sleep;

use super::*;
use crate::config::Span;

fn keeping_for(hours: f64) -> Limits {
    Limits { guest_days: Span(hours / 24.0), idle_minutes: Span(0.0), ..Limits::default() }
}

/// The ids in a player's history.
async fn games_of(server: &Server, name: &str) -> Vec<u32> {
    let history = server.join().await.types(&format!("history {name}")).await;
    history.lines().filter_map(|row| row.split_whitespace().next()?.parse().ok()).collect()
}

#[tokio::test(start_paused = true)]
async fn only_a_guests_unfinished_games_expire_and_each_move_renews_one() {
    let server = Server::with(keeping_for(3.0), Clock::SYSTEM).await;
    let mut bob =
        server.after(&["name bob", "zero", "resign", "quest", "leave", "zero", "leave"]).await;
    server.after(&["register ada", PASSWORD, PASSWORD, "zero"]).await;
    server.after(&["race zero"]).await;
    bob.hears("is gathering a race").await;

    sleep(175 * MINUTE).await;
    assert!(server.join().await.types("watch 5").await.contains("Race 5 is gathering"));
    bob.types_all(&["resume 3", WIN_GAME01[0], "leave"]).await;
    assert_eq!(games_of(&server, "bob").await, [3, 2, 1]);

    sleep(30 * MINUTE).await;
    assert_eq!(
        (games_of(&server, "bob").await, games_of(&server, "ada").await),
        (vec![3, 1], vec![4])
    );
    assert!(bob.types("watch 5").await.contains("There is no game 5"));
    drop(bob);
    let server = server.restart(keeping_for(3.0), Clock::SYSTEM).await;
    assert!(server.join().await.types("zero").await.contains("(game 6)"), "an id was used again");
}

#[tokio::test(start_paused = true)]
async fn a_guests_game_stays_while_it_has_an_account_in_it_or_someone_at_it() {
    let server = Server::with(keeping_for(1.0), Clock::SYSTEM).await;
    let mut bob = server.after(&["name bob", "invite"]).await;
    server.after(&["register ada", PASSWORD, PASSWORD, "join 1 elf"]).await;
    bob.hears("ada has dropped out").await;
    drop(bob);
    let _eve = server.after(&["name eve", "zero"]).await;
    sleep(300 * MINUTE).await;
    assert_eq!(
        (games_of(&server, "bob").await, games_of(&server, "eve").await),
        (vec![1], vec![2])
    );
}

#[tokio::test(start_paused = true)]
async fn a_shorter_limit_binds_a_guest_only_once_they_have_been_told() {
    let server = Server::with(keeping_for(24.0), Clock::SYSTEM).await;
    let code = code_in(&server.after(&["name bob"]).await.types("zero").await);
    let server = server.restart(keeping_for(3.0), Clock::SYSTEM).await;
    sleep(300 * MINUTE).await;
    assert_eq!(games_of(&server, "bob").await, [1]);

    assert!(server.join().await.types(&format!("resume {code}")).await.contains("0.125 days"));
    sleep(20 * MINUTE).await;
    assert!(games_of(&server, "bob").await.is_empty());
}

#[tokio::test(start_paused = true)]
async fn a_wrong_date_deletes_nothing_and_time_adds_up_across_restarts() {
    let in_1970 = Clock(|| Timestamp::UNIX_EPOCH);
    let a_year_ahead = Clock(|| Timestamp::now() + SignedDuration::from_hours(365 * 24));
    let mut server = Server::with(keeping_for(3.0), in_1970).await;
    server.after(&["name bob", "zero"]).await;
    for (clock, games) in [(Clock::SYSTEM, 1), (a_year_ahead, 1), (Clock::SYSTEM, 0)] {
        server = server.restart(keeping_for(3.0), clock).await;
        sleep(75 * MINUTE).await;
        assert_eq!(games_of(&server, "bob").await.len(), games);
    }
}

#[tokio::test(start_paused = true)]
async fn a_round_ends_for_everyone_when_its_last_game_is_swept() {
    let server = Server::with(keeping_for(1.0), Clock::SYSTEM).await;
    let mut ada = server.after(&["register ada", PASSWORD, PASSWORD, "race quest rounds 2"]).await;
    server.after(&["join 1"]).await;
    ada.hears("joins").await;
    ada.send("start\nresign\n").await;
    ada.hears("'start' begins round 2").await;
    assert!(ada.types("standings").await.contains("after round 1 of 2"));
    assert!(ada.types("start").await.contains("round 2 of 2 has started, with 1 racer"));
}

#[tokio::test(start_paused = true)]
async fn guests_who_vanish_go_with_their_games_and_their_series() {
    let server = Server::with(keeping_for(1.0), Clock::SYSTEM).await;
    server.after(&["name solo", "zero"]).await;
    server.after(&["race quest rounds 3", "start"]).await;
    let mut owner = server.after(&["race rivals"]).await;
    server.after(&["join 4"]).await;
    owner.hears("joins").await;
    owner.types("start").await;
    drop(owner);
    server.after(&["name idle", "token code"]).await;
    let _here = server.after(&["name here", "token code"]).await;
    sleep(100 * MINUTE).await;
    assert_eq!(
        ["games", "races", "racers", "players"].map(|table| server.count(table)),
        [0, 0, 0, 1]
    );
}

#[tokio::test(start_paused = true)]
async fn a_series_that_guests_left_between_rounds_ends_and_keeps_its_results() {
    let server = Server::with(keeping_for(1.0), Clock::SYSTEM).await;
    server.after(&["race quest rounds 3", "start", "resign"]).await;
    sleep(100 * MINUTE).await;
    assert!(server.join().await.types("standings 1").await.contains("is over, after 1 round"));
}
