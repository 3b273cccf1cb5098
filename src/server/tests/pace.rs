//! Floods and guesses are slowed by just so much.

use super::*;

#[tokio::test(start_paused = true)]
async fn after_a_burst_of_200_lines_come_20_a_second() {
    let server = Server::start().await;
    let mut client = server.join().await;
    assert_eq!(timed(client.types_all(&["name"; 201])).await, Duration::ZERO);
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
