//! When votes close, how fast a watcher is shown moves, and what is swept away.

use jiff::{SignedDuration, Timestamp};
use tokio::time::sleep;

use super::*;
use crate::config::Span;

const SECOND: Duration = Duration::from_secs(1);

fn is_about(time: Duration, seconds: f64) -> bool {
    (time.as_secs_f64() - seconds).abs() < 0.1
}

#[tokio::test(start_paused = true)]
async fn the_house_moves_within_five_seconds_and_slows_down_for_someone_who_tries_to_vote() {
    let server = Server::with_house(Clock::SYSTEM).await;
    let mut first = server.after(&["watch"]).await;
    assert!(is_about(timed(first.hears("The computer picks")).await, 3.3));

    let server = Server::with_house(Clock::SYSTEM).await;
    let mut visitor = server.after(&["watch"]).await;
    sleep(2 * SECOND).await;
    assert!(visitor.types("wizard").await.contains("10 seconds left"));
    assert!(is_about(timed(visitor.hears("The computer picks")).await, 10.0));
}

#[tokio::test(start_paused = true)]
async fn a_quest_moves_only_while_it_is_watched_or_glanced_at() {
    let server = Server::with_house(Clock::SYSTEM).await;
    let mut visitor = server.after(&["watch", "leave"]).await;
    sleep(10 * MINUTE).await;
    assert_eq!((server.count("moves"), server.gate.app.tables.loaded.count()), (0, 0));
    visitor.types("glance").await;
    sleep(10 * MINUTE).await;
    assert_eq!((server.count("moves"), server.gate.app.tables.loaded.count()), (1, 0));
}

#[tokio::test(start_paused = true)]
async fn a_vote_closes_on_time_without_those_who_are_silent_and_counts_are_gathered() {
    let server = Server::start().await;
    let mut silent = server.after(&["crowd cellar"]).await;
    let mut voter = server.after(&["watch 1"]).await;
    let began = Instant::now();
    for line in ["elf", "dwarf"].repeat(20).into_iter().chain(["none"]) {
        voter.types(line).await;
        sleep(SECOND / 10).await;
    }
    let seen = silent.sees("The vote goes to 'none'").await;
    assert!(is_about(began.elapsed(), 10.0));
    assert_eq!(seen.matches("Votes: ").count(), 3, "{seen}");
}

#[tokio::test(start_paused = true)]
async fn a_burst_is_paced_for_a_person_and_a_chance_comes_with_each_move() {
    let server = Server::start().await;
    let mut player = server.after(&["quest cellar seed 3"]).await;
    let mut paced = server.after(&["watch 1"]).await;
    let mut quick = server.after(&["pace off", "watch 1"]).await;
    player.types_all(&["none", "east", "hobbit", "resign"]).await;
    assert!(timed(quick.sees("gives up")).await < SECOND / 10);
    let began = Instant::now();
    let seen = paced.sees("gives up").await;
    assert!(is_about(began.elapsed(), 2.1), "{:?}", began.elapsed());
    assert_eq!(seen.matches("% to deliver.").count(), 3, "{seen}");
}

#[tokio::test(start_paused = true)]
async fn a_big_swing_is_called_out() {
    let server = Server::start().await;
    let opening = ["quest cellar seed 3", "none", "east", "hobbit weapon", "east", "hobbit"];
    let mut player = server.after(&opening).await;
    let mut watcher = server.after(&["watch 1"]).await;
    player.types_all(&["south", "hobbit"]).await;
    assert!(watcher.hears("goes south").await.contains("24% to deliver.\r\n"));
    assert!(watcher.hears("takes the code").await.contains("8% to deliver. Down 16 points!"));
}

#[tokio::test(start_paused = true)]
async fn past_the_budget_a_chance_is_skipped_and_the_move_is_shown_all_the_same() {
    let server = Server::start().await;
    let mut player = server.after(&["quest cellar seed 3"]).await;
    let mut watcher = server.after(&["watch 1"]).await;
    server.gate.app.crowds.analyst.book(2 * SECOND);
    player.types("elf").await;
    assert!(!watcher.hears("sets out").await.contains("Chance"));
    sleep(10 * SECOND).await;
    player.types("east").await;
    assert!(watcher.hears("goes east").await.contains("Chance"));
}

#[tokio::test(start_paused = true)]
async fn a_replay_plays_by_itself_until_it_is_paused() {
    let server = Server::start().await;
    let mut person = server.after(&["zero"]).await;
    person.types_all(&WIN_GAME01).await;
    person.types_all(&["replay", "play"]).await;
    assert!(is_about(timed(person.hears("Turn 2 of 3")).await, 1.5));
    person.types("pause").await;
    sleep(MINUTE).await;
    assert!(person.types("back").await.starts_with("Turn 1 of 3"));
}

#[tokio::test(start_paused = true)]
async fn quests_that_no_one_voted_in_are_gone_within_a_day() {
    let server = Server::with_house(Clock::SYSTEM).await;
    server.after(&["watch"]).await.hears("sets out").await;
    server.after(&["crowd"]).await;
    server.after(&["crowd", "elf"]).await.hears("sets out").await;
    sleep(30 * MINUTE).await;
    assert_eq!(server.count("games"), 3);

    let a_day_on = Clock(|| Timestamp::now() + SignedDuration::from_hours(23));
    let server = server.restart(Limits::default(), a_day_on).await;
    sleep(MINUTE).await;
    assert_eq!(["games", "courses", "moves"].map(|table| server.count(table)), [1, 1, 1]);
    assert!(server.join().await.types("watch 3").await.contains("elf1"));
}

#[tokio::test(start_paused = true)]
async fn a_held_vote_waits_two_minutes_for_the_room_and_no_longer() {
    let server = Server::start().await;
    let mut teacher = server.after(&["crowd cellar", "hold", "elf"]).await;
    sleep(MINUTE).await;
    assert!(teacher.types("hold").await.contains("held for 60 seconds"));
    assert!(is_about(timed(teacher.hears("sets out")).await, 60.0));
    assert!(teacher.types("hold").await.contains("Only the first vote"));

    teacher.types_all(&["crowd cellar", "hold", "elf", "hold off"]).await;
    assert!(is_about(timed(teacher.hears("sets out")).await, 0.0));
}

#[tokio::test(start_paused = true)]
async fn a_quest_that_had_a_vote_and_was_abandoned_goes_as_a_guests_game_does() {
    let limits = Limits { guest_days: Span(1.0), ..Limits::default() };
    let server = Server::with(limits, Clock::SYSTEM).await;
    server.after(&["crowd", "elf"]).await.hears("sets out").await;
    sleep(23 * 60 * MINUTE).await;
    assert_eq!(server.count("games"), 1);
    sleep(2 * 60 * MINUTE).await;
    assert_eq!(server.count("games"), 0);
}
