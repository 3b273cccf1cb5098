//! Floods and guesses are slowed by just so much.

use std::sync::atomic::{AtomicI64, Ordering};

use futures::future::join_all;
use jiff::Timestamp;

use super::*;
use crate::config::Cap;
use crate::cost::Ledger;

#[tokio::test(start_paused = true)]
async fn after_a_burst_of_200_lines_come_20_a_second() {
    let server = Server::start().await;
    let mut client = server.join().await;
    assert_eq!(timed(client.types_all(&["name"; 201])).await, Duration::ZERO);
    assert_eq!(timed(client.types_all(&["name"; 100])).await, Duration::from_secs(5));
}

#[tokio::test(start_paused = true)]
async fn a_pasted_file_comes_ten_times_as_fast_and_commands_after_it_do_not() {
    let server = Server::start().await;
    let mut client = server.after(&["name"; 200]).await;
    client.types("submit maze").await;
    assert_eq!(timed(client.types_all(&["1,0,0,0,0"; 1_001])).await.as_millis(), 5_050);
    client.types_all(&[".", "name"]).await;
    assert_eq!(timed(client.types_all(&["name"; 100])).await, Duration::from_secs(5));
}

#[tokio::test(start_paused = true)]
async fn a_flood_with_no_line_end_is_slowed_too() {
    let server = Server::start().await;
    let mut client = server.after(&[""; 200]).await;
    // Eight lines' worth, at 256 KiB a line.
    let took = timed(client.types(&"x".repeat(2 << 20))).await;
    assert!((390..=410).contains(&took.as_millis()), "{took:?}");
}

#[tokio::test(start_paused = true)]
async fn wrong_codes_are_slowed_across_connections_and_the_right_one_still_works() {
    let server = Server::start().await;
    let code = code_in(&server.join().await.types("zero").await);
    for millis in [0, 0, 250, 500] {
        let took = timed(server.after(&["resume 2222-3333-4444-5555"])).await;
        assert_eq!(took.as_millis(), millis);
    }
    let mut back = server.join().await;
    assert!(back.types(&format!("resume {code}")).await.contains("Welcome back"));
}

#[tokio::test(start_paused = true)]
async fn wrong_passwords_slow_their_own_address_until_ten_quiet_minutes_pass() {
    let server = Server::start().await;
    server.after(&["register ada", PASSWORD, PASSWORD]).await;
    for millis in [0, 0, 250, 500] {
        assert_eq!(timed(server.after(&["login ada", "a wrong one"])).await.as_millis(), millis);
    }
    let mut elsewhere = server.join_from(2).await;
    assert_eq!(timed(elsewhere.types_all(&["login ada", PASSWORD])).await, Duration::ZERO);
    tokio::time::sleep(10 * MINUTE).await;
    assert_eq!(timed(server.after(&["login ada", "a wrong one"])).await, Duration::ZERO);
}

#[tokio::test(start_paused = true)]
async fn connecting_again_gains_an_address_no_lines_and_costs_another_none() {
    let limits = Limits { connections_per_address: Cap(2), ..Limits::default() };
    let server = Server::with(limits, Clock::SYSTEM).await;
    let pastes = async {
        for _ in 0..5 {
            server.after(&["name"; 160]).await;
        }
    };
    // Two connections would have had a burst of 400, and then 40 a second.
    assert_eq!(timed(pastes).await.as_secs_f32().round(), 10.0);
    assert_eq!(timed(server.join_from(2).await.types_all(&["name"; 200])).await, Duration::ZERO);
}

#[tokio::test(start_paused = true)]
async fn an_address_that_works_too_hard_is_made_to_rest() {
    let payer = Ledger::new(Limits::default(), Clock::SYSTEM).payer([127, 0, 0, 1].into());
    payer.meter_task(std::pin::pin!(tokio::time::advance(Duration::from_secs(1)))).await;
    let (mut stream, served) = duplex(64);
    stream.write_all(b"look\n").await.unwrap();
    let mut link = crate::server::RateLimited::new(
        Telnet::new(served, Limits::default().write_timeout(), &Arc::default()),
        &Limits::default(),
        payer,
    );
    assert_eq!(timed(net::Link::listen(&mut link)).await.as_millis(), 1_500);
}

#[tokio::test(start_paused = true)]
async fn a_class_of_100_behind_one_address_plays_and_comes_back_without_a_wait() {
    let server = Server::start().await;
    let lesson = async {
        let codes = join_all((0..100).map(async |pupil| {
            let mut pupil = server.after(&[&format!("name pupil{pupil}")]).await;
            let code = code_in(&pupil.types("zero").await);
            pupil.types_all(&["restart"; 50]).await;
            code
        }));
        let codes = codes.await;
        server.visits.close();
        server.visits.wait().await;
        join_all(codes.iter().map(async |code| {
            let mut pupil = server.after(&[&format!("resume {code}")]).await;
            assert!(pupil.types_all(&WIN_GAME01).await.contains("well done"));
        }))
        .await
    };
    assert_eq!(timed(lesson).await, Duration::ZERO);
}

#[tokio::test(start_paused = true)]
async fn an_address_stores_only_so_much_in_a_day_and_loses_nothing() {
    static SECONDS: AtomicI64 = AtomicI64::new(0);
    let clock = Clock(|| Timestamp::from_second(SECONDS.load(Ordering::Relaxed)).unwrap());
    let limits = Limits { moves_per_address_per_day: Cap(5), ..Limits::default() };
    let server = Server::with(limits, clock).await;
    let is_refused = |reply: String| reply.contains("Your address has stored 5");
    // A guest, two games and two moves.
    let mut player =
        server.after(&["quest", "leave", "zero game01", WIN_GAME01[0], WIN_GAME01[1]]).await;
    assert!(is_refused(player.types(WIN_GAME01[2]).await));
    for lines in
        [&["zero"][..], &["race zero"], &["block guest1"], &["register bo", PASSWORD, PASSWORD]]
    {
        assert!(is_refused(server.join().await.types_all(lines).await), "{lines:?}");
    }
    assert!(!is_refused(server.join_from(2).await.types("zero").await));
    assert!(player.types_all(&["leave", "resume 1", "resign"]).await.contains("resigned"));

    SECONDS.store(86_400, Ordering::Relaxed);
    assert!(player.types_all(&["resume", WIN_GAME01[2]]).await.contains("well done"));
}
