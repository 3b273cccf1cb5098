//! How far a game has got, told so roughly that it gives no move away.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RaceProgress {
    /// How much of the board is gone, or of the labyrinth explored, in tens. Only success is 100.
    /// The distance to Mount Api would tell a racer which way to go.
    pub percent: u8,
    /// The steps of this attempt, or the exits taken.
    pub spent: u32,
}

/// Rounded up, so that a first move shows.
pub(crate) fn in_tens(part: usize, whole: usize) -> u8 {
    (part * 10).div_ceil(whole.max(1)).min(9) as u8 * 10
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_advance_shows_and_none_passes_for_the_finish() {
        let percents = [0, 1, 100, 101, 999, 1_000].map(|part| in_tens(part, 1_000));
        assert_eq!(percents, [0, 10, 10, 20, 90, 90]);
    }
}
