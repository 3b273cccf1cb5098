//! Writes a labyrinth or a board as a clean file: plain numbers, and no remarks.

use super::Content;

pub fn write(content: &Content) -> String {
    match content {
        Content::Labyrinth(labyrinth) => labyrinth.rows().map(|row| line(&row, ",")).collect(),
        Content::Board(puzzle) => {
            let board = &puzzle.board;
            let target = puzzle.target;
            let rows: String = board.rows().map(|row| line(row, " ")).collect();
            format!("{}\n{}\n{rows}{target}\n", board.height(), board.width())
        }
    }
}

fn line(numbers: &[impl ToString], separator: &str) -> String {
    numbers.iter().map(ToString::to_string).collect::<Vec<_>>().join(separator) + "\n"
}
