//! `race rivals`: a series at tables that are drawn afresh each round.

use std::collections::BTreeSet;
use std::thread;

use serde_json::{Value, json};

use super::{duel, play_out, server};
use crate::harness::{Bot, Server, Setup, assert_has};
use crate::storage::column;

/// A referee, and so many bots who have entered race 1.
fn gathering(server: &Server, terms: &str, count: usize) -> (Bot, Vec<Bot>) {
    let mut referee = server.bot_named("teach");
    referee.does(&format!("race rivals {terms} referee"));
    let enter = |number| {
        let mut bot = server.bot_named(&format!("bot{number}"));
        bot.does("join 1");
        bot
    };
    (referee, (0..count).map(enter).collect())
}

fn sit_down(bot: &mut Bot) {
    let earlier = bot.scene["game"].clone();
    bot.until(|it| it["type"] == "scene" && it["game"] != earlier);
}

fn start(referee: &mut Bot, bots: &mut [Bot]) {
    referee.does("start");
    bots.iter_mut().for_each(sit_down);
}

/// Follows the standing order to the end of the game.
fn play(bot: &mut Bot) {
    let name = bot.does("json").info("name")["name"].clone();
    let mut answered = Value::Null;
    while bot.scene["phase"] != "over" {
        if bot.scene["seq"] != answered && bot.scene["turn"].as_array().unwrap().contains(&name) {
            answered = bot.scene["seq"].clone();
            bot.client.send("\n");
        }
        bot.until(|it| it["type"] == "scene");
    }
    // Whatever is still on its way comes before this answer.
    bot.client.send("json\n");
    bot.until(|it| it["topic"] == "name");
    bot.reply();
}

pub(crate) fn play_all(bots: &mut [Bot]) {
    thread::scope(|scope| bots.iter_mut().for_each(|bot| _ = scope.spawn(|| play(bot))));
}

fn standings(referee: &mut Bot) -> Value {
    referee.does("standings 1").info("race").clone()
}

fn row<'a>(rows: &'a Value, player: &str) -> &'a Value {
    rows.as_array().unwrap().iter().find(|row| row["player"] == player).unwrap()
}

/// The place of a player's party in a game's last scene.
fn place_of(scene: &Value, player: &str) -> Option<u64> {
    let party = &row(&scene["parties"], player)["party"];
    let places = scene["summary"]["places"].as_array().unwrap();
    places.iter().find(|place| place["party"] == *party)?["place"].as_u64()
}

#[test]
fn sixty_four_fill_sixteen_tables() {
    let server = server();
    let (mut referee, _bots) = gathering(&server, "", 64);
    server.bot().is_refused("join 1", "full");
    referee.does("start");
    let games: Vec<u64> =
        serde_json::from_value(column(&standings(&mut referee)["standings"], "game")).unwrap();
    assert_eq!((games.len(), BTreeSet::from_iter(games).len()), (64, 16));
}

#[test]
fn bots_meet_at_new_tables_each_round_and_are_paid_by_their_places() {
    let server = server();
    let (mut referee, mut bots) = gathering(&server, "rounds 2", 11);
    let mut points = [0; 11];
    let mut tables = BTreeSet::new();
    let mut rows = Vec::new();
    for round in 1..=2 {
        start(&mut referee, &mut bots);
        play_all(&mut bots);
        for (number, bot) in bots.iter().enumerate() {
            assert_eq!(bot.scene["parties"].as_array().unwrap().len(), 4);
            tables.insert(bot.scene["players"].to_string());
            let place = place_of(&bot.scene, &format!("bot{number}"));
            let won = place.map_or(0, |place| 5 - place);
            points[number] += won;
            rows.push((number, round, place, won));
        }
    }
    assert!(tables.len() > 3, "{tables:?}");
    let race = standings(&mut referee);
    assert_eq!(race["over"], true);
    for (number, points) in points.iter().enumerate() {
        let total = row(&race["totals"], &format!("bot{number}"));
        assert_eq!((&total["points"], &total["bot"]), (&json!(points), &json!(true)));
    }

    let csv = referee.does("results 1").info("results")["csv"].as_str().unwrap().to_owned();
    let cells = Vec::from_iter(csv.lines().skip(1).map(|line| Vec::from_iter(line.split(','))));
    assert_eq!(cells.len(), 22);
    for (number, round, place, won) in rows {
        let is_it =
            |row: &&Vec<&str>| row[1] == format!("bot{number}") && row[12] == round.to_string();
        let row = cells.iter().find(is_it).unwrap();
        assert_eq!(
            (row[8].parse().ok(), row[13].parse(), row[14].parse()),
            (place, Ok(won), Ok(points[number]))
        );
    }
}

