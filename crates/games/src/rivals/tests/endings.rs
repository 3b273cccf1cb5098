//! How a game ends, and the places that it gives.

use protocol::Code;

use super::*;

fn places(play: &Play) -> String {
    let places = play.state.summary.iter().flat_map(|summary| &summary.places);
    places.map(|it| format!("{}{}", it.party, it.place)).collect::<Vec<_>>().join(" ")
}

#[test]
fn delivering_takes_an_order_and_a_round_at_the_door() {
    let mut play = Play::new(&[1, 9]);
    play.carrier('A').put('A', 2).round(&["west", "stay"], "").round(&["stay", "stay"], "");
    assert_eq!(play.state.summary, None);
    play.round(&["api", "stay"], "");
    assert_eq!(places(&play), "A1 B2");
    assert_eq!(play.party('A').carried, 2);
}

#[test]
fn a_round_counts_at_once_for_the_party_that_ends_it_with_the_code() {
    let carried = |play: &mut Play| ['A', 'B'].map(|letter| play.party(letter).carried);
    let mut play = Play::new(&[2, 8]);
    assert_eq!(carried(play.round(&["5 weapon", "stay"], "A>troll")), [1, 0]);
    assert_eq!(carried(play.round(&["stay", "stay"], "")), [2, 0]);
    assert_eq!(carried(play.round(&["stay", "5"], "B>A")), [2, 1]);
    play.creature(8, Breed::Orc, 0);
    assert_eq!(carried(play.round(&["stay", "8"], "B<orc")), [2, 1]);
}

#[test]
fn the_carrier_must_keep_the_code_for_that_round() {
    let mut play = Play::new(&[1, 2]);
    play.carrier('A').round(&["api", "west"], "B>A");
    assert_eq!(play.state.summary, None);

    let mut play = Play::new(&[1, 2]);
    play.carrier('A').round(&["api", "west"], "B<A");
    assert_eq!(places(&play), "A1 B2");
}

#[test]
fn the_rest_rank_by_rounds_carried_then_fights_won_and_else_share() {
    let mut play = Play::new(&[1, 2, 3, 4, 6, 7]);
    for (party, carried, wins) in [('A', 0, 0), ('B', 2, 1), ('C', 9, 0), ('D', 2, 1), ('E', 2, 5)]
    {
        (play.party(party).carried, play.party(party).wins) = (carried, wins);
    }
    play.carrier('F').round(&["stay", "stay", "stay", "stay", "stay", "api"], "");
    assert_eq!(places(&play), "F1 C2 E3 B4 D4 A6");
}

#[test]
fn when_time_is_called_the_last_round_counts_for_its_carrier() {
    let mut play = Play::new(&[2, 9]);
    play.party('B').wins = 5;
    play.round(&["5", "stay"], "A>troll");
    let summary = Summary::new(&play.state, Outcome::OutOfTime, None);
    play.state.apply(&Event::Ended { summary });
    assert_eq!(places(&play), "A1 B2");
    assert_eq!(play.party('A').carried, 1);
}

#[test]
fn the_last_round_can_still_be_won_and_else_no_one_is_placed() {
    for (order, outcome, placed) in
        [("api", Outcome::Delivered, "A1 B2"), ("stay", Outcome::Undelivered, "")]
    {
        let mut play = Play::new(&[1, 9]);
        play.carrier('A').state.rounds_closed = LAST_ROUND - 2;
        play.round(&["stay", "stay"], "").round(&[order, "stay"], "");
        assert_eq!(places(&play), placed);
        assert_eq!(play.state.summary.map(|it| (it.outcome, it.rounds)), Some((outcome, 60)));
    }
}

#[test]
fn a_computer_takes_over_until_the_last_person_resigns() {
    let mut game = Rivals::new(None, Seed(1));
    for mv in
        [Move::Start { people: 2, parties: None, level: Level::Normal }, Move::HandOver(id('A'))]
    {
        game.apply(&game.decide(&mv).unwrap()[0]);
    }
    assert!(game.scene(&[]).unwrap().parties[0].computer);
    assert!(game.summary().is_none());
    game.apply(&game.decide(&Move::Abandon).unwrap()[0]);
    assert_eq!(game.summary().unwrap().outcome, Outcome::Abandoned);
    assert_eq!(game.decide(&Move::Close(Orders::new())).unwrap_err().code, Code::GameOver);
}
