//! A race on the screen: its table, its news, its podium, and what is said round them.

mod bulletin;
mod json;
mod news;
mod podium;
mod races;
mod standings;

use std::time::Duration;

use games::words::{count, ordinal};
use protocol::{Stage, Topic};

use super::{Outcome, Race, Racer};
use crate::identity::Player;
use crate::ids::{GameId, PlayerId};
use crate::names::Name;
use crate::screens::{Ink, Output, PageNumber, result_in_words, text_of};

pub(crate) use bulletin::Bulletin;
pub(crate) use news::News;
pub(crate) use podium::draw_podium;
pub(crate) use races::draw_list;

/// With no `page`, as much of the table as fits one screen.
pub(crate) fn draw_standings(
    out: &mut Output,
    race: &Race,
    me: PlayerId,
    page: Option<PageNumber>,
) {
    out.info(json::topic(race), |screen| standings::draw(screen, race, Some(me), page));
}

pub(crate) fn draw_entered(out: &mut Output, race: &Race) {
    let course = &race.terms.course;
    let owner = &race.owner_name;
    let what = match race.stage {
        Stage::Between | Stage::Running => format!("from round {}", race.round + 1),
        _ if race.terms.has_tables() => format!("for {}", text_of(course.kind()).title),
        _ => format!("for {} {}", course.kind(), course.name),
    };
    let text = format!("You are in, {what}.{} Waiting for {owner} to start.", terms(race));
    out.gap();
    out.prose(|page| page.say(text));
}

pub(crate) fn draw_referees_help(out: &mut Output) {
    let text = "'say TEXT' speaks to them all, 'watch NAME' looks on at one, 'admit NAME' lets a latecomer in, and 'finish' calls time.";
    out.prose(|page| page.say(text));
}

/// For a racer who is done with one round of a series while others play on.
pub(crate) fn draw_wait_for_round(out: &mut Output, race: &Race) {
    let mut text =
        format!("Stay here for round {}. 'standings' shows how this one goes.", race.round + 1);
    if race.terms.has_tables() {
        text += " 'watch NAME' looks on at another table meanwhile.";
    }
    out.gap();
    out.prose(|page| page.say(text));
}

pub(crate) fn draw_call_to_game(out: &mut Output, game: GameId) {
    out.prose(|page| page.say(format!("From the lobby, 'resume {game}' takes you to your game.")));
}

/// The others' progress and the time, for a racer's own screen. `told` is what they last saw of it.
pub(crate) fn draw_progress_line(out: &mut Output, race: &Race, me: PlayerId, told: &mut String) {
    let others = news::progress(race, Some(me));
    let is_new = std::mem::replace(told, others.clone()) != others;
    // Someone with a screen reader would hear the whole line again after every move.
    let is_wanted = is_new || !out.style.reader;
    if is_wanted && (race.racers.len() > 1 || race.time_left().is_some()) {
        out.gap();
        let text = format!("Race {}, {}. {others}", race.id, time_in(race));
        out.prose(|page| page.say_in(Ink::Faint, text.trim_end()));
    }
}

pub(crate) fn draw_latecomer(out: &mut Output, race: GameId, latecomer: &Player) {
    let player = &latecomer.name;
    let topic = Topic::Latecomer {
        race: race.0,
        player: player.to_string(),
        handle: latecomer.handle().to_string(),
    };
    out.gap();
    out.info(topic, |page| {
        page.say_in(
            Ink::Talk,
            format!("Race {race}: {player} has come late. 'admit {player}' lets them in."),
        );
    });
}

pub(crate) fn draw_late(out: &mut Output, race: &Race) {
    let text = format!("{} has been asked to let you in.", race.owner_name);
    out.tell(Topic::Late { race: race.id.0 }, text);
}

pub(crate) fn draw_admitted(out: &mut Output, race: &Race, player: &Player) {
    let id = race.id;
    let name = &player.name;
    let text = match race.racer(player.id) {
        Some(_) => format!("{name} is back in race {id}, with their result."),
        None => format!("{name} can now 'join {id}'."),
    };
    out.tell(Topic::Invited { players: vec![name.to_string()] }, text);
}

