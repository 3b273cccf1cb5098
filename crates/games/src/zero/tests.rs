//! The rules of Set All to Zero, played move by move.

use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use protocol::{Code, Phase};

use super::*;
use crate::game::Game;

pub(super) const GAME01: &str = "1 1 1 1 0 / 1 0 0 1 0 / 1 0 2 4 2 / 1 1 4 1 2 / 0 0 2 2 2";

/// A board written on one line, with `/` between its rows.
pub(super) fn board(rows: &str) -> Board {
    let row = |row: &str| row.split_whitespace().map(|value| value.parse().unwrap()).collect();
    Board::try_from(rows.split('/').map(row).collect::<Vec<_>>()).unwrap()
}

pub(super) fn placement(line: &str) -> Placement {
    let Ok(Move::Place(placement)) = Move::read(line, Phase::Zero) else { panic!("{line}") };
    placement
}

/// The same cases in every run.
pub(super) fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(2026);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

fn game(rows: &str, target: u32) -> Zero {
    Zero::new(Arc::new(Puzzle { board: board(rows), target }))
}

impl Zero {
    fn makes(mut self, mv: Move) -> Self {
        self.decide(&mv).unwrap().iter().for_each(|event| self.apply(event));
        self
    }

    /// Answers the game's questions with `lines`, which `;` separates.
    fn types(self, lines: &str) -> Self {
        lines.split("; ").fold(self, |game, line| {
            let mv = Move::read(line, game.phase()).unwrap();
            game.makes(mv)
        })
    }

    fn refuses(&self, line: &str) -> Code {
        Move::read(line, self.phase()).and_then(|mv| self.decide(&mv)).unwrap_err().code
    }

    fn standing(&self) -> (Phase, Option<Outcome>, u32) {
        let Scene { phase, outcome, steps, .. } = self.scene(&[]);
        (phase, outcome, steps)
    }
}

#[test]
fn each_item_has_its_shape_and_its_cost() {
    let after_nines = [
        (1, "8 8 8 8 / 8 9 9 8 / 8 9 9 8 / 8 8 8 8"),
        (1, "8 8 8 9 / 8 9 8 9 / 8 8 8 9 / 9 9 9 9"),
        (1, "8 9 8 9 / 9 8 9 9 / 8 9 8 9 / 9 9 9 9"),
        (1, "9 8 9 9 / 8 7 8 9 / 9 8 9 9 / 9 9 9 9"),
        (1, "8 8 9 9 / 8 8 9 9 / 9 9 9 9 / 9 9 9 9"),
        (1, "8 9 9 9 / 9 9 9 9 / 9 9 9 9 / 9 9 9 9"),
        (2, "4 4 4 9 / 4 9 4 9 / 4 4 4 9 / 9 9 9 9"),
        (2, "4 4 4 9 / 4 4 4 9 / 4 4 4 9 / 9 9 9 9"),
        (2, "9 4 9 9 / 4 4 4 9 / 9 4 9 9 / 9 9 9 9"),
    ];
    for (item, (cost, after)) in after_nines.into_iter().enumerate() {
        let nines = game("9 9 9 9 / 9 9 9 9 / 9 9 9 9 / 9 9 9 9", 0);
        let scene = nines.types(&format!("{item} 0 0")).scene(&[]);
        assert_eq!((scene.steps, scene.board), (cost, board(after)), "item {item}");
    }
}

#[test]
fn a_super_bomb_halves_from_its_top_left_corner_and_rounds_down() {
    let game = game("3 2 3 4 3 / 3 2 3 4 3 / 3 1 2 3 3 / 3 3 4 4 3 / 3 5 6 7 3", 9).types("6 2 1");
    let after = board("3 2 3 4 3 / 3 2 3 4 3 / 3 0 1 1 3 / 3 1 4 2 3 / 3 2 3 3 3");
    assert_eq!(game.scene(&[]).board, after);
}

#[test]
fn an_item_over_the_edge_is_refused() {
    let wide = game("1 1 1 1 / 1 1 1 1 / 1 1 1 1", 9);
    for line in ["0 0 0", "1 1 0", "1 0 2", "8 1 1", "5 3 0", "5 0 4", "5 -1 0", "5 0 99999"] {
        assert_eq!(wide.refuses(line), Code::OffBoard, "{line}");
    }
    assert_eq!(wide.types("1 0 1").standing(), (Phase::Zero, None, 1));
}

#[test]
fn a_move_is_three_numbers_with_spaces_or_commas() {
    assert_eq!(placement("6,2, 1"), placement("6 2 1"));
    for line in ["", "5 0", "5 0 0 0", "five 0 0", "5 0.5 0", "9 0 0", "-1 0 0"] {
        assert_eq!(game(GAME01, 4).refuses(line), Code::BadMove, "{line}");
    }
}

#[test]
fn a_cell_with_no_bomb_is_named_as_it_was_typed() {
    let refusal = Move::read("row -1 col 300", Phase::Zero).unwrap_err().to_string();
    assert!(refusal.starts_with("Which bomb goes at row -1, column 300?"), "{refusal}");
}

#[test]
fn a_move_that_changes_nothing_still_costs_its_steps() {
    let rows = "0 0 0 / 0 5 0 / 0 0 0";
    let scene = game(rows, 9).types("6 0 0").scene(&[]);
    assert_eq!((scene.steps, scene.board), (2, board(rows)));
}

