//! An order is kept through a crash, and shown to no one else.

use super::*;

/// A scene without its clock.
fn still(scene: &Value) -> Value {
    let mut scene = scene.clone();
    scene["seconds_left"].take();
    scene
}

fn export(server: &Server) -> String {
    String::from_utf8(server.admin(&["export", "1"]).stdout).unwrap()
}

#[test]
fn whatever_is_ordered_everyone_else_sees_the_same() {
    let all_that_others_see = |order| {
        let server = server();
        let (mut ada, mut bo) = duel(&server, "rivals new seed 5");
        let mut watcher = server.bot();
        watcher.does("watch 1");
        ada.does(order);
        let mut seen = Vec::new();
        for other in [&mut bo, &mut watcher] {
            seen.extend(other.until(|object| object["parties"][0]["ordered"] == true).pop());
            seen.extend(other.does("look").objects);
            seen.extend(other.does("map").objects);
        }
        server.bot().is_refused("replay 1", "unfinished");
        (Vec::from_iter(seen.iter().map(still)), export(&server))
    };
    assert_eq!(all_that_others_see(""), all_that_others_see("stay elf weapon"));
}

#[test]
fn the_seed_is_exported_only_once_the_game_is_over() {
    let server = server();
    let mut ada = server.bot();
    ada.does_all(["rivals new seed 987654321", "start"]);
    assert!(export(&server).contains(r#""event":"began""#));
    assert!(!export(&server).contains("987654321"));
    ada.does("resign");
    assert!(export(&server).contains(r#""seed":"987654321""#));
}

#[test]
fn a_crash_changes_neither_the_round_nor_its_orders_nor_its_dice() {
    let fifth_round = |crashes: bool| {
        let mut server = server();
        let (mut ada, mut bo) = duel(&server, "rivals new seed 5");
        for next in 2..=5 {
            ada.does("");
            bo.does("");
            awaits_round(&mut ada, next);
        }
        ada.does("elf weapon");
        if crashes {
            server.crash_and_restart();
            for bot in [&mut ada, &mut bo] {
                let code = std::mem::replace(bot, server.bot()).code;
                bot.does(&format!("resume {code}"));
                assert_eq!(bot.scene["round"], 5);
                assert_eq!(bot.scene["turn"][0], "bo");
            }
        }
        Vec::from_iter(bo.does("").all("event").into_iter().cloned())
    };
    let events = fifth_round(true);
    assert!(events.iter().any(|event| event["weapon"] == true || event["rival_weapon"] == true));
    assert_eq!(events, fifth_round(false));
}
