//! What holds in every game, over fixed seeds.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::rivals::state::Holder;

/// Sixty games of every size, with people who play well, badly and not at all.
fn games(mut watch: impl FnMut(u64, &[Event], &Rivals)) {
    let people: [Habit; 3] = [plays_at_random, presses_enter, presses_enter];
    for seed in 0..60 {
        let parties = 2 + seed as usize % 5;
        let people = &people[..(seed as usize % 4).min(parties)];
        let summary = play_out(seed, parties, people, |events, game| watch(seed, events, game));
        assert!(summary.rounds <= LAST_ROUND);
        assert_eq!(summary.winner.is_some(), summary.outcome == Outcome::Delivered);
    }
}

#[test]
fn every_game_ends_and_always_has_one_code_that_can_be_won() {
    games(|_, _, game| {
        let state = game.state.as_ref().unwrap();
        match state.code {
            Holder::Party(_) => assert!(state.carrier().is_some_and(|it| !it.dazed)),
            Holder::Creature(cave) => assert!(state.creature(cave).is_some()),
            Holder::Floor(cave) => assert!(state.is_known(cave)),
        }
        for party in &state.parties {
            assert!(!party.is_wiped_out() || state.summary.is_some());
            assert!(party.members.iter().all(|member| member.alive == (member.damage < 10)));
        }
    });
}

#[test]
fn stored_events_rebuild_a_game_without_its_dice() {
    let mut copy = Rivals::new(None, Seed(u64::MAX));
    games(|_, events, game| {
        let stored = serde_json::to_string(events).unwrap();
        serde_json::from_str::<Vec<Event>>(&stored).unwrap().iter().for_each(|it| copy.apply(it));
        let seen = |game: &Rivals| {
            let Scene { round, lair, caves, parties, code, summary, .. } = game.scene(&[]).unwrap();
            format!("{round} {lair} {caves:?} {parties:?} {code:?} {summary:?}")
        };
        assert_eq!(seen(&copy), seen(game));
    });
}

#[test]
fn a_computer_gives_only_orders_that_a_person_could_type() {
    games(|seed, _, game| {
        let (scene, mut dice) = (game.scene(&[]).unwrap(), Seed(seed).dice(Throw::Doors));
        for me in &scene.parties {
            let Some(planner) = game.planner(me.id) else { continue };
            let style = Style::for_party(me.id);
            let simple = [Level::Easy, Level::Normal].map(|it| planner.order(it, style, &mut dice));
            for order in simple.into_iter().chain(planner.options()) {
                let Ok(Move::Order(_, typed)) = game.read(me.id.seat(), &order.to_string()) else {
                    panic!("{order}");
                };
                // A person who names no foe may have the weapon kept for the code.
                assert_eq!(typed, Order { aim: order.aim.or(typed.aim), ..order });
            }
        }
    });
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(13), ..ProptestConfig::default() })]

    #[test]
    fn a_line_is_refused_or_reads_as_an_order_that_reads_back(
        line in "((n|e|s|w|stay|api|[0-9]{1,21}|elf|dwarf[0-3]?|h|weapon|for|code|orc|rival|b|go|\\PC{0,4})[ ,]){0,4}",
    ) {
        let play = Play::new(&[2, 9]);
        if let Ok(order) = play.read('A', &line) {
            prop_assert_eq!(play.read('A', &order.to_string()), Ok(order));
        }
    }
}
