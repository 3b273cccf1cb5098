use std::time::Duration;

use games::rivals::{Move, Orders, PARTIES, PartyId, Rivals};
use games::{Game, Level, Seed};

use super::cast::Cast;
use super::map::Map;
use super::mark::Mark;
use super::question::draw_question;
use super::screen::draw_news;
use crate::screens::{Page, Style};

/// Every screen of a game in which the reader only ever lets the standing order be played.
fn screens(seed: u64, parties: usize, style: Style) -> Vec<String> {
    let (mut game, mut screens) = (Rivals::new(None, Seed(seed)), Vec::new());
    let mut mv = Move::Start { people: 1, parties: Some(parties), level: Level::Normal };
    while let Ok(events) = game.decide(&mv) {
        events.iter().for_each(|event| game.apply(event));
        let scene = game.scene(&[]).unwrap();
        let cast = Cast { scene: &scene, me: PartyId::of_seat(0) };
        screens.push(Page::plain(style, |page| {
            draw_news(page, cast, &events, None);
            if scene.summary.is_none() {
                draw_question(page, cast, Some(Duration::from_secs(20)));
            }
        }));
        mv = Move::Close(Orders::new());
    }
    screens
}

#[test]
fn every_round_fits_80_by_24() {
    for (parties, seed) in PARTIES.flat_map(|parties| (0..8).map(move |seed| (parties, seed))) {
        for screen in screens(seed, parties, Style::PLAIN) {
            assert!(screen.lines().count() < 24, "{screen}");
            assert!(screen.lines().all(|line| line.len() < 80), "{screen}");
        }
    }
}

#[test]
fn the_map_the_parties_and_the_question_fit_40_by_20() {
    for (parties, seed) in PARTIES.flat_map(|parties| (0..8).map(move |seed| (parties, seed))) {
        for screen in screens(seed, parties, Style { width: 40, ..Style::PLAIN }) {
            // A long story may scroll away, and then it has left no room for a map.
            assert!(screen.lines().count() < 20 || !screen.contains('|'), "{screen}");
            let parties_on = screen.lines().skip_while(|line| !line.starts_with("  damage "));
            assert!(parties_on.count() < 20, "{screen}");
        }
    }
}

#[test]
fn no_line_is_wider_than_a_narrow_screen() {
    for width in [20, 40, 50, 64] {
        for screen in screens(1, 6, Style { width, ..Style::PLAIN }) {
            assert!(screen.lines().all(|line| line.len() < width.into()), "{screen}");
        }
    }
}

#[test]
fn a_cave_has_one_mark_and_the_table_under_the_map_has_the_rest() {
    let mut crowds = 0;
    for (seed, width) in (0..8).flat_map(|seed| [80, 56, 46].map(|width| (seed, width))) {
        let (mut game, style) = (Rivals::new(None, Seed(seed)), Style { width, ..Style::PLAIN });
        let mut mv = Move::Start { people: 1, parties: Some(6), level: Level::Normal };
        while let Ok(events) = game.decide(&mv) {
            events.iter().for_each(|event| game.apply(event));
            let scene = game.scene(&[]).unwrap();
            let cast = Cast { scene: &scene, me: PartyId::of_seat(0) };
            let details =
                Page::plain(style, |page| Map::new(page, cast).unwrap().draw_details(page));
            for (cave, room) in scene.caves.iter().flat_map(|cave| [(cave, 4), (cave, 10)]) {
                let mark = Mark::new(cast, cave, room, false);
                let doors = scene.parties.iter().filter(|party| party.door == cave.cave).count();
                let things =
                    scene.parties_in(cave.cave).count() + doors + cave.living().iter().len();
                assert!((1..=room).contains(&mark.label.len()), "{:?}", mark.details);
                assert!(1 + mark.details.len() >= things);
                assert_eq!(mark.label.contains('+'), !mark.details.is_empty());
                assert_eq!(mark.label.starts_with('{'), scene.forges.contains(&cave.cave));
                assert!(details.contains(&mark.details.join(", ")), "{details}");
                crowds += usize::from(things > 3);
            }
            mv = Move::Close(Orders::new());
        }
    }
    assert!(crowds > 0);
}

#[test]
fn six_parties_fit_one_screen() {
    insta::assert_snapshot!("six_parties", screens(1, 6, Style::PLAIN)[6]);
}

#[test]
fn a_brawl_in_the_lair_is_told_as_a_story() {
    let screens = |style| screens(1, 3, style)[5..=6].join("\n\n");
    insta::assert_snapshot!("a_brawl", screens(Style::PLAIN));
    insta::assert_snapshot!("a_brawl_by_ear", screens(Style { reader: true, ..Style::PLAIN }));
}
