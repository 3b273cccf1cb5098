//! Labyrinths and boards, as people save them.
//!
//! Bytes become lines (`text`), lines become rows of numbers (`sheet`, with `cells` and `number`),
//! and rows become a `labyrinth` or a `board`. Each step notes its faults and goes on, so all are
//! told at once.

mod board;
mod cells;
mod content;
mod fault;
mod header;
mod labyrinth;
mod number;
mod report;
mod sheet;
#[cfg(test)]
mod tests;
pub mod text;
mod writer;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use protocol::Kind;

use crate::{scored_kinds, spec};
use sheet::{Row, Sheet};

pub use content::Content;
use fault::Faults;
pub use fault::{BadFile, Fault, printable};
pub use report::{Findings, Report};
pub use text::decode;
pub use writer::write;

pub const MAX_BYTES: usize = 1 << 20;

#[derive(Debug)]
pub struct GoodFile {
    pub content: Content,
    pub warnings: Vec<Fault>,
    /// The line with a board's target, or with a labyrinth's last cave.
    pub last_line: usize,
}

/// Reads the file at `path`. With no `expected` kind, its content tells which it is.
pub fn load(path: &Path, expected: Option<Kind>) -> Result<GoodFile, BadFile> {
    let name = path.display().to_string();
    let mut bytes = Vec::new();
    // One byte past the limit tells a file that is too big, even one that never ends.
    let read = |file: File| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes);
    let cause = match File::open(path).and_then(read) {
        Ok(_) => return parse(&name, &bytes, expected),
        Err(_) if path.is_dir() => "this is a folder: name one of the files in it".into(),
        Err(error) if error.kind() == io::ErrorKind::NotFound => "there is no such file".into(),
        Err(error) => format!("the file cannot be read: {error}"),
    };
    Err(BadFile::at(&name, None, cause))
}

/// Reads a file's bytes. `name` is what its faults call it.
pub fn parse(name: &str, bytes: &[u8], expected: Option<Kind>) -> Result<GoodFile, BadFile> {
    if bytes.len() > MAX_BYTES {
        let cause = "the file is over 1 MiB, the most for a labyrinth or a board";
        return Err(BadFile::at(name, Some(1), cause.into()));
    }
    read_text(name, text::decode(bytes), expected)
}

/// Reads what was pasted, which needs no decoding.
pub fn parse_text(name: &str, text: &str) -> Result<GoodFile, BadFile> {
    read_text(name, text::normalize(text), None)
}

fn read_text(
    name: &str,
    text: Result<String, &str>,
    expected: Option<Kind>,
) -> Result<GoodFile, BadFile> {
    let refuse = |line, cause: &str| BadFile::at(name, Some(line), cause.into());
    let text = text.map_err(|cause| refuse(1, cause))?;
    let mut faults = Faults::default();
    let sheet = Sheet::read(&text, &mut faults);
    let (Some(first), Some(last)) = (sheet.rows.first(), sheet.rows.last()) else {
        return Err(refuse(1, nothing_to_read(expected)));
    };

    let found = scored_kinds().find(|&kind| holds(kind, &sheet));
    if let (Some(found), Some(expected)) = (found, expected)
        && found != expected
    {
        let is = spec(found).course_noun;
        let wanted = spec(expected).course_noun;
        let cause = format!("this is a {is}, not a {wanted}: it is played with '{found}'");
        return Err(refuse(first.line, &cause));
    }
    let kind = expected.or(found).unwrap_or_else(|| likelier_kind(&sheet.rows));
    let content = read(kind, &sheet, &mut faults);
    let is_refused = faults.has_errors();
    let faults = faults.into_list(name, &text);
    match content {
        Some(content) if !is_refused => {
            Ok(GoodFile { content, warnings: faults, last_line: last.line })
        }
        _ => Err(BadFile { faults }),
    }
}

fn read(kind: Kind, sheet: &Sheet, faults: &mut Faults) -> Option<Content> {
    if kind == Kind::Zero {
        board::read(&sheet.rows, faults).map(Arc::new).map(Content::Board)
    } else {
        labyrinth::read(sheet, faults).map(Arc::new).map(Content::Labyrinth)
    }
}

/// No sheet holds both kinds. Only a lone row of five could, and as a board it starts `1 2` or
/// `2 1`, which as a labyrinth is an exit to a cave that has no row.
fn holds(kind: Kind, sheet: &Sheet) -> bool {
    let mut faults = Faults::default();
    read(kind, sheet, &mut faults).is_some() && !faults.has_errors()
}

/// What a file that is neither was meant to be, which decides how its faults are worded.
fn likelier_kind(rows: &[Row]) -> Kind {
    let cave_like = |row: &Row| (4..=6).contains(&row.cells.len());
    let names_api = rows.iter().any(|row| cave_like(row) && labyrinth::names_api(row));
    let is_labyrinth = match rows {
        [only] => names_api || (cave_like(only) && !board::nearly_fills_one_line(only)),
        [first, second, ..] if first.cells.len() <= 2 => {
            names_api && cave_like(second) && rows.last().is_some_and(cave_like)
        }
        _ => names_api || rows.last().is_some_and(|last| last.cells.len() > 1),
    };
    if is_labyrinth { Kind::Quest } else { Kind::Zero }
}

fn nothing_to_read(expected: Option<Kind>) -> &'static str {
    match expected {
        Some(Kind::Zero) => "there is no board: write its height, width, rows and target",
        Some(_) => "there are no caves: write one a line, as id,north,east,south,west",
        None => "there are no caves and no board: the file has no row of numbers",
    }
}
