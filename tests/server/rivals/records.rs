//! What a finished game leaves behind.

use serde_json::json;

use super::*;
use crate::harness::assert_has;

/// The first drawn game that Ada wins. Nearly all are, since Bo stays at home.
fn won_by_ada(server: &Server) -> (Bot, Bot, Vec<Value>) {
    loop {
        let (mut ada, mut bo) = duel(server, "rivals");
        let events = play_out(&mut ada, &mut bo);
        if ada.scene["summary"]["winner"] == "A" {
            return (ada, bo, events);
        }
        ada.does("name ada_lost");
        bo.does("name bo_waited");
        ada.client.send("quit\n");
        bo.client.send("quit\n");
        ada.client.read_to_end();
        bo.client.read_to_end();
    }
}

#[test]
fn a_win_against_a_person_is_placed_and_replayed() {
    let server = server();
    let (mut ada, mut bo, events) = won_by_ada(&server);
    for (bot, place) in [(&mut ada, 1), (&mut bo, 2)] {
        let latest = bot.does("history").info("history")["games"][0].clone();
        assert_eq!(
            json!([latest["kind"], latest["outcome"], latest["place"]]),
            json!(["rivals", "delivered", place])
        );
    }
    assert_eq!(bo.does("scores rivals").info("scores")["scores"], json!([]));

    let replay = bo.does("replay");
    assert_eq!(replay.all("event")[0]["event"], "began");
    assert_eq!(replay.all("event")[1..], Vec::from_iter(&events));
    let mut person = server.join();
    assert_has(&person.types(&format!("replay {}", ada.game())), "The doors open for ada and bo.");
    let first = person.types("");
    assert!(first.contains("Round 1:"), "{first}");
    assert!(!first.contains("Turn 2"), "{first}");
    assert_has(&person.types("end"), "ada hands the code to the Java wizard, and wins!");
}
