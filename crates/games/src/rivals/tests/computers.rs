//! How the computers play. The benchmark `rivals` measures how well.

use super::*;

fn planner(play: &Play) -> Planner<'_> {
    Planner { state: &play.state, me: &play.state.parties[0] }
}

fn plan(play: &Play, style: Style) -> String {
    planner(play).planned(style, &mut Seed(0).dice(Throw::Doors)).to_string()
}

#[test]
fn a_hunter_storms_the_lair_while_a_lurker_waits_outside() {
    let mut play = Play::new(&[2, 9]);
    assert_eq!(plan(&play, Style::Hunter), "south hobbit weapon");
    assert_eq!(plan(&play, Style::Lurker), "stay hobbit");
    play.state.rounds_closed = 7;
    assert_eq!(plan(&play, Style::Lurker), "south hobbit weapon");
}

#[test]
fn a_carrier_walks_round_a_troll() {
    let mut play = Play::new(&[1, 9]);
    play.carrier('A').put('A', 5).creature(2, Breed::Troll, 0);
    assert_eq!(plan(&play, Style::Hunter), "west dwarf1");
}

#[test]
fn a_hunter_goes_where_the_carrier_will_be() {
    let mut play = Play::new(&[3, 1]);
    play.carrier('B').put('B', 7).put('A', 5);
    assert_eq!(plan(&play, Style::Hunter), "west hobbit weapon");
}

#[test]
fn a_computer_with_no_weapon_calls_at_a_forge_that_is_not_far_out_of_its_way() {
    let mut play = Play::new(&[2, 9]);
    play.state.forges = vec![CaveId(3)];
    assert!(plan(&play, Style::Hunter).starts_with("south"));
    assert!(plan(play.disarm('A'), Style::Hunter).starts_with("east"));
}

#[test]
fn a_hard_computer_defends_its_delivery_with_a_weapon() {
    let mut play = Play::new(&[1, 9]);
    play.carrier('A').put('B', 2);
    let order = planner(&play).order(Level::Hard, Style::Hunter, &mut Seed(0).dice(Throw::Doors));
    assert_eq!((order.way, order.weapon), (Way::Api, true));
}

/// The events of a game in which the one person only ever lets the standing order be played.
fn game_against(level: Level, seed: u64) -> Vec<Event> {
    let mut game = Rivals::new(None, Seed(seed));
    let mut all = Vec::new();
    let mut mv = Move::Start { people: 1, parties: None, level };
    while let Ok(events) = game.decide(&mv) {
        events.iter().for_each(|event| game.apply(event));
        all.extend(events);
        mv = Move::Close(Orders::new());
    }
    all
}

#[test]
fn a_seed_repeats_at_every_level() {
    for level in Level::ALL {
        assert_eq!(game_against(level, 3), game_against(level, 3), "{level}");
    }
}

#[test]
fn enter_alone_usually_beats_easy_computers_and_seldom_normal_ones() {
    let wins = |level| {
        let is_won = |&seed: &u64| match game_against(level, seed).last() {
            Some(Event::Ended { summary }) => summary.winner == Some(id('A')),
            last => panic!("{last:?}"),
        };
        (0..60).filter(is_won).count()
    };
    assert!(wins(Level::Easy) > 30);
    assert!(wins(Level::Normal) <= 9);
}
