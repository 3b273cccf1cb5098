//! What a contest has shown so far. It is the same size after any number of games, and the same
//! whatever order they come in.

use std::cmp::Reverse;

use super::{Duel, Entry, GameResult};

/// For each bot.
const BAD_GAMES_KEPT: usize = 3;

pub(crate) struct Tally {
    pub games: u32,
    pub bots: Vec<BotTally>,
}

#[derive(Clone)]
pub(crate) struct BotTally {
    pub wins: u32,
    pub forfeits: u32,
    /// How many games it has a score in, and their sum.
    scores: u32,
    total_score: u64,
    /// By the other bot: the games that only this one won.
    sole_wins: Vec<u32>,
    /// By the other bot: the games where both have a score, and this one's is the lower.
    lower_scores: Vec<u32>,
    /// Worst first.
    pub worst: Vec<BadGame>,
}

#[derive(Clone)]
pub(crate) struct BadGame {
    pub number: u32,
    pub entry: Entry,
    badness: Badness,
}

/// The fields are in order of weight.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Badness {
    is_forfeit: bool,
    is_loss: bool,
    /// A puzzle that others have won is no bad luck.
    winners: usize,
    place: Option<u8>,
    /// By how much its score missed the best possible. A failure misses by most.
    over_par: u32,
    /// A quick defeat is worse than a long fight.
    length: Reverse<u32>,
}

impl Tally {
    pub(crate) fn new(bots: usize) -> Self {
        let bot = BotTally {
            wins: 0,
            forfeits: 0,
            scores: 0,
            total_score: 0,
            sole_wins: vec![0; bots],
            lower_scores: vec![0; bots],
            worst: Vec::new(),
        };
        Self { games: 0, bots: vec![bot; bots] }
    }

    pub(crate) fn add(&mut self, GameResult { number, entries }: &GameResult) {
        self.games += 1;
        let winners = entries.iter().filter(|entry| entry.has_won).count();
        for (bot, entry) in self.bots.iter_mut().zip(entries) {
            bot.wins += u32::from(entry.has_won);
            bot.forfeits += u32::from(entry.forfeit.is_some());
            if let Some(score) = entry.score {
                bot.scores += 1;
                bot.total_score += u64::from(score);
            }
            for (index, other) in entries.iter().enumerate() {
                let is_lower = entry.score.zip(other.score).is_some_and(|(own, other)| own < other);
                bot.sole_wins[index] += u32::from(entry.has_won && !other.has_won);
                bot.lower_scores[index] += u32::from(is_lower);
            }
            if let Some(badness) = badness(entry, winners) {
                bot.worst.push(BadGame { number: *number, entry: entry.clone(), badness });
                bot.worst.sort_by_key(|game| (Reverse(game.badness), game.number));
                bot.worst.truncate(BAD_GAMES_KEPT);
            }
        }
    }

    /// The bots' indexes: most wins first, and then the lower mean score.
    pub(crate) fn ranking(&self) -> Vec<usize> {
        let mean = |bot: usize| self.bots[bot].mean_score().unwrap_or(f64::INFINITY);
        let mut ranking = Vec::from_iter(0..self.bots.len());
        ranking.sort_by(|&one, &other| {
            let by_wins = self.bots[other].wins.cmp(&self.bots[one].wins);
            by_wins.then(mean(one).total_cmp(&mean(other)))
        });
        ranking
    }

    pub(crate) fn by_wins(&self, one: usize, other: usize) -> Duel {
        Duel { ahead: self.bots[one].sole_wins[other], behind: self.bots[other].sole_wins[one] }
    }

    pub(crate) fn by_scores(&self, one: usize, other: usize) -> Duel {
        Duel {
            ahead: self.bots[one].lower_scores[other],
            behind: self.bots[other].lower_scores[one],
        }
    }
}

impl BotTally {
    pub(crate) fn mean_score(&self) -> Option<f64> {
        if self.scores == 0 { None } else { Some(self.total_score as f64 / f64::from(self.scores)) }
    }
}

/// `None` if there is nothing to replay, or nothing to learn from it.
fn badness(entry: &Entry, winners: usize) -> Option<Badness> {
    let transcript = &entry.game.as_ref()?.transcript;
    let over_par = match (entry.score, transcript.course.par()) {
        (Some(score), Some(par)) => score.saturating_sub(par),
        (None, Some(_)) => u32::MAX,
        (_, None) => 0,
    };
    if entry.has_won {
        return if over_par > 0 { Some(Badness { over_par, ..Badness::default() }) } else { None };
    }
    Some(Badness {
        is_forfeit: entry.forfeit.is_some(),
        is_loss: true,
        winners,
        place: entry.place,
        over_par,
        length: Reverse(transcript.length()),
    })
}
