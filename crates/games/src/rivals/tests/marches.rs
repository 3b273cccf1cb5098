//! The lot, the move, the creatures met, and the recovery.

use std::collections::BTreeSet;

use super::*;

#[test]
fn the_lot_changes_with_the_round_and_leaves_out_the_dazed() {
    let mut play = Play::new(&[1, 3, 7, 9]);
    let mut lots = BTreeSet::new();
    for _ in 0..40 {
        play.party('D').dazed = true;
        let Event::RoundClosed { lot, .. } = &play.round(&["stay"; 4], "").events[0] else {
            panic!()
        };
        lots.insert(String::from_iter(lot.iter().map(|&party| char::from(party))));
    }
    assert_eq!(Vec::from_iter(lots), ["ABC", "ACB", "BAC", "BCA", "CAB", "CBA"]);
}

#[test]
fn parties_without_the_code_pass_and_share_caves_in_peace() {
    let mut play = Play::new(&[1, 2, 3]);
    play.round(&["east", "west", "west"], "");
    assert_eq!(['A', 'B', 'C'].map(|party| play.party(party).cave.0), [2, 1, 2]);
}

#[test]
fn a_rival_who_comes_the_other_way_blocks_the_carrier() {
    let mut play = Play::new(&[1, 2]);
    play.creature(1, Breed::Orc, 0).carrier('A').round(&["east", "west"], "B>orc B<A");
    assert_eq!(play.events[1], Event::Blocked { party: id('A'), rival: id('B') });
    assert_eq!(play.party('A').cave, CaveId(1));
}

#[test]
fn a_rival_from_another_side_misses_the_carrier() {
    let mut play = Play::new(&[1, 4]);
    play.carrier('A').round(&["east", "north"], "");
    assert_eq!(play.state.code_cave(), CaveId(2));
}

#[test]
fn a_cave_is_hidden_until_it_is_entered() {
    let mut game = Rivals::new(None, Seed(3));
    let mut known_after = |mv| {
        game.decide(&mv).unwrap().iter().for_each(|event| game.apply(event));
        let scene = game.scene(&[]).unwrap();
        assert!(scene.caves.iter().all(|cave| cave.known || cave.creature.is_none()));
        scene.caves.iter().filter(|cave| cave.known).count()
    };
    assert_eq!(known_after(Move::Start { people: 2, parties: Some(2), level: Level::Normal }), 3);
    assert_eq!(known_after(Move::Close(Orders::new())), 5);
}

#[test]
fn a_creature_fights_each_party_that_enters_until_it_dies() {
    let mut play = Play::new(&[1, 3]);
    play.creature(2, Breed::Orc, 0).round(&["east", "west"], "B>orc A<orc");
    play.round(&["stay", "stay"], "");
    let mut play = Play::new(&[1, 3]);
    play.creature(2, Breed::Orc, 0).round(&["east weapon", "west weapon"], "B>orc");
    assert!(play.party('A').members[0].weapon, "a weapon is spent only in a fight");
}

#[test]
fn the_carrier_meets_a_creature_first_whatever_the_lot() {
    let mut play = Play::new(&[1, 3]);
    play.carrier('B').creature(2, Breed::Orc, 0);
    let orders =
        [('A', "east"), ('B', "west")].map(|(it, way)| (id(it), play.read(it, way).unwrap()));
    for seed in 0..20 {
        let events = round::play(&mut play.state.clone(), Seed(seed), &orders.into(), Vec::new());
        assert!(fights(&events).starts_with('B'));
    }
}

#[test]
fn a_party_heals_only_with_no_fight_and_no_living_creature() {
    let mut play = Play::new(&[1, 3, 7, 9, 4]);
    for party in ['A', 'B', 'C', 'D', 'E'] {
        play.wound(party, [10, 0, 2, 3]);
    }
    play.party('E').dazed = true;
    play.creature(3, Breed::Orc, 0).creature(8, Breed::Goblin, 9).creature(9, Breed::Orc, 10);
    play.round(&["east", "stay", "east", "stay", ""], "C>goblin");
    let dwarves = ['A', 'B', 'C', 'D', 'E'].map(|party| play.damage(party)[3]);
    assert_eq!(dwarves, [2, 3, 3, 2, 2]);
    assert_eq!(play.damage('A'), [10, 0, 1, 2]);
    assert!(!play.party('E').dazed);
}

#[test]
fn a_party_that_is_wiped_out_starts_again_and_is_not_dazed() {
    let mut play = Play::new(&[1, 3]);
    play.carrier('B').put('A', 2).wound('A', [10, 10, 10, 9]).party('A').wins = 2;
    play.round(&["east", "stay"], "A<B");
    assert_eq!(*play.party('A'), Party { wins: 2, turns: 1, ..Play::new(&[1]).party('A').clone() });
}
