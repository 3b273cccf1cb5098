//! A race's table, which fits 24 lines however many are in it.

use std::cmp::Reverse;

use games::words::{count, list, ordinal};
use protocol::Stage;
use textwrap::core::display_width;

use super::{clock, label, label_with_kind, outcome, place, removed_from_round, terms, time_in};
use crate::ids::PlayerId;
use crate::names::DELETED;
use crate::race::{Race, Racer};
use crate::screens::{Ink, Page, PageNumber, Row, some_of};

/// Rows on one page. With the lines around them and the prompt, they fill a screen.
const ROWS: usize = 16;
/// What a crowded table's cell takes beside the name: a place, a figure, and the spaces.
const CELL_TRIMMINGS: usize = 10;
const MIN_NAME_WIDTH: usize = 8;

/// With no `wanted` page, a crowd is drawn in columns where they fit.
pub(super) fn draw(page: &mut Page, race: &Race, me: Option<PlayerId>, wanted: Option<PageNumber>) {
    page.say_in(Ink::Strong, heading(race));
    if !race.has_started() {
        return draw_gathering(page, race);
    }
    let racers = in_order(race);
    let columns = racers.len().div_ceil(ROWS);
    let has_room = page.can_draw(columns * (MIN_NAME_WIDTH + CELL_TRIMMINGS));
    if wanted.is_none() && columns > 1 && has_room {
        draw_crowd(page, race, &racers, me);
    } else {
        draw_rows(page, race, &racers, me, wanted.map_or(1, |wanted| wanted.0 as usize));
    }
    let removed: Vec<_> = removed_from_round(race).map(|racer| racer.player.clone()).collect();
    if !removed.is_empty() {
        page.say_in(Ink::Faint, format!("Removed: {}.", some_of(&removed, removed.len())));
    }
    draw_what_next(page, race, me);
}

pub(super) fn heading(race: &Race) -> String {
    let Race { id, owner_name, racers, round, terms, .. } = race;
    let kind = terms.course.kind();
    let name = &terms.course.name;
    let field = count(racers.len(), "racer");
    let of_series = format!("round {round} of {}", terms.rounds);
    let stage = match race.stage {
        Stage::Gathering => "is gathering".into(),
        Stage::Running if race.is_series() => format!("is in {of_series}, {}", time_in(race)),
        Stage::Running => format!("is running, {}", time_in(race)),
        Stage::Between => format!("after {of_series}"),
        Stage::Over if race.is_series() => format!("is over, after {}", count(*round, "round")),
        Stage::Over => "is over".into(),
    };
    let role = if terms.refereed { "refereed" } else { "run" };
    format!("Race {id} {stage}: {kind} {name}, {field}, {role} by {owner_name}.")
}

fn draw_gathering(page: &mut Page, race: &Race) {
    let Race { id, owner_name, racers, .. } = race;
    if !racers.is_empty() {
        page.say(format!("In so far: {}.", list(racers.iter().map(label_with_kind), "and")));
    }
    let terms = terms(race);
    page.say(format!(
        "Others enter with 'join {id}'. It begins on 'start' from {owner_name}.{terms}"
    ));
}

/// Once a round of a series has ended, the points are what counts. Places at different tables
/// make no order, so there the points always lead.
fn goes_by_points(race: &Race) -> bool {
    race.terms.has_tables() || (race.is_series() && !race.is_running())
}

/// Those still playing come between the successes and the failures, the furthest first.
fn in_order(race: &Race) -> Vec<&Racer> {
    let mut racers: Vec<_> = race.racers.iter().collect();
    if goes_by_points(race) {
        racers.sort_by_key(|racer| racer.rank_by_points);
        return racers;
    }
    // They come in order of rank, which a stable sort keeps within the successes and the failures.
    racers.sort_by_key(|racer| match (racer.rank, racer.score) {
        (Some(_), Some(_)) => (0, Reverse(0)),
        (None, _) => (1, Reverse(racer.progress.percent)),
        (Some(_), None) => (2, Reverse(0)),
    });
    racers
}

fn place_in(race: &Race, racer: &Racer) -> Option<usize> {
    if goes_by_points(race) { racer.place_by_points() } else { racer.place }
}

fn draw_rows(page: &mut Page, race: &Race, all: &[&Racer], me: Option<PlayerId>, number: usize) {
    let id = race.id;
    let Some(listed) = all.chunks(ROWS).nth(number - 1) else {
        if number > 1 {
            page.say(format!("There is no page {number}. 'standings {id}' shows the table."));
        }
        return;
    };
    // The first page ends with the viewer's own row, if that is on a later one.
    let own = all.iter().skip(ROWS).filter(|racer| Some(racer.id) == me && number == 1);
    let mut headings = if race.is_series() {
        vec!["rank", "player", "points", "this round", "time", "game"]
    } else {
        vec!["rank", "player", "result", "time", "game"]
    };
    if has_bots(race) {
        headings.push("");
    }
    page.table(&headings, listed.iter().chain(own).map(|racer| row(race, racer)));
    if all.len() > number * ROWS {
        page.say_in(Ink::Faint, format!("'standings {id} page {}' shows more.", number + 1));
    }
}

