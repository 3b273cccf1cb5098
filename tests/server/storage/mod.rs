//! Whatever anyone has been shown is on disk, and stays there.

mod admin;
mod bounds;
mod chronicle;
mod deleting;
#[cfg(target_os = "linux")]
mod failing_disk;
#[cfg(target_os = "linux")]
pub(crate) mod full_disk;
mod kills;
mod migration;
mod names;
mod pruning;
mod refusals;
mod signals;
mod stopping;
mod version1;
mod version2;
mod version3;

use std::process::Output;

use serde_json::Value;

use crate::harness::{Bot, Server};

const DATABASE: &str = "questline-data/questline.db";
const RECENT_WRITES: &str = "questline-data/questline.db-wal";

/// What a run that must succeed printed.
#[track_caller]
pub(crate) fn printed(output: Output) -> String {
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

/// What a run that must fail said.
#[track_caller]
pub(crate) fn complaint(output: Output) -> String {
    assert_eq!(output.status.code(), Some(1), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

pub(crate) fn events(objects: impl IntoIterator<Item = Value>) -> Vec<Value> {
    objects.into_iter().filter(|object| object["type"] == "event").collect()
}

/// One field of each row of a list.
#[track_caller]
pub(crate) fn column(rows: &Value, field: &str) -> Value {
    rows.as_array().unwrap().iter().map(|row| row[field].clone()).collect()
}

/// It passes over any news, which may be older than the answer, or of another race.
#[track_caller]
fn standings(bot: &mut Bot, race: u64) -> Value {
    bot.client.send(format!("standings {race}\n"));
    let mut answer = Value::Null;
    loop {
        let object = bot.try_next().expect("the connection ended");
        if object["type"] == "prompt" {
            assert_eq!(answer["race"], race, "'standings {race}' got {answer}");
            return answer;
        }
        if !bot.was_news && answer.is_null() {
            answer = object;
        }
    }
}

#[track_caller]
fn exported(server: &Server, game: u64) -> Vec<Value> {
    let lines = printed(server.admin(&["export", &game.to_string()]));
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[track_caller]
pub(crate) fn edit_database(server: &Server, sql: &str) {
    rusqlite::Connection::open(server.path(DATABASE)).unwrap().execute_batch(sql).unwrap();
}

/// Stores moves in a board's game that has had none, far quicker than playing them.
pub(crate) fn add_restarts(server: &Server, game: u64, moves: u32) {
    let sql = format!(
        r#"WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {moves})
           INSERT INTO moves SELECT {game}, i, 0, 0, '[{{"event":"restarted"}}]' FROM n"#
    );
    edit_database(server, &sql);
}
