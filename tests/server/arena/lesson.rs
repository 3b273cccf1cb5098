//! The lesson in `docs/bots.md`, followed word for word.

use std::process::{Command, Stdio};

use super::Desk;
use crate::harness::{ChildExt, Server, assert_has};

const LESSON: &str = include_str!("../../../docs/bots.md");

/// The first bot, and the function that makes it better.
pub(super) fn code() -> Vec<&'static str> {
    LESSON.split("```python\n").skip(1).map(|block| block.split("```").next().unwrap()).collect()
}

#[test_with::executable("python3")]
#[test]
fn the_lesson_shows_what_its_bots_do_in_the_arena_and_they_can_enter_a_series() {
    let desk = Desk::new();
    let [source, choose] = code()[..] else { panic!("the lesson has two pieces of code") };
    let old_choose = source.split("\n\n\n").nth(1).unwrap();
    let first = desk.save("first", source);
    let better = desk.save("better", &source.replace(old_choose, choose));
    for bots in [[first.as_str(), "normal"], [&better, &first]] {
        let report = desk.text("rivals --seed 1", &bots);
        let (table, _) = report.split_once("\nThe worst games").unwrap();
        assert!(LESSON.contains(&format!("--seed 1\n{table}```")), "{table}");
    }

    let server = Server::start();
    let mut referee = server.bot();
    referee.does("race rivals referee rounds 3");
    let mut command = Command::new("python3");
    command.arg(desk.0.path().join("better.py")).stdout(Stdio::piped());
    let bot = command
        .args(["127.0.0.1", &server.address.port().to_string(), "ada-bot", "1"])
        .spawn()
        .unwrap();
    referee.until(|it| it["standings"][0]["bot"] == true);
    for round in 1..=3 {
        referee.client.send("start\n");
        referee
            .until(|it| it["round"] == round && (it["stage"] == "between" || it["over"] == true));
    }
    assert_has(&String::from_utf8_lossy(&bot.output_in_time().stdout), "is over, after 3 rounds");
}
