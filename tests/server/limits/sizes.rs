//! The longest line, the longest name and the largest labyrinth.

use crate::harness::{Server, Setup, assert_has};

#[test]
fn a_line_holds_1024_bytes_and_a_longer_one_is_dropped_whole() {
    let server = Server::start();
    let mut bot = server.bot();
    bot.does(&format!("{:<1024}", "name ada"));
    bot.does(&format!("{:<1024}\r", "name ada"));
    for line in [format!("{:<1025}", "name eve"), format!("{:>1032}", "name eve")] {
        assert_eq!(bot.is_refused(&line, "line_too_long").objects.len(), 1);
    }
    assert_eq!(bot.does("name").info("name")["name"], "ada");
}

#[test]
fn a_name_has_up_to_20_characters_of_any_script() {
    let server = Server::start();
    let mut bot = server.bot();
    for name in ["Ольга", "محمد", "प्रिया", "민준", "🦀", &"李".repeat(20)]
    {
        assert_eq!(bot.does(&format!("name {name}")).info("name")["name"], name);
    }
    for name in [&"李".repeat(21), "\u{200b}", "\u{301}", "guest7", "gu\u{435}st7"] {
        bot.is_refused(&format!("name {name}"), "bad_name");
    }
}

#[test]
fn a_name_is_taken_in_any_case_and_in_look_alike_letters() {
    let server = Server::start();
    let (mut first, mut second) = (server.bot(), server.bot());
    for (name, copy) in [
        ("ada", "ADA"),
        ("ada", "\u{430}d\u{430}"),
        ("ada", "a\u{200d}da"),
        ("Ольга", "оЛЬГА"),
        ("Zoë", "zoe\u{308}"),
        ("Bill", "Bi11"),
        ("guest-7", "guest-7"),
    ] {
        first.does(&format!("name {name}"));
        second.is_refused(&format!("name {copy}"), "name_taken");
    }
    second.does("name ada");
}

/// 10,000 caves from west to east. Mount Api has the id 100, so no cave does.
fn corridor() -> String {
    let ids: Vec<u32> = (1..=10_001).filter(|&id| id != 100).collect();
    let row = |at: usize| {
        let (east, west) =
            (ids.get(at + 1).unwrap_or(&100), at.checked_sub(1).map_or(0, |at| ids[at]));
        format!("{},0,{east},0,{west}\n", ids[at])
    };
    (0..ids.len()).map(row).collect()
}

#[test]
fn a_labyrinth_of_10_000_caves_plays() {
    let server = Setup::new().file("labyrinths/corridor.txt", corridor()).start();
    let mut bot = server.bot();
    bot.does_all(["quest corridor seed 1", "elf dwarf dwarf"]);
    while bot.scene["phase"] != "over" && bot.scene["cave"] != 30 {
        let line = if bot.scene["phase"] == "way" { "east".into() } else { bot.quest_move() };
        bot.does_all(["map", &line]);
    }
    assert_eq!(bot.scene["name"], "corridor");
    assert!(bot.scene["visited"].as_array().unwrap().len() > 2, "{}", bot.scene);
}

#[test]
fn deep_in_a_labyrinth_screens_stay_short_and_bots_still_get_every_cave() {
    let server = Setup::new().file("labyrinths/corridor.txt", corridor()).start();
    let mut bot = server.bot();
    bot.does("quest corridor seed 1");
    while bot.scene["visited"].as_array().unwrap().len() < 450 {
        let is_walking = bot.scene["safe"] == true && bot.scene["code"]["member"].is_string();
        let line =
            if is_walking { "east".into() } else { bot.does("hint").info("hint")["move"].clone() };
        bot.does(line.as_str().unwrap());
    }
    assert_eq!(bot.does("map").info("map")["caves"].as_array().unwrap().len(), 450);
    let mut watcher = server.join();
    let scene = watcher.types("watch 1");
    assert_has(&scene, "[450]----[@451]----452?");
    assert!(scene.lines().count() < 24, "{scene}");
    assert_has(&watcher.types("status"), "'map' lists the 390 caves visited before these.");
    assert_has(&watcher.types("map"), "'map page 2' shows earlier caves.");
    assert_eq!(watcher.types("map page 3").matches(") leads ").count(), 50);
}

#[test]
fn a_folder_is_read_up_to_16_mebibytes_and_its_smallest_files_first() {
    let padded = format!("1,0,100,0,0{}\n", " ".repeat(1_000_000));
    let fill =
        |setup: Setup, number| setup.file(&format!("labyrinths/big{number:02}.txt"), &padded);
    let server =
        (0..18).fold(Setup::new(), fill).file("labyrinths/tiny.txt", "1,0,100,0,0\n").start();
    server.await_log("big17.txt: only 16 MiB are read from one folder");
    let mut bot = server.bot();
    bot.is_refused("quest big16", "not_found");
    bot.does_all(["quest big15", "leave", "quest tiny"]);
}
