//! What each level of new labyrinth promises.

use std::collections::{HashMap, VecDeque};

use super::generator::fits_a_grid;
use super::*;
use crate::level::Level;
use crate::quest::labyrinth::Cave;
use crate::quest::trial::views;

fn made(level: Level, seed: u64) -> Arc<Labyrinth> {
    generate_at(level, None, Seed(seed)).unwrap()
}

/// Of 400 quests of a party that ignores the slope, with dice that the generator's own trial never threw.
fn percent_won(labyrinth: &Arc<Labyrinth>) -> usize {
    let views = views(labyrinth);
    let is_won = |&seed: &usize| {
        let mut quest = Quest::new(Arc::clone(&views[seed % views.len()]), Seed(seed as u64));
        while let Some(advice) = advise(&Scene { runs_downhill: false, ..quest.scene(&[]) }) {
            quest.decide(&advice.mv).unwrap().iter().for_each(|event| quest.apply(event));
        }
        quest.progress().score.is_some()
    };
    (1_000_000..1_000_400).filter(is_won).count() / 4
}

/// The caves of a shortest route from `from` to Mount Api that does not pass through `avoided`.
fn route(labyrinth: &Labyrinth, from: CaveId, avoided: CaveId) -> Option<Vec<CaveId>> {
    let (mut routes, mut open) = (HashMap::from([(from, vec![from])]), VecDeque::from([from]));
    while let Some(cave) = open.pop_front() {
        for (_, to) in labyrinth.exits(cave).iter().filter(|&(_, to)| to != avoided) {
            if !routes.contains_key(&to) {
                routes.insert(to, [&routes[&cave][..], &[to]].concat());
                open.push_back(to);
            }
        }
    }
    routes.remove(&MOUNT_API)
}

/// The caves where one way on is shorter, and the other has fewer caves that strand a loser.
fn forks(labyrinth: &Labyrinth) -> usize {
    let is_risky = |&&cave: &&CaveId| labyrinth.cave(cave).is_some_and(|it| it.circuit.is_none());
    let is_fork = |cave: &&Cave| {
        let routes = cave.exits.iter().filter_map(|(_, to)| route(labyrinth, to, cave.id));
        let ways = Vec::from_iter(routes.map(|it| (it.len(), it.iter().filter(is_risky).count())));
        ways.iter()
            .any(|short| ways.iter().any(|long| short.0 + 2 <= long.0 && short.1 >= long.1 + 2))
    };
    labyrinth.caves().iter().filter(is_fork).count()
}

#[test]
fn each_level_keeps_to_its_win_rate_under_other_dice() {
    for (level, rates) in Level::ALL.into_iter().zip([90..=100, 55..=80, 20..=50]) {
        let won = percent_won(&made(level, 1));
        assert!(rates.contains(&won), "{level}: {won}%");
    }
}

/// The scenes of one quest in which every hint is followed.
fn hinted_quest(labyrinth: &Arc<Labyrinth>, seed: Seed) -> Vec<Scene> {
    let mut quest = Quest::new(Arc::clone(labyrinth), seed);
    let mut scenes = vec![quest.scene(&[])];
    while let Some(advice) = scenes.last().and_then(advise) {
        quest = quest.after(&advice.mv).unwrap();
        scenes.push(quest.scene(&[]));
    }
    scenes
}

#[test]
fn with_the_hints_followed_few_fights_of_a_hard_one_are_for_the_whole_quest() {
    let mut stakes = Vec::new();
    for (design, seed) in (0..3).map(|it| made(Level::Hard, it)).zip([5_000, 6_000, 7_000]) {
        assert!(with_hints(&design).unwrap().wins >= win_rate(&design).unwrap() + 15);
        for seed in seed..seed + 100 {
            let fights =
                hinted_quest(&design, Seed(seed)).into_iter().filter(|it| it.foe().is_some());
            let strands = Vec::from_iter(fights.map(|scene| scene.loss_strands));
            assert_ne!(strands.first(), Some(&true));
            stakes.extend(strands);
        }
    }
    let stranding = stakes.iter().filter(|&&strands| strands).count();
    assert!(100 * stranding <= 22 * stakes.len(), "{stranding} of {}", stakes.len());
}

#[test]
fn a_hint_takes_the_gallery_at_a_fork_and_says_why() {
    let labyrinth = made(Level::Hard, 1);
    let scenes = hinted_quest(&labyrinth, Seed(1));
    let fork = scenes.iter().find(|scene| scene.phase == Phase::Way).unwrap();
    assert_eq!(fork.exits.iter().count(), 3);
    assert!(matches!(advise(fork).unwrap().mv, Move::Go(way) if !way.is_downhill()));
    assert!(advise(fork).unwrap().reason.contains("uphill"));
}

#[test]
fn a_daily_can_be_won_and_is_never_safe_far_from_mount_api() {
    for design in 0..8 {
        let (labyrinth, seed) = generate_daily(Seed(design)).unwrap();
        let scenes = hinted_quest(&labyrinth, seed);
        let end = scenes.last().unwrap();
        assert_eq!(end.summary.as_ref().unwrap().outcome, Outcome::Delivered);
        let last_fight = scenes.iter().rfind(|scene| scene.foe().is_some()).unwrap();
        assert!(end.moves - last_fight.moves <= 4);
        let far = labyrinth.caves().iter().filter(|it| labyrinth.moves_to_api(it.id).unwrap() > 4);
        let breeds = Vec::from_iter(far.filter_map(|it| Some(Creature::roll(seed, it.id)?.kind)));
        assert!(Breed::ALL.iter().any(|breed| !breeds.contains(breed)));
    }
}

#[test]
fn harder_ones_fork_into_a_short_risky_way_and_a_long_safe_one() {
    for seed in 0..3 {
        for (level, fewest_forks) in [(Level::Normal, 1), (Level::Hard, 2)] {
            let labyrinth = made(level, seed);
            assert!(forks(&labyrinth) >= fewest_forks, "{level}, seed {seed}");
            assert!(fits_a_grid(&labyrinth), "{level}, seed {seed}");
            assert!(labyrinth.caves().iter().all(|cave| cave.reachable && cave.reaches_api));

            let passages = labyrinth.caves().iter().flat_map(|cave| {
                cave.exits.iter().filter(|&(_, to)| to != MOUNT_API).map(|exit| (cave.id, exit))
            });
            let one_way = passages.filter(|&(from, (_, to))| {
                labyrinth.exits(to).iter().all(|(_, back)| back != from)
            });
            let ways = Vec::from_iter(one_way.map(|(_, (way, _))| way));
            assert!(ways.len() >= 6, "{level}, seed {seed}");
            assert!(ways.iter().all(|way| way.is_downhill()));
        }
    }
}

#[test]
fn a_seed_and_a_level_give_the_same_labyrinth_everywhere() {
    let labyrinth = generate_at(Level::Normal, Some(12), Seed(1)).unwrap();
    insta::assert_snapshot!(serde_json::to_string(&labyrinth).unwrap(), @"[[1,0,7,0,0],[2,0,11,0,12],[3,0,8,0,11],[4,0,6,0,0],[5,100,0,0,0],[6,0,10,0,0],[7,12,4,0,0],[8,0,0,9,3],[9,0,5,0,0],[10,0,9,0,0],[11,0,3,0,2],[12,0,2,7,0]]");
}
