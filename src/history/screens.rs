//! A player's history, and stepping through a finished game.

use std::ops::RangeInclusive;

use games::words::{count, ordinal};
use games::{Turns, spec};
use protocol::{GameEvent, HistoryRow, Topic, UnfinishedRow};

use crate::ids::{GameId, PlayerId};
use crate::names::Name;
use crate::screens::{
    Ink, Output, PageNumber, Paged, Row, TableScene, Viewpoint, result_in_words, text_of,
};
use crate::table::Replay;

pub(crate) fn draw_opening(
    out: &mut Output,
    scene: &TableScene,
    moves: usize,
    plays_by_itself: bool,
) {
    let game = scene.game;
    let players = scene.players();
    let title = text_of(scene.kind).title;
    let name = &scene.course.name;
    out.prose(|page| {
        page.say_in(Ink::Strong, format!("Game {game}: {players} in {title}, {name}."));
        let turns = count(moves, "turn");
        page.say(if plays_by_itself {
            format!("It is over, and now plays back, in {turns}. 'pause' and 'leave' work.")
        } else {
            format!("It has {turns}. Enter shows the next; 'play', 'back', 'end' and 'leave' work.")
        });
    });
}

fn topic(replay: &Replay, steps: &RangeInclusive<usize>, me: PlayerId) -> Topic {
    let record = replay.record();
    Topic::Replay {
        game: record.header.id.0,
        step: replay.step(),
        first: *steps.start(),
        steps: *steps.end(),
        played_as: record.mover(record.seat_of(me)).map(|name| name.to_string()),
    }
}

pub(crate) fn draw_step(
    out: &mut Output,
    replay: &Replay,
    steps: &RangeInclusive<usize>,
    me: PlayerId,
) {
    let entry = replay.current();
    let step = replay.step();
    out.gap();
    out.info(topic(replay, steps, me), |page| {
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
    replay: &Replay,
    steps: &RangeInclusive<usize>,
    me: PlayerId,
) {
    let edge = if replay.step() == *steps.end() {
        "last turn. 'back' goes back,"
    } else {
        "start. Enter goes on,"
    };
    let text = format!("This is the {edge} and 'leave' returns to the lobby.");
    out.tell(topic(replay, steps, me), text);
}

pub(crate) fn draw_pause(
    out: &mut Output,
    replay: &Replay,
    steps: &RangeInclusive<usize>,
    me: PlayerId,
) {
    out.tell(topic(replay, steps, me), "Paused. Enter shows the next turn, and 'play' goes on.");
}

pub(crate) fn draw_moves(out: &mut Output, game: GameId, events: &Paged<GameEvent>) {
    let topic = Topic::Moves { game: game.0, events: events.rows.clone(), more: events.more };
    let PageNumber(number) = events.page;
    out.info(topic, |page| {
        if events.more {
            page.say_in(Ink::Faint, format!("'moves page {}' shows what came before.", number + 1));
        }
        match (events.rows.is_empty(), number) {
            (true, 1) => page.say("Nothing has happened yet."),
            (true, _) => page.say(format!("There is no page {number}. 'moves' shows the latest.")),
            (false, _) => events.rows.iter().for_each(|event| page.say(&event.text)),
        }
    });
}

pub(crate) fn draw_unfinished(out: &mut Output, list: &Paged<UnfinishedRow>) {
    let games = list.rows.iter().map(|row| row.game).collect();
    out.info(Topic::UnfinishedList { games, rows: list.rows.clone(), more: list.more }, |page| {
        let none = "You have no unfinished game.";
        list.draw(page, "unfinished", &["id", "game", ""], none, unfinished_row);
        if !list.rows.is_empty() {
            page.say("'resume ID' goes back to one.");
        }
    });
}

fn unfinished_row(row: &UnfinishedRow) -> Row {
    let id = row.game;
    let played = format!("{} {}", row.kind, row.name);
    let state = match (row.race, row.gathering) {
        (Some(_), true) => "a race that is gathering".into(),
        (Some(race), false) if race == id => "a race that has started".into(),
        (Some(race), false) => format!("your game in race {race}"),
        (None, true) => "a table that is gathering".into(),
        (None, false) if row.shared => "shared".into(),
        (None, false) => "alone".into(),
    };
    Row {
        sentence: format!("{id}: {played}, {state}."),
        cells: vec![id.to_string(), played, state],
    }
}

pub(crate) fn draw_history(out: &mut Output, player: &Name, games: &Paged<HistoryRow>) {
    let topic =
        Topic::History { player: player.to_string(), games: games.rows.clone(), more: games.more };
    out.info(topic, |page| {
        let command = format!("history {player}");
        let none = format!("{player} has no games to show yet.");
        games.draw(page, &command, &["id", "date", "game", "result", ""], &none, history_row);
        if !games.rows.is_empty() {
            page.say("'replay ID' shows a finished game again.");
        }
    });
}

fn history_row(past: &HistoryRow) -> Row {
    let HistoryRow { game: id, date, .. } = past;
    let played = format!("{} {}", past.kind, past.name);
    let is_scored = spec(past.kind).is_scored();
    let result = match (past.place, past.outcome.as_deref()) {
        (Some(1), Some("delivered" | "won")) => "won".into(),
        (Some(place), _) => format!("came {}", ordinal(place.into())),
        // Someone else won, after this player had given up their seat.
        (None, Some("delivered" | "won")) if !is_scored => "resigned".into(),
        (None, outcome) => result_in_words(past.kind, outcome, past.score),
    };
    let mut notes = Vec::from_iter(past.race.map(|race| format!("race {race}")));
    if past.shared && is_scored {
        notes.push("shared".into());
    }
    if past.private {
        notes.push("private".into());
    }
    if !past.ranked {
        notes.push("unranked".into());
    }
    let notes = notes.join(", ");
    let aside = if notes.is_empty() { String::new() } else { format!(" ({notes})") };
    Row {
        sentence: format!("Game {id}, on {date}: {played}, {result}{aside}."),
        cells: vec![id.to_string(), date.clone(), played, result, notes],
    }
}
