//! Plays Rivals among computers and scripts, to see whether its choices decide it.

mod players;
mod tables;

use std::time::Duration;

use questline_games::Level;

use players::{ONE_TRICK, Player};
use tables::{Played, Table};

const PARTIES: [usize; 3] = [2, 3, 6];
const SCRIPTED_GAMES: u64 = 10_000;
const THOUGHTFUL_GAMES: u64 = 1_000;
const TIMED_GAMES: u64 = 300;
const WEIGHED_GAMES: u64 = 200;
/// A round matters if Enter would cost this many points of the chance to win.
const COST_THAT_MATTERS: f64 = 5.0;

fn main() {
    // `cargo test` runs a benchmark too, but without this flag.
    let args = Vec::from_iter(std::env::args().skip(1));
    if !args.iter().any(|arg| arg == "--bench") {
        return;
    }
    let wanted = args.iter().find(|arg| !arg.starts_with("--"));
    let parts: [(&str, fn()); 3] = [("rules", rules), ("levels", levels), ("choices", choices)];
    for (name, part) in parts {
        if wanted.is_none_or(|wanted| wanted == name) {
            part();
        }
    }
}

fn rules() {
    println!("{SCRIPTED_GAMES} games a figure, against normal computers");
    for parties in PARTIES {
        let table = Table::new(parties, Level::Normal);
        let games = table.play(Player::Computer(Level::Normal), SCRIPTED_GAMES);
        let mut rounds = Vec::from_iter(games.iter().map(|game| game.rounds));
        rounds.sort_unstable();
        let duels: u32 = games.iter().map(|game| game.duels).sum();
        let unarmed: u32 = games.iter().map(|game| game.unarmed_duels).sum();
        let wins = |player| share_won(&table.play(player, SCRIPTED_GAMES));
        let tricks = ONE_TRICK.map(|(name, player)| (wins(player), name));
        let (best, trick) = tricks.into_iter().fold((0.0, ""), |a, b| if b > a { b } else { a });
        println!(
            "{parties} parties: median {} rounds, no winner {:.1}%, first holder wins {:.0}%, \
             unarmed duels {:.0}%, Enter wins {:.0}%, best trick ({trick}) wins {best:.0}%",
            rounds[rounds.len() / 2],
            percent(games.iter().map(|game| game.winner.is_none())),
            percent(games.iter().map(|it| it.winner.is_some() && it.winner == it.first_holder)),
            100.0 * f64::from(unarmed) / f64::from(duels),
            wins(Player::Enter),
        );
    }
}

fn levels() {
    println!(
        "{THOUGHTFUL_GAMES} games a figure, of one player against two computers unless it says otherwise"
    );
    let normal = Player::Computer(Level::Normal);
    for (level, name, player) in [
        (Level::Easy, "Enter", Player::Enter),
        (Level::Easy, "Enter and 'weapon'", Player::Mash),
        (Level::Easy, "normal", normal),
        (Level::Normal, "Enter and 'weapon'", Player::Mash),
        (Level::Normal, "hard", Player::Computer(Level::Hard)),
    ] {
        let games = Table::new(3, level).play(player, THOUGHTFUL_GAMES);
        println!("{name} against {level}: wins {:.0}%", share_won(&games));
    }
    for parties in PARTIES {
        let games = Table::new(parties, Level::Hard).play(normal, TIMED_GAMES);
        let mut times: Vec<Duration> = games.iter().flat_map(|game| game.times.clone()).collect();
        times.sort_unstable();
        println!(
            "normal against {} hard, {TIMED_GAMES} games: wins {:.0}%. A round takes {:.1?}, and 1 in 100 {:.1?}",
            parties - 1,
            share_won(&games),
            times[times.len() / 2],
            times[times.len() * 99 / 100],
        );
    }
}

fn choices() {
    println!("{WEIGHED_GAMES} games a figure, of a player who weighs every order at length");
    for parties in PARTIES {
        let games = Table::new(parties, Level::Normal).play(Player::Weigher, WEIGHED_GAMES);
        let costs = games.iter().flat_map(|game| &game.costs_of_enter);
        println!(
            "{parties} parties: wins {:.0}%, and Enter costs {COST_THAT_MATTERS} points in {:.0}% of rounds",
            share_won(&games),
            percent(costs.map(|&cost| cost >= COST_THAT_MATTERS)),
        );
    }
}

fn share_won(games: &[Played]) -> f64 {
    percent(games.iter().map(|game| game.winner.is_some_and(|party| party.seat() == 0)))
}

fn percent(facts: impl Iterator<Item = bool>) -> f64 {
    let facts = Vec::from_iter(facts);
    100.0 * facts.iter().filter(|&&fact| fact).count() as f64 / facts.len() as f64
}
