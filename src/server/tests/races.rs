//! A race's clock, and how often it speaks.

use jiff::{SignedDuration, Timestamp};
use protocol::Code;
use tokio::time::sleep;

use super::*;
use crate::cost::Payer;
use crate::ids::GameId;

const SECOND: Duration = Duration::from_secs(1);

/// The real time that a test takes shows in a race's clock, which is read from the date.
fn assert_about(took: Duration, expected: Duration) {
    assert!(took.abs_diff(expected) < 5 * SECOND, "{took:?} is not {expected:?}");
}

#[tokio::test(start_paused = true)]
async fn a_round_gives_two_warnings_and_ends_on_time() {
    let server = Server::with(Limits::default(), Clock(|| Timestamp::UNIX_EPOCH)).await;
    let mut ada = server.after(&["race zero minutes 5 rounds 2"]).await;
    for round in 1..=2 {
        assert!(ada.types("start").await.contains("5:00 left"));
        assert_about(timed(ada.hears("1 minute left.")).await, 4 * MINUTE);
        assert_about(timed(ada.hears("10 seconds left.")).await, 50 * SECOND);
        assert_about(timed(ada.sees("Time is up")).await, 10 * SECOND);
        ada.hears(if round == 1 { "'start' begins round 2" } else { "'rematch'" }).await;
    }
}

#[tokio::test(start_paused = true)]
async fn an_earlier_rounds_limit_does_not_end_the_next() {
    let server = Server::start().await;
    let mut ada = server.after(&["race quest minutes 5 rounds 2", "start", "resign"]).await;
    sleep(3 * MINUTE).await;
    ada.types("start").await;
    assert_about(timed(ada.sees("Time is up")).await, 5 * MINUTE);
}

#[tokio::test(start_paused = true)]
async fn a_round_that_ends_early_leaves_no_task_and_no_deadline() {
    let server = Server::start().await;
    let mut ada = server.after(&["race quest minutes 200 rounds 9"]).await;
    let tasks = || tokio::runtime::Handle::current().metrics().num_alive_tasks();
    let before = tasks();
    for ending in ["finish", "resign", "finish"] {
        ada.send(&format!("start\n{ending}\n")).await;
        ada.sees("'start' begins round").await;
        sleep(MINUTE).await;
    }
    assert!(tasks() <= before, "{} tasks, from {before}", tasks());
    let db = rusqlite::Connection::open(server.folder.path().join("questline.db")).unwrap();
    let due: Option<i64> = db.query_row("SELECT due FROM races", [], |row| row.get(0)).unwrap();
    assert_eq!(due, None);
}

#[tokio::test]
async fn a_start_that_waits_for_its_board_holds_nothing_up_and_checks_again() {
    let server = Server::start().await;
    let _ada = server.after(&["race zero new easy rounds 2", "start", "resign"]).await;
    let App { races, catalog, identities, .. } = &*server.gate.app;
    let live = races.get(GameId(1)).unwrap();
    let owner = &identities.online.get(live.race().owner).unwrap();
    let (release, released) = std::sync::mpsc::channel::<()>();
    let finish = async {
        let finished = timeout(MINUTE, races.finish(&live, owner)).await;
        drop(release);
        finished
    };
    let (_, started, finished) = tokio::join!(biased; catalog.generator.run(&Payer::SERVER, move || released.recv()), races.start(&live, owner), finish);
    assert!(matches!(finished, Ok(Ok(()))));
    assert_eq!(started.unwrap_err().code, Code::WrongPlace);
}

#[tokio::test(start_paused = true)]
async fn the_clock_runs_while_the_server_is_down() {
    let limits = Limits::default;
    let server = Server::with(limits(), Clock(|| Timestamp::UNIX_EPOCH)).await;
    server.after(&["race zero minutes 5", "start"]).await;
    server.after(&["race zero minutes 2", "start"]).await;
    let later = Clock(|| Timestamp::UNIX_EPOCH + SignedDuration::from_mins(3));
    let server = server.restart(limits(), later).await;
    let mut watcher = server.join().await;
    assert!(watcher.types("standings 3").await.contains("Race 3 is over"));
    assert!(watcher.types("watch 1").await.contains("2:00 left"));
    assert_about(timed(watcher.sees("Race 1 is over")).await, 2 * MINUTE);
}

#[tokio::test(start_paused = true)]
async fn thirty_who_join_over_a_minute_take_a_few_lines() {
    let server = Server::start().await;
    let mut teacher = server.after(&["race zero referee"]).await;
    let mut pupils = Vec::new();
    for host in 2..32 {
        let mut pupil = server.join_from(host).await;
        pupil.types("join 1").await;
        pupils.push(pupil);
        sleep(2 * SECOND).await;
    }
    let screen = teacher.sees("30 racers").await;
    assert!(screen.matches("Race 1:").count() <= 7, "{screen}");
}

#[tokio::test(start_paused = true)]
async fn many_moves_make_few_updates_and_the_last_is_not_lost() {
    let server = Server::start().await;
    let mut ada = server.after(&["name ada", "race zero", "start"]).await;
    let (mut bot, mut person) = (server.join().await, server.after(&["watch 1"]).await);
    bot.send("json\nwatch 1\n").await;
    bot.sees(r#""prompt":"watch""#).await;
    let took = timed(async {
        for _ in 0..25 {
            ada.types_all(&[WIN_GAME01[0], "restart"]).await;
            sleep(SECOND / 10).await;
        }
        ada.types_all(&WIN_GAME01[..2]).await;
    })
    .await;
    let updates = bot.sees(r#""spent":3"#).await.matches(r#""topic":"race""#).count();
    assert!((2..=4 * (took.as_secs() as usize + 1)).contains(&updates), "{updates} in {took:?}");
    let screen = person.sees("%.").await;
    assert!(screen.contains("Race 1, 0:0"), "{screen}");
    assert!(screen.contains(" in. ada "), "{screen}");
}
