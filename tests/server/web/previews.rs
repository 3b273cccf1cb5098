//! What a chat shows for a game's link.

use super::get;
use crate::games::coaching::within_one_day;
use crate::harness::{GAME01, Server, Setup, assert_has};

/// Its title and its line.
fn preview(server: &Server, path: &str) -> [String; 2] {
    let page = get(server, path, "");
    ["title", "description"].map(|property| {
        let (_, rest) = page.text().split_once(&format!(r#""og:{property}" content=""#)).unwrap();
        rest.split_once('"').unwrap().0.into()
    })
}

#[test]
fn it_says_what_is_happening() {
    let server = Server::start();
    let mut ada = server.bot_named("ada");
    ada.does_all(["quest cellar seed 3", "elf", "east"]);
    let line = "Live now: after 1 move, a troll attacks. Come and watch.";
    assert_eq!(preview(&server, "/watch/1"), ["ada in Fellowship of Code: cellar", line]);
    ada.does_all(["leave", "zero"].into_iter().chain(GAME01));
    assert_eq!(preview(&server, "/watch/1")[1], "It is put aside for now.");
    assert_eq!(preview(&server, "/watch/2")[1], "Won in 4 steps. Watch the replay.");
    ada.does("race zero spark");
    let line = "It is gathering, with 1 racer so far. Come and join.";
    assert_eq!(preview(&server, "/join/3"), ["ada's race in Set All to Zero: spark", line]);
    server.bot().does("crowd cellar");
    assert_has(&preview(&server, "/watch/4")[1], "Come and vote");
}

#[test]
fn a_private_games_page_is_that_of_no_game_and_todays_daily_gives_nothing_away() {
    within_one_day(|| {
        let server = Server::start();
        let mut ada = server.bot_named("ada");
        ada.does_all([
            "daily zero",
            "resign",
            "private on",
            "zero",
            "leave",
            "daily quest",
            "leave",
        ]);
        ada.does("race zero");
        let unused = get(&server, "/watch/99", "").body;
        for id in 2..=4 {
            assert_eq!(get(&server, &format!("/watch/{id}"), "").body, unused, "{id}");
        }
        assert_eq!(preview(&server, "/watch/1")[0], "Today's daily in Set All to Zero");
        assert!(!get(&server, "/watch/1", "").text().contains("ada "));
    });
}

#[test]
fn a_hosts_words_stay_text() {
    let server = Setup::new().key("name", r#""><script>&"#).start();
    let page = get(&server, "/watch/1", "");
    assert_has(page.text(), r#"content="&quot;&gt;&lt;script&gt;&amp;">"#);
    assert!(!page.text().contains("<script>"));
}
