//! A race's standings and its news.

use serde::Serialize;

use super::lists::result;
use super::page::Row;
use super::{Ink, Output, Page, Topic};
use crate::games::Kind;
use crate::model::{GameId, Race, Racer};
use crate::player::Name;
use crate::util::words::{count, list, ordinal};

/// Borrowed, since each piece of news goes to every racer and only bots need these.
#[derive(Serialize)]
struct Facts<'a> {
    race: GameId,
    kind: Kind,
    name: &'a str,
    owner: &'a Name,
    open: bool,
    refereed: bool,
    started: bool,
    over: bool,
    standings: &'a [Racer],
}

fn facts(race: &Race) -> Facts<'_> {
    Facts {
        race: race.id,
        kind: race.course.kind(),
        name: &race.course.name,
        owner: &race.owner_name,
        open: race.open,
        refereed: race.refereed,
        started: race.started,
        over: race.over,
        standings: &race.racers,
    }
}

pub(crate) fn draw_standings(out: &mut Output, race: &Race) {
    out.info(Topic::Race, facts(race), |page| draw_table(page, race));
}

/// One line of news. The whole table would scroll a racer's game away, so it comes only at the end.
pub(crate) fn draw_news(out: &mut Output, race: &Race, news: &str) {
    out.gap();
    out.info(Topic::Race, facts(race), |page| {
        if race.started && race.over {
            draw_table(page, race);
        } else {
            page.say_in(Ink::Talk, format!("Race {}: {news}", race.id));
        }
    });
}

/// `ada is done (won in 4 steps), 1st so far.`
pub(crate) fn arrival(race: &Race, racer: &Racer) -> String {
    let place = place(racer).map(|place| format!(", {place} so far")).unwrap_or_default();
    format!("{} is done ({}){place}.", racer.player, outcome(race, racer))
}

/// A failure has a rank for bots, but should not read as a prize.
fn place(racer: &Racer) -> Option<String> {
    racer.rank.filter(|_| racer.score.is_some()).map(ordinal)
}

fn outcome(race: &Race, racer: &Racer) -> String {
    result(race.course.kind(), racer.outcome.as_deref().or(Some("playing")), racer.score)
}

fn draw_table(page: &mut Page, race: &Race) {
    let Race { id, course, owner_name, racers, .. } = race;
    let stage = match (race.started, race.over) {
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
    if !race.started {
        if !racers.is_empty() {
            page.say(format!(
                "In so far: {}.",
                list(racers.iter().map(|racer| &racer.player), "and")
            ));
        }
        return page.say(format!(
            "Others enter with 'join {id}'. It begins on 'start' from {owner_name}."
        ));
    }
    page.table(&["rank", "player", "result", "game"], racers.iter().map(|racer| row(race, racer)));
    if race.over {
        page.say("'replay' with a game's number shows its moves.");
    }
}

fn row(race: &Race, racer: &Racer) -> Row {
    let (player, result) = (racer.name_owner.label(&racer.player), outcome(race, racer));
    let place = place(racer).unwrap_or_default();
    let game = racer.game.map(|game| game.to_string()).unwrap_or_default();
    Row {
        sentence: format!("{place} {player}: {result}, in game {game}.").trim_start().into(),
        cells: vec![place, player, result, game],
    }
}

pub(crate) fn draw_entered(out: &mut Output, race: &Race) {
    let (kind, name, owner) = (race.course.kind(), &race.course.name, &race.owner_name);
    out.gap();
    out.prose(|page| {
        page.say(format!("You are in, for {kind} {name}. Waiting for {owner} to start."))
    });
}

pub(crate) fn draw_referees_help(out: &mut Output) {
    let text = "'watch NAME' looks on at a racer, 'cheer TEXT' speaks to them all, 'standings' shows how they stand, and 'finish' ends the race.";
    out.prose(|page| page.say(text));
}
