//! When a round of Rivals closes.

use tokio::time::sleep;

use super::*;
use crate::config::Span;

const ROUND: Duration = Duration::from_secs(20);
const MOMENT: Duration = Duration::from_millis(1);

/// Ada and Bo at round 1, with no computer. If both stay at their doors, no one is ever dazed.
async fn duel(server: &Server) -> (Peer, Peer) {
    let mut ada = server.after(&["name ada", "rivals new seed 1"]).await;
    let mut bo = server.after(&["name bo", "join 1"]).await;
    ada.hears("bo is here").await;
    ada.types("start 2").await;
    bo.hears("Round 1 of").await;
    (ada, bo)
}

#[tokio::test(start_paused = true)]
async fn a_round_closes_with_its_last_order_or_else_after_twenty_seconds() {
    let server = Server::start().await;
    let (mut ada, mut bo) = duel(&server).await;
    assert!(ada.types("stay").await.contains("Waiting for bo"));
    bo.types("stay").await;
    assert_eq!(timed(ada.hears("Round 2 of 60, 20 s")).await, Duration::ZERO);

    sleep(ROUND / 4).await;
    assert!(ada.types("look").await.contains("Round 2 of 60, 15 s"));
    ada.types("stay").await;
    assert_eq!(timed(ada.sees("Round 2:")).await, ROUND * 3 / 4);
}

#[tokio::test(start_paused = true)]
async fn an_order_that_missed_its_round_is_stale_for_one_second() {
    let server = Server::start().await;
    let (mut ada, mut bo) = duel(&server).await;
    ada.types("stay").await;
    ada.hears("Round 2 of").await;
    bo.hears("Round 2 of").await;
    assert!(ada.types("stay").await.contains("Your order"));
    sleep(ROUND / 20 - MOMENT).await;
    assert!(bo.types("stay").await.contains("had just closed"));
    sleep(MOMENT).await;
    assert!(bo.types("stay").await.contains("Round 3 of"));
}

#[tokio::test(start_paused = true)]
async fn a_player_who_times_out_twice_is_not_awaited_until_they_order_again() {
    let server = Server::start().await;
    let (mut ada, mut bo) = duel(&server).await;
    for next in ["Round 2 of", "Round 3 of"] {
        ada.types("stay").await;
        assert_eq!(timed(ada.hears(next)).await, ROUND);
    }
    assert!(ada.types("stay").await.contains("Round 4 of"));
    bo.hears("Round 4 of").await;
    bo.types("stay").await;
    ada.types("stay").await;
    assert!(ada.types("stay").await.contains("Waiting for bo"));
}

#[tokio::test(start_paused = true)]
async fn a_round_that_awaits_no_one_lasts_two_seconds() {
    let server = Server::start().await;
    let (mut ada, _bo) = duel(&server).await;
    assert_eq!(timed(ada.hears("Round 3 of")).await, 2 * ROUND);
    assert_eq!(timed(ada.hears("Round 4 of")).await, ROUND / 10);
    assert!(timed(ada.sees("lobby> ")).await <= 57 * ROUND / 10);
}

#[tokio::test(start_paused = true)]
async fn someone_alone_has_no_clock_and_gets_a_whole_round_when_another_comes_back() {
    let server = Server::start().await;
    let (mut ada, mut bo) = duel(&server).await;
    bo.types("leave").await;
    sleep(10 * MINUTE).await;
    assert!(ada.types("look").await.contains("Round 1 of 60. "));
    assert!(bo.types("resume").await.contains("Round 1 of 60, 20 s"));
    assert_eq!(timed(ada.sees("Round 1:")).await, ROUND);
}

#[tokio::test(start_paused = true)]
async fn coming_and_going_does_not_put_a_running_clock_back() {
    let server = Server::start().await;
    let (mut ada, mut bo) = duel(&server).await;
    ada.types("stay").await;
    sleep(ROUND / 2).await;
    bo.types_all(&["leave", "resume"]).await;
    assert_eq!(timed(ada.sees("Round 1:")).await, ROUND / 2);
}

#[tokio::test(start_paused = true)]
async fn someone_who_is_alone_and_dazed_reads_until_they_go_on() {
    let server = Server::start().await;
    let mut ada = server.after(&["rivals normal seed 1"]).await;
    while !ada.types("").await.contains("sit this round out") {}
    sleep(10 * MINUTE).await;
    assert!(ada.types("look").await.contains("sit this round out"));
    assert!(ada.types("").await.contains("Enter: "));
}

