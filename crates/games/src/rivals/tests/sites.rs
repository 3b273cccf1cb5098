//! Which labyrinths suit, and where the lair and the doors go.

use protocol::Code;

use super::*;
use crate::rivals::site::Site;

fn chart(rows: &[[u64; 5]]) -> Result<Chart, Unsuitable> {
    Chart::new(&rows.to_vec().try_into().unwrap())
}

fn layout(labyrinth: &Labyrinth, parties: usize) -> Result<(u64, Vec<u64>), Unsuitable> {
    let Site { lair, doors, .. } = Site::new(labyrinth, parties)?;
    Ok((lair.0, doors.iter().map(|door| door.0).collect()))
}

#[test]
fn each_fault_of_a_labyrinth_is_named() {
    let fault = |rows| chart(rows).unwrap_err();
    assert_eq!(fault(&[[1, 1, 0, 0, 0]]), Unsuitable::Loop(CaveId(1)));
    assert_eq!(
        fault(&[[1, 2, 0, 0, 0], [2, 0, 0, 0, 0]]),
        Unsuitable::OneWay(CaveId(1), CaveId(2))
    );
    assert_eq!(fault(&[[1, 100, 0, 0, 0], [2, 0, 100, 0, 0]]), Unsuitable::CutOff(CaveId(2)));
    assert_eq!(Chart::new(&grid(61, 1)), Err(Unsuitable::TooLarge));
    assert!(Chart::new(&grid(60, 1)).is_ok());
    assert_eq!(layout(&grid(10, 1), 2), Err(Unsuitable::Cramped { doors: 2, reach: 5, gap: 4 }));
}

#[test]
fn an_exit_to_mount_api_is_a_wall() {
    let chart = chart(&[[1, 100, 2, 0, 0], [2, 0, 0, 0, 1]]).unwrap();
    assert_eq!(serde_json::to_string(&chart).unwrap(), "[[1,0,2,0,0],[2,0,0,0,1]]");
    assert_eq!(chart.size(), Some((2, 1)));
}

#[test]
fn a_passage_that_bends_suits_but_fits_no_grid() {
    assert_eq!(chart(&[[1, 0, 2, 0, 0], [2, 1, 0, 0, 0]]).unwrap().size(), None);
}

#[test]
fn the_widest_gap_wins_then_the_lair_with_most_neighbours_then_the_first_found() {
    assert_eq!(layout(&grid(12, 1), 2), Ok((6, vec![1, 11])));
    // Lairs 4 and 5 also have doors 10 apart, but fewer neighbours than 13.
    assert_eq!(layout(&grid(9, 3), 2), Ok((14, vec![1, 27])));
}

#[test]
fn five_or_six_doors_may_be_closer_than_four() {
    let least_gap = |parties| match layout(&grid(3, 3), parties) {
        Err(Unsuitable::Cramped { gap, .. }) => gap,
        other => panic!("{other:?}"),
    };
    assert_eq!([4, 5].map(least_gap), [4, 2]);
    assert_eq!(layout(&grid(6, 6), 6).map(|(_, doors)| doors.len()), Ok(6));
}

#[test]
fn a_new_labyrinth_suits_its_parties_and_fits_the_screen() {
    for (parties, seed) in PARTIES.flat_map(|parties| (0..4).map(move |seed| (parties, seed))) {
        let Site { chart, lair, doors, .. } = Site::generate(parties, Seed(seed)).unwrap();
        let (width, height) = chart.size().unwrap();
        assert!(width <= 9);
        assert!(height <= 7);
        assert_eq!(chart.caves().count(), if parties < 4 { 24 } else { 30 });
        assert_eq!(doors.len(), parties);
        assert!(doors.iter().all(|&door| chart.distance(door, lair) == 5));
    }
}

#[test]
fn computers_fill_a_table_to_three_or_to_the_number_asked_for() {
    let computers = |people, parties| {
        let mut game = Rivals::new(None, Seed(1));
        game.apply(
            &game
                .decide(&Move::Start { people, parties, level: Level::Normal })
                .map_err(|it| it.code)?[0],
        );
        Ok(Vec::from_iter(game.scene(&[]).unwrap().parties.iter().map(|party| party.style)))
    };
    assert_eq!(computers(1, None), Ok(vec![None, Some(Style::Hunter), Some(Style::Lurker)]));
    assert_eq!(computers(4, None), Ok(vec![None; 4]));
    assert_eq!(computers(2, Some(2)), Ok(vec![None; 2]));
    for wanted in [0, 1, 2, 7, usize::MAX] {
        assert_eq!(computers(3, Some(wanted)), Err(Code::Usage));
    }
}

#[test]
fn a_start_that_does_not_suit_names_one_that_would() {
    let game = Rivals::new(Some(Arc::new(grid(11, 1))), Seed(1));
    let refusal =
        game.decide(&Move::Start { people: 1, parties: None, level: Level::Normal }).unwrap_err();
    assert_eq!(refusal.code, Code::Unsuitable);
    assert!(refusal.to_string().ends_with("'start 2' would work."), "{refusal}");
}
