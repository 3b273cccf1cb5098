//! Results as CSV.

use super::ResultRow;
use crate::screens::spreadsheet;

#[rustfmt::skip]
const COLUMNS: [&str; 15] = [
    "game", "player", "account", "race", "kind", "name", "outcome", "score", "rank", "seconds",
    "ranked", "ended", "round", "points", "total",
];

pub(crate) fn header() -> String {
    spreadsheet::csv([COLUMNS])
}

pub(crate) fn rows(results: &[ResultRow]) -> String {
    fn or_blank(value: Option<impl ToString>) -> String {
        value.map(|value| value.to_string()).unwrap_or_default()
    }
    spreadsheet::more_csv(results.iter().map(|result| {
        [
            result.game.to_string(),
            result.played_as.to_string(),
            result.name_owner.is_account().to_string(),
            or_blank(result.race),
            result.kind.to_string(),
            result.name.clone(),
            result.outcome.clone(),
            or_blank(result.score),
            or_blank(result.rank),
            result.seconds.to_string(),
            result.ranked.to_string(),
            // The one form that every spreadsheet, in every country, reads as a time.
            result.ended.strftime("%F %T").to_string(),
            or_blank(result.round),
            or_blank(result.points),
            or_blank(result.total),
        ]
    }))
}
