//! `questline admin delete`.

use std::fs;

use rusqlite::Connection;
use rustix::process::Signal;
use serde_json::json;

use super::{DATABASE, RECENT_WRITES, column, complaint, edit_database, printed};
use crate::accounts::logged_in;
use crate::class::results::results;
use crate::class::submissions::{BOARD, MAZE, submits};
use crate::harness::{Bot, GAME01, PASSWORD, Server, Setup, assert_has};

/// Long enough that no hash spells it by chance.
const NAME: &str = "Wilhelmina";
/// The columns that hold a player's id.
const PLAYER_COLUMNS: [&str; 3] = ["player", "owner", "blocked"];
/// Those in which a deleted player's id stays, so that others' games are whole.
const KEPT: [&str; 3] = ["racers.player", "races.owner", "seats.player"];
/// Those that have a row only while the server has yet to act on it.
const QUEUES: [&str; 3] = ["changed_passwords.player", "deleted_names.player", "deletions.player"];

/// Every such column in the schema, and whether player 1 is in it.
fn mentions(server: &Server) -> Vec<(String, bool)> {
    let db = Connection::open(server.path(DATABASE)).unwrap();
    let sql = "SELECT t.name, c.name FROM sqlite_schema t, pragma_table_info(t.name) c
               WHERE t.type = 'table' ORDER BY 1, 2";
    let mut query = db.prepare(sql).unwrap();
    let columns = query.query_map([], |row| <(String, String)>::try_from(row)).unwrap();
    let columns = columns.flatten().filter(|(_, column)| PLAYER_COLUMNS.contains(&&**column));
    let mention = |(table, column)| {
        let sql = format!("SELECT EXISTS (SELECT 1 FROM {table} WHERE {column} = 1)");
        (format!("{table}.{column}"), db.query_row(&sql, [], |row| row.get(0)).unwrap())
    };
    columns.map(mention).collect()
}

fn is_in_the_files(server: &Server, text: &str) -> bool {
    let bytes =
        [DATABASE, RECENT_WRITES].map(|file| fs::read(server.path(file)).unwrap_or_default());
    let bytes = bytes.concat().to_ascii_lowercase();
    bytes.windows(text.len()).any(|window| window == text.to_lowercase().as_bytes())
}

fn finish_race(racers: [&mut Bot; 2]) {
    for racer in racers {
        racer.does("look");
        racer.does("5 0 0");
        racer.types("leave");
    }
}

/// Player 1, who is in every table, and `bo`, who has played games 2 and 4 with or after them.
fn a_life(server: &Server) -> [Bot; 2] {
    let (mut her, mut bo) = (server.account(NAME), server.account("bo"));
    her.does("token");
    submits(&mut her, "secret-title", BOARD);
    her.does_all([&format!("zero {NAME}/secret-title"), "5 0 0"]);
    bo.does_all([&format!("zero {NAME}/secret-title"), "5 0 0"]);
    her.does(&format!("race zero {NAME}/secret-title"));
    bo.does("join 3");
    her.does("start");
    bo.until(|object| object["type"] == "scene");
    finish_race([&mut her, &mut bo]);
    edit_database(
        server,
        "INSERT INTO keys (fingerprint, player) VALUES (x'00', 1);
         INSERT INTO ratings VALUES (1, 'rivals', 1000, 1, 1, 0); INSERT INTO admissions VALUES (3, 1);
         INSERT INTO class_rows (class, place, player, cells) VALUES (1, 0, 1, '[\"Wilhelmina\"]');
         INSERT INTO work (assignment, player) VALUES (1, 1); INSERT INTO unused_slips VALUES (1);
         INSERT INTO blocks VALUES (1, 9), (9, 1); INSERT INTO bans VALUES (1, '192.0.2.77');",
    );
    [her, bo]
}

