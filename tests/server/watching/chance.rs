//! Who is told a quest's chance, and the review that is made of it.

use serde_json::{Value, json};

use crate::games::coaching::within_one_day;
use crate::harness::{Bot, Server, Setup, assert_has};

/// Either exit of cave 1 is as good a guess as the other, but from cave 2 there is no way out.
const TRAP: &str = "1,0,3,2,0\n2,0,0,0,0\n3,0,100,0,1";

/// A busy machine may make a chance late, and then the next look has it.
fn chance_seen_by(watcher: &mut Bot) -> Value {
    let look = |_| watcher.does("look").objects.into_iter().find(|it| it["topic"] == "chance");
    (0..100).find_map(look).unwrap()
}

fn is_told_a_chance(bot: &mut Bot) -> bool {
    bot.does("look").objects.iter().any(|object| object["topic"] == "chance")
}

#[test]
fn watchers_are_told_and_the_dice_to_come_make_no_difference() {
    let server = Server::start();
    let mut by_scene: Vec<(Value, Value)> = Vec::new();
    for seed in 1..=9 {
        let (mut player, mut watcher) = (server.bot(), server.bot());
        player.does_all([&*format!("quest chasm seed {seed}"), "dwarf"]);
        watcher.does(&format!("watch {}", player.game()));
        let chance = chance_seen_by(&mut watcher);
        assert_eq!(
            (&chance["game"], &chance["seq"]),
            (&player.scene["game"], &player.scene["seq"])
        );
        assert!(!is_told_a_chance(&mut player));
        let seen = (player.scene["visited"].clone(), chance["percent"].clone());
        if !by_scene.contains(&seen) {
            by_scene.push(seen);
        }
    }
    // The first cave holds one of four things, so nine seeds must share some scenes.
    assert!((2..=4).contains(&by_scene.len()), "{by_scene:?}");
}

#[test]
fn no_one_is_told_in_a_race_or_a_daily_or_with_a_seat() {
    within_one_day(|| {
        let server = Server::without_house();
        let (mut ada, mut bo) = (server.bot_named("ada"), server.bot_named("bo"));
        bo.does_all(["daily quest", "resign"]);
        for lines in [&["daily quest", "elf"][..], &["race quest cellar open", "start", "elf"]] {
            ada.does_all(lines.iter().copied());
            bo.does(&format!("watch {}", ada.game()));
            assert!(!is_told_a_chance(&mut bo), "{lines:?}");
            ada.does("resign");
        }

        ada.does("invite cellar");
        let game = ada.game();
        bo.does(&format!("join {game} elf"));
        ada.does("start");
        bo.does_all(["leave", &format!("watch {game}")]);
        assert!(!is_told_a_chance(&mut bo));
        let mut stranger = server.bot();
        stranger.does(&format!("watch {game}"));
        chance_seen_by(&mut stranger);
    });
}

#[test]
fn a_review_names_the_worst_choice_and_a_better_one() {
    let server = Setup::new().file("labyrinths/trap.txt", TRAP).start();
    let mut player = server.bot();
    player.does_all(["quest trap seed 1", "elf elf dwarf"]);
    let mut turns = 2;
    for line in ["hobbit weapon", "south", "elf1 weapon"] {
        if line == "south" || player.scene["phase"] == "fight" {
            player.does(line);
            turns += usize::from(line != "south");
        }
    }
    assert_eq!(player.scene["summary"]["outcome"], "stranded");
    let review = player.does("review").info("review").clone();
    let chances = review["chances"].as_array().unwrap();
    assert_eq!((chances.len(), chances.last()), (turns, Some(&json!(0))));
    assert_eq!(
        (&review["worst"]["played"], &review["worst"]["better"]),
        (&json!("south"), &json!("east"))
    );
    let sum = ["start", "choices", "luck"].map(|field| review[field].as_i64().unwrap());
    assert_eq!(sum.iter().sum::<i64>(), 0);

    let mut person = server.join();
    let drawn = person.types("review 1");
    for wanted in ["100% |##", "Lost to bad choices", "Neither cave had been seen"] {
        assert_has(&drawn.replace("\r\n", " ").replace('\n', " "), wanted);
    }
    person.types("reader on");
    let told = person.types("review 1");
    assert!(told.contains("'south', took it from") && !told.contains('#'), "{told}");
}
