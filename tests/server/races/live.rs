//! What racers and watchers see of a race while it runs.

use serde_json::json;

use super::*;
use crate::harness::Client;

/// The first update in which `player` has got somewhere.
fn progress_of(bot: &mut Bot, player: &str) -> Vec<Value> {
    let has_advanced = |racer: &Value| racer["player"] == player && racer["progress"] != 0;
    bot.until(|news| news["standings"].as_array().is_some_and(|all| all.iter().any(has_advanced)))
}

#[test]
fn racers_and_watchers_see_progress_and_time_but_no_move() {
    let server = server();
    let [mut ada, mut bo] = racing(&server, ["ada", "bo"], "zero square minutes 5");
    let mut watcher = server.bot();
    watcher.does("watch 1");
    ada.does(PLOD[3]);
    for bot in [&mut bo, &mut watcher] {
        let told = progress_of(bot, "ada");
        assert!(bot.was_news, "{told:#?}");
        assert!(told.iter().all(|news| news["topic"] == "race"), "{told:#?}");
        let race = told.last().unwrap();
        assert_eq!(
            (column(race, "progress"), column(race, "spent")),
            (json!([30, 0]), json!([1, 0]))
        );
        assert_eq!(race["puzzle"]["board"][1], json!([1, 1, 0, 0]));
        let (gone, left) =
            (race["seconds"].as_f64().unwrap(), race["seconds_left"].as_f64().unwrap());
        assert!(gone > 0.0, "{race}");
        assert!((gone + left - 300.0).abs() < 1.0, "{race}");
    }
}

#[test]
fn progress_outlasts_a_crash_and_a_racer_sees_it_with_their_own_screen() {
    let mut server = server();
    let [mut ada, bo] = racing(&server, ["ada", "bo"], "zero square");
    ada.does_all(PLOD[..2].iter().copied());
    server.crash_and_restart();
    assert_has(&server.join().types(&format!("resume {}", bo.code)), "in. ada 50%.");
}

#[test]
fn only_the_answer_to_standings_is_not_marked_as_news() {
    let server = server();
    let mut bots: Vec<Bot> = (0..30).map(|_| server.bot()).collect();
    gather(&mut bots, "zero square");
    let owner = &mut bots[0];
    owner.client.send("standings\n");
    let mut answers = Vec::new();
    while let Some(object) = owner.try_next().filter(|object| object["type"] != "prompt") {
        answers.extend((!owner.was_news).then_some(object));
    }
    assert_eq!(answers.len(), 1);
    assert_eq!(answers[0]["standings"].as_array().unwrap().len(), 30);
}

#[test]
fn say_reaches_the_whole_race_and_a_private_racers_only_those_in_it() {
    let server = server();
    let [mut teacher, mut ada, mut bo, mut cy] =
        racing(&server, ["teacher", "ada", "bo", "cy"], "zero square referee");
    let [mut watcher, mut stranger] = [server.bot(), server.bot()];
    watcher.does("watch 1");
    cy.does(WIN);
    ada.does("say so close");
    teacher.does("say one minute");
    bo.does_all(["private on", "say psst"]);
    let heard = |bot: &mut Bot| -> Value {
        bot.does("name").all("chat").iter().map(|chat| chat["text"].clone()).collect()
    };
    assert_eq!(heard(&mut cy), json!(["so close", "one minute", "psst"]));
    assert_eq!(heard(&mut watcher), json!(["so close", "one minute"]));
    assert_eq!(heard(&mut stranger), json!([]));
}

#[test]
fn an_open_races_watchers_see_the_moves_unless_they_are_racing_or_blocked() {
    let server = server();
    let [mut ada, mut bo] = racing(&server, ["ada", "bo"], "zero square open");
    let (mut watcher, mut pest, mut person) =
        (server.bot(), server.bot_named("pest"), server.join());
    ada.does("block pest");
    pest.is_refused("watch 1", "blocked");
    ada.does("unblock pest");
    bo.does("block pest");
    pest.does("watch 1");
    watcher.does("watch 1");
    person.types("watch 1");
    ada.does_all(["leave", "watch 1"]);
    bo.does(PLOD[1]);
    let played = watcher.until(|news| news["event"] == "played").pop().unwrap();
    assert_eq!((&played["player"], &played["col"]), (&json!("bo"), &json!(1)));
    person.sees("bo: Bomb 5 at row 0, column 1.");
    for bot in [&mut ada, &mut pest] {
        assert!(progress_of(bot, "bo").iter().all(|news| news["type"] != "event"));
    }
}

#[test]
fn a_racer_who_leaves_cannot_look_up_the_answer() {
    let server = server();
    let mut earlier = server.bot();
    earlier.does_all(["race zero square", "start", WIN, "zero square"]);
    let [mut ada, mut bo] = ["ada", "bo"].map(|name| server.bot_named(name));
    ada.does("race zero square open");
    bo.does("join 4");
    ada.does_all(["start", "leave"]);
    bo.does_all(["look", WIN]);
    for line in ["replay 2", "review 2", "watch 3", "replay 6"] {
        ada.is_refused(line, "in_race");
    }
    let podium = ada.does("podium 1").info("podium").clone();
    assert!(podium["winner"].is_null(), "{podium}");
    assert!(podium["best"].is_null(), "{podium}");
    ada.does("zero square");
    ada.is_refused("hint", "in_race");
    ada.does_all(["leave", "resume 5", "resign", "replay 2", "zero game01", "hint"]);
}