#[test]
fn nothing_of_them_is_left_in_any_table_or_file_whether_or_not_the_server_runs() {
    for is_running in [true, false] {
        let mut server = Server::start();
        let _players = a_life(&server);
        for (column, is_there) in mentions(&server) {
            assert!(is_there || QUEUES.contains(&&*column), "give this test a row in {column}");
        }
        if !is_running {
            server.stop(Signal::TERM);
        }
        printed(server.admin(&["delete", "wilhelmina", "--yes"]));
        for (column, is_there) in mentions(&server) {
            assert_eq!(is_there, KEPT.contains(&&*column), "{column}");
        }
        for text in [NAME, "secret-title", "192.0.2.77"] {
            assert!(!is_in_the_files(&server, text), "{text}");
        }
        let left = [
            "2 bo true  zero [deleted] won 1  true",
            "4 [deleted] false 3 zero [deleted] won 1 1 true",
            "5 bo true 3 zero [deleted] won 1 2 true",
        ];
        assert_eq!(results(&server, &[]), left);
        assert_has(&complaint(server.admin(&["delete", "guest1"])), "nothing is stored");

        if !is_running {
            server.relaunch();
        }
        let mut newcomer = server.bot();
        newcomer.does("replay 4");
        assert_eq!(newcomer.scene["players"], json!(["[deleted]"]));
        newcomer.does(&format!("login {NAME}"));
        newcomer.is_refused(PASSWORD, "bad_login");
        assert_eq!(server.account(NAME).does("history").info("history")["games"], json!([]));
    }
}

#[test]
fn without_yes_it_only_says_what_would_go_and_what_would_not() {
    let server = Server::start();
    server.bot_named("wilhelmina").does_all(["zero game01", "resign", "name other"]);
    let mut her = server.account(NAME);
    her.does_all(["token", "zero game01", "resign", "zero game01"]);
    let told = printed(server.admin(&["delete", NAME]));
    for words in ["account Wilhelmina", "1 token 2 solo games", "same name: guest1", "backups"] {
        assert_has(&told, words);
    }
    her.does("0 0 0");
    assert_eq!(results(&server, &[]).len(), 2);
}

#[test]
fn they_are_sent_away_and_the_games_that_they_were_in_go_on() {
    let server = Server::start();
    let (mut her, mut bo, mut cy) = (server.bot_named(NAME), server.bot_named("bo"), server.bot());
    her.does("race zero game01 rounds 2");
    cy.does("join 1");
    her.does_all(["start", "leave", "invite cellar"]);
    bo.does("join 4 dwarf");
    her.does("start");
    let code = her.code.clone();

    printed(server.admin(&["delete", NAME, "--yes"]));
    her.until(|object| object["reason"] == "deleted");
    server.bot().is_refused(&format!("resume {code}"), "bad_resume");
    bo.does("look");
    assert!(!bo.scene.to_string().contains(NAME));
    bo.finishes_quest();

    cy.does_all(["look", "resign", "start"]);
    let race = cy.does("standings");
    let standings = &race.info("race")["standings"];
    assert_eq!(column(standings, "outcome"), json!(["resigned", null]));
    assert_eq!(standings[0]["player"], "[deleted]");
    assert!(!is_in_the_files(&server, NAME));
}

#[test]
fn a_watched_solo_game_ends_and_a_gathering_passes_on() {
    let server = Server::start();
    let (mut her, mut bo, mut cy) = (server.account(NAME), server.bot_named("bo"), server.bot());
    her.does("race zero game01 referee");
    bo.does("join 1");
    // A new connection is in the lobby, and the race stays hers.
    let mut her = logged_in(&server, NAME);
    her.does("zero game01");
    cy.does("watch 2");
    printed(server.admin(&["delete", NAME, "--yes"]));
    cy.until(|object| object["outcome"] == "resigned");
    cy.is_refused("replay 2", "not_found");
    assert_eq!(bo.does("standings").info("race")["owner"], "bo");
    bo.does("start");
}