#[test]
fn friends_share_a_table_that_anyone_can_watch_and_only_the_program_is_called_a_bot() {
    let server = server();
    let mut ada = server.join();
    ada.types("name ada");
    assert_has(&ada.types("race rivals"), "There are 3 rounds");
    let mut page = server.bot_named("bo");
    page.does_all(["pace on", "join ada"]);
    let mut program = server.bot_named("deep");
    let race = program.does("join ada").info("race").clone();
    assert_eq!(column(&race["standings"], "bot"), json!([false, false, true]));

    ada.send("start\n");
    ada.sees("Round 1 of 60");
    sit_down(&mut program);
    let mut watcher = server.join();
    assert_has(&watcher.types("watch deep"), "deep (bot)");
    let table = watcher.types("standings 1");
    let lines = Vec::from_iter(table.lines().filter(|line| line.trim_end().ends_with(" bot")));
    assert!(matches!(lines[..], [line] if line.contains("deep")), "{table}");
    assert_eq!(program.scene["ranked"], false);
}

#[test]
fn a_table_plays_on_without_one_who_resigns_and_one_who_is_removed() {
    let server = server();
    let (mut referee, mut bots) = gathering(&server, "rounds 2", 4);
    start(&mut referee, &mut bots);
    assert_eq!(bots[2].does("resign").prompt, "wait");
    referee.does("remove bot3");
    bots[3].until(|it| it["topic"] == "lobby");
    assert_eq!(standings(&mut referee)["stage"], "running");
    play_all(&mut bots[..2]);

    let race = standings(&mut referee);
    assert_eq!((&race["stage"], &race["removed"]), (&json!("between"), &json!(["bot3"])));
    assert_eq!(row(&race["standings"], "bot2")["outcome"], "resigned");
    assert_eq!(row(&race["totals"], "bot2")["points"], 0);
    start(&mut referee, &mut bots[..3]);
    assert_eq!(bots[2].scene["players"].as_array().unwrap().len(), 3);
}

#[test]
fn a_latecomer_waits_for_the_next_draw_and_finish_ends_every_table() {
    let server = server();
    let (mut referee, mut bots) = gathering(&server, "rounds 2", 7);
    start(&mut referee, &mut bots);
    let mut late = server.bot_named("late");
    referee.does("admit late");
    assert_eq!(late.does("join 1").prompt, "wait");
    referee.does("finish");
    for bot in &mut bots {
        bot.until(|it| it["summary"]["outcome"] == "out_of_time" && it["type"] == "scene");
    }
    bots.push(late);
    start(&mut referee, &mut bots);
    assert!(bots.iter().all(|bot| bot.scene["players"].as_array().unwrap().len() == 4));
    let refused = server.bot().is_refused("join 1", "not_open");
    assert_has(refused.all("error")[0]["text"].as_str().unwrap(), "The last tables");
}

#[test]
fn someone_who_stays_away_holds_no_one_up_and_gets_no_points() {
    let server = Setup::new().limit("round_seconds", 5).start();
    let (mut referee, mut bots) = gathering(&server, "rounds 1", 3);
    bots.pop().unwrap().client.send("quit\n");
    start(&mut referee, &mut bots);
    play_all(&mut bots);
    let race = standings(&mut referee);
    assert_eq!(race["over"], true);
    assert_eq!(row(&race["totals"], "bot2")["points"], 0);
    let absentee = row(&race["standings"], "bot2");
    assert_eq!(absentee["place"], Value::Null);
    let csv = referee.does("results 1").info("results")["csv"].as_str().unwrap().to_owned();
    let line = csv.lines().find(|line| line.contains("bot2")).unwrap();
    assert_has(line, &format!(",{},,,", absentee["outcome"].as_str().unwrap()));
}

#[test]
fn a_series_goes_on_after_a_crash_with_its_tables_and_its_orders() {
    let mut server = server();
    let (mut referee, mut bots) = gathering(&server, "rounds 1", 2);
    start(&mut referee, &mut bots);
    let before = bots[0].scene.clone();
    bots[0].does("stay");
    server.crash_and_restart();
    for bot in &mut bots {
        let code = bot.code.clone();
        *bot = server.bot();
        bot.does(&format!("resume {code}"));
        assert_eq!((&bot.scene["game"], &bot.scene["caves"]), (&before["game"], &before["caves"]));
    }
    assert_eq!(bots[1].scene["turn"], json!(["bot1"]));
    play_all(&mut bots);
    assert_eq!(standings(&mut server.bot())["over"], true);
}

#[test]
fn the_tables_suit_a_hosts_labyrinth_and_computers_of_the_level_fill_them() {
    let server = server();
    let (mut referee, mut bots) = gathering(&server, "hard", 1);
    start(&mut referee, &mut bots);
    assert_eq!(column(&bots[0].scene["parties"], "level"), json!([null, "hard", "hard"]));
    server.bot().is_refused("race rivals cellar", "unsuitable");
}

