//! Who fights whom in the code's cave.

use super::*;
use crate::rivals::state::Holder;

#[test]
fn challengers_fight_in_turn_and_the_last_meets_the_holder() {
    let mut play = Play::new(&[2, 4, 6]);
    play.round(&["5", "5", "5"], "C>A C<B B>troll");
    assert_eq!(play.state.code, Holder::Party(id('B')));
    assert_eq!(['A', 'B', 'C'].map(|party| play.party(party).dazed), [true, false, true]);
    let Event::RoundClosed { lot, .. } = &play.events[0] else { panic!() };
    assert_eq!(*lot, ['C', 'A', 'B'].map(id));
}

#[test]
fn a_party_that_stays_with_the_holder_challenges_it_again() {
    let mut play = Play::new(&[2, 9]);
    play.round(&["5", "stay"], "A<troll").round(&["stay", "stay"], "A>troll");
}

#[test]
fn a_dazed_party_sits_out_one_round() {
    let mut play = Play::new(&[1, 2]);
    play.carrier('B').round(&["east", "stay"], "A<B");
    play.round(&["", "stay"], "").round(&["stay", "stay"], "A>B");
}

#[test]
fn a_party_that_lost_to_a_creature_is_no_challenger_but_is_not_dazed() {
    let mut play = Play::new(&[1, 2]);
    play.carrier('B').creature(2, Breed::Orc, 0).round(&["east", "stay"], "A<orc");
    assert!(!play.party('A').dazed);
}

#[test]
fn a_creature_that_robs_the_carrier_is_fought_in_the_contest() {
    let mut play = Play::new(&[1, 3, 5]);
    play.carrier('A').creature(2, Breed::Orc, 0).round(&["2", "2", "2"], "A<orc B>C B>orc");
    assert_eq!(play.state.code, Holder::Party(id('B')));
}

#[test]
fn a_winner_that_is_wiped_out_gives_way_to_the_next() {
    let mut play = Play::new(&[2, 4, 6]);
    play.wound('A', [10, 10, 10, 9]).round(&["5", "5", "5"], "A>B C>troll");
}

#[test]
fn the_last_challenger_picks_up_a_lying_code_and_no_creature_does() {
    let mut play = Play::new(&[2, 4]);
    play.state.code = Holder::Floor(CaveId(5));
    play.round(&["5", "stay"], "A<troll");
    assert_eq!(play.state.code, Holder::Floor(CaveId(5)));
    play.round(&["stay", "5"], "B>troll A>B");
    assert_eq!(play.state.code, Holder::Party(id('A')));
}

#[test]
fn only_the_first_fight_goes_as_ordered() {
    let mut play = Play::new(&[2, 4]);
    play.round(&["5 elf weapon", "5 hobbit"], "A>B A>troll");
    let fighters = play.clashes().into_iter().map(|clash| (clash.member.as_str(), clash.weapon));
    assert_eq!(Vec::from_iter(fighters), [("elf1", true), ("dwarf1", false)]);
}