pub(crate) fn draw_removed(out: &mut Output, race: &Race, player: &Name) {
    let mut text = format!("{player} is out of race {}.", race.id);
    if !race.is_over() {
        text += &format!(" 'admit {player}' would let them back in.");
    }
    out.tell(Topic::Removed { race: Some(race.id.0), player: Some(player.to_string()) }, text);
}

/// Where someone is who was asked for by name, and is in a race but at no game.
pub(crate) fn draw_whereabouts(out: &mut Output, race: &Race, player: PlayerId) {
    let id = race.id;
    let name = race.racer(player).map_or(&race.owner_name, |racer| &racer.player);
    let text = match (race.racer(player), race.stage) {
        (None, _) => format!("{name} is the referee of race {id}."),
        (_, Stage::Gathering) => format!("{name} is in race {id}, which has not started."),
        (Some(racer), _) if racer.unfinished_game().is_some() => {
            format!("{name} is away from race {id}, and may come back.")
        }
        (Some(Racer { game: None, rank: None, .. }), _) => {
            format!("{name} is waiting for the next round of race {id}.")
        }
        (Some(racer), _) => format!("{name} is done in race {id} ({}).", outcome(race, racer)),
    };
    out.tell(Topic::Watch { game: None, race: Some(id.0) }, text);
}

/// ` There are 3 rounds of 5 minutes.`, to follow another sentence. A plain race has none.
fn terms(race: &Race) -> String {
    match (race.terms.rounds > 1, race.terms.time_limit.map(spoken_span)) {
        (true, Some(limit)) => format!(" There are {} rounds of {limit}.", race.terms.rounds),
        (true, None) => format!(" There are {} rounds.", race.terms.rounds),
        (false, Some(limit)) => format!(" The limit is {limit}."),
        (false, None) => String::new(),
    }
}

/// `5 minutes`, `90 seconds`.
fn spoken_span(span: Duration) -> String {
    match span.as_secs_f64().round() as u64 {
        seconds if seconds % 60 == 0 => count(seconds / 60, "minute"),
        seconds => count(seconds, "second"),
    }
}

/// `0:42`, `75:03`.
fn clock(span: Duration) -> String {
    format!("{}:{:02}", span.as_secs() / 60, span.as_secs() % 60)
}

/// `4:18 left` or, with no limit, `0:42 in`.
fn time_in(race: &Race) -> String {
    match race.time_left() {
        // Rounded up, so that a round begins with its whole limit.
        Some(left) => format!("{} left", clock(left + Duration::from_millis(999))),
        None => format!("{} in", clock(race.stopwatch.now())),
    }
}

fn removed_from_round(race: &Race) -> impl Iterator<Item = &Racer> {
    race.removed.iter().filter(|racer| racer.game.is_some())
}

fn place(racer: &Racer) -> Option<String> {
    racer.place.map(ordinal)
}

fn label(racer: &Racer) -> String {
    racer.name_owner.label(&racer.player)
}

/// `ada`, `deep (bot)`.
fn label_with_kind(racer: &Racer) -> String {
    if racer.is_bot { format!("{} (bot)", label(racer)) } else { label(racer) }
}

/// `won in 4 steps`, `playing, 30%`.
fn outcome(race: &Race, racer: &Racer) -> String {
    if racer.game.is_none() && racer.outcome.is_none() {
        return "waiting".into();
    }
    let kind = race.terms.course.kind();
    let word = racer.outcome.map_or("playing", Into::into);
    if race.terms.has_tables() {
        return match (racer.outcome, racer.score) {
            (Some(Outcome::Delivered), _) => "won".into(),
            (_, Some(place)) => format!("came {}", ordinal(place as usize)),
            (Some(Outcome::Undelivered), None) => "no winner".into(),
            (_, None) => result_in_words(kind, Some(word), None),
        };
    }
    if racer.outcome.is_none() && racer.score.is_none() {
        return format!("playing, {}%", racer.progress.percent);
    }
    result_in_words(kind, Some(word), racer.score)
}
