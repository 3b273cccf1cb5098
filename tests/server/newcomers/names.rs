//! Ordinary names are free, and a name works where an id does.

use crate::harness::{GAME01, Server, Setup, assert_has};

#[test]
fn names_that_differ_to_the_eye_are_different_names() {
    let server = Server::start();
    for (first, second) in [("Ian", "Lan"), ("Ella", "Elia"), ("Amie", "Arnie")] {
        let (_account, mut guest) = (server.account(first), server.bot_named(second));
        for name in [first, second] {
            let line = format!("history {}", name.to_uppercase());
            assert_eq!(guest.does(&line).info("history")["player"], name);
        }
    }
    server.bot().is_refused("name EIIa", "name_taken");
}

#[test]
fn a_labyrinths_file_takes_no_ones_name() {
    let server = Setup::new().file("labyrinths/hana.txt", "1,0,100,0,0").start();
    let mut hana = server.bot_named("hana");
    hana.does("zero");
    assert_has(&server.join().types("watch hana"), "'watch player hana' follows the player");
    let mut watcher = server.bot();
    watcher.does("watch player hana");
    assert_eq!(watcher.game(), hana.game());

    let mut other = server.bot();
    other.does_all(["quest hana", "resign"]);
    hana.does("resign");
    let refused = other.is_refused("replay hana", "usage");
    assert_has(&refused.all("error")[0].to_string(), "your game 2, or that player's game 1");
}

#[test]
fn a_name_works_where_an_id_does() {
    let server = Server::start();
    let (mut ada, mut bo) = (server.bot_named("ada"), server.bot_named("bo"));
    ada.does_all(["zero"].into_iter().chain(GAME01).chain(["quest", "resign"]));
    ada.does_all(["zero spark", "leave", "quest barrow", "leave"]);
    for (line, game) in [("resume SPARK", 3), ("resume quest", 4)] {
        assert_eq!(ada.does(line).info("game")["game"], game);
        ada.does("leave");
    }
    assert_eq!(ada.does("replay game01").all("scene")[0]["game"], 1);
    assert_eq!(bo.does("replay Ada steps").info("replay")["game"], 2);
    assert_eq!(bo.does_all(["leave", "review ada"]).info("review")["game"], 2);
    #[cfg(feature = "web")]
    assert_has(bo.does("link ada").info("link")["watch"].as_str().unwrap(), "/watch/4");
    assert_has(&String::from_utf8_lossy(&server.admin(&["export", "ada"]).stdout), r#""game":4"#);

    bo.is_refused("resume ada", "bad_resume");
    bo.is_refused("replay nobody", "usage");
    assert!(!server.admin(&["export", "nobody"]).status.success());
}

#[test]
fn a_name_finds_no_private_game() {
    let server = Server::start();
    let mut ada = server.bot_named("ada");
    ada.does_all(["private on", "zero"].into_iter().chain(GAME01));
    server.bot().is_refused("replay ada", "usage");
    assert_eq!(ada.does("replay ada").all("scene")[0]["game"], 1);
}
