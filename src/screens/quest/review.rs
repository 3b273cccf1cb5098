//! A finished quest's chance, move by move, and what its choices and its dice did to that.

use games::quest::{Move, Review, Step};
use protocol::{QuestReview, Topic, WorstChoice};

use crate::ids::GameId;
use crate::screens::{Ink, Output, Page};

const BAR_WIDTH: usize = 20;
const CHART_ROWS: u8 = 5;
/// For the scale beside the chart: `100% |`.
const SCALE_WIDTH: usize = 6;
/// A longer quest is told in sentences only by its turning points.
const SWING_TOLD: u8 = 10;

/// `[#######-------------]`
pub(crate) fn chance_bar(percent: u8) -> String {
    let filled = (usize::from(percent) * BAR_WIDTH + 50) / 100;
    format!("[{:-<BAR_WIDTH$}]", "#".repeat(filled))
}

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

/// A long quest has several turns to a column, which shows the last of them.
fn draw_chart(page: &mut Page, review: &Review) {
    let room = page.width() - SCALE_WIDTH;
    let turns = review.steps.len();
    let turns_a_column = turns.div_ceil(room).max(1);
    let width = if 2 * turns <= room { 2 } else { 1 };
    let columns = Vec::from_iter(review.steps.chunks(turns_a_column).filter_map(<[_]>::last));
    let height = 100 / CHART_ROWS;
    for top in (1..=CHART_ROWS).rev().map(|row| row * height) {
        page.put(page.ink(Ink::Faint, format_args!("{top:>3}% |")));
        for step in &columns {
            let mark = match step.after.saturating_sub(top - height) {
                0 => " ",
                filled if 2 * filled <= height => ".",
                _ => "#",
            };
            page.put_str(&mark.repeat(width));
        }
        page.end_line();
    }
    page.line(page.ink(Ink::Faint, format_args!("     +{}", "-".repeat(columns.len() * width))));
    let mut numbers = String::from("turn  1");
    for column in (10 / width - 1..columns.len()).step_by(10 / width) {
        let turn = turns.min((column + 1) * turns_a_column);
        numbers = format!("{numbers:<0$}{turn}", SCALE_WIDTH + column * width);
    }
    if numbers.len() <= page.width() {
        page.line(page.ink(Ink::Faint, numbers));
    }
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
    findings.push(match review.worst_choice() {
        Some((turn, Step { mv, chosen, .. }, better)) => {
            let excuse = if better.was_unseen { " Neither cave had been seen." } else { "" };
            format!(
                "The worst choice was '{mv}' at turn {turn}, which left {chosen}%. '{}' would have been better, with {}%.{excuse}",
                better.mv,
                chosen + better.points
            )
        }
        None => "No choice was clearly bad.".into(),
    });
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

fn verdict(review: &Review) -> String {
    let (choices, luck) = (review.choices(), review.luck());
    let last = review.steps.last();
    let was_delivered = last.is_some_and(|step| step.after == 100);
    let had_bad_choices = review.worst_choice().is_some();
    let verdict = match (was_delivered, had_bad_choices) {
        _ if last.is_some_and(|step| step.mv == Move::Resign) => "The quest was given up.",
        (true, true) => "Delivered, with luck making up for the choices.",
        (true, false) => "Delivered, and well played.",
        (false, true) if choices < luck => "Lost to bad choices, more than to the dice.",
        (false, true) => "Lost to bad dice, more than to the choices.",
        (false, false) if review.worst_throw().is_some() => {
            "Lost to bad dice, and not to the choices."
        }
        (false, false) => "Lost, with little chance from the start.",
    };
    format!(
        "{verdict} From {}% at the start, the choices came to {choices:+} points, and the dice to {luck:+}.",
        review.start
    )
}
