//! Marks as CSV.

use protocol::Topic;

use super::Mark;
use crate::ids::GameId;
use crate::screens::Output;
use crate::screens::spreadsheet::{self, BYTE_ORDER_MARK};

#[rustfmt::skip]
pub(crate) const MARK_COLUMNS: [&str; 12] = [
    "game", "player", "account", "race", "kind", "name", "outcome", "score", "rank", "seconds",
    "ranked", "ended",
];

pub(crate) fn marks_csv(marks: &[Mark]) -> String {
    fn or_blank(value: Option<impl ToString>) -> String {
        value.map(|value| value.to_string()).unwrap_or_default()
    }
    spreadsheet::rows(marks.iter().map(|mark| {
        [
            mark.game.to_string(),
            mark.player.to_string(),
            mark.name_owner.is_account().to_string(),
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
    let csv = spreadsheet::header(&MARK_COLUMNS) + &marks_csv(results);
    out.info(Topic::Results { race: race.0, csv: csv.clone() }, |page| {
        csv.trim_start_matches(BYTE_ORDER_MARK).lines().for_each(|line| page.line(line));
    });
}
