//! Reads what the owner of a new race asks for.

use std::time::Duration;

use games::words::quote;
use games::{Level, spec};
use protocol::{Code, Kind, Refusal};

use crate::catalog;
use crate::race::Terms;
use crate::session::{Client, last_word, strip_last_word};

/// One round at drawn tables would be mostly the luck of the draw.
const USUAL_ROUNDS_AT_TABLES: u32 = 3;

/// All but the course.
#[derive(Debug, Default, PartialEq)]
struct Options {
    open: bool,
    refereed: bool,
    time_limit: Option<Duration>,
    rounds: Option<u32>,
}

pub(super) async fn read_terms(client: &Client, kind: Kind, text: &str) -> Result<Terms, Refusal> {
    let courses = client.app.catalog.courses();
    let listed_under = spec(kind).courses_of.unwrap_or(kind);
    let is_offered = |name: &str| courses.get(listed_under, name).is_some();
    let (name, Options { open, refereed, time_limit, rounds }) = split_options(text, is_offered)?;
    if !spec(kind).is_scored() {
        let course = catalog::commands::course_for_table(client, kind, name).await?;
        let rounds = rounds.unwrap_or(USUAL_ROUNDS_AT_TABLES);
        // A watcher of such a game sees no more than its players do.
        return Ok(Terms { course, level: None, open: true, refereed, time_limit, rounds });
    }
    let rounds = rounds.unwrap_or(1);
    // Without dice, only a new course makes a new round.
    let needs_new_courses = !spec(kind).has_dice && rounds > 1;
    let name = if name.is_empty() && needs_new_courses { "new normal" } else { name };
    let course = catalog::commands::course_called(client, kind, name, None).await?;
    let level = match catalog::commands::level_asked(name) {
        Some(Ok(level)) if !is_offered(name) => Some(level),
        _ if needs_new_courses => Some(Level::Normal),
        _ => None,
    };
    Ok(Terms { course, level, open, refereed, time_limit, rounds })
}

/// Takes the options from the end, in any order, and leaves the course's name.
fn split_options(
    mut text: &str,
    is_offered: impl Fn(&str) -> bool,
) -> Result<(&str, Options), Refusal> {
    let mut options = Options::default();
    loop {
        if let Some(rest) = strip_last_word(text, "open") {
            text = rest;
            options.open = true;
        } else if let Some(rest) = strip_last_word(text, "referee") {
            text = rest;
            options.refereed = true;
        } else if is_offered(text) {
            return Ok((text, options));
        } else if let Some((rest, typed)) = split_number(text, "minute") {
            text = rest;
            options.time_limit = Some(read_minutes(typed)?);
        } else if let Some((rest, typed)) = split_number(text, "round") {
            text = rest;
            options.rounds = Some(read_rounds(typed)?);
        } else {
            return Ok((text, options));
        }
    }
}

/// Splits `rounds 3` or `3 rounds` from the end, given `round`. The number may be missing or wrong.
fn split_number<'a>(text: &'a str, unit: &str) -> Option<(&'a str, &'a str)> {
    let is_unit = |word: &str| word.trim_end_matches(['s', 'S']).eq_ignore_ascii_case(unit);
    let (before, last) = last_word(text);
    let (rest, second_last) = last_word(before);
    match (is_unit(second_last), is_unit(last)) {
        (true, _) => Some((rest, last)),
        (_, true) => Some((rest, second_last)),
        _ => None,
    }
}

fn read_minutes(typed: &str) -> Result<Duration, Refusal> {
    let seconds = typed.parse().map(|minutes: f64| minutes * 60.0).ok();
    let limit = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let allowed = Duration::from_millis(500)..=Terms::MAX_TIME_LIMIT;
    limit.filter(|limit| allowed.contains(limit)).ok_or_else(|| {
        Code::Usage
            .because(format!(
                "{} is no number of minutes up to {}.",
                quote(typed),
                Terms::MAX_TIME_LIMIT.as_secs() / 60
            ))
            .advise("Try 'minutes 5', or 'minutes 0.5'.")
    })
}

fn read_rounds(typed: &str) -> Result<u32, Refusal> {
    typed.parse().ok().filter(|rounds| (1..=Terms::MAX_ROUNDS).contains(rounds)).ok_or_else(|| {
        let typed = quote(typed);
        let max = Terms::MAX_ROUNDS;
        Code::Usage
            .because(format!("{typed} is no number of rounds from 1 to {max}."))
            .advise("Try 'rounds 3'.")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn split(text: &str) -> Result<(&str, Options), Code> {
        split_options(text, |name| name == "round 2").map_err(|refusal| refusal.code)
    }

    #[test]
    fn options_come_in_any_order_and_a_number_on_either_side() {
        let time_limit = Some(Duration::from_secs(90));
        for text in ["new hard minutes 1.5 open rounds 3", "new hard 3 ROUNDS 1.5 minutes open"] {
            let options = Options { open: true, refereed: false, time_limit, rounds: Some(3) };
            assert_eq!(split(text), Ok(("new hard", options)));
        }
        assert_eq!(split("round 2"), Ok(("round 2", Options::default())));
    }

    #[test]
    fn a_number_that_makes_no_sense_is_refused() {
        for number in ["", "0", "-1", "nan", "inf", "1e99", "241", "soon"] {
            for unit in ["minutes", "rounds"] {
                assert_eq!(split(format!("spark {unit} {number}").trim_end()), Err(Code::Usage));
            }
        }
    }
}