#[tokio::test(start_paused = true)]
async fn others_give_a_dazed_person_five_seconds_to_read_and_a_program_none() {
    for (setting, wait) in [("pace on", ROUND / 4), ("pace off", Duration::ZERO)] {
        let server = Server::start().await;
        let (mut ada, mut bo) = duel(&server).await;
        bo.types(setting).await;
        // They meet in the lair in round 5, where only Ada draws a weapon.
        for round in 2..=6 {
            bo.types("").await;
            ada.types(if round == 6 { "weapon" } else { "" }).await;
            bo.hears(&format!("Round {round} of")).await;
        }
        assert!(bo.types("look").await.contains("sit this round out"));
        ada.types("").await;
        assert_eq!(timed(bo.sees("Round 6:")).await, wait);
    }
}

#[tokio::test(start_paused = true)]
async fn no_one_waits_for_a_player_who_has_gone() {
    let server = Server::start().await;
    let (mut ada, bo) = duel(&server).await;
    ada.types("stay").await;
    drop(bo);
    assert_eq!(timed(ada.hears("Round 2 of")).await, Duration::from_millis(250));
    assert!(ada.types("stay").await.contains("Round 3 of"));
}

#[tokio::test(start_paused = true)]
async fn the_clock_stops_while_only_watchers_are_there() {
    let server = Server::start().await;
    let (mut ada, mut bo) = duel(&server).await;
    let _watcher = server.after(&["watch 1"]).await;
    sleep(ROUND - MOMENT).await;
    bo.types("leave").await;
    ada.hears("bo ").await;
    ada.types("leave").await;
    sleep(20 * MINUTE).await;
    bo.types("resume").await;
    assert!(ada.types("resume").await.contains("Round 1 of 60, 20 s"));
    assert_eq!(timed(ada.sees("Round 1:")).await, ROUND);
}

#[tokio::test(start_paused = true)]
async fn after_a_restart_the_absent_get_a_whole_round_to_come_back() {
    let server = Server::start().await;
    let mut ada = server.join().await;
    let code = code_in(&ada.types("rivals").await);
    let bo = server.after(&["rivals"]).await;
    ada.hears("is here").await;
    ada.types_all(&["start 2", "stay"]).await;
    drop((ada, bo));

    let server = server.restart(Limits::default(), Clock::SYSTEM).await;
    sleep(10 * MINUTE).await;
    let mut ada = server.join().await;
    assert!(ada.types(&format!("resume {code}")).await.contains("Your order: stay"));
    assert_eq!(timed(ada.hears("you stay")).await, ROUND);
    assert!(ada.types("stay").await.contains("Round 3 of"));
}

#[tokio::test(start_paused = true)]
async fn with_no_limit_a_round_waits_for_its_orders() {
    let limits = Limits { round_seconds: Span(0.0), ..Limits::default() };
    let server = Server::with(limits, Clock::SYSTEM).await;
    let (mut ada, mut bo) = duel(&server).await;
    ada.types("stay").await;
    sleep(20 * MINUTE).await;
    assert!(bo.types("stay").await.contains("Round 2 of 60. "));
}

#[tokio::test(start_paused = true)]
async fn anyone_may_start_a_table_whose_owner_lets_it_wait_a_minute() {
    let server = Server::start().await;
    let _owner = server.after(&["name ada", "rivals"]).await;
    sleep(5 * MINUTE).await;
    let mut bo = server.after(&["rivals"]).await;
    assert!(bo.types("start").await.contains("Only ada"));
    assert_eq!(timed(bo.hears("anyone at the table")).await, MINUTE);
    assert!(bo.types("start").await.ends_with("order> "));
}

#[tokio::test(start_paused = true)]
async fn a_series_waits_a_while_for_someone_away_and_has_a_clock_for_someone_alone() {
    for (mode, wait) in [("pace on", ROUND), ("json", ROUND / 10)] {
        let server = Server::start().await;
        let mut ada = server.after(&["name ada", "race rivals"]).await;
        let mut bo = server.after(&["name bo"]).await;
        bo.send(&format!("{mode}\njoin 1\nquit\n")).await;
        ada.hears("bo joins").await;
        assert!(!ada.types("start").await.contains("away\r"));
        assert!(ada.types("stay").await.contains("Waiting for bo"));
        assert_eq!(timed(ada.hears("Round 2 of 60, 20 s")).await, wait);
        assert_eq!(timed(ada.hears("Round 3 of")).await, ROUND);
    }
}
