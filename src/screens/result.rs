//! How a game went, in a few words.

use games::spec;
use games::words::count;
use protocol::Kind;

/// `delivered in 9 moves`, `out of time`, `unfinished`.
pub(crate) fn result_in_words(kind: Kind, outcome: Option<&str>, score: Option<u32>) -> String {
    let score = score.map(|score| count(score, spec(kind).unit));
    let outcome = outcome.unwrap_or("unfinished").replace('_', " ");
    match (outcome.as_str(), score) {
        ("delivered" | "won" | "finished", Some(score)) => format!("{outcome} in {score}"),
        (_, Some(score)) => format!("{outcome}, best {score}"),
        (_, None) => outcome,
    }
}
