//! A finished quest's chance, move by move, and what its choices and its dice did to that.

use games::quest::{Better, Move, Review, Step};
use protocol::{QuestReview, Topic, WorstChoice};

use crate::ids::GameId;
use crate::screens::{Ink, Output, Page};

const CHART_ROWS: u8 = 5;
const MAX_COLUMN_WIDTH: usize = 3;
/// For the scale beside the chart: `100% |`.
const SCALE_WIDTH: usize = 6;
/// A listener is told only of the turns that moved the chance by this many points.
const SWING_TOLD: u8 = 10;

pub(crate) fn draw_review(out: &mut Output, game: GameId, name: &str, review: &Review) {
    let findings = findings(review);
    let worst = review.worst_choice().map(|(number, step, better)| WorstChoice {
        r#move: number,
        played: step.mv.to_string(),
        better: better.mv.to_string(),
        points: better.points,
    });
    let facts = QuestReview {
        game: game.0,
        start: review.start,
        chances: review.steps.iter().map(|step| step.after).collect(),
        moves: review.steps.iter().map(|step| step.mv.to_string()).collect(),
        choices: review.choices(),
        luck: review.luck(),
        worst,
        findings: findings.clone(),
    };
    out.info(Topic::QuestReview(facts), |page| {
        page.say_in(
            Ink::Strong,
            format!("Game {game}: the chance of delivery in {name}, turn by turn."),
        );
        if page.style.reader {
            tell_swings(page, review);
        } else {
            draw_chart(page, review);
        }
        page.gap();
        findings.iter().for_each(|finding| page.say(finding));
    });
}

/// The first column is the start. In a long quest, each of the rest is several turns after the last.
fn draw_chart(page: &mut Page, review: &Review) {
    let room = page.width() - SCALE_WIDTH;
    let turns = review.steps.len();
    let turns_a_column = turns.div_ceil(room - 1).max(1);
    let mut columns = vec![review.start];
    columns.extend(review.steps.chunks(turns_a_column).filter_map(|some| Some(some.last()?.after)));
    let width = (room / columns.len()).min(MAX_COLUMN_WIDTH);
    let height = 100 / CHART_ROWS;
    for top in (1..=CHART_ROWS).rev().map(|row| row * height) {
        page.put(page.ink(Ink::Faint, format_args!("{top:>3}% |")));
        for percent in &columns {
            let mark = match percent.saturating_sub(top - height) {
                0 => " ",
                filled if 2 * filled <= height => ".",
                _ => "#",
            };
            page.put_str(&mark.repeat(width));
        }
        page.end_line();
    }
    page.line(page.ink(Ink::Faint, format_args!("     +{}", "-".repeat(columns.len() * width))));
    let mut numbers = String::from("turn");
    for column in (0..columns.len()).step_by(if width == 1 { 10 } else { 5 }) {
        let turn = turns.min(column * turns_a_column);
        let longer = format!("{numbers:<0$}{turn}", SCALE_WIDTH + column * width);
        if longer.len() <= page.width() {
            numbers = longer;
        }
    }
    page.line(page.ink(Ink::Faint, numbers));
}

fn tell_swings(page: &mut Page, review: &Review) {
    page.say(format!("It began at {}%.", review.start));
    for (Step { mv, before, after, .. }, turn) in review.steps.iter().zip(1..) {
        if before.abs_diff(*after) >= SWING_TOLD {
            page.say(format!("Turn {turn}, '{mv}', took it from {before}% to {after}%."));
        }
    }
}

fn findings(review: &Review) -> Vec<String> {
    let mut findings = vec![verdict(review)];
    if let Some(worst) = review.worst_choice() {
        findings.push(format!("The worst choice was {}", against_the_best(worst)));
    } else {
        findings.push("No choice was clearly worse than the computer's.".into());
        if let Some(worst) = review.worst_with_hindsight().filter(|_| !was_delivered(review)) {
            findings.push(format!("With hindsight, the worst was {}", against_the_best(worst)));
        }
    }
    if let Some((turn, Step { mv, chosen, after, .. })) = review.worst_throw() {
        let what = match mv {
            Move::Fight { member, .. } => format!("{} lost a fight", member.spoken()),
            _ => "the wrong creature was in a new cave".into(),
        };
        findings.push(format!(
            "The worst luck was at turn {turn}, when {what}: from {chosen}% to {after}%."
        ));
    }
    findings
}

fn against_the_best((turn, Step { mv, chosen, .. }, better): (usize, &Step, &Better)) -> String {
    let excuse = if better.was_unseen { " Neither cave had been seen." } else { "" };
    let best = chosen + better.points;
    format!(
        "'{mv}' at turn {turn}, worth {chosen}% before the dice. '{}' would have been better, at {best}%.{excuse}",
        better.mv
    )
}

fn was_delivered(review: &Review) -> bool {
    review.steps.last().is_some_and(|step| step.after == 100)
}

fn verdict(review: &Review) -> String {
    let (choices, luck) = (review.choices(), review.luck());
    let last = review.steps.last();
    let had_bad_choices = review.worst_choice().is_some();
    let verdict = match (was_delivered(review), had_bad_choices) {
        _ if last.is_some_and(|step| step.mv == Move::Resign) => {
            "The quest was not played to its end."
        }
        (true, true) => "Delivered, in spite of a bad choice.",
        (true, false) => "Delivered, and well played.",
        (false, true) if choices < luck => "Lost to bad choices, more than to the dice.",
        (false, true) => "Lost to bad dice, more than to the choices.",
        (false, false) if review.worst_throw().is_some() => {
            "Lost to bad dice, and not to the choices."
        }
        (false, false) => "Lost, with no one choice or throw to blame.",
    };
    format!(
        "{verdict} From {}% at the start, the choices came to {choices:+} points, and the dice to {luck:+}.",
        review.start
    )
}
