//! Damage, weapons, deaths, and who holds the code after a fight.

use super::*;

fn against_an_orc(party: &str) -> Play {
    let mut play = Play::corridor(&[ORC, GOBLIN, EMPTY]);
    play.types(party);
    play
}

fn carried_by(name: &str) -> Holder {
    Holder::Member(member(name))
}

#[test]
fn the_winner_takes_one_damage_and_the_loser_four() {
    let mut play = against_an_orc("elf");
    assert_eq!((play.wins("elf1").damage(), play.creature(1).unwrap().damage), (vec![0, 1], 4));
    let mut play = against_an_orc("elf");
    assert_eq!((play.loses("elf1").damage(), play.creature(1).unwrap().damage), (vec![0, 4], 1));
}

#[test]
fn a_weapon_kills_at_no_cost_and_counts_as_a_fight_won() {
    let mut play = against_an_orc("elf");
    assert_eq!(play.types("elf1 weapon").story(), "fought creature_died");
    assert_eq!(play.damage(), [0, 0]);
    assert_eq!((play.quest.tally.fights, play.quest.tally.wins), (1, 1));
}

#[test]
fn a_weapon_is_used_once_and_a_dwarf_has_none() {
    let mut play = against_an_orc("elf dwarf");
    play.types("elf1 weapon").types("east");
    assert_eq!(play.options(), ["hobbit", "hobbit weapon", "elf1", "dwarf1"]);
    assert_eq!(play.decide("elf1 weapon"), Err(Code::NoWeapon));
    assert_eq!(play.decide("dwarf1 weapon"), Err(Code::NoWeapon));
}

#[test]
fn a_creature_that_wins_takes_the_code_whoever_carries_it() {
    let mut play = against_an_orc("dwarf");
    assert_eq!(play.loses("dwarf1").story(), "fought code_stolen");
    assert_eq!((play.quest.code, play.quest.tally.changes), (Holder::Cave(CaveId(1)), 1));
}

#[test]
fn a_win_leaves_the_code_with_its_carrier() {
    let mut play = against_an_orc("dwarf");
    assert_eq!(play.wins("dwarf1").quest.code, carried_by("hobbit"));
    assert_eq!(play.quest.tally.changes, 0);
}

#[test]
fn no_fight_elsewhere_moves_a_stolen_code() {
    for won in [true, false] {
        let mut play = against_an_orc("dwarf elf");
        play.loses("dwarf1").types("east").fights_until("elf1", won);
        assert_eq!((play.quest.code, play.quest.tally.changes), (Holder::Cave(CaveId(1)), 1));
    }
}

#[test]
fn whoever_beats_the_thief_takes_the_code() {
    for line in ["elf1", "elf1 weapon"] {
        let mut play = against_an_orc("dwarf elf");
        play.loses("dwarf1").types("east").wins("dwarf1").types("west").wins(line);
        assert_eq!((play.quest.code, play.quest.tally.changes), (carried_by("elf1"), 2));
    }
}

#[test]
fn nine_damage_is_survived_and_ten_is_not() {
    assert_eq!(against_an_orc("elf").wound("elf1", 8).wins("elf1").story(), "fought");
    assert_eq!(against_an_orc("elf").wound("elf1", 9).wins("elf1").story(), "fought member_died");
    assert_eq!(against_an_orc("elf").wound_foe(5).wins("elf1").story(), "fought");
    assert_eq!(against_an_orc("elf").wound_foe(6).wins("elf1").story(), "fought creature_died");
}

#[test]
fn a_dead_carrier_drops_the_code_for_the_first_living_member_and_the_quest_goes_on() {
    let mut play = against_an_orc("dwarf elf");
    assert_eq!(play.wound("hobbit", 9).wins("hobbit").story(), "fought member_died code_picked_up");
    assert_eq!((play.quest.code, play.quest.tally.changes), (carried_by("dwarf1"), 1));
    assert_eq!(play.types("east").options(), ["dwarf1", "elf1", "elf1 weapon"]);
    assert_eq!(play.decide("hobbit"), Err(Code::BadFighter));
}

#[test]
fn a_thief_that_dies_of_its_win_drops_the_code() {
    let mut play = against_an_orc("elf");
    play.wound_foe(9).loses("elf1");
    assert_eq!(play.story(), "fought code_stolen creature_died code_picked_up");
    assert_eq!((play.quest.code, play.quest.tally.changes), (carried_by("hobbit"), 2));
}

#[test]
fn a_member_who_dies_winning_the_code_back_hands_it_on() {
    let mut play = against_an_orc("dwarf elf");
    play.loses("dwarf1").types("east").wins("dwarf1").types("west").wound("elf1", 9).wins("elf1");
    assert_eq!(play.story(), "fought code_won member_died code_picked_up");
    assert_eq!((play.quest.code, play.quest.tally.changes), (carried_by("hobbit"), 3));
}

#[test]
fn a_drop_with_no_one_left_is_no_change_of_hands() {
    let mut play = against_an_orc("none");
    play.wound("hobbit", 9).wins("hobbit");
    assert_eq!(play.story(), "fought member_died code_dropped ended");
    assert_eq!(play.summary().changes, 0);
}
