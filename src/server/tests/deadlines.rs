//! Each deadline falls when it should, and no sooner.

use std::sync::atomic::{AtomicI64, Ordering};

use jiff::Timestamp;
use tokio::time::sleep;

use super::*;

#[tokio::test(start_paused = true)]
async fn an_idle_player_is_told_why_and_how_to_come_back() {
    let server = Server::start().await;
    let mut player = server.after(&["zero game01"]).await;
    sleep(29 * MINUTE).await;
    player.types("look").await;
    assert_eq!(timed(player.sees("idle for 30 minutes")).await, 30 * MINUTE);
    player.sees("'resume ").await;
}

#[tokio::test(start_paused = true)]
async fn watching_and_waiting_are_not_idling() {
    let server = Server::start().await;
    for line in ["watch", "race zero"] {
        let mut client = server.after(&[line]).await;
        sleep(300 * MINUTE).await;
        assert!(client.types("leave").await.ends_with("lobby> "));
        assert_eq!(timed(client.sees("idle")).await, 30 * MINUTE);
    }
}

#[tokio::test(start_paused = true)]
async fn bytes_that_make_no_line_do_not_keep_a_connection_open() {
    let server = Server::start().await;
    let mut client = server.join().await;
    for _ in 0..29 {
        sleep(MINUTE).await;
        client.send("x").await;
    }
    assert_eq!(timed(client.sees("idle")).await, MINUTE);
}

#[tokio::test(start_paused = true)]
async fn a_shared_move_opens_to_all_after_a_minute() {
    let server = Server::start().await;
    let mut leader = server.after(&["name ada", "invite"]).await;
    let mut other = server.after(&["name bo", "join 1 elf"]).await;
    leader.hears("bo is here").await;
    leader.types("start").await;
    assert_eq!(timed(other.sees("anyone at the table may make it")).await, MINUTE);
}

#[tokio::test(start_paused = true)]
async fn a_number_for_a_fighter_is_not_taken_for_a_cave_just_after_another_has_fought() {
    let server = Server::start().await;
    // The first cave of `cellar` leads to cave 2, and has a creature for some seeds.
    for game in 1..=50 {
        let mut leader = server.after(&["invite cellar"]).await;
        let mut other = server.after(&[&format!("join {game} elf")]).await;
        leader.hears("is here").await;
        if !leader.types("start").await.ends_with("fight> ") {
            continue;
        }
        other.sees("fight> ").await;
        other.types("me weapon").await;
        leader.sees("way> ").await;
        assert!(leader.types("2").await.contains("moved first, so your line was not played"));
        sleep(Duration::from_secs(2)).await;
        assert!(leader.types("2").await.contains("into cave 2"));
        return;
    }
    panic!("no quest began with a fight");
}

#[tokio::test(start_paused = true)]
async fn a_client_that_stops_reading_is_dropped_after_40_seconds() {
    let server = Server::start().await;
    let mut client = server.after(&["name ada"]).await;
    client.send(&"rules\n".repeat(100)).await;
    sleep(Duration::from_millis(39_999)).await;
    assert!(server.gate.app.identities.online.find("ada").is_some());
    sleep(Duration::from_millis(2)).await;
    assert!(server.gate.app.identities.online.find("ada").is_none());
}

#[tokio::test(start_paused = true)]
async fn a_probe_with_no_answer_holds_only_the_first_line_for_half_a_second() {
    let server = Server::start().await;
    let mut client = server.join().await;
    assert_eq!(timed(client.types("name ada\r")).await, Duration::from_millis(500));
    assert_eq!(timed(client.types("name eve\r")).await, Duration::ZERO);
}

#[tokio::test(start_paused = true)]
async fn a_daily_game_counts_if_it_began_on_its_day() {
    static SECONDS: AtomicI64 = AtomicI64::new(86_399);
    let clock = Clock(|| Timestamp::from_second(SECONDS.load(Ordering::Relaxed)).unwrap());
    let server = Server::with(Limits::default(), clock).await;
    let mut early = server.after(&["register ada", PASSWORD, PASSWORD, "daily zero"]).await;
    let mut late = server.after(&["register bo", PASSWORD, PASSWORD, "daily zero"]).await;
    let before = early.types_all(&["resign", "history"]).await;
    SECONDS.store(86_400, Ordering::Relaxed);
    let after = late.types_all(&["resign", "history"]).await;
    assert!(before.contains("daily-1970-01-01"), "{before}");
    assert!(!before.contains("unranked"), "{before}");
    assert!(!after.contains("unranked"), "{after}");
    let again = late.types_all(&["again", "resign", "history"]).await;
    assert_eq!(again.matches("unranked").count(), 1, "{again}");
}
