//! The solver against the real rules.

use std::collections::HashSet;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use proptest::prelude::*;

use super::*;
use crate::dice::Seed;
use crate::zero::tests::{GAME01, board, seeded};
use crate::zero::{Item, generate};

const PLENTY: Budget = Budget::Work(u64::MAX);

/// Solves, and plays the solution by the rules to see that it does what it says.
fn solved(start: &Board, budget: Budget) -> Solution {
    let solution = solve(start, budget);
    let mut board = start.clone();
    for &placement in &solution.moves {
        let changes = board.changes(placement).unwrap();
        assert!(!changes.is_empty(), "{placement}");
        assert!(changes.iter().all(|change| change.3 >= 0), "{placement}");
        board.change(&changes);
    }
    assert!(board.is_clear());
    assert_eq!(solution.steps, solution.moves.iter().map(|mv| mv.item.cost()).sum::<u32>());
    assert!(solution.lower_bound <= solution.steps);
    solution
}

/// The fewest steps, by playing every move on every board that can be reached.
fn breadth_first(start: &Board) -> u32 {
    let corners = (0..start.height() as u8)
        .flat_map(|row| (0..start.width() as u8).map(move |col| (row, col)));
    let moves: Vec<Placement> = corners
        .flat_map(|(row, col)| Item::all().map(move |item| Placement { item, row, col }))
        .filter(|&placement| start.changes(placement).is_some())
        .collect();
    let (mut seen, mut by_steps) = (HashSet::new(), vec![vec![start.clone()]]);
    for steps in 0.. {
        by_steps.resize(steps + 3, Vec::new());
        if by_steps[steps].iter().any(Board::is_clear) {
            return steps as u32;
        }
        for board in std::mem::take(&mut by_steps[steps]) {
            if seen.insert(board.clone()) {
                for &placement in &moves {
                    let after = board.after(placement).filter(|after| !after.is_ruined());
                    by_steps[steps + placement.item.cost() as usize].extend(after);
                }
            }
        }
    }
    unreachable!()
}

fn filled(height: usize, width: usize, value: i16) -> Board {
    vec![vec![value; width]; height].try_into().unwrap()
}

/// Boards with few enough states for breadth-first search: the bigger, the emptier.
fn small_board() -> impl Strategy<Value = Board> {
    let of = |height: usize, width: usize, values: &'static [i16]| {
        let row = prop::collection::vec(prop::sample::select(values), width);
        prop::collection::vec(row, height).prop_map(|rows| Board::try_from(rows).unwrap())
    };
    prop_oneof![
        of(2, 3, &[0, 1, 2, 3]),
        of(3, 3, &[0, 1, 1, 2, 2, 3, 5]),
        of(3, 3, &[0, 0, 0, 1, 4, 7, 12]),
        of(3, 4, &[0, 0, 1, 1, 1, 2, 3]),
        of(4, 4, &[0, 0, 1, 1, 1]),
        of(3, 6, &[0, 0, 0, 0, 0, 0, 0, 1, 2, 6]),
    ]
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_solver_agrees_with_breadth_first_search(board in small_board()) {
        let fewest = breadth_first(&board);
        let solution = solved(&board, PLENTY);
        prop_assert_eq!((solution.steps, solution.lower_bound), (fewest, fewest));

        // The first solution is often the best, so put the search to the test by itself too.
        let within = |steps| {
            let found = search::clear_within(&Field::new(&board), steps, &mut Meter::new(u64::MAX));
            found.is_ok_and(|moves| moves.is_some())
        };
        prop_assert!(within(fewest));
prop_assert!((fewest == 0 || !within(fewest - 1)));
    }
}

#[test]
fn boards_made_by_taking_moves_back_are_solved_in_as_few_on_any_number_of_threads() {
    for seed in 100..130 {
        let puzzle = generate(4, 5, 8, Seed(seed)).unwrap();
        let field = Field::new(&puzzle.board);
        let within = |steps| {
            let mut meter = Meter { threads: 3, ..Meter::new(u64::MAX) };
            search::clear_within(&field, steps, &mut meter).ok().map(|moves| moves.is_some())
        };
        assert_eq!((within(7), within(8)), (Some(false), Some(true)), "seed {seed}");
        assert_eq!(solved(&puzzle.board, PLENTY).steps, 8);
    }
}

#[test]
fn a_search_cut_short_proves_nothing_false() {
    let board = generate(5, 5, 9, Seed(100)).unwrap().board;
    let solutions: Vec<_> = (0..22).map(|power| solved(&board, Budget::Work(1 << power))).collect();
    assert!(solutions.iter().all(|solution| (solution.lower_bound..=solution.steps).contains(&9)));
    assert!(!solutions[0].proven());
    assert!(solutions[21].proven());

    let mut stopped = Meter { work: u64::MAX, stop: &|| true, threads: 3 };
    assert!(search::clear_within(&Field::new(&board), 8, &mut stopped).is_err());
}

#[test]
fn the_biggest_board_has_a_solution_for_no_work() {
    let solution = solved(&filled(32, 32, 9_999), Budget::Work(0));
    assert!(solution.lower_bound > solution.steps * 3 / 4);
}

#[test]
fn a_narrow_board_is_proven_for_no_work() {
    for (board, fewest) in [(filled(1, 32, 999), 32 * 999), (filled(31, 2, 500), 17 * 500)] {
        let solution = solved(&board, Budget::Work(0));
        assert_eq!((solution.steps, solution.proven()), (fewest, true));
    }
}

#[test]
fn the_highest_values_are_halved_in_a_long_row() {
    let solution = solved(&filled(3, 3, 9_999), PLENTY);
    assert_eq!((solution.steps, solution.proven()), (27, true));
}

#[test]
fn far_apart_regions_are_proven_one_by_one() {
    let (game01, mut rows) = (board(GAME01), vec![vec![0; 32]; 32]);
    for (row, col) in (0..32).flat_map(|row| (0..32).map(move |col| (row, col))) {
        if row % 8 < 5 && col % 8 < 5 {
            rows[row][col] = game01.cells()[row % 8 * 5 + col % 8];
        }
    }
    let solution = solved(&rows.try_into().unwrap(), Budget::Work(20 * Budget::MILLISECOND));
    assert_eq!((solution.steps, solution.proven()), (16 * 4, true));
}

#[test]
fn polishing_shortens_a_solution_and_keeps_it_legal() {
    let rows = (0..9).map(|row| (0..9).map(|col| (row * 5 + col * col) % 4).collect());
    let board = Board::try_from(rows.collect::<Vec<_>>()).unwrap();
    let polished = solved(&board, Budget::Work(10 * Budget::MILLISECOND));
    assert!(!polished.proven());
    assert!(polished.steps < solved(&board, Budget::Work(0)).steps);
}

#[test]
fn the_stop_signal_ends_the_search_and_progress_only_closes_in() {
    let (asked, reports) = (AtomicU32::new(0), std::cell::RefCell::new(Vec::new()));
    let budget = Budget::Until {
        stop: &|| asked.fetch_add(1, Relaxed) >= 300,
        threads: 2,
        progress: &|steps, lower_bound| reports.borrow_mut().push((steps, lower_bound)),
    };
    let solution = solved(&filled(8, 8, 21), budget);
    let reports = reports.into_inner();
    assert!(!solution.proven());
    assert!(asked.into_inner() < 310);
    assert!(reports.is_sorted_by(|old, new| new.0 <= old.0 && new.1 >= old.1));
    assert_eq!(reports.last(), Some(&(solution.steps, solution.lower_bound)));
}
