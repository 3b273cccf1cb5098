//! CSV that a spreadsheet opens rightly: accents survive, and no cell is taken for a formula.

use csv::{Terminator, WriterBuilder};
use serde_json::json;

use super::{Output, Topic};
use crate::model::{GameId, Mark, NameOwner};

/// Without this, Excel reads UTF-8 as the machine's own code page.
const BYTE_ORDER_MARK: char = '\u{feff}';

#[rustfmt::skip]
pub(crate) const MARK_COLUMNS: [&str; 12] = [
    "game", "player", "account", "race", "kind", "name", "outcome", "score", "rank", "seconds",
    "ranked", "ended",
];

/// The start of a file.
pub(crate) fn header(columns: &[&str]) -> String {
    format!("{BYTE_ORDER_MARK}{}\r\n", columns.join(","))
}

pub(crate) fn rows<const N: usize>(rows: impl IntoIterator<Item = [String; N]>) -> String {
    let mut writer = WriterBuilder::new().terminator(Terminator::CRLF).from_writer(Vec::new());
    for row in rows {
        // Writing rows of one length to memory cannot fail.
        _ = writer.write_record(row.map(inert));
    }
    String::from_utf8(writer.into_inner().unwrap_or_default()).unwrap_or_default()
}

/// Quotes do not stop a formula, and an apostrophe before it does.
fn inert(cell: String) -> String {
    let starts_a_formula = ['=', '+', '-', '@', '\t', '\r', '＝', '＋', '－', '＠'];
    if cell.starts_with(starts_a_formula) { format!("'{cell}") } else { cell }
}

pub(crate) fn marks(marks: &[Mark]) -> String {
    fn or_blank(value: Option<impl ToString>) -> String {
        value.map(|value| value.to_string()).unwrap_or_default()
    }
    rows(marks.iter().map(|mark| {
        [
            mark.game.to_string(),
            mark.player.to_string(),
            (mark.name_owner == NameOwner::Account).to_string(),
            or_blank(mark.race),
            mark.kind.to_string(),
            mark.name.clone(),
            mark.outcome.clone(),
            or_blank(mark.score),
            or_blank(mark.rank),
            mark.seconds.to_string(),
            mark.ranked.to_string(),
            // The one form that every spreadsheet, in every country, reads as a time.
            mark.ended.strftime("%F %T").to_string(),
        ]
    }))
}

/// The lines are never wrapped, so that they can be copied.
pub(crate) fn draw_results(out: &mut Output, race: GameId, results: &[Mark]) {
    let csv = header(&MARK_COLUMNS) + &marks(results);
    out.info(Topic::Results, json!({ "race": race, "csv": csv }), |page| {
        csv.trim_start_matches(BYTE_ORDER_MARK).lines().for_each(|line| page.line(line));
    });
}
