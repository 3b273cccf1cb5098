//! Who gets a weapon back, and where the forges are.

use super::*;
use crate::quest::Direction;
use crate::rivals::site::Site;

fn with_a_forge_in(cave: u64) -> Play {
    let mut play = Play::new(&[1, 9]);
    play.state.forges = vec![CaveId(cave)];
    play.disarm('A').disarm('B');
    play
}

fn armed(play: &mut Play, letter: char) -> Vec<&'static str> {
    play.party(letter).living().filter(|it| it.weapon).map(|it| it.id.as_str()).collect()
}

#[test]
fn each_round_that_ends_in_a_forge_gives_every_party_there_one_weapon() {
    let mut play = with_a_forge_in(2);
    play.put('B', 2).wound('B', [10, 0, 0, 0]).round(&["east", "stay"], "");
    assert_eq!(armed(&mut play, 'A'), ["hobbit"]);
    assert_eq!(armed(&mut play, 'B'), ["elf1"]);
    play.round(&["stay", "stay"], "");
    assert_eq!(armed(&mut play, 'A'), ["hobbit", "elf1"]);
    play.round(&["stay", "stay"], "");
    assert!(!play.events.iter().any(|event| matches!(event, Event::Rearmed { .. })));
}

#[test]
fn leaving_a_forge_gives_nothing() {
    let mut play = with_a_forge_in(2);
    play.put('A', 2).round(&["east", "stay"], "");
    assert_eq!(armed(&mut play, 'A'), [""; 0]);
}

#[test]
fn a_loser_is_rearmed_but_not_in_the_round_that_it_sits_out() {
    let mut play = with_a_forge_in(2);
    play.carrier('B').put('B', 2).round(&["east", "stay"], "A<B");
    assert_eq!(play.aftermath(), "clashed dazed rearmed rearmed");
    play.round(&["", "stay"], "");
    assert_eq!(armed(&mut play, 'A'), ["hobbit"]);
    assert_eq!(armed(&mut play, 'B'), ["hobbit", "elf1"]);
}

#[test]
fn a_creature_in_a_forge_does_not_prevent_it() {
    let mut play = with_a_forge_in(2);
    play.creature(2, Breed::Troll, 0).round(&["east", "stay"], "A<troll");
    assert_eq!(armed(&mut play, 'A'), ["hobbit"]);
}

#[test]
fn three_forges_stand_near_the_lair_and_apart() {
    let Site { lair, doors, forges, .. } = Site::new(&grid(9, 3), 2).unwrap();
    assert_eq!((lair, doors), (CaveId(14), vec![CaveId(1), CaveId(27)]));
    // Cave 3 is on a door's way to the lair, but it counts for more to be apart from the others.
    assert_eq!(forges, [6, 22, 3].map(CaveId));
}

#[test]
fn a_new_labyrinth_has_no_wall_between_two_caves() {
    for seed in 0..4 {
        let Site { chart, forges, .. } = Site::generate(3, Seed(seed)).unwrap();
        assert_eq!(forges.len(), 3);
        for (cave, way) in chart.caves().flat_map(|cave| Direction::ALL.map(|way| (cave, way))) {
            let beyond = chart.spot(cave).map(|spot| spot.beyond(way));
            let neighbour = chart.caves().find(|&other| chart.spot(other) == beyond);
            assert_eq!(chart.exits(cave).towards(way), neighbour);
        }
    }
}

#[test]
fn a_game_that_was_stored_without_forges_goes_on_without_any() {
    let began = r#"{"event":"began","labyrinth":[[1,0,2,0,0],[2,0,3,0,1],[3,0,0,0,2]],"lair":2,
        "parties":[{"party":"A","door":1,"style":null},{"party":"B","door":3,"style":"hunter"}]}"#;
    let mut game = Rivals::new(None, Seed(1));
    game.apply(&serde_json::from_str(began).unwrap());
    let scene = game.scene(&[]).unwrap();
    assert_eq!((scene.forges, scene.parties[1].level), (Vec::new(), Level::Normal));
}
