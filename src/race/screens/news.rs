//! What has happened in a race, in a line.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use games::words::{count, list};

use super::{label, outcome, place, spoken_span};
use crate::ids::{GameId, PlayerId};
use crate::race::{Race, Racer};

/// More than this many in one line are counted, and not named.
const MAX_NAMED: usize = 4;

/// What one update has for people.
#[derive(Default)]
pub(crate) struct News {
    /// The race as it was last put into words, if it is time to tell what has changed.
    pub since: Option<Arc<Race>>,
    /// That this much time is left.
    pub warning: Option<Duration>,
    /// Watchers are due a line of everyone's progress.
    pub progress_line: bool,
}

impl News {
    pub(crate) fn is_empty(&self) -> bool {
        self.since.is_none() && self.warning.is_none() && !self.progress_line
    }

    /// Whether anyone has come, gone or finished.
    pub(crate) fn is_any_between(before: &Race, after: &Race) -> bool {
        only_in(before, after).chain(only_in(after, before)).next().is_some()
            || newly_done(before, after).next().is_some()
    }

    /// `whole` is the race as it stands, and `seen` as much of it as the hearer may know.
    pub(super) fn in_words(&self, whole: &Race, seen: &Race) -> String {
        let mut sentences = self.since.as_ref().map_or(Vec::new(), |it| changes(it, whole, seen));
        sentences.extend(self.warning.map(|left| format!("{} left.", spoken_span(left))));
        sentences.join(" ")
    }
}

fn changes(before: &Race, whole: &Race, seen: &Race) -> Vec<String> {
    if seen.is_over() && !seen.has_started() {
        return vec![match seen.referee() {
            Some(_) => "its referee has called it off.".into(),
            None => "everyone has left, so it is off.".into(),
        }];
    }
    if seen.round != before.round {
        return vec![start(seen)];
    }
    let mut sentences = Vec::new();
    // The owner may be about to hand over a private race, so no private leaver is ever named.
    let (unnamed, left): (Vec<_>, Vec<_>) = only_in(before, whole).partition(|it| it.private);
    let (removed, left): (Vec<_>, Vec<_>) =
        left.into_iter().partition(|it| whole.has_removed(it.id));
    if !removed.is_empty() {
        sentences.push(format!("{} {} removed.", names(&removed), verb(&removed, "is", "are")));
    }
    if !left.is_empty() {
        sentences.push(format!("{} {} left.", names(&left), verb(&left, "has", "have")));
    } else if !unnamed.is_empty() {
        sentences.push("someone has left.".into());
    }
    if seen.owner != before.owner {
        sentences.push(format!("{} now runs it.", seen.owner_name));
    }
    let joined: Vec<_> = only_in(seen, before).collect();
    if !joined.is_empty() {
        let join = verb(&joined, "joins", "join");
        let field = count(seen.racers.len(), "racer");
        sentences.push(format!("{} {join}, which makes {field}.", names(&joined)));
    }
    match &newly_done(before, seen).collect::<Vec<_>>()[..] {
        [] => {}
        few @ ([_] | [_, _]) => sentences.extend(few.iter().map(|racer| result_line(seen, racer))),
        many => {
            sentences.push(format!("{} are done, which makes {}.", names(many), done_so_far(seen)))
        }
    }
    sentences
}

fn start(race: &Race) -> String {
    let what = if race.is_series() {
        format!("round {} of {}", race.round, race.terms.rounds)
    } else {
        "it".into()
    };
    let limit = race.terms.time_limit.map(|limit| format!(" and {}", spoken_span(limit)));
    let field = count(race.racers.iter().filter(|racer| racer.game.is_some()).count(), "racer");
    let at = match count_games(race, |racer| racer.game) {
        tables @ 2.. if race.terms.has_tables() => format!(" at {tables} tables"),
        _ => String::new(),
    };
    format!("{what} has started, with {field}{at}{}. Go!", limit.unwrap_or_default())
}

