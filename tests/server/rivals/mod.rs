//! Rivals over real sockets. Its clock is tested in `src/server/tests`, with time paused.

mod ratings;
mod records;
mod secrets;
pub(crate) mod series;
mod tables;

use serde_json::Value;

use crate::harness::{Bot, Server, Setup};

/// No round runs out of time.
fn server() -> Server {
    Setup::new().limit("round_seconds", 600).start()
}

/// Ada and Bo at round 1, with no computer. `opening` opens their table.
fn duel(server: &Server, opening: &str) -> (Bot, Bot) {
    let (mut ada, mut bo) = (server.bot_named("ada"), server.bot_named("bo"));
    start_duel(&mut ada, &mut bo, opening);
    (ada, bo)
}

fn start_duel(ada: &mut Bot, bo: &mut Bot, opening: &str) {
    ada.does(opening);
    bo.does(&format!("join {}", ada.game()));
    ada.does("start 2");
    bo.until(|object| object["phase"] == "order");
}

fn awaits_round(bot: &mut Bot, round: u64) -> Vec<Value> {
    let is_there =
        |scene: &Value| scene["round"].as_u64() >= Some(round) || scene["phase"] == "over";
    if is_there(&bot.scene) {
        Vec::new()
    } else {
        bot.until(|it| it["type"] == "scene" && is_there(it))
    }
}

/// Ada follows her standing order while Bo stays at home, until the game ends. Returns its events.
fn play_out(ada: &mut Bot, bo: &mut Bot) -> Vec<Value> {
    let mut seen = Vec::new();
    while ada.scene["phase"] != "over" {
        let next = ada.scene["round"].as_u64().unwrap() + 1;
        if bo.scene["parties"][1]["dazed"] == false {
            bo.does("stay");
        }
        if ada.scene["parties"][0]["dazed"] == false {
            seen.extend(ada.does("").objects);
        }
        seen.extend(awaits_round(ada, next));
        awaits_round(bo, next);
    }
    seen.retain(|object| object["type"] == "event");
    seen
}
