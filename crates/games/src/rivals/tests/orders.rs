//! Every way of typing an order, and the standing one.

use protocol::Code;

use super::*;

#[track_caller]
fn assert_reads(play: &Play, line: &str, meant: &str) {
    assert_eq!(play.read('A', line).map(|order| order.to_string()), Ok(meant.into()), "{line}");
}

#[track_caller]
fn assert_refuses(play: &Play, line: &str, advice: &str) {
    let refusal = play.read('A', line).unwrap_err();
    assert!(refusal.code == Code::BadOrder, "{refusal:?}");
    assert!(refusal.to_string().contains(advice), "{refusal:?}");
}

#[test]
fn any_part_of_an_order_may_be_left_out() {
    let play = Play::new(&[2, 9]);
    assert_reads(&play, "", "south dwarf1");
    assert_reads(&play, "stay", "stay dwarf1");
    assert_reads(&play, "elf", "south elf1");
    assert_reads(&play, "weapon", "south hobbit weapon");
    assert_reads(&play, "3 dwarf2", "east dwarf2");
    assert_reads(&play, "go west with the elf, weapon", "west elf1 weapon");
}

#[test]
fn e_and_w_are_directions_only_as_the_first_word() {
    let play = Play::new(&[2, 9]);
    assert_reads(&play, "e e w", "east elf1 weapon");
    assert_reads(&play, "w w", "west hobbit weapon");
    assert_reads(&play, "h w", "south hobbit weapon");
}

#[test]
fn the_strongest_has_most_power_then_least_damage_then_comes_first() {
    let mut play = Play::new(&[2, 9]);
    assert_reads(play.wound('A', [0, 0, 9, 9]), "", "south dwarf1");
    assert_reads(&play, "dwarf", "south dwarf1");
    assert_reads(play.wound('A', [0, 0, 9, 8]), "", "south dwarf2");
    assert_reads(&play, "dwarf", "south dwarf2");
    assert_reads(play.wound('A', [0, 9, 10, 10]), "", "south elf1");
    assert_reads(play.wound('A', [10, 9, 0, 0]), "weapon", "south elf1 weapon");
}

#[test]
fn the_standing_way_breaks_ties_clockwise_from_north() {
    let mut play = Play::new(&[1, 9]);
    for (cave, way) in [(7, "north"), (9, "north"), (1, "east"), (3, "south"), (5, "stay")] {
        assert_reads(play.put('A', cave), "", &format!("{way} dwarf1"));
    }
    assert_reads(play.carrier('A').put('A', 2), "", "west dwarf1");
    assert_reads(play.put('A', 1), "", "api dwarf1");
}

#[test]
fn an_order_that_cannot_be_played_says_what_would_work() {
    let mut play = Play::new(&[1, 9]);
    assert_refuses(&play, "north", "No passage leads north. Type 'east', 'south' or 'stay'.");
    assert_refuses(&play, "9", "No passage leads to cave 9.");
    assert_refuses(&play, "go", "Which way?");
    assert_refuses(&play, "east south", "one way");
    assert_refuses(&play, "elf hobbit", "one fighter");
    assert_refuses(&play, "eats", "Did you mean 'east'?");
    assert_refuses(&play, "dwarf weapon", "Type 'hobbit weapon'");
    assert_refuses(&play, "api", "You do not have the code");
    assert_refuses(play.carrier('A').put('A', 3), "api", "Your door is 2 moves away");
    assert_refuses(play.wound('A', [10, 10, 0, 0]), "elf", "Send 'dwarf1' or 'dwarf2'.");
    assert_refuses(&play, "weapon", "no weapon left");
}

#[test]
fn a_dazed_party_gives_no_order() {
    let mut play = Play::new(&[1, 9]);
    play.party('A').dazed = true;
    assert_eq!(play.read('A', "").unwrap_err().code, Code::NotYourTurn);
    assert!(Scene::new(&play.state).parties[0].ways.is_empty());
}

#[test]
fn a_way_has_odds_only_where_a_known_creature_would_be_fought() {
    let mut play = Play::new(&[1, 9]);
    play.put('A', 4).creature(4, Breed::Orc, 0).put('B', 5);
    let scene = Scene::new(&play.state);
    let odds = |party: usize| {
        Vec::from_iter(scene.parties[party].ways.iter().map(|it| Some(it.odds.as_ref()?["elf1"])))
    };
    assert_eq!(odds(0), [None, Some(10), None, None]);
    assert_eq!(odds(1), [None, None, None, Some(50), Some(10)]);
}

#[test]
fn a_letter_is_a_foe_only_where_it_cannot_be_an_article_or_an_initial() {
    let play = Play::new(&[1, 2, 3, 7, 9]);
    for (line, meant) in [
        ("use a weapon", "south hobbit weapon"),
        ("kill a troll with a weapon", "south hobbit weapon for troll"),
        ("weapon for a", "south hobbit weapon for rival A"),
        ("weapon for d", "south hobbit weapon for rival D"),
        ("weapon for e", "south hobbit weapon for rival E"),
        ("south e w", "south elf1 weapon"),
    ] {
        assert_eq!(play.read('B', line).map(|order| order.to_string()), Ok(meant.into()), "{line}");
    }
    assert_refuses(&play, "weapon orc troll", "one foe");
}