/// Racers at one table share a game, which counts once.
fn count_games(race: &Race, game_of: impl Fn(&Racer) -> Option<GameId>) -> usize {
    BTreeSet::from_iter(race.racers.iter().filter_map(game_of)).len()
}

/// `Still playing: 2 of 5 tables.`
fn progress_of_tables(race: &Race) -> String {
    let playing = count_games(race, Racer::unfinished_game);
    let all = count(count_games(race, |racer| racer.game), "table");
    format!("Still playing: {playing} of {all}.")
}

/// `ada is done (won in 4 steps), 1st so far.`
fn result_line(race: &Race, racer: &Racer) -> String {
    let place = if race.terms.has_tables() { None } else { place(racer) };
    let place = place.map(|place| format!(", {place} so far")).unwrap_or_default();
    format!("{} is done ({}){place}.", racer.player, outcome(race, racer))
}

/// `bo 60%, cy 40% and 5 more. 3 of 10 done.`
pub(super) fn progress(race: &Race, but_for: Option<PlayerId>) -> String {
    if race.terms.has_tables() {
        return progress_of_tables(race);
    }
    let is_shown = |racer: &&Racer| racer.unfinished_game().is_some() && Some(racer.id) != but_for;
    let mut playing: Vec<_> = race.racers.iter().filter(is_shown).collect();
    playing.sort_by_key(|racer| Reverse(racer.progress.percent));
    let mut sentences = Vec::new();
    if !playing.is_empty() {
        let percent = |racer: &Racer| format!("{} {}%", label(racer), racer.progress.percent);
        sentences.push(format!("{}.", short_list(&playing, percent)));
    }
    if race.racers.iter().any(|racer| racer.game.is_some() && racer.rank.is_some()) {
        sentences.push(format!("{} done.", done_so_far(race)));
    }
    sentences.join(" ")
}

/// `3 of 10`.
fn done_so_far(race: &Race) -> String {
    let field = race.racers.iter().filter(|racer| racer.game.is_some());
    let done = field.clone().filter(|racer| racer.rank.is_some());
    format!("{} of {}", done.count(), field.count())
}

/// The racers of `race` whom `other` lacks. One who has only signed in keeps their time of joining.
fn only_in<'a>(race: &'a Race, other: &'a Race) -> impl Iterator<Item = &'a Racer> {
    let is_in_other = |racer: &Racer| {
        let has_signed_in =
            |it: &Racer| it.times.joined == racer.times.joined && race.racer(it.id).is_none();
        other.racers.iter().any(|it| it.id == racer.id || has_signed_in(it))
    };
    race.racers.iter().filter(move |racer| !is_in_other(racer))
}

fn newly_done<'a>(before: &'a Race, after: &'a Race) -> impl Iterator<Item = &'a Racer> {
    // A racer who signs in keeps their time of joining, though not their id.
    let seat = |racer: &Racer| (racer.game, racer.times.joined);
    let was_done =
        move |racer| before.racers.iter().any(|it| seat(it) == seat(racer) && it.rank.is_some());
    let is_done = |racer: &&Racer| racer.rank.is_some() && racer.game.is_some();
    after.racers.iter().filter(is_done).filter(move |racer| !was_done(racer))
}

fn names(racers: &[&Racer]) -> String {
    short_list(racers, label)
}

/// `ada, bo, cy and 5 more`.
fn short_list(racers: &[&Racer], describe: impl Fn(&Racer) -> String) -> String {
    let described = racers.iter().map(|racer| describe(racer));
    if racers.len() <= MAX_NAMED {
        return list(described, "and");
    }
    let named = MAX_NAMED - 1;
    list(described.take(named).chain([format!("{} more", racers.len() - named)]), "and")
}

fn verb(racers: &[&Racer], one: &'static str, many: &'static str) -> &'static str {
    if racers.len() == 1 { one } else { many }
}
