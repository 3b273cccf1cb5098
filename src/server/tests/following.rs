//! Going on from one game to the next.

use super::*;

#[tokio::test(start_paused = true)]
async fn a_follower_sees_each_game_to_its_end_and_then_waits_for_the_next() {
    let server = Server::start().await;
    let mut watcher = server.after(&["watch"]).await;
    let mut player = server.join().await;
    for game in 1..=2 {
        player.types("zero game01").await;
        player.types_all(&WIN_GAME01).await;
        let seen = watcher.hears("Waiting for a game").await;
        assert!(seen.contains(&format!("(game {game})")), "{seen}");
        assert_eq!((seen.matches(" plays ").count(), seen.matches("well done").count()), (3, 1));
    }
}

#[tokio::test(start_paused = true)]
async fn a_deserted_game_stays_in_view_until_its_player_is_back_or_another_starts() {
    let server = Server::start().await;
    let mut ada = server.after(&["name ada", "zero game01"]).await;
    let mut watcher = server.after(&["watch"]).await;
    ada.types("leave").await;
    watcher.hears("ada has dropped out").await;
    assert!(watcher.types("look").await.contains("game01"));

    ada.types_all(&["resume", WIN_GAME01[0]]).await;
    let seen = watcher.hears("ada plays").await;
    assert!(seen.contains("ada is back"), "{seen}");
    assert!(!seen.contains("Watching"), "{seen}");

    ada.types("leave").await;
    watcher.hears("ada has dropped out").await;
    let _bo = server.after(&["name bo", "quest"]).await;
    watcher.hears("Watching bo").await;
}

#[tokio::test(start_paused = true)]
async fn following_a_player_or_a_labyrinth_passes_over_other_games() {
    let server = Server::start().await;
    let mut ada = server.after(&["name ada"]).await;
    let followers = [server.after(&["watch ada"]).await, server.after(&["watch barrow"]).await];
    let _bo = server.after(&["name bo", "quest cellar"]).await;
    ada.types("quest barrow").await;
    for mut follower in followers {
        assert!(follower.hears("Watching ").await.contains("Watching ada"));
    }
}

#[tokio::test(start_paused = true)]
async fn the_most_watched_game_is_chosen_and_watching_by_id_ends_in_the_lobby() {
    let server = Server::start().await;
    let mut older = server.after(&["zero"]).await;
    let _newer = server.after(&["zero"]).await;
    let mut by_id = server.after(&["watch 1"]).await;
    assert!(server.join().await.types("watch").await.contains("(game 1)"));
    older.types("resign").await;
    assert!(by_id.hears("back in the lobby").await.ends_with("lobby> "));
}

#[tokio::test(start_paused = true)]
async fn a_waiting_watcher_sees_a_game_as_soon_as_it_opens_to_them() {
    let server = Server::start().await;
    let mut watcher = server.after(&["name bo"]).await;
    let mut ada = server.after(&["name ada", "block bo", "zero"]).await;
    assert!(watcher.types("watch").await.contains("Waiting for a game"));
    ada.types("unblock bo").await;
    watcher.hears("Watching ada").await;

    ada.types_all(&["resign", "block bo", "invite"]).await;
    watcher.hears("Waiting for a game").await;
    let _cy = server.after(&["name cy", "join 2 elf"]).await;
    ada.send("leave\n").await;
    watcher.hears("Watching cy").await;
}

#[tokio::test(start_paused = true)]
async fn past_the_limit_on_notices_a_new_name_shows_nothing_at_all() {
    let server = Server::start().await;
    let mut player = server.after(&["zero"]).await;
    let mut watcher = server.after(&["watch"]).await;
    for number in 0..60 {
        player.types(&format!("name ada{number}")).await;
    }
    player.types("resign").await;
    let seen = watcher.sees("Bye Bye!").await;
    assert_eq!((seen.matches(" is now ").count(), seen.matches("watch> ").count()), (30, 30));
}
