//! Clients that read slowly, or not at all.

use super::{DIG, QUARRY, a_neighbour_plays, quarry};
use crate::harness::Setup;

#[test]
fn a_client_that_stops_reading_is_dropped() {
    let server = Setup::new().limit("unread_seconds", 0.3).start();
    let mut client = server.join();
    client.send("rules\n".repeat(5_000));
    server.await_log("stopped reading");
    assert!(client.read_to_end().matches("lobby> ").count() < 5_000);
    a_neighbour_plays(&server);
}

#[test]
fn a_watcher_who_fell_behind_is_told_and_gets_a_fresh_scene() {
    let server = Setup::new().file(QUARRY, quarry()).start();
    let (mut player, mut watcher) = (server.bot(), server.bot());
    player.does("zero quarry");
    watcher.does("watch");
    // Enough to fill the socket's buffers, and then the table's log.
    player.does_all([DIG; 800]);

    watcher.until(|object| object["topic"] == "skipped");
    assert_eq!(watcher.try_next().unwrap(), player.scene);
    player.does(DIG);
    watcher.until(|object| object["type"] == "scene");
    assert_eq!(watcher.scene, player.scene);
}
