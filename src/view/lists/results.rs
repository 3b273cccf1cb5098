//! A player's history.

use serde_json::json;

use super::Paged;
use crate::games::Kind;
use crate::identity::Name;
use crate::model::HistoryRow;
use crate::util::words::{count, ordinal};
use crate::view::{Output, Row, Topic};

/// `delivered in 9 moves`, `out of time`, `unfinished`.
pub(crate) fn result(kind: Kind, outcome: Option<&str>, score: Option<u32>) -> String {
    let score = score.map(|score| count(score, kind.unit()));
    let outcome = outcome.unwrap_or("unfinished").replace('_', " ");
    match (outcome.as_str(), score) {
        ("delivered" | "won" | "finished", Some(score)) => format!("{outcome} in {score}"),
        (_, Some(score)) => format!("{outcome}, best {score}"),
        (_, None) => outcome,
    }
}

pub(crate) fn draw_history(out: &mut Output, player: &Name, games: &Paged<HistoryRow>) {
    out.info(
        Topic::History,
        json!({ "player": player, "games": games.rows, "more": games.more }),
        |page| {
            let (command, none) =
                (format!("history {player}"), format!("{player} has no games to show yet."));
            games.draw(page, &command, &["id", "date", "game", "result", ""], &none, |past| {
                let (id, date, played) =
                    (past.game, &past.date, format!("{} {}", past.kind, past.name));
                let result = match (past.place, past.outcome.as_deref()) {
                    (Some(1), _) => "won".into(),
                    (Some(place), _) => format!("came {}", ordinal(place.into())),
                    // Someone else delivered, after this player's seat had gone to a computer.
                    (None, Some("delivered")) if past.kind == Kind::Rivals => "resigned".into(),
                    (None, outcome) => result(past.kind, outcome, past.score),
                };
                let notes = [
                    past.race.map(|race| format!("race {race}")),
                    (past.shared && past.kind != Kind::Rivals).then(|| "shared".into()),
                    past.private.then(|| "private".into()),
                    (!past.ranked).then(|| "unranked".into()),
                ];
                let notes = notes.into_iter().flatten().collect::<Vec<String>>().join(", ");
                let aside = if notes.is_empty() { String::new() } else { format!(" ({notes})") };
                Row {
                    sentence: format!("Game {id}, on {date}: {played}, {result}{aside}."),
                    cells: vec![id.to_string(), date.clone(), played, result, notes],
                }
            });
            if !games.rows.is_empty() {
                page.say("'replay ID' shows a finished game again.");
            }
        },
    );
}
