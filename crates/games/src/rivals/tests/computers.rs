//! How the computers play, and whether the game is fair.
//!
//! `cargo test --release rivals::tests::computers -- --ignored --nocapture` prints the figures.

use super::*;
use crate::rivals::computer::Planner;

fn plan(play: &Play, style: Style) -> String {
    let scene = Scene::new(&play.state);
    let planner = Planner { scene: &scene, me: &scene.parties[0] };
    planner.order(style, &mut Seed(0).dice(Throw::Doors)).unwrap().to_string()
}

#[test]
fn a_hunter_storms_the_lair_while_a_lurker_waits_outside() {
    let mut play = Play::new(&[2, 9]);
    assert_eq!(plan(&play, Style::Hunter), "south hobbit weapon");
    assert_eq!(plan(&play, Style::Lurker), "stay dwarf1");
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

/// A computer of either style, so that no seat has a style of its own.
fn any_computer(scene: &Scene, me: &SeenParty, dice: &mut Dice) -> Option<Order> {
    let style = [Style::Hunter, Style::Lurker][me.door.0 as usize % 2];
    computer::order(scene, me, style, dice)
}

/// Plans as a computer does, but never hesitates, and leaves a crowded lair to others.
fn thinks(scene: &Scene, me: &SeenParty, dice: &mut Dice) -> Option<Order> {
    let style = if scene.parties.len() > 2 { Style::Lurker } else { Style::Hunter };
    Planner { scene, me }.order(style, dice)
}

/// The percentage of `games` that one person wins against computers.
fn share_won(habit: Habit, parties: usize, games: u64) -> f64 {
    let wins = |&seed: &u64| play_out(seed, parties, &[habit], |_, _| {}).winner == Some(id('A'));
    percent((0..games).filter(wins).count(), games)
}

fn percent(part: usize, whole: u64) -> f64 {
    100.0 * part as f64 / whole as f64
}

#[test]
#[ignore = "plays thousands of games"]
fn computers_beat_a_careless_player_and_lose_to_a_thoughtful_one() {
    for parties in [2, 3, 4, 6] {
        let habits: [Habit; 3] = [plays_at_random, presses_enter, thinks];
        let [random, enter, thoughtful] = habits.map(|habit| share_won(habit, parties, 1_000));
        println!("{parties} parties: random {random}%, Enter {enter}%, thoughtful {thoughtful}%");
        let fair = 100.0 / parties as f64;
        assert!(random < 2.0);
        assert!(enter < fair);
        assert!(thoughtful > fair);
    }
}

#[test]
#[ignore = "plays thousands of games"]
fn no_seat_is_favoured_and_the_code_changes_hands() {
    const GAMES: u64 = 3_000;
    for parties in [2, 3, 4, 6] {
        let (mut wins, mut rounds) = (vec![0; parties], Vec::new());
        let (mut passes, mut kept) = (0, 0);
        for seed in 0..GAMES {
            let mut holders = Vec::new();
            let summary =
                play_out(seed, parties, &vec![any_computer as Habit; parties], |events, _| {
                    for event in events {
                        if let Event::CodeTaken { party, .. } = event {
                            holders.push(*party);
                        }
                    }
                });
            holders.dedup();
            passes += holders.len().saturating_sub(1);
            rounds.push(summary.rounds);
            if let Some(winner) = summary.winner {
                wins[winner.seat()] += 1;
                kept += usize::from(holders[0] == winner);
            }
        }
        rounds.sort_unstable();
        let (median, won) = (rounds[rounds.len() / 2], wins.iter().sum::<usize>() as u64);
        let seats = Vec::from_iter(wins.iter().map(|&wins| percent(wins, won)));
        let (passes, unwon) =
            (passes as f64 / GAMES as f64, percent((GAMES - won) as usize, GAMES));
        println!(
            "{parties} parties: seats {seats:.0?}%, first holder {:.0}%, passes {passes:.1}, \
             median rounds {median}, no winner {unwon:.1}%",
            percent(kept, GAMES)
        );
        assert!(seats.iter().all(|share| (share - 100.0 / parties as f64).abs() < 3.0));
        assert!((15..=30).contains(&median));
        assert!(passes > 1.0);
        assert!(unwon < 6.0);
    }
}
