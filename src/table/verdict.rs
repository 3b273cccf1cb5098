//! Which results count.
//!
//! Whether a game can count is settled at its start. From then on only a hint or an undo can change
//! that, and in a daily, starting again. A player who goes private gives up only their own result.

use games::{Finishes, Progress};

use super::{Header, Mode};

/// The outcome of a game that has a score, and was not won.
const FINISHED: &str = "finished";

/// How a game stands after a move, as it is stored.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Verdict {
    /// The outcome's word, once the game is over.
    pub outcome: Option<&'static str>,
    pub score: Option<u32>,
    /// It was played with no help and no chosen seed. `results` shows this, so privacy has no part in it.
    pub ranked: bool,
    /// Whether `score` is due to enter the scores.
    pub is_final: bool,
    pub finishes: Finishes,
    /// The seat whose player leaves the game to the others with this move.
    pub resigner: Option<usize>,
}

impl Verdict {
    /// For a move that took a game from `before` to `after`.
    pub(crate) fn new(header: &Header, before: Progress, after: Progress) -> Self {
        let Progress { ending, score, finishes, .. } = after;
        let is_daily = matches!(header.mode, Mode::Daily(_));
        if is_daily && header.ranked && before.first_try.is_some() {
            // The first try cleared the board over its target, since a win would have ended the
            // game. That stands, and whatever follows it is practice.
            let outcome = if ending.is_some() { Some(FINISHED) } else { None };
            return Self {
                outcome,
                score: before.first_try,
                ranked: true,
                is_final: true,
                finishes,
                resigner: None,
            };
        }
        let ranked = is_fair_try(header, after);
        let is_final = ending.is_some() || (is_daily && score.is_some());
        Self { outcome: ending, score, ranked, is_final, finishes, resigner: None }
    }
}

/// Whether the try that is under way can count.
pub(crate) fn is_ranked_now(header: &Header, progress: Progress) -> bool {
    !header.began_private && is_fair_try(header, progress)
}

fn is_fair_try(header: &Header, progress: Progress) -> bool {
    let is_second_try = matches!(header.mode, Mode::Daily(_)) && progress.restarted;
    header.ranked && !progress.helped && !is_second_try
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;
    use crate::ids::GameId;
    use games::Course;
    use games::Layout;
    use games::Seed;
    use games::zero::Puzzle;

    const DAILY: Mode = Mode::Daily(date(2026, 12, 25));

    #[test]
    fn a_finished_daily_is_stored_with_the_puzzles_own_word() {
        assert_eq!(FINISHED, <&str>::from(games::zero::Outcome::Finished));
    }

    /// What enters the scores at this move.
    fn entered(mode: Mode, before: Progress, after: Progress) -> Option<u32> {
        let puzzle = Puzzle { board: vec![vec![1]].try_into().unwrap(), target: 1 };
        let course = Course::new("one", Layout::Board(puzzle.into()));
        let header = Header {
            id: GameId(1),
            course,
            seed: Seed(0),
            mode,
            ranked: true,
            began_private: false,
        };
        let verdict = Verdict::new(&header, before, after);
        if verdict.ranked && verdict.is_final { verdict.score } else { None }
    }

    #[test]
    fn a_game_enters_its_best_clear_at_its_end_and_a_daily_its_first_try_at_once() {
        let start = Progress::default();
        let cleared = Progress { score: Some(8), first_try: Some(8), ..start };
        let bettered = Progress { ending: Some("won"), score: Some(7), restarted: true, ..cleared };
        assert_eq!(entered(Mode::Solo, start, cleared), None);
        assert_eq!(entered(Mode::Solo, cleared, bettered), Some(7));
        assert_eq!(entered(Mode::Solo, cleared, Progress { helped: true, ..bettered }), None);

        assert_eq!(entered(DAILY, start, cleared), Some(8));
        assert_eq!(entered(DAILY, cleared, Progress { helped: true, ..bettered }), Some(8));
        assert_eq!(entered(DAILY, start, Progress { helped: true, ..cleared }), None);
        assert_eq!(entered(DAILY, start, Progress { first_try: None, ..bettered }), None);
    }
}
