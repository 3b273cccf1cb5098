//! Who sits at which table, in a round of a game against others.

use games::Dice;
use games::rivals::DEFAULT_PARTIES;

use crate::ids::PlayerId;

/// A field that is too large for one table is split into tables of about this many.
const USUAL_SIZE: usize = 4;

#[derive(Debug, PartialEq)]
pub(super) struct Draw {
    /// Computers bring every table up to this many, so that a place is worth the same at each.
    pub parties: usize,
    /// The players of each table, in the order of their seats.
    pub tables: Vec<Vec<PlayerId>>,
}

/// `sizes` are the numbers of parties that the course suits, lowest first. `None` if there are none.
pub(super) fn draw(mut players: Vec<PlayerId>, sizes: &[usize], dice: &mut Dice) -> Option<Draw> {
    let largest = *sizes.last()?;
    let size_for = |people: usize| {
        let wanted = people.max(DEFAULT_PARTIES);
        sizes.iter().copied().find(|&size| size >= wanted).unwrap_or(largest)
    };
    let count =
        if players.len() <= largest { 1 } else { players.len().div_ceil(size_for(USUAL_SIZE)) };
    let parties = size_for(players.len().div_ceil(count));
    dice.shuffle(&mut players);
    // They are dealt round the tables like cards, so no two tables differ by more than one.
    let mut tables = vec![Vec::new(); count];
    for (index, player) in players.into_iter().enumerate() {
        tables[index % count].push(player);
    }
    Some(Draw { parties, tables })
}

#[cfg(test)]
mod tests {
    use games::{Seed, Throw};

    use super::*;

    const ANY_SIZE: &[usize] = &[2, 3, 4, 5, 6];

    fn drawn(players: i64, sizes: &[usize], seed: u64) -> Draw {
        let players = (0..players).map(PlayerId).collect();
        draw(players, sizes, &mut Seed(seed).dice(Throw::Tables)).unwrap()
    }

    fn shape(players: i64, sizes: &[usize]) -> (usize, Vec<usize>) {
        let Draw { parties, tables } = drawn(players, sizes, 0);
        (parties, tables.iter().map(Vec::len).collect())
    }

    #[test]
    fn friends_share_one_table_and_a_crowd_is_split_evenly() {
        assert_eq!(shape(1, ANY_SIZE), (3, vec![1]));
        assert_eq!(shape(6, ANY_SIZE), (6, vec![6]));
        assert_eq!(shape(7, ANY_SIZE), (4, vec![4, 3]));
        assert_eq!(shape(9, ANY_SIZE), (3, vec![3, 3, 3]));
        assert_eq!(shape(64, ANY_SIZE), (4, vec![4; 16]));
        assert_eq!(shape(5, &[2]), (2, vec![2, 2, 1]));
        assert_eq!(shape(7, &[2, 5]), (5, vec![4, 3]));
    }

    #[test]
    fn everyone_gets_one_seat_at_a_table_that_the_course_suits() {
        for sizes in [ANY_SIZE, &[2], &[2, 3], &[2, 3, 5], &[6]] {
            for players in 1..=64 {
                let Draw { parties, tables } = drawn(players, sizes, 1);
                assert!(sizes.contains(&parties));
                assert!(tables.iter().all(|table| (1..=parties).contains(&table.len())));
                let mut seated = Vec::from_iter(tables.concat().iter().map(|player| player.0));
                seated.sort();
                assert_eq!(seated, Vec::from_iter(0..players));
            }
        }
    }

    #[test]
    fn other_dice_give_other_tables() {
        assert_ne!(drawn(12, ANY_SIZE, 1), drawn(12, ANY_SIZE, 2));
    }
}
