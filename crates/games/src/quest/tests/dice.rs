//! The chances that the rules state, and the promise that a seed's game never changes.

use super::*;

const SEEDS: u64 = 4_000;

fn set_out(seed: u64, party: &str) -> Play {
    let quest = Quest::new(labyrinth(&corridor(2)), Seed(seed));
    let mut play = Play { quest, events: Vec::new() };
    play.types(party);
    play
}

/// Passes within four standard deviations of the chance.
#[track_caller]
fn assert_chance(hits: usize, tries: usize, percent: u8) {
    let (chance, tries) = (f64::from(percent) / 100.0, tries as f64);
    let allowed = 4.0 * (tries * chance * (1.0 - chance)).sqrt();
    assert!((hits as f64 - tries * chance).abs() < allowed, "{hits} of {tries} is not {percent}%");
}

#[test]
fn three_caves_in_four_get_a_creature_of_any_kind_alike() {
    let met: Vec<_> = (0..SEEDS).map(|seed| set_out(seed, "none").creature(1)).collect();
    for occupant in [EMPTY, GOBLIN, ORC, TROLL] {
        let hits = met.iter().filter(|met| met.map(|c| c.kind) == occupant).count();
        assert_chance(hits, met.len(), 25);
    }
}

#[test]
fn fights_are_won_as_often_as_the_table_says() {
    let table = [("hobbit", [50, 30, 10]), ("elf1", [70, 50, 10]), ("dwarf1", [90, 70, 30])];
    let plays: Vec<Play> = (0..SEEDS).map(|seed| set_out(seed, "elf dwarf")).collect();
    for (name, chances) in table {
        for (breed, chance) in Breed::ALL.into_iter().zip(chances) {
            assert_eq!(odds(member(name).folk, breed), chance);
            let fights =
                plays.iter().filter(|play| play.quest.foe().is_some_and(|c| c.kind == breed));
            let won =
                |play: &&Play| matches!(play.decide(name).unwrap()[0], Event::Fought(f) if f.won);
            assert_chance(fights.clone().filter(won).count(), fights.count(), chance);
        }
    }
}

#[test]
fn two_routes_with_one_seed_meet_the_same_creature_and_the_same_roll() {
    let diamond = labyrinth(&[[1, 0, 2, 3, 0], [2, 0, 0, 3, 1], [3, 1, 2, 100, 0]]);
    for seed in 0..50 {
        let [short, long] = [&["south"][..], &["east", "south"]].map(|route| {
            let quest = Quest::new(Arc::clone(&diamond), Seed(seed));
            let mut play = Play { quest, events: Vec::new() };
            play.types("e e d");
            for (way, fighter) in route.iter().zip(["elf1 weapon", "dwarf1"]) {
                if play.quest.phase == Phase::Fight {
                    play.types(fighter);
                }
                play.types(way);
            }
            (play.creature(3), play.quest.world.roll_fight(CaveId(3)))
        });
        assert_eq!(short, long);
    }
}

/// Stored games and shared seeds depend on these. They must never be updated.
#[test]
fn the_dice_are_pinned() {
    let throws = |seed| {
        let mut world = World::new(labyrinth(&corridor(8)), Seed(seed));
        let occupant = |cave| world.roll_occupant(CaveId(cave)).map(|c| c.kind.to_string());
        let mut words: Vec<_> = (1..=6).map(|cave| occupant(cave).unwrap_or("-".into())).collect();
        world.discover(CaveId(1), None);
        for _ in 0..4 {
            words.push(world.roll_fight(CaveId(1)).to_string());
            world.visited[0].fights += 1;
        }
        words.join(" ")
    };
    insta::assert_snapshot!([0, 1, 42, u64::MAX].map(throws).join("\n"), @"
    troll goblin goblin goblin troll troll 60 38 81 26
    orc goblin troll - orc orc 40 32 6 16
    - orc troll - orc goblin 58 76 62 95
    orc - orc troll orc troll 86 36 21 74
    ");
}
