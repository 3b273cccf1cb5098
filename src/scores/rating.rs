//! What a game against others does to a rating. It is Elo's, with the winner set against each loser.

use games::{Finish, Level};
use skillratings::Outcomes;
use skillratings::elo::{EloConfig, EloRating, elo};

pub(super) const FIRST_RATING: u32 = 1_000;
/// The most that one opponent can give or take in one game.
const MAX_STAKE: f64 = 24.0;
/// A winner who is rated this much above an opponent gains nothing, so that beating easy
/// computers raises a rating only so far.
const MAX_LEAD: u32 = 400;

/// One party of a finished game.
#[derive(Clone, Copy, Debug)]
pub(super) struct Side {
    pub finish: Finish,
    pub player: Player,
    /// How often the winner has beaten this same player of late.
    pub times_beaten: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Player {
    Computer,
    Guest,
    Account { rating: u32 },
}

impl Side {
    /// The computers' ratings follow from how often each level beats the next, in the benchmark.
    fn rating(&self) -> u32 {
        match (self.player, self.finish.level) {
            (Player::Account { rating }, _) => rating,
            (Player::Guest, _) => FIRST_RATING,
            (Player::Computer, Level::Easy) => 700,
            (Player::Computer, Level::Normal) => 1_200,
            (Player::Computer, Level::Hard) => 1_400,
        }
    }

    /// A guest or an idle seat may be the winner's own second window.
    fn is_worth_beating_by(&self, winner: &Self) -> bool {
        let has_played = match self.player {
            Player::Computer => true,
            Player::Guest => false,
            Player::Account { .. } => !self.finish.was_idle,
        };
        has_played && winner.rating() < self.rating() + MAX_LEAD
    }
}

/// What each side's rating changes by. `winner` is an index into `sides`.
pub(super) fn changes(sides: &[Side], winner: Option<usize>, is_abandoned: bool) -> Vec<i32> {
    let change = |(index, side): (usize, &Side)| match winner {
        Some(winner) if winner == index => {
            gain(side, sides[..index].iter().chain(&sides[index + 1..]))
        }
        Some(winner) => loss(&sides[winner], side),
        // The last person has resigned, and left the game to the computers.
        None if is_abandoned => loss(&Side { player: Player::Computer, ..*side }, side),
        None => 0,
    };
    sides.iter().enumerate().map(change).collect()
}

/// While other people play on, resigning is a loss to an equal.
pub(super) fn resignation(rating: u32) -> i32 {
    -((MAX_STAKE / 2.0).min(rating.into()) as i32)
}

fn gain<'a>(winner: &Side, losers: impl Iterator<Item = &'a Side>) -> i32 {
    let worthy = losers.filter(|loser| loser.is_worth_beating_by(winner));
    worthy.map(|loser| stake(winner, loser)).sum::<f64>().round() as i32
}

/// It is never more than the loser has.
fn loss(winner: &Side, loser: &Side) -> i32 {
    -(stake(winner, loser).round().min(loser.rating().into()) as i32)
}

/// It halves with each win over the same player.
fn stake(winner: &Side, loser: &Side) -> f64 {
    let [before, other] = [winner, loser].map(|side| EloRating { rating: side.rating().into() });
    let config = EloConfig { k: MAX_STAKE * 0.5_f64.powf(loser.times_beaten.into()) };
    let (after, _) = elo(&before, &other, &Outcomes::WIN, &config);
    after.rating - before.rating
}

#[cfg(test)]
mod tests {
    use super::*;

    fn side(player: Player, level: Level) -> Side {
        Side { finish: Finish { place: None, level, was_idle: false }, player, times_beaten: 0 }
    }

    fn account(rating: u32) -> Side {
        side(Player::Account { rating }, Level::Normal)
    }

    #[test]
    fn better_computers_give_more_and_take_less() {
        let computers = Level::ALL.map(|level| side(Player::Computer, level));
        assert_eq!(computers.map(|it| gain(&account(1_000), [it, it].iter())), [7, 36, 44]);
        assert_eq!(computers.map(|it| loss(&it, &account(1_000))), [-20, -6, -2]);
        assert_eq!(gain(&account(1_100), computers[..1].iter()), 0);
    }

    #[test]
    fn guests_and_idle_seats_give_nothing() {
        let mut idle = account(1_000);
        idle.finish.was_idle = true;
        assert_eq!(gain(&account(1_000), [idle, side(Player::Guest, Level::Normal)].iter()), 0);
    }

    #[test]
    fn one_opponent_beaten_over_and_over_soon_gives_nothing() {
        let beaten = (0..7).map(|times_beaten| Side { times_beaten, ..account(1_000) });
        let gains = Vec::from_iter(beaten.map(|loser| gain(&account(1_000), [loser].iter())));
        assert_eq!(gains, [12, 6, 3, 2, 1, 0, 0]);
    }
}
