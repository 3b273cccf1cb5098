//! What an owner and a referee can do to others, and how each way of ending is told.

use super::*;
use crate::class::results::results;
use crate::storage::edit_database;

#[test]
fn an_owner_who_races_cannot_remove_a_rival_who_is_done() {
    let server = server();
    let [mut ada, mut bo, _cy] = racing(&server, ["ada", "bo", "cy"], "zero square");
    bo.does(WIN);
    ada.is_refused("remove bo", "not_owner");
    ada.does("remove cy");
    assert_eq!(column(&standings(&mut ada), "player"), json!(["bo", "ada"]));
}

#[test]
fn a_clear_made_a_moment_ago_already_protects_a_rival() {
    let server = server();
    let [mut owner, mut bo] = racing(&server, ["owner", "bo"], "zero square");
    bo.does_all(PLOD);
    owner.is_refused("remove bo", "not_owner");
}

#[test]
fn a_race_that_cannot_be_read_stays_secret_and_does_not_stop_the_server() {
    let mut server = server();
    let [_owner, bo] = racing(&server, ["owner", "bo"], "zero square open");
    edit_database(&server, "UPDATE players SET settings = '{' WHERE name = 'owner'");
    server.crash_and_restart();
    let mut stranger = server.bot();
    stranger.is_refused("standings 1", "storage");
    stranger.is_refused(&format!("replay {}", bo.game()), "hidden");
}

#[test]
fn admitting_someone_who_had_won_brings_their_result_back() {
    let mut server = server();
    let [mut teacher, mut ada, _bo] =
        racing(&server, ["teacher", "ada", "bo"], "zero square referee");
    ada.does(WIN);
    teacher.does("remove ada");
    assert_eq!(results(&server, &["--race", "1"]), ["2 ada false 1 zero square removed 1  true"]);
    server.crash_and_restart();

    let [mut teacher, mut ada] = [teacher.code, ada.code].map(|code| resumed(&server, &code));
    teacher.does("admit ada");
    assert_eq!(ada.does("join 1").prompt, "watch");
    assert_eq!(column(&standings(&mut teacher), "outcome"), json!(["won", null]));
    assert_eq!(results(&server, &["--race", "1"]), ["2 ada false 1 zero square won 1 1 true"]);
}

#[test]
fn someone_removed_in_mid_game_and_admitted_starts_afresh_and_has_one_row() {
    let server = server();
    let [mut teacher, mut ada, _bo] =
        racing(&server, ["teacher", "ada", "bo"], "zero square referee");
    teacher.does_all(["remove ada", "admit ada"]);
    ada.does_all(["look", "join 1", WIN]);
    assert_eq!(results(&server, &["--race", "1"]), ["4 ada false 1 zero square won 1 1 true"]);
}

#[test]
fn a_referee_keeps_a_gathering_from_the_lobby_until_calling_it_off() {
    let server = server();
    let mut bots = ["teacher", "ada"].map(|name| server.bot_named(name));
    gather(&mut bots, "zero square referee");
    let [teacher, ada] = &mut bots;
    assert_has(teacher.does("leave").info("lobby")["text"].as_str().unwrap(), "still yours");
    assert_eq!(standings(ada)["owner"], "teacher");
    ada.is_refused("start", "not_owner");
    assert_eq!(teacher.does("resume").prompt, "wait");
    teacher.does_all(["leave", "finish"]);
    assert_has(result(ada)["text"].as_str().unwrap(), "called it off");
    assert_eq!(ada.does("look").prompt, "lobby");
    teacher.is_refused("resume", "not_found");

    teacher.does("race zero square referee");
    teacher.is_refused("start", "not_open");
    ada.does("join 2");
    teacher.does_all(["leave", "start"]);
    assert_eq!(ada.does("look").prompt, "zero");
}

#[test]
fn resigning_running_out_of_time_and_being_removed_are_three_outcomes() {
    for course in ["zero square", "quest cellar"] {
        let server = server();
        let [mut teacher, mut quitter, mut slow, mut pest] =
            racing(&server, ["teacher", "quitter", "slow", "pest"], &format!("{course} referee"));
        quitter.does("resign");
        teacher.does_all(["remove pest", "finish"]);

        let race = standings(&mut teacher);
        assert_eq!(column(&race, "outcome"), json!(["resigned", "out_of_time"]));
        assert_eq!(race["removed"], json!(["pest"]));
        let table = server.join().types("standings 1");
        for wanted in ["quitter resigned", "slow out of time", "Removed: pest."] {
            assert_has(&table, wanted);
        }
        let marks = results(&server, &["--race", "1"]);
        let racers =
            [(&mut quitter, "resigned"), (&mut slow, "out_of_time"), (&mut pest, "removed")];
        for ((bot, outcome), mark) in racers.into_iter().zip(marks) {
            assert_eq!(mark.split(' ').nth(6), Some(outcome));
            assert_eq!(
                bot.does_all(["look", "history"]).info("history")["games"][0]["outcome"],
                outcome
            );
            bot.does("replay");
            assert!([&bot.scene, &bot.scene["summary"]].iter().any(|it| it["outcome"] == outcome));
        }
    }
}

#[test]
fn a_removed_racer_is_out_of_the_races_talk() {
    let server = server();
    let [mut teacher, mut ada, mut pest] =
        racing(&server, ["teacher", "ada", "pest"], "zero square referee open");
    teacher.does("remove pest");
    for watched in ["watch 1", "watch ada"] {
        pest.does_all(["look", watched]);
        for line in ["say boo", "cheer boo"] {
            pest.is_refused(line, "blocked");
        }
        ada.does("say hello");
        assert!(pest.does("look").all("chat").is_empty());
    }
    assert!(teacher.does("look").all("chat").iter().all(|chat| chat["from"] == "ada"));
}
