//! `new`: labyrinths and boards that no one has seen.

use rusqlite::Connection;
use serde_json::Value;

use crate::games::onward::follows_hints;
use crate::harness::CommandExt;
use crate::harness::{Bot, Server, Setup, assert_has, questline};

fn name(bot: &Bot) -> String {
    bot.scene["name"].as_str().unwrap().into()
}

#[test]
fn a_boards_level_is_its_steps_and_a_win_leads_a_level_up() {
    let server = Server::start();
    let mut bot = server.bot();
    for (line, target) in [("zero new", 7), ("zero NEW Hard", 10), ("zero easy", 4)] {
        bot.does_all([line, "resign"]);
        assert_eq!(bot.scene["target"], target);
    }
    assert_eq!(bot.does_all(["again", "resign"]).info("ending")["next"], "new easy");
    bot.does("again");
    let ending = follows_hints(&mut bot);
    assert_eq!([&ending["score"], &ending["next"]], [&Value::from(4), &"new normal".into()]);
    bot.does("next");
    assert_eq!(bot.scene["target"], 7);
}

#[test]
fn each_is_another_unless_its_seed_is_chosen_and_none_is_listed() {
    let server = Server::start();
    let mut bot = server.bot();
    let listed = bot.does("boards").objects;
    let boards = [(); 2].map(|()| {
        bot.does_all(["zero new", "resign"]);
        bot.scene["board"].clone()
    });
    assert_ne!(boards[0], boards[1]);
    assert_eq!(bot.does("boards").objects, listed);

    let names = [(); 2].map(|()| {
        bot.does_all(["quest new easy seed 7", "resign"]);
        name(&bot)
    });
    assert!(names[0] == names[1]);
    assert!(bot.scene["ranked"] == false);
}

#[test]
fn an_unknown_level_is_explained_and_a_hosts_file_comes_first() {
    let server = Setup::new().file("boards/new.txt", "1\n1\n2\n2\n").start();
    let mut bot = server.bot();
    let refused = bot.is_refused("quest new brutal", "usage");
    assert_has(
        refused.objects[0]["text"].as_str().unwrap(),
        "'new easy', 'new normal' or 'new hard'",
    );
    bot.does_all(["zero new", "resign"]);
    assert_eq!(name(&bot), "new");
    bot.does("zero new easy");
    assert!(name(&bot).starts_with("new-easy-"));
}

#[test]
fn the_daily_labyrinth_is_normal() {
    let server = Server::start();
    let mut bot = server.bot();
    bot.does("daily quest");
    let exported = server.admin(&["export", &bot.game().to_string()]).stdout;
    let header: Value =
        serde_json::from_slice(exported.split(|&b| b == b'\n').next().unwrap()).unwrap();
    let rows = header["layout"]["labyrinth"].as_array().unwrap().iter();
    let file =
        String::from_iter(rows.map(|row| row.to_string().replace('[', "").replace(']', "\n")));
    std::fs::write(server.path("daily.txt"), file).unwrap();
    let checked = questline(&server.path("")).args(["check", "daily.txt"]).run_in_time();
    let checked = String::from_utf8(checked.stdout).unwrap();
    assert!((55..=80).any(|rate| checked.contains(&format!("win rate {rate}%"))), "{checked}");
}

#[test]
fn one_that_was_never_played_on_is_not_kept() {
    let server = Server::start();
    let mut bot = server.bot();
    bot.does_all([
        "zero new easy",
        "resign",
        "invite new easy",
        "leave",
        "race zero storm",
        "leave",
    ]);
    let database = Connection::open(server.path("questline-data/questline.db")).unwrap();
    assert_eq!(database.query_row("SELECT count(*) FROM courses", [], |row| row.get(0)), Ok(1));
}
