//! A race's standings and its news.

use serde_json::{Value, json};

use super::lists::result;
use super::page::Row;
use super::{Ink, Output, Page, Topic};
use crate::record::{Race, Racer};
use crate::words::{count, ordinal};

fn facts(race: &Race) -> Value {
    json!({
        "race": race.id, "kind": race.course.kind(), "name": race.course.name, "owner": race.owner_name,
        "open": race.open, "started": race.started, "over": race.is_over(), "standings": race.racers,
    })
}

pub(crate) fn draw_standings(out: &mut Output, race: &Race) {
    out.info(Topic::Race, facts(race), |page| draw_table(page, race));
}

/// One line of news. The whole table would scroll a racer's game away, so it comes only at the end.
pub(crate) fn draw_news(out: &mut Output, race: &Race, news: &str) {
    out.gap();
    out.info(Topic::Race, facts(race), |page| {
        if race.is_over() {
            draw_table(page, race);
        } else {
            page.say_in(Ink::Talk, format!("Race {}: {news}", race.id));
        }
    });
}

/// `ada won in 4 steps, 1st so far.`
pub(crate) fn arrival(race: &Race, racer: &Racer) -> String {
    let place = racer.rank.filter(|_| racer.score.is_some());
    let place = place.map(|rank| format!(", {} so far", ordinal(rank))).unwrap_or_default();
    format!("{} is done ({}){place}.", racer.player, outcome(race, racer))
}

fn outcome(race: &Race, racer: &Racer) -> String {
    let playing = if race.started { "playing" } else { "waiting" };
    result(race.course.kind(), racer.outcome.as_deref().or(Some(playing)), racer.score)
}

fn draw_table(page: &mut Page, race: &Race) {
    let Race { id, course, owner_name, racers, .. } = race;
    let stage = match (race.started, race.is_over()) {
        (false, _) => "is gathering",
        (true, false) => "is running",
        (true, true) => "is over",
    };
    let role = if race.refereed { "refereed" } else { "run" };
    let (kind, name, field) = (course.kind(), &course.name, count(racers.len(), "racer"));
    page.say_in(
        Ink::Strong,
        format!("Race {id} {stage}: {kind} {name}, {field}, {role} by {owner_name}."),
    );
    page.table(
        &["rank", "player", "result", "game"],
        racers.iter().map(|racer| {
            let (player, result) = (&racer.player, outcome(race, racer));
            let place = racer.rank.map(ordinal).unwrap_or_default();
            let game = racer.game.map(|game| game.to_string()).unwrap_or_default();
            Row {
                sentence: format!("{place} {player}: {result}.").trim_start().into(),
                cells: vec![place, player.to_string(), result, game],
            }
        }),
    );
    if !race.started {
        page.say(format!(
            "Others enter with 'join {id}'. {owner_name} types 'start' when all are in."
        ));
    }
}
