//! Coming back from one day to the next.

use jiff::Timestamp;

use super::*;

/// At 18:00 UTC, this many days into 1970.
fn day<const DAY: i64>() -> Timestamp {
    Timestamp::from_second(DAY * 86_400 + 18 * 3_600).unwrap()
}

#[tokio::test(start_paused = true)]
async fn a_streak_grows_by_the_day_lasts_through_the_next_and_then_ends() {
    let mut server = Server::with(Limits::default(), Clock(day::<0>)).await;
    server.after(&["register ada", PASSWORD, PASSWORD, "daily zero", "resign"]).await;
    let days: [(Clock, &[&str], &str); 4] = [
        (Clock(day::<1>), &["daily quest", "resign"], "2 days in a row."),
        (Clock(day::<1>), &["daily zero", "resign", "daily"], "Your streak is 2 days."),
        (Clock(day::<2>), &["daily"], "Your streak is 2 days. The next ones come in 6 hours."),
        (Clock(day::<3>), &["daily"], "results\r\nThe next ones come in 6 hours."),
    ];
    for (clock, lines, wanted) in days {
        server = server.restart(Limits::default(), clock).await;
        let reply = server.after(&["login ada", PASSWORD]).await.types_all(lines).await;
        assert!(reply.contains(wanted), "{reply}");
    }
}
