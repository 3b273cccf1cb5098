//! What every generated labyrinth is like.

use std::collections::{HashMap, HashSet};

use super::*;

/// Lays the caves and Mount Api on a grid, if each passage can be one square long.
pub(super) fn fits_a_grid(labyrinth: &Labyrinth) -> bool {
    let mut spots = HashMap::new();
    let mut open = vec![(labyrinth.first().id, (0, 0))];
    while let Some((cave, (x, y))) = open.pop() {
        match spots.insert(cave, (x, y)) {
            Some(earlier) if earlier != (x, y) => return false,
            Some(_) => {}
            None => open.extend(labyrinth.exits(cave).iter().map(|(way, to)| {
                (to, [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)][way as usize])
            })),
        }
    }
    spots.values().collect::<HashSet<_>>().len() == spots.len()
}

#[test]
fn it_fits_a_grid_has_a_loop_and_earns_no_warning() {
    let small = (0..200).map(|seed| (4 + seed as usize % 40, seed));
    for (size, seed) in small.chain([(99, 1), (100, 1), (101, 1), (MAX_CAVES, 1)]) {
        let labyrinth = generate(size, Seed(seed)).unwrap();
        let caves = labyrinth.caves();
        assert_eq!(caves.len(), size);
        assert!(fits_a_grid(&labyrinth), "{size} caves, seed {seed}");
        assert!(labyrinth.cave(MOUNT_API).is_none());
        assert!(
            caves.iter().all(|cave| cave.reachable && cave.reaches_api && cave.circuit.is_some())
        );
        // A tree has one passage fewer than it has caves.
        let exits: usize = caves.iter().map(|cave| cave.exits.iter().count()).sum();
        assert!(exits / 2 >= size);
    }
}

#[test]
fn a_size_out_of_range_is_refused() {
    assert!(generate(3, Seed(1)).is_err());
    assert!(generate(MAX_CAVES + 1, Seed(1)).is_err());
}

#[test]
fn a_seed_gives_the_same_labyrinth_everywhere() {
    let rows = |seed| serde_json::to_string(&generate(8, Seed(seed)).unwrap()).unwrap();
    insta::assert_snapshot!(rows(1), @"
    [[1,0,0,5,0],[2,0,7,3,0],[3,2,4,6,0],[4,7,0,8,3],[5,1,0,7,0],[6,3,8,100,0],[7,5,0,4,2],[8,4,0,0,6]]
    ");
    assert_ne!(rows(1), rows(2));
}

#[test]
fn the_built_in_warren_fits_no_grid_and_the_cellar_does() {
    let fits = |file: &[u8]| match crate::files::parse("built-in", file, None).unwrap().content {
        crate::files::Content::Labyrinth(labyrinth) => fits_a_grid(&labyrinth),
        board => panic!("{board:?} is no labyrinth"),
    };
    assert!(fits(include_bytes!("../../../../../labyrinths/cellar.txt")));
    assert!(!fits(include_bytes!("../../../../../labyrinths/warren.txt")));
}
