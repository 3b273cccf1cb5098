//! One fight, and what it does to the code.

use super::*;
use crate::rivals::clash::{Fighter, Foe};
use crate::rivals::state::Holder;

/// A is next to B, who has the code.
fn duel() -> Play {
    let mut play = Play::new(&[1, 2]);
    play.carrier('B');
    play
}

#[test]
fn a_roll_under_the_odds_wins() {
    let mut play = duel();
    let mut fighter = |party, place: usize| Fighter {
        party: id(party),
        member: play.party(party).members[place],
        weapon: false,
    };
    let (elf, hobbit) = (fighter('A', 1), Foe::Rival(fighter('B', 0)));
    let result = |roll| {
        let Clash { odds, won, damage, foe_damage, .. } =
            Clash::fight(CaveId(1), elf, hobbit, roll);
        (odds, won, damage, foe_damage)
    };
    assert_eq!([result(69), result(70)], [(Some(70), true, 1, 4), (Some(70), false, 4, 1)]);
}

#[test]
fn one_weapon_kills_and_leaves_its_user_unhurt() {
    let mut play = duel();
    play.round(&["east", "stay elf weapon"], "A<B");
    assert_eq!(play.aftermath(), "clashed member_died dazed");
    assert_eq!([play.damage('A'), play.damage('B')], [[0, 0, 10, 0], [0; 4]]);
    assert!(!play.party('B').members[1].weapon);
}

#[test]
fn two_weapons_are_spent_and_the_same_members_roll() {
    let mut play = duel();
    play.round(&["east hobbit weapon", "stay elf weapon"], "A>B");
    assert_eq!(play.aftermath(), "clashed code_taken dazed");
    assert_eq!(play.clashes()[0].odds, Some(30));
    assert_eq!([play.damage('A'), play.damage('B')], [[1, 0, 0, 0], [0, 4, 0, 0]]);
    assert!(!play.party('A').members[0].weapon);
    assert!(!play.party('B').members[1].weapon);
}

#[test]
fn a_creature_that_dies_holding_the_code_leaves_it_to_its_foe() {
    let mut play = Play::new(&[2, 9]);
    play.creature(5, Breed::Troll, 9).round(&["5", "stay"], "A<troll");
    assert_eq!(play.aftermath(), "clashed creature_died code_taken");

    let mut play = duel();
    play.creature(3, Breed::Orc, 9).round(&["stay", "east"], "B<orc");
    assert_eq!(play.aftermath(), "clashed code_stolen creature_died code_taken");
    assert_eq!(play.state.code, Holder::Party(id('B')));
}

#[test]
fn the_code_lies_when_no_one_is_left_to_hold_it() {
    let mut play = Play::new(&[2, 9]);
    play.creature(5, Breed::Troll, 9).wound('A', [10, 10, 10, 6]).round(&["5", "stay"], "A<troll");
    assert_eq!(play.state.code, Holder::Floor(CaveId(5)));

    let mut play = duel();
    play.wound('A', [10, 10, 10, 9]).round(&["east", "stay"], "A>B");
    assert_eq!(play.aftermath(), "clashed code_taken member_died code_dropped dazed regrouped");
    assert_eq!(play.state.code, Holder::Floor(CaveId(2)));
}

#[test]
fn a_roll_depends_on_the_seed_the_round_and_the_fights_before_it() {
    let roll = |seed, round, earlier_fights| {
        Seed(seed).dice(Throw::Clash { round, earlier_fights }).roll(100)
    };
    assert_eq!([roll(7, 1, 0), roll(7, 1, 1), roll(7, 2, 0), roll(8, 1, 0)], [16, 22, 64, 78]);
}

/// B has the code in cave 2, where an orc lives too, and A is next door.
fn carrier_behind_an_orc() -> Play {
    let mut play = Play::new(&[1, 9]);
    play.carrier('B').put('B', 2).creature(2, Breed::Orc, 0);
    play
}

fn weapons_drawn(play: &Play) -> Vec<bool> {
    play.clashes().iter().map(|clash| clash.weapon).collect()
}

#[test]
fn a_weapon_is_kept_for_the_code_when_a_creature_is_in_the_way() {
    for line in ["east weapon", "east elf weapon", "weapon for b", "east elf weapon for the code"] {
        let mut play = carrier_behind_an_orc();
        assert_eq!(
            weapons_drawn(play.round(&[line, "stay"], "A>orc A>B")),
            [false, true],
            "{line}"
        );
    }
}

#[test]
fn a_weapon_goes_to_the_creature_that_is_named() {
    for line in ["east weapon orc", "elf weapon for the orc"] {
        let mut play = carrier_behind_an_orc();
        assert_eq!(
            weapons_drawn(play.round(&[line, "stay"], "A>orc A>B")),
            [true, false],
            "{line}"
        );
    }
}

#[test]
fn a_weapon_whose_foe_does_not_come_is_not_spent() {
    let mut play = carrier_behind_an_orc();
    assert_eq!(weapons_drawn(play.round(&["east weapon", "east"], "A>orc")), [false]);
}

#[test]
fn a_carriers_weapon_meets_whoever_first_comes_for_the_code() {
    let mut play = Play::new(&[1, 3]);
    play.carrier('A').creature(2, Breed::Troll, 0);
    assert_eq!(weapons_drawn(play.round(&["east weapon", "stay"], "A>troll")), [true]);
}
