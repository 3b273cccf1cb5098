//! The same race or table again.

use serde_json::json;

use super::*;

#[test]
fn two_who_ask_at_once_get_one_rematch_on_a_new_puzzle_and_the_third_is_told() {
    let server = server();
    server.bot().is_refused("rematch", "not_found");
    let mut bots = racing(&server, ["ada", "bo", "cy"], "zero new easy open minutes 5");
    let first = bots[0].scene["name"].clone();
    bots[0].does("leave");
    bots[0].is_refused("rematch", "unfinished");
    bots[0].does("resume");
    bots.iter_mut().for_each(|bot| drop(bot.does("resign")));
    let [mut ada, mut bo, mut cy] = bots;
    ada.client.send("rematch\n");
    bo.client.send("rematch\n");
    assert_eq!([ada.reply().prompt, bo.reply().prompt], ["wait", "wait"]);
    let told = cy.until(|news| news["topic"] == "invitation").pop().unwrap();
    assert_eq!((&told["occasion"], &told["game"]), (&json!("rematch"), &json!(5)));
    cy.does("rematch");
    let race = standings(&mut cy);
    assert_eq!(race["standings"].as_array().unwrap().len(), 3);
    assert!(race["name"] != first, "{race}");
    assert!(race["open"] == true, "{race}");
    assert!(race["minutes"] == 5.0, "{race}");
}

#[test]
fn a_refereed_races_rematch_is_the_referees_and_one_that_was_called_off_opens_again() {
    let server = server();
    let [mut teacher, mut ada] = racing(&server, ["teacher", "ada"], "zero square referee");
    ada.does(WIN);
    let refused = ada.is_refused("rematch", "not_owner");
    assert_has(refused.all("error")[0]["text"].as_str().unwrap(), "its referee, teacher");
    teacher.does_all(["rematch", "finish"]);
    let race = teacher.does("rematch").info("race").clone();
    assert_eq!((&race["refereed"], &race["name"]), (&json!(true), &json!("square")));
    ada.does("rematch");
    assert_eq!(standings(&mut ada)["owner"], "teacher");
}

#[test]
fn a_fellowship_gathers_again_across_a_restart_with_each_in_their_part() {
    let mut server = server();
    let [mut ada, mut bo, mut cy] = ["ada", "bo", "cy"].map(|name| server.bot_named(name));
    ada.does("invite barrow");
    bo.does("join 1 dwarf");
    cy.does("join 1 dwarf");
    ada.does_all(["start", "resign"]);
    bo.does("resign");
    cy.does_all(["resign", "zero", "resign", "rematch"]);
    assert_eq!(ada.does("name").info("invitation")["name"], "barrow");

    server.crash_and_restart();
    resumed(&server, &bo.code).does("rematch");
    let mut ada = resumed(&server, &ada.code);
    ada.does("rematch");
    let seats = ada.scene["seats"].as_array().unwrap().iter();
    let parts = Value::from_iter(seats.map(|seat| json!([seat["player"], seat["folk"]])));
    assert_eq!(parts, json!([["cy", "hobbit"], ["bo", "dwarf"], ["ada", "elf"]]));
}

#[test]
fn rivals_gather_again() {
    let server = server();
    let [mut ada, mut bo] = ["ada", "bo"].map(|name| server.bot_named(name));
    ada.does("rivals new");
    bo.does("join ada");
    ada.does_all(["start", "resign"]);
    bo.does_all(["resign", "rematch"]);
    ada.does("rematch");
    assert_eq!(
        (&ada.scene["kind"], &ada.scene["players"]),
        (&json!("rivals"), &json!(["bo", "ada"]))
    );
}

#[test]
fn a_game_that_expires_leaves_no_row_for_its_rematch() {
    let server = setup().limit("guest_days", 0.000_001).start();
    let rematches = || -> u32 {
        let db = rusqlite::Connection::open(server.path("questline-data/questline.db")).unwrap();
        db.query_row("SELECT count(*) FROM rematches", [], |row| row.get(0)).unwrap()
    };
    let [mut ada, mut bo] = ["ada", "bo"].map(|name| server.bot_named(name));
    ada.does("invite barrow");
    bo.does("join 1 dwarf");
    ada.does("start");
    bo.does_all(["resign", "rematch"]);
    assert_eq!(rematches(), 1);

    ada.does("leave");
    server.await_log("removed guests' abandoned games games=1");
    assert_eq!(rematches(), 0);
}
