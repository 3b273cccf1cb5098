//! Telling skill from luck, at 95%.

/// A normal variable strays further from its mean one time in twenty.
const Z: f64 = 1.959_964;

/// Wilson's interval for a share of wins, which holds near none and all of them too.
pub(crate) fn interval(wins: u32, games: u32) -> (f64, f64) {
    let [wins, losses] = [wins, games - wins].map(f64::from);
    let games = wins + losses;
    let spread = Z * (wins * losses / games.max(1.0) + Z * Z / 4.0).sqrt();
    let bound = |sign: f64| (wins + Z * Z / 2.0 + sign * spread) / (games + Z * Z);
    // Rounding must not leave the share itself outside.
    (if wins == 0.0 { 0.0 } else { bound(-1.0) }, if losses == 0.0 { 1.0 } else { bound(1.0) })
}

/// In how many games one bot did better than another, and in how many worse. Comparing game by game
/// takes out the luck of the puzzles, so it can tell two bots apart whose intervals overlap.
#[derive(Clone, Copy)]
pub(crate) struct Duel {
    pub ahead: u32,
    pub behind: u32,
}

impl Duel {
    /// McNemar's test, with the correction for continuity.
    pub(crate) fn is_real(self) -> bool {
        let lead = f64::from(self.ahead.abs_diff(self.behind));
        lead - 1.0 > Z * f64::from(self.ahead + self.behind).sqrt()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_match_the_published_ones() {
        let rounded = |wins, games| {
            let (low, high) = interval(wins, games);
            format!("{low:.4} {high:.4}")
        };
        // From Newcombe's comparison of seven methods, 1998.
        assert_eq!(rounded(81, 263), "0.2553 0.3662");
        assert_eq!(rounded(0, 20), "0.0000 0.1611");
        assert_eq!(rounded(1, 29), "0.0061 0.1718");
        assert_eq!(rounded(20, 20), "0.8389 1.0000");
        assert_eq!(rounded(0, 0), "0.0000 1.0000");
    }

    #[test]
    fn a_lead_is_real_where_a_fair_coin_would_seldom_give_it() {
        for (ahead, behind, is_real) in [
            (0, 0, false),
            (5, 0, false),
            (6, 0, true),
            (60, 40, false),
            (61, 39, true),
            (39, 61, true),
        ] {
            assert_eq!(Duel { ahead, behind }.is_real(), is_real, "{ahead} to {behind}");
        }
    }
}
