//! Every way of typing a party, a fighter and a way.

use super::*;

/// Reads a line as the server does, and gives the move's own spelling.
fn read(play: &Play, line: &str) -> Result<String, Code> {
    let read = play.quest.read_as(&line.trim().to_lowercase(), member("elf1"));
    read.map(|mv| mv.to_string()).map_err(|refusal| refusal.code)
}

#[track_caller]
fn assert_reads(play: &Play, meaning: Result<&str, Code>, lines: &[&str]) {
    for line in lines {
        assert_eq!(read(play, line), meaning.map(String::from), "{line:?}");
    }
}

#[test]
fn a_party() {
    let play = Play::corridor(&[EMPTY]);
    let usual =
        ["", "elf dwarf dwarf", "e,d,d", " ELF,  Dwarf d ", "hobbit e d d", "1 elf 2 dwarves"];
    assert_reads(&play, Ok("elf dwarf dwarf"), &usual);
    assert_reads(
        &play,
        Ok("elf elf dwarf"),
        &["2 elves 1 dwarf", "two elves and a dwarf", "take elf1, elf2 & dwarf1."],
    );
    assert_reads(&play, Ok("none"), &["none", "hobbit"]);
    let wrong = ["e e d d", "4 elves", "wizard", "2", ",", "18446744073709551615 elves"];
    assert_reads(&play, Err(Code::BadParty), &wrong);
}

#[test]
fn a_fighter() {
    let mut play = Play::corridor(&[ORC]);
    play.types("elf dwarf dwarf");
    assert_reads(
        &play,
        Ok("dwarf1"),
        &["dwarf1", "3", "dwarf", " DWARF1 ", "dwarf 1", "3 dwarf1", "send the dwarf"],
    );
    assert_reads(
        &play,
        Ok("elf1 weapon"),
        &["elf1 weapon", "2 w", "elf  W", "me weapon", "e w", "use elf1's sword"],
    );
    assert_reads(&play, Ok("hobbit"), &["hobbit", "1"]);
    assert_reads(
        &play,
        Err(Code::BadFighter),
        &["", "0", "5", "weapon", "orc", "elf1 dwarf1", "e", "not elf", "elf no weapon"],
    );
    assert_eq!(play.decide("elf2"), Err(Code::BadFighter));
}

#[test]
fn a_kind_means_its_least_damaged_member_who_can_do_it() {
    let mut play = Play::corridor(&[ORC, ORC]);
    play.types("elf elf").wound("elf1", 2);
    assert_reads(&play, Ok("elf2"), &["elf"]);
    assert_reads(play.types("elf2 weapon").types("east"), Ok("elf1 weapon"), &["elf weapon"]);
}

#[test]
fn a_way() {
    let rows = [[1, 2, 100, 3, 4], [2, 0, 0, 1, 0], [3, 1, 0, 0, 0], [4, 0, 1, 0, 0]];
    let mut play = Play::new(&rows, &[EMPTY]);
    play.types("none");
    assert_reads(
        &play,
        Ok("north"),
        &["north", "n", " North ", "2", "cave 2", "go north", "up", "north: cave 2"],
    );
    assert_reads(
        &play,
        Ok("east"),
        &["east", "e", "api", "100", "Mount Api", "right", "deliver the code"],
    );
    assert_reads(&play, Ok("south"), &["south", "s", "3"]);
    assert_reads(&play, Ok("west"), &["west", "w", "4"]);
    assert_reads(&play, Err(Code::BadWay), &["", "1", "0", "go", "north south", "north 3", "back"]);
}

#[test]
fn enter_takes_the_only_open_way() {
    let mut play = Play::corridor(&[EMPTY, ORC]);
    assert_reads(play.types("elf"), Ok("east"), &[""]);
    assert_reads(play.types("").loses("elf1"), Ok("west"), &[""]);
}

#[test]
fn no_one_need_be_named_when_only_one_can_do_it() {
    let mut play = Play::corridor(&[ORC]);
    assert_reads(play.types("dwarf"), Ok("hobbit weapon"), &["weapon", "use sword"]);
    assert_reads(&play, Err(Code::BadFighter), &["attack", "w"]);
    let mut alone = Play::corridor(&[ORC]);
    assert_reads(alone.types("none"), Ok("hobbit"), &["attack", "fight the orc"]);
    assert_reads(&alone, Err(Code::BadFighter), &["", "run"]);
}

#[test]
fn back_is_the_way_you_came_unless_that_was_one_way() {
    let rows = [[1, 0, 2, 0, 0], [2, 1, 3, 0, 0], [3, 0, 100, 0, 0]];
    let mut play = Play::new(&rows, &[EMPTY, EMPTY, EMPTY]);
    assert_reads(play.types("none").types("east"), Ok("north"), &["back", "go back", "return"]);
    assert_reads(play.types("east"), Err(Code::BadWay), &["back"]);
}
