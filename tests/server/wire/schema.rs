//! The protocol's schema, and all that must agree with it.

use std::collections::BTreeSet;

use expect_test::expect_file;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::harness::{CommandExt, Server, fits_schema, questline};
use crate::storage::printed;

#[test]
fn the_generated_files_are_up_to_date() {
    expect_file!["../../../docs/schema.json"].assert_eq(&protocol::json_schema());
    expect_file!["../../../web/types/protocol.d.ts"].assert_eq(&protocol::typescript());
}

#[test]
fn the_command_prints_the_schema() {
    let folder = TempDir::new().unwrap();
    let schema = printed(questline(folder.path()).arg("schema").run_in_time());
    assert_eq!(schema, protocol::json_schema());
}

#[test]
fn a_scene_needs_its_fields() {
    let server = Server::start();
    assert!(!fits_schema(&json!({ "type": "scene" })));
    for (start, own_field) in [("quest", "party"), ("zero", "board")] {
        let mut bot = server.bot();
        bot.does(start);
        for field in ["game", "kind", "phase", "seq", own_field] {
            let mut scene = bot.scene.clone();
            scene.as_object_mut().unwrap().remove(field).unwrap();
            assert!(!fits_schema(&scene), "{start} without {field}");
        }
    }
}

#[test]
fn a_prompt_says_where_its_client_is_and_an_error_gives_its_cause_alone() {
    let server = Server::without_house();
    let place_after = |bot: &mut crate::harness::Bot, line: &str| {
        bot.client.send(format!("{line}\n"));
        bot.until(|object| object["type"] == "prompt").pop().unwrap()["place"].take()
    };
    let (mut ada, mut bo) = (server.bot(), server.bot());
    assert_eq!(place_after(&mut bo, "watch"), json!({ "at": "watch", "id": null }));
    assert_eq!(place_after(&mut bo, "leave"), json!({ "at": "lobby", "id": null }));
    assert_eq!(place_after(&mut ada, "zero"), json!({ "at": "game", "id": 1 }));
    assert_eq!(place_after(&mut bo, "watch 1"), json!({ "at": "watch", "id": 1 }));
    ada.does("resign");
    assert_eq!(place_after(&mut ada, "replay 1 steps"), json!({ "at": "replay", "id": 1 }));
    ada.does("leave");
    let refused = ada.is_refused("replay 9", "not_found");
    let error = refused.all("error")[0];
    assert_eq!(error["cause"], "There is no game 9 for you to see.");
    assert!(error["text"].as_str().unwrap().ends_with("and 'history' yours."), "{error}");
    assert_eq!(place_after(&mut ada, "race zero"), json!({ "at": "race", "id": 2 }));
}

#[test]
fn the_schema_explains_every_error_code() {
    let schema: Value = serde_json::from_str(&protocol::json_schema()).unwrap();
    let code = &schema["$defs"]["Code"];
    let rows = code["description"].as_str().unwrap().lines();
    let cells = rows.filter_map(|row| row.strip_prefix("| `")?.split(" | ").next());
    let explained = cells.flat_map(|cell| cell.split(", ")).map(|word| word.trim_matches('`'));
    let sent: BTreeSet<String> = serde_json::from_value(code["enum"].clone()).unwrap();
    assert_eq!(BTreeSet::from_iter(explained.map(String::from)), sent);
}
