//! The rule for each kind of mark. `docs/class.md` gives each in a sentence.

pub(super) const FULL_MARK: u8 = 100;
/// What any success is worth.
const PASS_MARK: u8 = 50;

/// `score` is the moves or the steps of a success, where fewer are better.
pub(super) fn for_puzzle(score: Option<u32>, par: u32) -> u8 {
    match score {
        Some(score) => PASS_MARK + share(FULL_MARK - PASS_MARK, par, score),
        None => 0,
    }
}

pub(super) fn for_file(size: u32, least_size: u32) -> u8 {
    share(FULL_MARK, size, least_size)
}

/// Only a success brings points.
pub(super) fn for_race(points: u32, most_points: u32) -> u8 {
    if points == 0 { 0 } else { PASS_MARK + share(FULL_MARK - PASS_MARK, points, most_points) }
}

/// It rounds down, so only the whole gets all the `marks`.
fn share(marks: u8, part: u32, whole: u32) -> u8 {
    if part >= whole {
        marks
    } else {
        (u64::from(marks) * u64::from(part) / u64::from(whole)) as u8
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_rule_gives_what_the_manual_says() {
        let scores = [None, Some(u32::MAX), Some(8), Some(5), Some(4), Some(0)];
        assert_eq!(scores.map(|score| for_puzzle(score, 4)), [0, 50, 75, 90, 100, 100]);
        assert_eq!([1, 9, 10, 200].map(|size| for_file(size, 10)), [10, 90, 100, 100]);
        assert_eq!([0, 1, 15, 30].map(|points| for_race(points, 30)), [0, 51, 75, 100]);
    }

    #[test]
    fn better_work_never_gets_less() {
        for aim in 0..60 {
            assert!((0..200).rev().map(|score| for_puzzle(Some(score), aim)).is_sorted());
            assert!((0..200).map(|size| for_file(size, aim)).is_sorted());
            assert!((0..200).map(|points| for_race(points, aim)).is_sorted());
        }
    }
}
