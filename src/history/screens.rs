//! A player's history, and stepping through a finished game.

use std::ops::RangeInclusive;

use games::words::{count, ordinal};
use games::{Turns, spec};
use protocol::{HistoryRow, Topic};

use crate::names::Name;
use crate::screens::{
    Entry, Ink, Output, Paged, Row, TableScene, Viewpoint, result_in_words, text_of,
};

pub(crate) fn draw_opening(out: &mut Output, scene: &TableScene, moves: usize) {
    let game = scene.game;
    let players = scene.players();
    let title = text_of(scene.kind).title;
    let name = &scene.course.name;
    out.prose(|page| {
        page.say_in(Ink::Strong, format!("Game {game}: {players} in {title}, {name}."));
        let turns = count(moves, "turn");
        page.say(format!(
            "It has {turns}. Enter shows the next; 'back', 'end' and 'leave' work too."
        ));
    });
}

fn topic(entry: &Entry, step: usize, steps: &RangeInclusive<usize>) -> Topic {
    Topic::Replay { game: entry.scene.game.0, step, first: *steps.start(), steps: *steps.end() }
}

pub(crate) fn draw_step(
    out: &mut Output,
    entry: &Entry,
    step: usize,
    steps: &RangeInclusive<usize>,
) {
    out.gap();
    out.info(topic(entry, step, steps), |page| {
        // A round gives its own number, which is not the step's.
        if step > 0 && spec(entry.scene.kind).turns != Turns::AllAtOnce {
            page.say_in(Ink::Faint, format!("Turn {step} of {}", steps.end()));
        }
    });
    if step == 0 {
        out.scene(entry, Viewpoint::Watcher)
    } else {
        out.entry(entry, Viewpoint::Watcher)
    }
}

pub(crate) fn draw_edge(
    out: &mut Output,
    entry: &Entry,
    step: usize,
    steps: &RangeInclusive<usize>,
) {
    let edge =
        if step == *steps.end() { "last turn. 'back' goes back," } else { "start. Enter goes on," };
    let text = format!("This is the {edge} and 'leave' returns to the lobby.");
    out.tell(topic(entry, step, steps), text);
}

pub(crate) fn draw_history(out: &mut Output, player: &Name, games: &Paged<HistoryRow>) {
    out.info(
        Topic::History { player: player.to_string(), games: games.rows.clone(), more: games.more },
        |page| {
            let command = format!("history {player}");
            let none = format!("{player} has no games to show yet.");
            games.draw(page, &command, &["id", "date", "game", "result", ""], &none, |past| {
                let id = past.game;
                let date = &past.date;
                let played = format!("{} {}", past.kind, past.name);
                let is_scored = spec(past.kind).is_scored();
                let result = match (past.place, past.outcome.as_deref()) {
                    (Some(1), _) => "won".into(),
                    (Some(place), _) => format!("came {}", ordinal(place.into())),
                    // Someone else won, after this player had given up their seat.
                    (None, Some("delivered" | "won")) if !is_scored => "resigned".into(),
                    (None, outcome) => result_in_words(past.kind, outcome, past.score),
                };
                let notes = [
                    past.race.map(|race| format!("race {race}")),
                    (past.shared && is_scored).then(|| "shared".into()),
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