#[test]
fn a_clear_at_or_under_the_target_wins_and_ends_the_game() {
    for target in [4, 5] {
        let game = game(GAME01, target).types("0 0 0; 6 2 2; 1 2 2");
        assert_eq!(game.standing(), (Phase::Over, Some(Outcome::Won), 4));
        assert_eq!((game.progress().ending, game.progress().score), (Some("won"), Some(4)));
        assert_eq!(game.refuses("5 0 0"), Code::GameOver);
    }
}

#[test]
fn a_clear_over_the_target_finishes_and_asks_again() {
    let game = game(GAME01, 3).types("0 0 0; 6 2 2; 1 2 2");
    assert_eq!(game.standing(), (Phase::Again, Some(Outcome::Finished), 4));
    assert_eq!(game.refuses("5 0 0"), Code::BadAnswer);
    assert_eq!(game.progress().ending, None);
    assert_eq!(game.types("no").progress().ending, Some("finished"));
}

#[test]
fn a_value_below_zero_loses_and_stays_on_the_board() {
    let game = game("1 0 / 1 1", 3).types("4 0 0");
    assert_eq!(game.standing(), (Phase::Again, Some(Outcome::Lost), 1));
    assert_eq!(game.scene(&[]).board.cells(), [0, -1, 0, 0]);
    assert_eq!(game.types("n").standing(), (Phase::Over, Some(Outcome::Lost), 1));
}

#[test]
fn resigning_ends_the_game_with_no_score() {
    let game = game(GAME01, 4).types("0 0 0").makes(Move::Resign);
    assert_eq!(game.standing(), (Phase::Over, Some(Outcome::Resigned), 1));
    assert_eq!(game.progress().score, None);
}

#[test]
fn a_board_of_zeros_is_won_at_once() {
    let mut zeros = game("0 0", 0);
    zeros.opening().iter().for_each(|event| zeros.apply(event));
    assert_eq!(zeros.standing(), (Phase::Over, Some(Outcome::Won), 0));
    assert_eq!(game("0 1", 0).opening(), []);
}

#[test]
fn playing_again_resets_the_board_and_the_steps() {
    let lost = game(GAME01, 4).types("0 0 0; 5 0 0");
    for again in [lost.types("yes"), game(GAME01, 4).types("0 0 0").makes(Move::Restart)] {
        assert_eq!(again.standing(), (Phase::Zero, None, 0));
        assert_eq!(again.scene(&[]).board, board(GAME01));
        assert_eq!(again.decide(&Move::Undo).unwrap_err().code, Code::NothingToUndo);
    }
}

#[test]
fn the_score_is_the_best_clear_and_the_first_try_is_kept_apart() {
    let progress = game("1 1 / 1 1", 1).types("5 0 0; 5 0 1; 5 1 0; 5 1 1; y; 4 0 0").progress();
    assert_eq!((progress.score, progress.first_try), (Some(1), Some(4)));
}

#[test]
fn undo_takes_back_a_halving_and_even_a_loss() {
    let before = game(GAME01, 4).types("0 0 0");
    let undone = before.clone().types("7 2 2; 5 0 0").makes(Move::Undo).makes(Move::Undo);
    assert_eq!(undone.standing(), (Phase::Zero, None, 1));
    assert_eq!(undone.scene(&[]).board, before.scene(&[]).board);
}

#[test]
fn undo_reaches_a_hundred_moves_back() {
    let played = (0..101).fold(game("200", 0), |game, _| game.types("5 0 0"));
    let undone = (0..100).fold(played, |game, _| game.makes(Move::Undo));
    assert_eq!(undone.scene(&[]).board, board("199"));
    assert_eq!(undone.decide(&Move::Undo).unwrap_err().code, Code::NothingToUndo);
}

#[test]
fn a_hint_or_an_undo_marks_the_game_as_helped_for_good() {
    let game = game(GAME01, 4).types("0 0 0");
    assert!(!game.progress().helped);
    for help in [Move::Hint, Move::Undo] {
        assert!(game.clone().makes(help).makes(Move::Restart).progress().helped);
    }
}

fn any_move() -> impl Strategy<Value = Move> {
    let place = |(item, row, col)| placement(&format!("{item} {row} {col}"));
    prop_oneof![
        30 => (0..9, 0..3, 0..3).prop_map(place).prop_map(Move::Place),
        8 => Just(Move::Undo),
        3 => Just(Move::Restart),
        1 => prop_oneof![Just(Move::Hint), Just(Move::Resign)],
    ]
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn stored_events_rebuild_the_game(
        rows in prop::collection::vec(prop::collection::vec(0..3_i16, 3), 3..5),
        target in 0..8_u32,
        moves in prop::collection::vec(any_move(), 0..60),
    ) {
        let puzzle = Puzzle { board: rows.try_into().unwrap(), target };
        let header = serde_json::to_string(&puzzle).unwrap();
        let mut rebuilt = Zero::new(serde_json::from_str(&header).unwrap());
        let mut live = Zero::new(Arc::new(puzzle));
        for mv in moves {
            let Ok(events) = live.decide(&mv) else { continue };
            events.iter().for_each(|event| live.apply(event));
            let stored = serde_json::to_string(&events).unwrap();
            for event in serde_json::from_str::<Vec<Event>>(&stored).unwrap() {
                rebuilt.apply(&event);
            }
            prop_assert_eq!(&rebuilt, &live);
        }
    }
}
