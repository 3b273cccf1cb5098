//! What holds at every turn of any quest, in any labyrinth.

use std::collections::HashSet;

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use super::*;

/// Up to eight caves with passages anywhere: one-way, to themselves, and into traps.
fn tangles() -> impl Strategy<Value = Arc<Labyrinth>> {
    let rows = |caves: u64| {
        let exit = prop_oneof![8 => Just(0), 12 => 1..=caves, 1 => Just(100)];
        prop::collection::vec(prop::array::uniform4(exit), caves as usize)
    };
    let number = |(id, [n, e, s, w]): (u64, [u64; 4])| [id, n, e, s, w];
    (1..=8_u64)
        .prop_flat_map(rows)
        .prop_map(move |exits| labyrinth(&(1..).zip(exits).map(number).collect::<Vec<_>>()))
        .prop_filter("the reader refuses it", |labyrinth| labyrinth.first().reaches_api)
}

/// A quest played at random: how it began, and each move's events with the quest after them.
#[derive(Debug)]
struct History {
    start: Quest,
    seed: u64,
    turns: Vec<(Vec<Event>, Quest)>,
}

fn histories() -> impl Strategy<Value = History> {
    let party = prop::collection::vec(prop_oneof![Just(Folk::Elf), Just(Folk::Dwarf)], 0..=3);
    let choices = prop::collection::vec(any::<Index>(), 40);
    (tangles(), 1_u64 << 40.., party, choices).prop_map(|(labyrinth, seed, party, choices)| {
        let start = Quest::new(labyrinth, Seed(seed));
        let (mut quest, mut mv, mut turns) = (start.clone(), Move::Party(party), Vec::new());
        for choice in choices {
            let events = quest.decide(&mv).unwrap();
            events.iter().for_each(|event| quest.apply(event));
            turns.push((events, quest.clone()));
            if quest.phase == Phase::Over {
                break;
            }
            mv = choice.get(&quest.legal_moves()).clone();
        }
        History { start, seed, turns }
    })
}

fn every_fight_and_way() -> Vec<Move> {
    let everyone = MemberId::party(&[[Folk::Elf; 3], [Folk::Dwarf; 3]].concat());
    let fights = |member| [false, true].map(|weapon| Move::Fight { member, weapon });
    everyone.into_iter().flat_map(fights).chain(Direction::ALL.map(Move::Go)).collect()
}

/// Where one move or more can lead, by a search that shares nothing with the engine's survey.
fn beyond(labyrinth: &Labyrinth, from: CaveId) -> HashSet<CaveId> {
    let (mut found, mut open) = (HashSet::new(), vec![from]);
    while let Some(cave) = open.pop() {
        open.extend(labyrinth.exits(cave).iter().map(|(_, to)| to).filter(|&to| found.insert(to)));
    }
    found
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(100),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_moves_listed_are_exactly_those_accepted(history in histories()) {
        for (_, quest) in history.turns {
            let options = quest.scene(&[]).options;
            for mv in every_fight_and_way() {
                let listed = options.contains(&mv);
                prop_assert_eq!(quest.decide(&mv).is_ok(), listed);
                let typed = quest.read(0, &mv.to_string()).ok();
                let accepted = typed.filter(|typed| quest.decide(typed).is_ok());
                prop_assert_eq!(accepted, listed.then_some(mv));
            }
        }
    }

    #[test]
    fn stored_events_rebuild_the_quest_without_its_dice(history in histories()) {
        let mut rebuilt = history.start.clone();
        let mut other_dice = Quest::new(history.start.world.labyrinth, Seed(0));
        for (events, quest) in history.turns {
            let stored = serde_json::to_string(&events).unwrap();
            for event in serde_json::from_str::<Vec<Event>>(&stored).unwrap() {
                rebuilt.apply(&event);
                other_dice.apply(&event);
            }
            prop_assert_eq!(&rebuilt, &quest);
            prop_assert_eq!(format!("{:?}", other_dice.scene(&[])), format!("{:?}", quest.scene(&[])));
        }
    }

    #[test]
    fn nothing_shown_reveals_an_unvisited_cave_or_the_seed(history in histories()) {
        prop_assert!(history.start.scene(&[]).visited.is_empty());
        let mut walked = vec![history.start.cave];
        for (events, quest) in history.turns {
            if let Event::Moved { cave, .. } = events[0] && cave != MOUNT_API && !walked.contains(&cave) {
                walked.push(cave);
            }
            let scene = quest.scene(&[]);
            prop_assert_eq!(&scene.visited.iter().map(|v| v.cave).collect::<Vec<_>>(), &walked);
            let shown = format!("{scene:?} {events:?}");
            prop_assert!(!shown.contains(&history.seed.to_string()));
            for breed in Breed::ALL {
                let met = scene.visited.iter().any(|v| v.creature.is_some_and(|c| c.kind == breed));
                prop_assert!(met || !shown.contains(&format!(": {breed:?}")), "{}", shown);
            }
        }
    }

    #[test]
    fn a_quest_is_stranded_exactly_when_no_route_delivers(history in histories()) {
        let labyrinth = &history.start.world.labyrinth;
        let leads = |from, to| beyond(labyrinth, from).contains(&to);
        for (_, quest) in &history.turns {
            let outcome = quest.summary.as_ref().map(|summary| summary.outcome);
            let has_route = match quest.code {
                Holder::Member(_) => leads(quest.cave, MOUNT_API),
                Holder::Cave(lair) => leads(quest.cave, lair) && leads(lair, MOUNT_API),
            };
            if quest.phase != Phase::Fight && outcome != Some(Outcome::Fallen) {
                prop_assert_eq!(outcome == Some(Outcome::Stranded), !has_route);
            }
        }
    }

    #[test]
    fn advice_is_accepted_and_ends_the_quest_from_anywhere(history in histories(), turn: Index) {
        let mut quest = turn.get(&history.turns).1.clone();
        for _ in 0..1_000 {
            let Some(advice) = advise(&quest.scene(&[])) else { break };
            quest.decide(&advice.mv).unwrap().iter().for_each(|event| quest.apply(event));
        }
        prop_assert_eq!(quest.phase, Phase::Over);
    }
}
