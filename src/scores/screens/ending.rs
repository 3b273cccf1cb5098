//! What follows a game's own closing words: how it went, and what to type next.

use std::cmp::Ordering;

use games::spec;
use games::words::{count, ordinal};
use protocol::{Ending, Topic};

use super::daily;
use crate::scores::ladder::GameResult;
use crate::screens::{Ink, Output};

/// How a game went for its player. Returns what a bot is told.
pub(crate) fn draw_verdict(
    out: &mut Output,
    result: &GameResult,
    page_url: Option<&str>,
) -> Ending {
    let mut ending = result.ending.clone();
    ending.replay = page_url.map(|url| format!("{url}watch/{}", ending.game));
    let mut verdict = against_own_best(result);
    if !result.is_homework {
        verdict += &in_the_scores(&ending);
    }
    if let Some(compared) = &ending.daily {
        verdict += &daily::verdict(&ending, compared);
        let link = if result.hides_link { page_url } else { ending.replay.as_deref() };
        ending.share = Some(daily::share(result, compared, link));
    }
    out.gap();
    out.tell(Topic::Ending(ending.clone()), verdict);
    ending
}

pub(crate) fn draw_ending(out: &mut Output, result: &GameResult, page_url: Option<&str>) {
    let ending = &draw_verdict(out, result, page_url);
    // No link is wrapped, so that it can be copied.
    out.prose(|page| match (&ending.share, &ending.replay) {
        (Some(share), _) => {
            page.gap();
            page.say_in(Ink::Faint, "To paste to your friends:");
            share.lines().for_each(|line| page.say(line));
        }
        (_, Some(link)) if "Replay: ".len() + link.len() <= page.width() => {
            page.line(format_args!("Replay: {link}"))
        }
        (_, Some(link)) => {
            page.say("Replay:");
            page.line(link);
        }
        (None, None) => page.say_in(Ink::Faint, "'replay' shows the game again."),
    });
    out.gap();
    out.tell(Topic::Lobby, format!("You are back in the lobby. {}", offers(ending)));
}

fn against_own_best(GameResult { ending, is_first_try, .. }: &GameResult) -> String {
    let Ending { kind, name, score, won, earlier_best, .. } = ending;
    let units = |score| count(score, spec(*kind).unit);
    match (*score, *earlier_best) {
        (Some(score), _) if *is_first_try => {
            format!("Your first try at {name} took {}.", units(score))
        }
        (None, None) if ending.daily.is_some() => "No score this time.".into(),
        (None, None) => format!("No win on {name} yet."),
        (None, Some(best)) => format!("Your best on {name} is still {}.", units(best)),
        (Some(score), None) if *won => format!("Your first win on {name}, in {}.", units(score)),
        (Some(score), None) => format!("You cleared {name} in {}, over its target.", units(score)),
        (Some(score), Some(best)) => match score.cmp(&best) {
            Ordering::Less => format!("A new best on {name}: {}, down from {best}.", units(score)),
            Ordering::Equal => format!("That equals your best on {name}: {}.", units(score)),
            Ordering::Greater => {
                format!("That took {}. Your best on {name} is {best}.", units(score))
            }
        },
    }
}

fn in_the_scores(ending: &Ending) -> String {
    if ending.score.is_none() {
        return String::new();
    }
    if !ending.ranked {
        return " An unranked or private game stays out of the scores.".into();
    }
    match &ending.own {
        Some(own) if own.game == ending.game => {
            format!(" It takes {} place in the scores!", ordinal(own.rank as usize))
        }
        Some(own) => format!(" You are {} in the scores.", ordinal(own.rank as usize)),
        None => String::new(),
    }
}

/// The likeliest wish comes first.
fn offers(Ending { kind, won, next, .. }: &Ending) -> String {
    let course_noun = spec(*kind).course_noun;
    let next = match next.strip_prefix("new ") {
        Some(level) => format!("'next' for a new {level} {course_noun}"),
        None => format!("'next' for {next}"),
    };
    let again = format!("'again' for the same {course_noun}");
    let (first, second) = if *won { (next, again) } else { (again, next) };
    format!("Type {first}, {second}, or 'rivals' to play against others.")
}
