//! What a watcher's terminal shows of a quest.

use insta::assert_snapshot;

use crate::harness::{Server, Setup};

/// The chance's line is left out, since a busy machine may skip it.
fn screens_of(server: &Server, setting: &str, quest: &str, turns: usize) -> Vec<String> {
    let (mut player, mut watcher) = (server.bot_named("ada"), server.join());
    player.does(quest);
    for line in [setting, "pace off", &format!("watch {}", player.game())] {
        watcher.types(line);
    }
    let mut screens = Vec::new();
    while screens.len() < turns && player.scene["phase"] != "over" {
        let line = player.does("hint").info("hint")["move"].as_str().unwrap().to_owned();
        if screens.is_empty() {
            watcher.read_to_prompt();
        }
        player.does(&line);
        let screen = watcher.read_to_prompt();
        let lines = screen.lines().filter(|line| !line.starts_with("Chance"));
        screens.push(Vec::from_iter(lines).join("\n"));
    }
    screens
}

#[test]
fn a_move_is_a_line_or_two_and_the_map_and_for_a_listener_the_lines_alone() {
    let shown = ["reader off", "reader on"]
        .map(|setting| screens_of(&Server::start(), setting, "quest barrow seed 3", 4).join("\n"));
    assert_snapshot!(shown.join("\n\n======\n"));
}

#[test]
fn every_move_fits_the_window_whatever_the_labyrinths_shape() {
    let tangle = "1,2,3,4,5\n2,3,1,1,4\n3,1,2,5,4\n4,5,5,1,2\n5,1,2,3,100";
    for (name, width) in [("warren", 80), ("abyss", 80), ("warren", 40), ("tangle", 80)] {
        let server = Setup::new().file("labyrinths/tangle.txt", tangle).start();
        let quest = format!("quest {name} seed 2");
        for screen in screens_of(&server, &format!("width {width}"), &quest, 60) {
            assert!(screen.lines().all(|line| line.len() < width), "{screen}");
            assert!(screen.contains("[@") || screen.contains("Outcome"), "{screen}");
            assert!(width < 80 || screen.lines().count() < 24, "{screen}");
        }
    }
}