#[test]
fn a_new_puzzle_is_shown_only_from_the_start_and_played_nowhere_else_until_the_end() {
    let server = server();
    let mut bots = ["ada", "bo"].map(|name| server.bot_named(name));
    gather(&mut bots, "zero new easy");
    let gathering = standings(&mut bots[0]);
    assert_eq!((&gathering["level"], &gathering["puzzle"]), (&json!("easy"), &Value::Null));
    start(&mut bots);
    let [mut ada, bo] = bots;
    assert_eq!(ada.scene["board"], bo.scene["board"]);
    ada.does("resign");
    ada.is_refused(&format!("zero {}", gathering["name"].as_str().unwrap()), "not_found");
    ada.is_refused("again", "hidden");
    ada.does_all(["finish", "again"]);
    assert_eq!((&ada.scene["board"], &ada.scene["race"]), (&bo.scene["board"], &Value::Null));
}

#[test]
fn sixty_four_fit_one_screen_and_a_reader_gets_pages() {
    let server = server();
    let mut bots: Vec<Bot> =
        (0..64).map(|n| server.bot_named(&format!("p{n}-with-a-long-name"))).collect();
    gather(&mut bots, "zero square");
    start(&mut bots);
    bots[40].does(WIN);
    bots[50].does("resign");
    bots[60].does(PLOD[0]);
    let fits =
        |screen: &str| screen.lines().count() <= 24 && screen.lines().all(|it| it.len() < 80);
    let mut person: Client = server.join();
    let screen = person.types("standings 1");
    assert!(fits(&screen), "{screen}");
    assert!((0..64).all(|n| screen.contains(&format!(" p{n}-"))), "{screen}");
    for cell in ["1 p40-with~ 1", "p50-with~ out", "p60-with~ 30%"] {
        assert_has(&screen, cell);
    }
    person.types("reader on");
    let first = person.types("standings 1");
    assert!(fits(&first), "{first}");
    assert_has(&first, "'standings 1 page 2' shows more.");
    assert_has(&person.types("standings 1 page 4"), "p50-with-a-long-name: resigned");
    assert_has(&person.types("standings 1 page 5"), "There is no page 5.");
}

#[test]
fn the_podium_sets_the_winners_best_attempt_beside_the_best_possible() {
    let server = server();
    let [mut ada, mut bo] = racing(&server, ["ada", "bo"], "zero square");
    ada.does_all([PLOD[3], "restart"].into_iter().chain(PLOD).chain(["yes", PLOD[2], "resign"]));
    ada.is_refused("podium", "unfinished");
    bo.does("resign");
    let podium = server.bot().does("podium ada").info("podium").clone();
    let lines = |plan: &Value| {
        Value::from_iter(plan["moves"].as_array().unwrap().iter().map(|it| it["move"].clone()))
    };
    assert_eq!((lines(&podium["winner"]), lines(&podium["best"])), (json!(PLOD), json!([WIN])));
    assert_eq!(
        (podium["places"].as_array().unwrap().len(), &podium["best"]["proven"]),
        (1, &json!(true))
    );
    assert_has(
        &server.join().types("podium 1"),
        "move ada, in 4 steps best possible, in 1 step 1 5 0 0 4 0 0",
    );
}

#[test]
fn an_id_or_a_name_that_leads_to_a_race_says_so() {
    let server = server();
    let [mut ada, mut bo, mut cy] = racing(&server, ["ada", "bo", "cy"], "zero square");
    ada.does(WIN);
    bo.does("leave");
    let mut person = server.join();
    assert_has(&person.types("replay 1"), "1 is a race, and it is not over. 'watch 1'");
    assert_has(&person.types("watch ada"), "ada is done in race 1 (won in 1 step).");
    let screen = person.types("watch bo");
    assert_has(&screen, "bo is away from race 1, and may come back. Race 1 is running");
    assert_eq!(server.bot().does("watch bo").info("watch")["game"], Value::Null);
    assert_eq!(server.bot().does("standings cy").info("race")["race"], 1);
    cy.does("resign");
    ada.does("finish");
    assert_has(&server.join().types("review 1"), "'podium 1' shows the winner's play");
}

#[test]
fn races_lists_a_players_own_and_standings_shows_any_that_is_not_private() {
    let server = server();
    let [mut teacher, mut ada] = racing(&server, ["teacher", "ada"], "zero square referee");
    ada.does(WIN);
    teacher.does_all(["private on", "race quest"]);
    let listed = teacher.does("races").info("races")["races"].clone();
    assert_eq!(
        (&listed[0]["stage"], &listed[1]["winners"]),
        (&json!("gathering"), &json!(["ada"]))
    );
    assert_eq!(ada.does("races").info("races")["races"][0]["rank"], 1);
    assert_eq!(ada.does("standings 1").info("race")["over"], true);
    for line in ["standings 3", "standings 99", "standings teacher", "podium 3"] {
        ada.is_refused(line, "not_found");
    }
}

#[test]
fn time_runs_out_across_a_restart_with_no_one_at_the_race() {
    let mut server = server();
    let mut ada = server.bot();
    ada.does_all(["race zero square minutes 0.03", "start"]);
    server.crash_and_restart();
    server.await_log("outcome=\"out_of_time\"");
    assert_eq!(server.bot().does("standings 1").info("race")["over"], true);
}
