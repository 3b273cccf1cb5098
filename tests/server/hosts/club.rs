//! A server's own name and words, and one that takes no guests.

use std::fs;

use serde_json::json;

use crate::harness::CommandExt;
use crate::harness::{PASSWORD, Server, Setup, assert_has, questline};
use crate::storage::{complaint, printed};

/// Restarts a server with `guests` as given.
pub(crate) fn take_guests(server: &mut Server, guests: bool) {
    let path = server.path("questline.toml");
    let config = fs::read_to_string(&path).unwrap().replace("guests = false\n", "");
    fs::write(path, if guests { config } else { format!("guests = false\n{config}") }).unwrap();
    server.crash_and_restart();
}

#[test]
fn the_name_and_the_motd_head_the_first_screen() {
    let server = Setup::new()
        .key("name", "Café Bombe")
        .key("motd", "Races at 8.\nlobby> Be kind.\n")
        .start();
    let screen = server.join().types("look");
    assert!(screen.starts_with("Café Bombe  "), "{screen}");
    assert!(screen.contains("\n\n  Races at 8.\n  lobby> Be kind.\n\n  1 quest"), "{screen}");
    let welcome = server.bot().does("look").info("welcome").clone();
    assert_eq!(
        json!([welcome["server"], welcome["motd"], welcome["guests"], welcome["name"]]),
        json!(["Café Bombe", "Races at 8.\nlobby> Be kind.", true, "guest2"])
    );
}

#[test]
fn a_name_or_a_motd_that_is_not_short_plain_text_stops_the_start() {
    let folder = tempfile::tempdir().unwrap();
    for (line, cause) in [
        ("name = ' '".into(), "1 to 40 characters"),
        (r#"name = "a\nb""#.into(), "one line"),
        (format!("motd = '{}'", "é".repeat(501)), "up to 500"),
        (format!(r#"motd = "{}""#, r"a\n".repeat(9)), "on 8 lines"),
        (r#"motd = "\u001b[2J""#.into(), "plain text"),
    ] {
        fs::write(folder.path().join("q.toml"), line).unwrap();
        let run = questline(folder.path())
            .args(["--config", "q.toml", "--listen", "127.0.0.1:0"])
            .run_in_time();
        assert_has(&complaint(run), cause);
    }
}

#[test]
fn without_guests_a_stranger_can_watch_and_nothing_of_them_is_stored() {
    let server = Setup::new().key("guests", false).start();
    assert_has(&server.join().types("look"), "only accounts play and talk. Type 'login NAME'");
    let made = printed(server.admin(&["add", "ada"]));
    let (mut ada, mut stranger) = (server.bot(), server.bot());
    ada.does_all(["login ada", made.trim_end().rsplit(',').next().unwrap(), "invite"]);

    let refused = "1,quest,zero,spark,rivals,daily zero,again,next,resume,invite,race zero,join 1 elf,\
                   join ada,rematch,say hi,tell ada hi,block ada,name bo,private on";
    refused.split(',').for_each(|line| drop(stranger.is_refused(line, "account")));
    stranger.does_all(["register bo", PASSWORD]);
    stranger.is_refused(PASSWORD, "account");
    stranger.does_all(["reader on", "chat off", "who", "games", "boards", "scores", "watch ada"]);
    stranger.is_refused("cheer hi", "account");
    let help = stranger.does_all(["leave", "help"]).info("help")["commands"].clone();
    let offers = |command: &str| help.as_array().unwrap().contains(&json!(command));
    assert!(offers("login"), "{help}");
    assert!(offers("watch"), "{help}");
    assert!(!offers("quest"), "{help}");
    assert!(!offers("register"), "{help}");

    let db = rusqlite::Connection::open(server.path("questline-data/questline.db")).unwrap();
    assert_eq!(
        db.query_row("SELECT group_concat(name) FROM players", [], |row| row.get(0)),
        Ok("ada".to_owned())
    );
    ada.does_all(["leave", "logout"]);
    ada.is_refused("zero", "account");
}

#[test]
fn a_guests_code_rests_while_guests_are_off_and_works_again_after() {
    let mut server = Server::start();
    let (mut gus, mut ada) = (server.bot(), server.account("ada"));
    gus.does("zero");
    let token = ada.does("token").info("token")["token"].as_str().unwrap().to_owned();
    take_guests(&mut server, false);

    let mut back = server.bot();
    back.is_refused(&format!("token {}", gus.code), "account");
    back.is_refused(&format!("resume {}", gus.code), "account");
    back.does(&format!("token {token}"));
    back.is_refused(&format!("resume {}", gus.code), "account");

    take_guests(&mut server, true);
    assert_eq!(server.bot().does(&format!("resume {}", gus.code)).prompt, "zero");
}
