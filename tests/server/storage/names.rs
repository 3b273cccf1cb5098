//! A result keeps the name that it was played under, and a name keeps its owner.

use serde_json::json;

use super::{edit_database, exported};
use crate::accounts::{logged_in, returning};
use crate::harness::{Bot, GAME01, PASSWORD, Server, assert_has};
use crate::records::scores;

/// The guest gus wins race 1, as its game 2.
fn gus_wins_a_race(server: &Server) -> Bot {
    let mut gus = server.bot_named("gus");
    gus.does_all(["race zero game01", "start"].into_iter().chain(GAME01));
    gus
}

/// The name and the `account` on gus's result in the race, in the scores and in the export.
fn credits(server: &Server) -> [serde_json::Value; 3] {
    let mut viewer = server.bot();
    let race = viewer.does("watch 1").info("race").clone();
    assert_eq!(race["owner"], "gus");
    let best = viewer.does("scores game01").info("scores")["scores"][0].clone();
    let export = &exported(server, 2)[0];
    [
        json!([race["standings"][0]["player"], race["standings"][0]["account"]]),
        json!([best["player"], best["account"]]),
        json!([export["players"][0], export["accounts"][0]]),
    ]
}

#[test]
fn a_guests_result_keeps_its_name_and_does_not_pass_for_the_account_that_takes_it() {
    let mut server = Server::start();
    let code = gus_wins_a_race(&server).code;
    server.crash_and_restart();
    server.account("Gus");
    assert!(credits(&server).iter().all(|credit| *credit == json!(["gus", false])));
    for line in ["watch 1", "scores game01", "replay 2"] {
        assert_has(&server.join().types(line), "gus (guest)");
    }

    let mut back = server.bot();
    let welcome = back.does(&format!("resume {code}")).info("account").clone();
    assert_eq!([&welcome["name"], &welcome["lost_name"]], ["guest1", "gus"]);
    assert_has(welcome["text"].as_str().unwrap(), "The name gus was taken while you were away");
    assert!(server.bot().does(&format!("resume {code}")).info("account")["lost_name"].is_null());
}

#[test]
fn a_guest_is_told_when_another_guest_has_their_name() {
    let mut server = Server::start();
    let code = gus_wins_a_race(&server).code;
    server.crash_and_restart();
    let _other = server.bot_named("gus");
    assert_eq!(server.bot().does(&format!("resume {code}")).info("account")["lost_name"], "gus");
    assert!(credits(&server).iter().all(|credit| *credit == json!(["gus", false])));
}

#[test]
fn a_new_name_leaves_results_alone_and_registering_the_old_one_claims_them() {
    let server = Server::start();
    let mut gus = gus_wins_a_race(&server);
    gus.does("name august");
    assert_eq!(scores(&mut gus, "game01"), json!([[1, "gus", 4]]));
    gus.does_all(["register gus", PASSWORD, PASSWORD]);
    assert!(credits(&server).iter().all(|credit| *credit == json!(["gus", true])));
}

#[test]
fn of_many_who_ask_for_one_name_at_once_exactly_one_gets_it() {
    let server = Server::start();
    let mut bots: Vec<Bot> = (0..20).map(|_| server.bot()).collect();
    for name in ["ada", "bo", "cy", "dee"] {
        bots.iter_mut().for_each(|bot| bot.client.send(format!("name {name}\n")));
        let refused = bots.iter_mut().filter_map(|bot| bot.reply().error_code().map(drop));
        assert_eq!(refused.count(), 19);
    }
}

#[test]
fn a_setting_that_is_confirmed_as_another_blocks_you_is_stored() {
    let server = Server::start();
    let mut blocker = server.bot_named("ada");
    for number in 0..30 {
        let mut guest = server.bot_named(&format!("kim{number}"));
        guest.client.send("private on\n");
        blocker.does(&format!("block kim{number}"));
        assert_eq!(guest.reply().info("settings")["private"], true);
        guest.does("zero");
        let settings = returning(&server, &guest.code).does("colour on").info("settings").clone();
        assert_eq!(settings["private"], true, "round {number}");
    }
}

#[test]
fn an_account_opens_and_keeps_its_name_after_the_unicode_tables_change() {
    let mut server = Server::start();
    server.account("Zoë");
    server.stop(rustix::process::Signal::TERM);
    edit_database(&server, "UPDATE players SET small = 'other', capital = 'tables'");
    server.relaunch();
    server.bot().is_refused("name ZOË", "name_taken");
    logged_in(&server, "zoë");
}