#[test]
fn a_computer_takes_their_seat_in_rivals() {
    let server = Setup::new().limit("round_seconds", 0).start();
    let (mut her, mut bo) = (server.account(NAME), server.bot_named("bo"));
    her.does("rivals new");
    bo.does("join 1");
    her.does_all(["start 2", "stay"]);
    printed(server.admin(&["delete", NAME, "--yes"]));
    bo.until(|object| object["event"] == "taken_over");
    bo.does_all(["stay", "resign", "replay 1"]);
    assert!(!printed(server.admin(&["export", "1"])).contains(NAME));
}

#[test]
fn their_name_leaves_live_games_on_their_submission_and_the_summaries() {
    let server = Server::start();
    let (mut her, mut bo, mut cy) = (server.account(NAME), server.bot_named("bo"), server.bot());
    submits(&mut her, "maze", MAZE);
    her.does_all(["quest cellar", "resign"]);
    bo.does_all([&format!("quest {NAME}/maze"), "resign", &format!("invite {NAME}/maze"), "start"]);
    cy.does_all([&format!("race quest {NAME}/maze"), "start"]);
    printed(server.admin(&["delete", NAME, "--yes"]));

    for bot in [&mut bo, &mut cy] {
        bot.does("look");
        let shown = ["games", "look", "resign", "history"].map(|line| bot.does(line));
        assert!(!format!("{shown:?}").contains(NAME), "{shown:#?}");
        bot.is_refused("rematch", "not_found");
    }
    let summaries = fs::read_to_string(server.path("questline-data/fellowship.txt")).unwrap();
    assert!(!summaries.contains(NAME), "{summaries}");
    assert_has(&summaries, "Game 1: cellar, played by [deleted],");
    assert_has(&summaries, "Game 2: [deleted], played by bo,");
    assert_has(&summaries, "Game 3: [deleted], played by bo,");
}

#[test]
fn a_guest_is_found_by_a_name_that_they_have_played_under() {
    let server = Server::start();
    let mut guest = server.bot_named("Quill");
    guest.does_all(["zero game01"].into_iter().chain(GAME01).chain(["name Inky"]));
    assert_has(&printed(server.admin(&["delete", "quill", "--yes"])), "renamed to Inky");
    assert_eq!(server.bot().does("scores game01").info("scores")["scores"], json!([]));
}

#[test]
fn a_former_name_deletes_no_account_and_a_namesake_keeps_theirs() {
    let server = Server::start();
    let mut first = server.bot_named("sam");
    first.does_all(["quest cellar", "resign", "register samantha", PASSWORD, PASSWORD]);
    let mut second = server.bot_named("sam");
    second.does_all(["quest cellar", "resign"]);
    printed(server.admin(&["delete", "sam", "--yes"]));
    assert_has(&complaint(server.admin(&["delete", "sam", "--yes"])), "samantha once played");

    let summaries = fs::read_to_string(server.path("questline-data/fellowship.txt")).unwrap();
    assert_has(&summaries, "Game 1: cellar, played by sam,");
    assert_has(&summaries, "Game 2: cellar, played by [deleted],");
    first.does("history");
}

#[test]
fn deleting_a_guest_leaves_the_submissions_of_an_account_that_has_taken_their_name() {
    let server = Server::start();
    server.bot_named(NAME).does_all(["quest cellar", "resign", "name Inky"]);
    let mut her = server.account(NAME);
    submits(&mut her, "maze", MAZE);
    her.does_all([&format!("quest {NAME}/maze"), "resign"]);
    printed(server.admin(&["delete", "Inky", "--yes"]));

    let summaries = fs::read_to_string(server.path("questline-data/fellowship.txt")).unwrap();
    assert_has(&summaries, "Game 1: cellar, played by [deleted],");
    assert_has(&summaries, &format!("Game 2: {NAME}/maze, played by {NAME},"));
}