fn row(race: &Race, racer: &Racer) -> Row {
    let player = label(racer);
    let result = outcome(race, racer);
    let place = place_in(race, racer).map(ordinal).unwrap_or_default();
    let time = racer.time.map(clock);
    let game = racer.game.map(|game| game.to_string());
    let mut clauses = Vec::new();
    if race.is_series() {
        clauses.push(count(racer.points, "point"));
    }
    clauses.push(result.clone());
    clauses.extend(time.as_ref().map(|time| format!("at {time}")));
    clauses.extend(game.as_ref().map(|game| format!("in game {game}")));
    if racer.is_bot {
        clauses.push("as a bot".into());
    }
    let clauses = clauses.join(", ");
    let sentence = format!("{place} {player}: {clauses}.").trim_start().into();
    let mut cells = vec![place, player];
    if race.is_series() {
        cells.push(racer.points.to_string());
    }
    cells.extend([result, time.unwrap_or_default(), game.unwrap_or_default()]);
    if has_bots(race) {
        cells.push(if racer.is_bot { "bot".into() } else { String::new() });
    }
    Row { cells, sentence }
}

fn has_bots(race: &Race) -> bool {
    race.racers.iter().any(|racer| racer.is_bot)
}

/// Everyone at once, each with a place, a name and one figure.
fn draw_crowd(page: &mut Page, race: &Race, racers: &[&Racer], me: Option<PlayerId>) {
    let columns = racers.len().div_ceil(ROWS);
    let longest = racers.iter().map(|racer| display_width(&label(racer))).max().unwrap_or(0);
    let name_width = longest.min(page.width() / columns - CELL_TRIMMINGS);
    let rows = racers.len().div_ceil(columns);
    for row in 0..rows {
        for racer in racers.iter().skip(row).step_by(rows) {
            let place = place_in(race, racer).map(|place| place.to_string()).unwrap_or_default();
            let name = fitted(&label(racer), name_width);
            let figure = figure(race, racer);
            let ink = if Some(racer.id) == me { Ink::Strong } else { Ink::Plain };
            let mark = if racer.is_bot { '*' } else { ' ' };
            page.put(page.ink(ink, format_args!("{place:>3} {name} {figure:>4}{mark}")));
        }
        page.end_line();
    }
    let unit = if goes_by_points(race) { "point" } else { race.terms.course.spec().unit };
    let key = if has_bots(race) { ", and * is a bot" } else { "" };
    let own =
        if goes_by_points(race) { None } else { me.and_then(|me| race.racer(me)).and_then(place) };
    let own = own.map(|place| format!("You are {place}. ")).unwrap_or_default();
    let id = race.id;
    page.say_in(
        Ink::Faint,
        format!("{own}The figures are {unit}s{key}. 'standings {id} page 1' has more."),
    );
}

fn figure(race: &Race, racer: &Racer) -> String {
    if goes_by_points(race) {
        return racer.points.to_string();
    }
    match (racer.rank, racer.score) {
        (Some(_), Some(score @ ..10_000)) => score.to_string(),
        (Some(_), Some(_)) => "many".into(),
        (Some(_), None) => "out".into(),
        (None, _) => format!("{}%", racer.progress.percent),
    }
}

/// Padded or cut to exactly `width` columns. A `~` marks a cut.
fn fitted(name: &str, width: usize) -> String {
    let mut name = name.to_owned();
    if display_width(&name) > width {
        while display_width(&name) >= width {
            name.pop();
        }
        name.push('~');
    }
    let padding = " ".repeat(width - display_width(&name));
    name + &padding
}

fn draw_what_next(page: &mut Page, race: &Race, me: Option<PlayerId>) {
    let id = race.id;
    let next = race.round + 1;
    let owner = &race.owner_name;
    let is_in = me.is_some_and(|me| race.includes(me));
    match race.stage {
        Stage::Between if me == Some(race.owner) => {
            page.say(format!("'start' begins round {next}, and 'finish' ends the series here."));
        }
        Stage::Between if owner.as_str() == DELETED => {
            page.say(format!("Round {next} begins on 'start' from any racer."));
        }
        Stage::Between => page.say(format!("Round {next} begins on 'start' from {owner}.")),
        Stage::Over => {
            let again = if is_in { " 'rematch' races again." } else { "" };
            let look_back = if race.terms.has_tables() {
                "'replay GAME' shows a table's game.".into()
            } else {
                format!("'podium {id}' shows the best play, 'replay GAME' any.")
            };
            page.say(look_back + again);
        }
        Stage::Gathering | Stage::Running => {}
    }
}
