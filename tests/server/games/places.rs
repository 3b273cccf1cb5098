//! A cave's description, the caution at a fork, walking on with `go`, and an ending's last word.

use crate::games::onward::follows_hints;
use crate::harness::{Server, Setup, assert_has};

#[test]
fn a_cave_reads_the_same_in_every_game_and_to_everyone() {
    let server = Server::start();
    let mut bot = server.bot();
    bot.does("quest cellar seed 1");
    assert!(bot.scene["description"].is_null());
    bot.does("none");
    let first = bot.scene["description"].as_str().unwrap().to_owned();
    assert_eq!(bot.does("map").info("map")["caves"][0]["description"], *first);

    for setting in ["reader off", "reader on", "width 40"] {
        let mut player = server.join();
        player.types(setting);
        player.types("quest cellar seed 3");
        for line in ["", "look"] {
            assert!(player.types(line).lines().any(|shown| shown == first), "{setting}");
        }
        assert!(!player.types("east").contains(&first));
    }
    assert_has(&server.join().types(&format!("watch {}", bot.game())), &first);
}

#[test]
fn a_description_does_not_depend_on_what_is_unseen() {
    let [near, far] = ["2,0,100,0,1\n", "3,0,100,0,2\n2,0,3,0,1\n"].map(|rest| {
        let server = Setup::new().file("labyrinths/maze.txt", format!("1,0,2,0,0\n{rest}")).start();
        let mut bot = server.bot();
        bot.does_all(["quest maze seed 1", "none"]);
        bot.scene["description"].as_str().unwrap().to_owned()
    });
    assert_eq!(near, far);
}

#[test]
fn a_fork_of_a_new_labyrinth_says_which_way_may_be_a_drop() {
    let server = Server::start();
    let mut bot = server.bot();
    bot.does("quest new normal seed 1");
    assert_has(bot.scene["caution"].as_str().unwrap(), "Two elves");
    bot.does("elf elf dwarf");
    while bot.scene["caution"].is_null() {
        let advice = bot.does("hint").info("hint")["move"].as_str().unwrap().to_owned();
        bot.does(&advice);
    }
    let caution = bot.scene["caution"].as_str().unwrap();
    assert!(caution.contains("may be a drop"), "{caution}");
    let mut player = server.join();
    assert_has(&player.types(&format!("resume {}", bot.code)), caution);
}

#[test]
fn an_ending_has_a_last_word_after_its_own() {
    let server = Setup::new().file("labyrinths/door.txt", "1,0,100,0,1\n").start();
    let mut bot = server.bot();
    bot.does("quest door");
    follows_hints(&mut bot);
    assert_eq!(bot.scene["epilogue"], "He reads it twice. Not a byte is amiss.");

    let mut player = server.join();
    player.types("quest");
    assert_has(&player.types("resign"), "gives up the quest. The caves keep their secrets.");
}

#[test]
fn go_walks_to_the_next_choice_and_each_cave_is_a_stored_move() {
    let corridor = (1..40).map(|id| format!("{id},0,{},0,{}\n", id + 1, id - 1));
    let file = corridor.collect::<String>() + "40,41,100,0,39\n41,0,0,40,0\n";
    let server = Setup::new().file("labyrinths/long.txt", file).start();
    let mut bot = server.bot();
    bot.does("quest long seed 1");
    while bot.scene["safe"] != true || bot.scene["code"]["member"].is_null() {
        let advice = bot.does("hint").info("hint")["move"].as_str().unwrap().to_owned();
        bot.does(&advice);
    }
    assert_eq!(bot.scene["onward"], "east");
    let before = bot.scene["moves"].as_u64().unwrap();
    let steps = bot.does("go").all("event").iter().filter(|it| it["event"] == "moved").count();
    assert_eq!((steps, &bot.scene["moves"]), (24, &(before + 24).into()));

    let mut player = server.join();
    player.types(&format!("resume {}", bot.code));
    let walk = player.types("GO");
    assert_has(&walk, "[ cave 40 ]");
    assert_eq!(walk.matches("[ cave").count(), 1, "{walk}");
    assert_has(&player.types("go"), "There is a choice of ways here.");
}
