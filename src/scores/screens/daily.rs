//! The day's games: how they stand for a player, and what is said at the end of one.

use games::words::{count, span};
use games::{scored_kinds, spec};
use jiff::civil::Date;
use protocol::{DailyResult, DailyRow, Ending, Habit, Kind, Topic};

use crate::scores::ladder::GameResult;
use crate::scores::sql::dailies::Attempt;
use crate::screens::{Output, result_in_words, text_of};

pub(crate) fn draw_daily(
    out: &mut Output,
    day: Date,
    attempts: &[Attempt],
    habit: Habit,
    is_private: bool,
) {
    let row = |kind| {
        let first = attempts.iter().find(|attempt| attempt.kind == kind);
        DailyRow {
            kind,
            game: first.map(|first| first.game.0),
            outcome: first.and_then(|first| first.outcome.clone()),
            score: first.and_then(|first| first.score),
        }
    };
    let games = Vec::from_iter(scored_kinds().map(row));
    let ranked = games.iter().map(|row| (row.kind, row.game.is_none() && !is_private)).collect();
    out.info(Topic::Daily { day: day.to_string(), ranked, games: games.clone(), habit }, |page| {
        page.say(format!("The games of {day} (UTC) are the same for everyone."));
        for DailyRow { kind, game, outcome, score } in &games {
            let standing = match (game, outcome.as_deref()) {
                (None, _) if is_private => "to be ranked, type 'private off' first".into(),
                (None, _) => "your first attempt is ranked".into(),
                (Some(game), None) => format!("goes on with your game {game}"),
                (_, outcome) => {
                    format!(
                        "{}; another attempt is unranked",
                        result_in_words(*kind, outcome, *score)
                    )
                }
            };
            let noun = spec(*kind).course_noun;
            page.field(&format!("  daily {kind}"), 16, &format!("today's {noun}: {standing}"));
        }
        page.field("  scores daily", 16, "today's results");
        page.say(habit_in_words(habit));
    });
}

fn habit_in_words(Habit { streak, seconds_to_next }: Habit) -> String {
    let next = format!("The next ones come in {}.", span(seconds_to_next.into()));
    if streak == 0 { next } else { format!("Your streak is {}. {next}", count(streak, "day")) }
}

/// It follows another sentence.
pub(super) fn verdict(ending: &Ending, result: &DailyResult) -> String {
    let DailyResult { others, beaten, best, habit, .. } = *result;
    let players = count(others, "other player");
    let comparison = match best.map(|best| count(best, spec(ending.kind).unit)) {
        None => "No one else has a score at it yet.".into(),
        Some(best) if ending.score.is_some() => {
            format!("That beats {beaten} of {players}, whose best is {best}.")
        }
        Some(best) => format!("The best of {players} is {best}."),
    };
    format!(" {comparison} {}", habit_in_words(habit))
}

/// It has no move, no cave and no cell in it, so it spoils nothing for someone who has yet to play.
pub(super) fn share(result: &GameResult, compared: &DailyResult, link: Option<&str>) -> String {
    let Ending { kind, score, .. } = result.ending;
    let DailyResult { day, others, beaten, habit, .. } = compared;
    let mut outcome = match (kind, score.map(|score| count(score, spec(kind).unit))) {
        (Kind::Quest, Some(moves)) => format!("Delivered the code in {moves}"),
        (Kind::Quest, None) => "The code did not get through".into(),
        (_, Some(steps)) => format!("Cleared the board in {steps}"),
        (_, None) => "The board won".into(),
    };
    if !result.is_first_try {
        outcome += " (unranked)";
    } else if *beaten > 0 {
        outcome += &format!(", ahead of {beaten} of {others}");
    }
    let mut share = format!("{}, daily {day}\n{outcome}.", text_of(kind).title);
    if habit.streak > 1 {
        share += &format!(" {} days in a row.", habit.streak);
    }
    if let Some(link) = link {
        share += &format!("\n{link}");
    }
    share
}
