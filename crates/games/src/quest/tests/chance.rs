//! The chance that the code is delivered, and the review that is made of it.

use super::*;

/// One-way caves, where a lost fight strands the quest.
fn slope(length: u64) -> Arc<Labyrinth> {
    labyrinth(&Vec::from_iter(
        corridor(length).iter().map(|&[id, _, east, ..]| [id, 0, east, 0, 0]),
    ))
}

/// Each scene of a quest that follows the advice after its `first` moves, and each move's events.
fn play_out(
    labyrinth: &Arc<Labyrinth>,
    seed: u64,
    first: &[Move],
) -> (Vec<Scene>, Vec<Vec<Event>>) {
    let mut quest = Quest::new(Arc::clone(labyrinth), Seed(seed));
    let (mut scenes, mut moves) = (vec![quest.scene(&[])], Vec::new());
    while let Some(advice) = advise(&quest.scene(&[])) {
        let events = quest.decide(first.get(moves.len()).unwrap_or(&advice.mv)).unwrap();
        events.iter().for_each(|event| quest.apply(event));
        scenes.push(quest.scene(&[]));
        moves.push(events);
    }
    (scenes, moves)
}

fn is_delivered(scenes: &[Scene]) -> bool {
    scenes.last().unwrap().summary.as_ref().unwrap().outcome == Outcome::Delivered
}

/// A small version of the benchmark `chance`, with one scene of each quest and thirds of the scale.
#[test]
fn what_it_says_is_what_happens() {
    let labyrinth = slope(12);
    let mut thirds = [(0, 0, 0); 3];
    for seed in 0..900 {
        let (scenes, _) = play_out(&labyrinth, seed, &[]);
        let Some(scene) = scenes.get(seed as usize % 16) else { continue };
        let percent = i32::from(chance(&labyrinth, scene).unwrap());
        let (quests, said, happened) = &mut thirds[percent as usize / 34];
        *quests += 1;
        *said += percent;
        *happened += 100 * i32::from(is_delivered(&scenes));
    }
    for (quests, said, happened) in thirds {
        assert!(quests > 30 && (said - happened).abs() <= 7 * quests, "{thirds:?}");
    }
}

#[test]
fn it_is_certain_only_once_nothing_is_left_to_the_dice() {
    let mut play = Play::corridor(&[GOBLIN, ORC, TROLL]);
    let labyrinth = Arc::clone(&play.quest.world.labyrinth);
    let mut after = |line| chance(&labyrinth, &play.types(line).quest.scene(&[]));
    for line in ["elf elf", "hobbit weapon", "east", "elf1 weapon", "east"] {
        assert_eq!(after(line), Some(99));
    }
    assert_eq!(after("elf2 weapon"), Some(100));
}

#[test]
fn a_labyrinth_too_large_to_play_through_has_none() {
    let rows = (1..=3_000).map(|n| [n + 100, 0, if n == 3_000 { 100 } else { n + 101 }, 0, 0]);
    let mut rows = Vec::from_iter(rows);
    // With a trap in it, a safe labyrinth is no sure win, and so must be walked.
    rows[2_998][3] = 9_999;
    rows.push([9_999, 0, 0, 0, 0]);
    let labyrinth = labyrinth(&rows);
    assert_eq!(chance(&labyrinth, &Quest::new(Arc::clone(&labyrinth), Seed(0)).scene(&[])), None);
}

#[test]
fn a_review_tells_bad_dice_from_a_bad_choice() {
    let labyrinth = slope(8);
    let lost_after = |first: &[Move]| {
        let mut quests = (0..).map(|seed| play_out(&labyrinth, seed, first));
        review(&labyrinth, &quests.find(|(scenes, _)| !is_delivered(scenes)).unwrap().1).unwrap()
    };
    let unlucky = lost_after(&[]);
    assert_eq!((unlucky.choices(), unlucky.luck()), (0, -i32::from(unlucky.start)));
    assert!(matches!(unlucky.worst_throw(), Some((_, Step { mv: Move::Fight { .. }, .. }))));

    let rash = lost_after(&[Move::Party(Vec::new())]);
    let (turn, _, better) = rash.worst_choice().unwrap();
    assert_eq!((turn, better.mv.to_string()), (1, "elf elf dwarf".into()));
    assert!(rash.choices() < rash.luck());
}
