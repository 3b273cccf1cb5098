//! What JSON has for a page: news that is marked, odds and seats, and replays by the step.

use serde_json::{Value, json};

use crate::harness::{Bot, GAME01, Server};
use crate::storage::column;

/// Types a line, and returns each object up to its prompt with whether it was marked as news.
fn marks(bot: &mut Bot, line: &str) -> Vec<(Value, bool)> {
    bot.client.send(format!("{line}\n"));
    let mut objects = Vec::new();
    while let Some(object) = bot.try_next().filter(|object| object["type"] != "prompt") {
        objects.push((object, bot.was_news));
    }
    assert!(!bot.was_news, "a prompt is never news");
    objects
}

#[test]
fn ones_own_doings_are_never_news() {
    let server = Server::start();
    let mut bot = server.bot();
    let race = ["race zero game01", "say hello", "start", "name ada", "standings"];
    for line in
        race.into_iter().chain(GAME01).chain(["watch", "leave", "replay", "invite", "leave"])
    {
        let mut objects = marks(&mut bot, line);
        // A race's updates come in their own time, whoever has moved.
        objects.retain(|(object, is_news)| !(*is_news && object["stage"] == "running"));
        assert!(!objects.is_empty(), "{line}: {objects:#?}");
        assert!(objects.iter().all(|(_, is_news)| !is_news), "{line}: {objects:#?}");
    }
}

#[test]
fn others_doings_are_news_between_replies_and_within_them() {
    let server = Server::start();
    let (mut owner, mut racers) = (server.bot(), [(); 8].map(|()| server.bot()));
    owner.does("race zero game01 referee");
    racers.iter_mut().for_each(|racer| racer.client.send("join 1\nsay hello\n"));
    let mut heard = 0;
    while heard < racers.len() {
        let objects = marks(&mut owner, "standings");
        let answers = Vec::from_iter(objects.iter().filter(|(_, is_news)| !is_news));
        assert!(matches!(answers[..], [(answer, _)] if answer["topic"] == "race"), "{objects:#?}");
        heard += objects.iter().filter(|(object, _)| object["type"] == "chat").count();
    }
    owner.does("start");
    let racer = &mut racers[0];
    racer.until(|object| object["type"] == "scene");
    assert!(racer.was_news);
}

#[test]
fn a_scene_has_the_seats_the_odds_and_whether_it_is_ranked() {
    let server = Server::start();
    let (mut ada, mut bo) = (server.bot_named("ada"), server.bot_named("bo"));
    ada.does("invite");
    bo.does("join 1 dwarf");
    let seat = |player, folk| json!({ "player": player, "folk": folk, "present": true });
    assert_eq!(bo.scene["seats"], json!([seat("ada", "hobbit"), seat("bo", "dwarf")]));

    let mut solo = server.bot();
    solo.does_all(["quest cellar seed 7", "elf dwarf"]);
    while solo.scene["phase"] != "fight" {
        solo.does(&solo.quest_move());
    }
    let foe = &solo.scene["visited"].as_array().unwrap().last().unwrap()["creature"]["kind"];
    let odds = json!({ "goblin": [50, 70, 90], "orc": [30, 50, 70], "troll": [10, 10, 30] });
    assert_eq!(column(&solo.scene["party"], "odds"), odds[foe.as_str().unwrap()]);

    solo.does_all(["resign", "zero"]);
    assert_eq!((&solo.scene["ranked"], &solo.scene["seats"]), (&json!(true), &Value::Null));
    solo.does("hint");
    assert_eq!(solo.scene["ranked"], false);
}

#[test]
fn a_bot_can_step_through_a_replay() {
    let server = Server::start();
    let mut bot = server.bot();
    bot.does_all(["zero game01"].into_iter().chain(GAME01));
    for (line, step, steps_taken) in [
        ("replay 1 steps", 0, 0),
        ("", 1, 1),
        ("end", 3, 4),
        ("", 3, 4),
        ("back", 2, 3),
        ("0", 0, 0),
        ("99", 3, 4),
    ] {
        let reply = bot.does(line);
        let at = reply.info("replay");
        assert_eq!(
            json!([at["step"], at["steps"], bot.scene["steps"], reply.prompt]),
            json!([step, 3, steps_taken, "replay"])
        );
    }
}