#[test]
fn rematches_keep_a_running_score() {
    let server = server();
    let (mut ada, mut bo) = duel(&server, "rivals new seed 1");
    let mut wins = [0, 0];
    for games in 1..=3 {
        play_out(&mut ada, &mut bo);
        wins[0] += u32::from(ada.scene["summary"]["winner"] == "A");
        wins[1] += u32::from(ada.scene["summary"]["winner"] == "B");
        if games > 1 {
            let tally = bo.until(|it| it["topic"] == "tally").pop().unwrap();
            assert_eq!(tally["games"], games);
            let shown = ["ada", "bo"].map(|name| row(&tally["wins"], name)["wins"].clone());
            assert_eq!(json!(shown), json!(wins));
        }
        ada.does("rematch");
        bo.does("rematch");
        ada.does("start 2");
        bo.until(|object| object["phase"] == "order");
    }
    assert!(wins[0] > 0);
}

#[test]
fn a_racer_keeps_their_points_through_a_sign_in_and_a_deleted_one_is_played_by_a_computer() {
    let server = server();
    let token = server.account("ada").does("token").info("token")["token"].clone();
    let (mut referee, mut bots) = gathering(&server, "rounds 2", 3);
    start(&mut referee, &mut bots);
    play_all(&mut bots);
    let points = row(&standings(&mut referee)["totals"], "bot0")["points"].clone();
    bots[0].does(&format!("token {}", token.as_str().unwrap()));
    let race = standings(&mut referee);
    let totals = race["totals"].as_array().unwrap();
    assert_eq!(totals.iter().find(|it| it["handle"] == "ada").unwrap()["points"], points);

    start(&mut referee, &mut bots);
    assert!(server.admin(&["delete", "bot2", "--yes"]).status.success());
    bots[0].until(|it| it["event"] == "taken_over");
    play_all(&mut bots[..2]);
    let race = standings(&mut referee);
    assert_eq!(race["over"], true);
    assert!(!race.to_string().contains("bot2"), "{race}");
}

#[test]
fn a_private_racer_hides_their_table_from_all_but_those_at_it() {
    let server = server();
    let (mut referee, mut bots) = gathering(&server, "rounds 1", 2);
    bots[0].does("private on");
    start(&mut referee, &mut bots);
    let mut stranger = server.bot();
    stranger.is_refused(&format!("watch {}", bots[1].game()), "not_found");
    play_all(&mut bots);
    assert_eq!(column(&standings(&mut stranger)["totals"], "player"), json!(["bot1"]));
    stranger.is_refused(&format!("replay {}", bots[1].game()), "not_found");
    assert_eq!(standings(&mut referee)["totals"].as_array().unwrap().len(), 2);
}

#[test]
fn a_racer_whose_table_is_done_watches_another_and_is_seated_for_the_next_round() {
    let server = server();
    let (mut referee, mut bots) = gathering(&server, "rounds 2", 7);
    start(&mut referee, &mut bots);
    let first_table = bots[0].game();
    let (mut done, mut rest): (Vec<_>, _) =
        bots.into_iter().partition(|bot| bot.game() == first_table);
    play_all(&mut done);
    assert_eq!(done[0].does(&format!("watch {}", rest[0].game())).prompt, "watch");
    play_all(&mut rest);
    done[0].until(|it| it["place"]["at"] == "race");
    start(&mut referee, &mut done);
    assert_eq!(done[0].does("look").prompt, "order");
}

#[test]
fn only_a_referee_calls_time_on_a_table_and_its_parties_are_then_placed() {
    let server = server();
    let mut owner = server.bot();
    owner.does_all(["race rivals", "start"]);
    owner.is_refused("finish", "not_owner");

    let mut referee = server.bot_named("teach");
    let id = referee.does("race rivals referee").info("race")["race"].to_string();
    let mut bot = server.bot();
    bot.does(&format!("join {id}"));
    referee.does("start");
    sit_down(&mut bot);
    bot.does_all(["stay"; 3]);
    let race = referee.does("finish").info("race").clone();
    bot.until(|it| it["phase"] == "over");
    let place = place_of(&bot.scene, race["totals"][0]["player"].as_str().unwrap()).unwrap();
    assert_eq!(race["totals"][0]["points"], 4 - place);
}

#[test]
fn in_the_last_round_admit_brings_points_back_and_promises_no_seat() {
    let server = server();
    let (mut referee, mut bots) = gathering(&server, "rounds 2", 2);
    start(&mut referee, &mut bots);
    for _ in 0..3 {
        bots[0].does("stay");
        bots[1].does("stay");
        bots[0].does("look");
    }
    referee.does("finish");
    let points = row(&standings(&mut referee)["totals"], "bot1")["points"].clone();
    assert_ne!(points, 0);
    referee.does_all(["remove bot1", "start", "admit bot1"]);
    assert_eq!(row(&standings(&mut referee)["totals"], "bot1")["points"], points);
    let _late = server.bot_named("late");
    referee.is_refused("admit late", "not_open");
}
