//! The four ways a quest ends, and its summary.

use super::*;

const ONE_WAY: [[u64; 5]; 2] = [[1, 0, 2, 0, 0], [2, 0, 100, 0, 0]];

#[test]
fn the_carrier_delivers_and_the_summary_counts_it_all() {
    let mut play = Play::corridor(&[EMPTY, ORC]);
    play.types("elf dwarf").types("east").wound("dwarf1", 6).loses("dwarf1");
    play.types("west").types("east").types("elf1 weapon").types("api");
    let expected = Summary {
        outcome: Outcome::Delivered,
        deliverer: Some(member("elf1")),
        caves: 2,
        changes: 2,
        dead: vec!["dwarf1".into(), "orc of cave 2".into()],
        fights: 2,
        wins: 1,
    };
    assert_eq!(play.summary(), expected);
    assert_eq!(play.quest.progress().score, Some(4));
}

#[test]
fn the_last_death_is_a_fall_even_where_the_loss_would_strand() {
    let mut play = Play::new(&ONE_WAY, &[TROLL]);
    let summary = play.types("none").wound("hobbit", 6).loses("hobbit").summary();
    assert_eq!((summary.outcome, summary.deliverer, summary.changes), (Outcome::Fallen, None, 1));
    assert_eq!(play.quest.progress().score, None);
}

#[test]
fn a_cave_with_no_route_to_mount_api_strands_after_its_events() {
    let rows = [[1, 100, 2, 0, 0], [2, 0, 0, 0, 0]];
    let mut play = Play::new(&rows, &[EMPTY, EMPTY]);
    assert_eq!(play.types("none").types("east").summary().outcome, Outcome::Stranded);

    let mut play = Play::new(&rows, &[EMPTY, ORC]);
    assert_eq!(play.types("none").types("east").quest.phase, Phase::Fight);
    let summary = play.wins("hobbit").summary();
    assert_eq!((summary.outcome, summary.deliverer), (Outcome::Stranded, None));
}

#[test]
fn a_thief_in_a_cave_that_cannot_be_entered_again_strands() {
    let mut play = Play::new(&ONE_WAY, &[ORC]);
    assert!(play.types("elf").quest.scene(&[]).loss_strands);
    assert_eq!(play.loses("elf1").summary().outcome, Outcome::Stranded);
}

#[test]
fn a_thief_that_would_die_of_its_win_strands_no_one() {
    let mut play = Play::new(&ONE_WAY, &[ORC]);
    assert!(!play.types("elf").wound_foe(9).quest.scene(&[]).loss_strands);
    assert_eq!(play.loses("elf1").quest.phase, Phase::Way);
}

#[test]
fn leaving_the_thief_behind_for_good_strands() {
    let rows = [[1, 0, 2, 0, 0], [2, 0, 3, 0, 1], [3, 0, 100, 0, 0]];
    let mut play = Play::new(&rows, &[ORC, EMPTY, EMPTY]);
    assert!(!play.types("elf").quest.scene(&[]).loss_strands);
    assert_eq!(play.loses("elf1").types("east").quest.phase, Phase::Way);
    assert_eq!(play.types("east").summary().outcome, Outcome::Stranded);
}

#[test]
fn a_passage_from_a_cave_to_itself_is_a_way_back_to_the_thief() {
    let mut play = Play::new(&[[1, 1, 100, 0, 0]], &[ORC]);
    play.types("elf").loses("elf1").types("north").wins("elf1").types("api");
    assert_eq!(play.summary().outcome, Outcome::Delivered);
}

#[test]
fn a_quest_can_be_resigned_at_any_question_and_then_takes_no_move() {
    for lines in [&[][..], &["none"], &["none", "hobbit weapon"]] {
        let mut play = Play::corridor(&[ORC]);
        for line in lines {
            play.types(line);
        }
        let events = play.quest.decide(&Move::Resign).unwrap();
        let summary = play.happen(events).summary();
        assert_eq!((summary.outcome, summary.deliverer), (Outcome::Resigned, None));
        assert_eq!(play.quest.decide(&Move::Resign).unwrap_err().code, Code::GameOver);
    }
}
