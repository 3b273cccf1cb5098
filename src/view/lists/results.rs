//! A player's history, and the best results on a course.

use serde_json::json;

use super::Paged;
use crate::games::Kind;
use crate::model::{Course, HistoryRow, ScoreRow};
use crate::player::Name;
use crate::util::words::{count, ordinal};
use crate::view::page::Row;
use crate::view::{Ink, Output, Topic};

/// `delivered in 9 moves`, `resigned`, `unfinished`.
pub(in crate::view) fn result(kind: Kind, outcome: Option<&str>, score: Option<u32>) -> String {
    let score = score.map(|score| count(score, kind.unit()));
    match (outcome.unwrap_or("unfinished"), score) {
        (outcome @ ("delivered" | "won" | "finished"), Some(score)) => {
            format!("{outcome} in {score}")
        }
        (outcome, Some(score)) => format!("{outcome}, best {score}"),
        (outcome, None) => outcome.into(),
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

/// `own` is the asker's wherever it stands, and `unranked` counts their results that are left out.
pub(crate) fn draw_scores(
    out: &mut Output,
    course: &Course,
    scores: &Paged<ScoreRow>,
    own: Option<&ScoreRow>,
    unranked: u32,
) {
    let kind = course.kind();
    let (name, title) = match kind {
        Kind::Rivals => ("rivals", "Wins at Rivals against other people".into()),
        _ => (&*course.name, format!("Best results on the {} {}", kind.ground(), course.name)),
    };
    let facts = json!({ "kind": kind, "name": name, "scores": scores.rows, "own": own, "unranked": unranked, "more": scores.more });
    out.gap();
    out.info(Topic::Scores, facts, |page| {
        page.say_in(Ink::Strong, title);
        let units = format!("{}s", kind.unit());
        scores.draw(
            page,
            &format!("scores {name}"),
            &["rank", "player", &units, "game", "date"],
            "There are none yet.",
            |best| {
                let ScoreRow { rank, player, name_owner, score, game, date } = best;
                let player = name_owner.label(player);
                Row {
                    sentence: format!(
                        "Rank {rank}: {player}, {}, in game {game} on {date}.",
                        count(*score, kind.unit())
                    ),
                    cells: vec![
                        rank.to_string(),
                        player,
                        score.to_string(),
                        game.to_string(),
                        date.clone(),
                    ],
                }
            },
        );
        if let Some(own) = own.filter(|own| scores.rows.iter().all(|best| best.rank != own.rank)) {
            page.say(format!(
                "{} {}, at rank {}.",
                if kind == Kind::Rivals { "You have" } else { "Your best is" },
                count(own.score, kind.unit()),
                own.rank
            ));
        }
        if unranked > 0 {
            let daily = if name.starts_with("daily-") { " A daily game ranks only an account's first try." } else { "" };
            page.say(format!(
                "This leaves out {} of yours. A hint, an undo, a chosen seed or 'private on' keeps a game out of the scores.{daily}",
                count(unranked, "result")
            ));
        }
    });
}
