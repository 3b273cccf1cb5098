//! Setting out, entering caves and moving on.

use super::*;

#[test]
fn the_party_is_the_hobbit_and_then_the_others_as_typed() {
    let mut play = Play::corridor(&[EMPTY]);
    let scene = play.types("dwarf elf dwarf").quest.scene(&[]);
    let party: Vec<_> = scene.members().map(|m| (m.id.as_str(), m.damage, m.weapon)).collect();
    let expected =
        [("hobbit", 0, true), ("dwarf1", 0, false), ("elf1", 0, true), ("dwarf2", 0, false)];
    assert_eq!(party, expected);
    assert_eq!(scene.code, Some(Holder::Member(MemberId::HOBBIT)));
}

#[test]
fn there_is_one_hobbit_and_at_most_three_companions() {
    let quest = Play::corridor(&[EMPTY]).quest;
    for companions in [vec![Folk::Elf; 4], vec![Folk::Hobbit]] {
        assert_eq!(quest.decide(&Move::Party(companions)).unwrap_err().code, Code::BadParty);
    }
}

#[test]
fn the_first_cave_listed_is_entered_like_any_other() {
    let mut play = Play::new(&[[250, 0, 1, 0, 0], [1, 100, 0, 0, 250]], &[TROLL]);
    let scene = play.types("none").quest.scene(&[]);
    assert_eq!((scene.cave, scene.phase), (Some(CaveId(250)), Phase::Fight));
    assert_eq!(scene.visited.len(), 1);
}

#[test]
fn a_cave_with_no_living_creature_heals_the_living_by_one() {
    let mut play = Play::corridor(&[ORC, EMPTY]);
    play.types("e e d").wound("elf2", 9).loses("elf2").wound("hobbit", 3).wound("elf1", 1);
    assert_eq!(play.types("east").damage(), [2, 0, 13, 0]);
    assert_eq!(play.types("west").damage(), [2, 0, 13, 0]);
    assert_eq!(play.types("elf1 weapon").damage(), [2, 0, 13, 0]);
    assert_eq!(play.types("east").types("west").damage(), [0, 0, 13, 0]);
}

#[test]
fn a_creature_stays_and_keeps_its_damage_and_an_empty_cave_stays_empty() {
    let mut play = Play::corridor(&[TROLL, EMPTY]);
    play.types("dwarf").wins("dwarf1").types("east").types("west");
    assert_eq!(play.creature(1), Some(Creature { kind: Breed::Troll, damage: 4, alive: true }));
    assert_eq!(play.wins("dwarf1").types("east").creature(2), None);
}

#[test]
fn each_entry_brings_exactly_one_fight_whoever_has_the_code() {
    let mut play = Play::corridor(&[ORC, GOBLIN]);
    assert_eq!(play.types("dwarf").loses("dwarf1").quest.phase, Phase::Way);
    assert_eq!(play.types("east").quest.phase, Phase::Fight);
    assert_eq!(play.quest.decide(&Move::Go(Direction::West)).unwrap_err().code, Code::BadMove);
}

#[test]
fn a_passage_leads_one_way_as_written() {
    let mut play = Play::new(&[[1, 0, 2, 0, 0], [2, 100, 0, 0, 0]], &[EMPTY, EMPTY]);
    assert_eq!(play.types("none").types("east").options(), ["north"]);
    assert_eq!(play.decide("west"), Err(Code::BadWay));
}

#[test]
fn mount_api_is_optional_with_the_code_and_closed_without_it() {
    let mut play = Play::corridor(&[EMPTY, ORC]);
    play.types("dwarf").types("east").wins("dwarf1");
    assert_eq!(play.options(), ["east", "west"]);
    play.types("west").types("east").loses("dwarf1");
    assert_eq!(play.options(), ["west"]);
    assert_eq!(play.decide("api"), Err(Code::ClosedWay));
    assert_eq!(play.quest.scene(&[]).exits.towards(Direction::East), Some(MOUNT_API));
}

#[test]
fn the_labyrinth_turns_safe_when_one_of_each_kind_has_died() {
    let mut play = Play::corridor(&[ORC, ORC, TROLL, GOBLIN]);
    play.types("e e e").types("hobbit w").types("e").types("elf1 w");
    assert_eq!(play.quest.scene(&[]).left_to_kill, [Breed::Goblin, Breed::Troll]);
    assert!(!play.types("e").types("elf2 w").quest.scene(&[]).safe);
    play.types("e").wound_foe(6).wins("elf3");
    assert_eq!(play.story(), "fought creature_died turned_safe");
    assert!(play.quest.scene(&[]).safe);
}

#[test]
fn once_safe_new_caves_are_empty() {
    assert_eq!(made_safe(true).types("east").creature(5), None);
}

#[test]
fn once_safe_a_survivor_hides_and_passing_it_brings_no_healing() {
    let mut play = made_safe(true);
    play.types("west").types("west").wound("elf1", 5).types("west");
    assert_eq!(play.story(), "moved entered");
    assert_eq!((play.quest.phase, play.damage()[1]), (Phase::Way, 5));
}

#[test]
fn once_safe_the_thief_still_fights() {
    let mut play = made_safe(false);
    play.types("west").types("west").types("west").wound_foe(6);
    assert_eq!(play.wins("dwarf1").story(), "fought code_won creature_died");
}

#[test]
fn go_takes_the_only_way_onward_and_stops_for_a_fight() {
    let mut play = Play::corridor(&[EMPTY, EMPTY, ORC, EMPTY]);
    play.types("none").types("go");
    assert!(play.quest.repeats("go") && !play.quest.repeats("east"));
    assert_eq!(play.types("go").quest.cave, CaveId(3));
    assert!(!play.quest.repeats("go"));
}

#[test]
fn go_turns_round_in_a_dead_end_and_leaves_a_fork_to_the_player() {
    let rows = [[1, 0, 2, 0, 0], [2, 3, 4, 0, 1], [3, 0, 0, 2, 0], [4, 100, 0, 0, 2]];
    let mut play = Play::new(&rows, &[EMPTY; 4]);
    assert_eq!(play.types("none").types("go").decide("go"), Err(Code::BadWay));
    assert_eq!(play.types("north").types("go").quest.cave, CaveId(2));
}

#[test]
fn go_does_not_walk_away_from_a_thief() {
    let mut play = Play::corridor(&[GOBLIN, EMPTY, EMPTY]);
    play.types("none").loses("hobbit").types("go");
    assert_eq!((play.quest.cave, play.decide("go")), (CaveId(2), Err(Code::BadWay)));
}
