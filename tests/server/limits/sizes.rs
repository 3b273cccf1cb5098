//! The longest line, the longest name and the largest labyrinth.

use crate::harness::{Server, Setup};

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

#[test]
fn a_labyrinth_of_10_000_caves_plays() {
    // One corridor. Mount Api has the id 100, so no cave does.
    let ids: Vec<u32> = (1..=10_001).filter(|&id| id != 100).collect();
    let row = |at: usize| {
        let (east, west) =
            (ids.get(at + 1).unwrap_or(&100), at.checked_sub(1).map_or(0, |at| ids[at]));
        format!("{},0,{east},0,{west}\n", ids[at])
    };
    let corridor: String = (0..ids.len()).map(row).collect();
    let server = Setup::new().file("labyrinths/corridor.txt", corridor).start();
    let mut bot = server.bot();
    bot.does_all(["quest corridor seed 1", "elf dwarf dwarf"]);
    while bot.scene["phase"] != "over" && bot.scene["cave"] != 30 {
        let line = if bot.scene["phase"] == "way" { "east".into() } else { bot.quest_move() };
        bot.does_all(["map", &line]);
    }
    assert_eq!(bot.scene["name"], "corridor");
    assert!(bot.scene["visited"].as_array().unwrap().len() > 2, "{}", bot.scene);
}
