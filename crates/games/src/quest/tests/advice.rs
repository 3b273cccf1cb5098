//! What the advice is, and the win rates that come of following it.

use super::*;
use crate::quest::Advice;

#[track_caller]
fn assert_advises(play: &Play, line: &str, because: &str) {
    let Advice { mv, reason } = advise(&play.quest.scene(&[])).unwrap();
    assert_eq!(mv.to_string(), line, "{reason}");
    assert!(reason.contains(because), "{reason}");
}

#[test]
fn weapons_go_to_one_creature_of_each_kind() {
    let mut play = Play::corridor(&[ORC, ORC, TROLL, GOBLIN]);
    assert_advises(play.types("e e d"), "hobbit weapon", "No orc has died");
    assert_advises(play.types("hobbit weapon").types("east"), "dwarf1", "70%");
    play.wins("dwarf1").types("east").types("elf1 weapon").types("east");
    assert_advises(&play, "elf2 weapon", "makes the labyrinth safe");
}

#[test]
fn a_weapon_is_spent_where_a_loss_would_strand() {
    let mut play = Play::new(&[[1, 0, 2, 0, 0], [2, 0, 100, 0, 0]], &[ORC, ORC]);
    play.types("elf dwarf").types("hobbit weapon").types("east");
    assert_advises(&play, "elf1 weapon", "no route leads back");
}

#[test]
fn a_member_whom_a_loss_would_kill_stands_back() {
    let mut play = Play::corridor(&[ORC, ORC]);
    play.types("elf dwarf").types("hobbit weapon").types("east").wound("dwarf1", 6);
    assert_advises(&play, "elf1", "A loss would kill");
}

#[test]
fn the_badly_hurt_rest_before_exploring() {
    let mut play = Play::corridor(&[EMPTY, EMPTY, ORC]);
    assert_advises(play.types("elf").types("east"), "east", "Explore cave 3");
    assert_advises(play.wound("elf1", 6), "west", "heals");
}

#[test]
fn the_code_is_won_back_and_then_delivered() {
    let mut play = Play::corridor(&[EMPTY, ORC]);
    assert_advises(play.types("dwarf").types("east").loses("dwarf1"), "west", "come back");
    assert_advises(play.types("west"), "east", "The thief in cave 2");
    assert_advises(play.types("east").wins("dwarf1"), "east", "Mount Api");
    assert_eq!(advise(&play.types("east").quest.scene(&[])), None);
}

#[test]
fn a_longer_route_is_taken_to_avoid_a_fight() {
    let rows =
        [[1, 100, 2, 0, 0], [2, 0, 3, 0, 1], [3, 2, 4, 0, 0], [4, 0, 5, 0, 3], [5, 1, 0, 0, 4]];
    let mut play = Play::new(&rows, &[EMPTY, TROLL, EMPTY, EMPTY, EMPTY]);
    play.types("dwarf").types("2").wins("dwarf1").types("3").types("4").types("5");
    assert_advises(play.types("4").types("3"), "east", "4 moves");
}

#[test]
fn a_trap_behind_one_of_two_unseen_exits_catches_half_the_quests() {
    let trap = labyrinth(&[[1, 2, 3, 0, 0], [2, 0, 0, 0, 0], [3, 100, 0, 0, 1]]);
    assert_eq!(win_rate(&trap), Some(50));
}

#[test]
fn one_way_passages_lower_the_win_rate() {
    let one_way: Vec<_> =
        corridor(16).iter().map(|&[id, _, east, ..]| [id, 0, east, 0, 0]).collect();
    assert_eq!(win_rate(&labyrinth(&corridor(1))), Some(100));
    assert!(matches!(win_rate(&labyrinth(&corridor(16))), Some(95..)));
    assert!(matches!(win_rate(&labyrinth(&one_way)), Some(20..=70)));
}
