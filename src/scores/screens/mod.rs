//! A table of scores.

mod daily;
mod ending;
mod rating;

use games::spec;
use games::words::{count, list};
use protocol::{Kind, SpreadRow, Topic};

use super::{ScorePage, ScoreRow, ScoreTable};
use crate::screens::{Ink, Output, PageNumber, Row, text_of};

pub(crate) use daily::draw_daily;
pub(crate) use ending::{draw_ending, draw_verdict};
pub(crate) use rating::{draw_rating, draw_tally};

/// So many scores of the spread fit on a line.
const SPREAD_SHOWN: usize = 3;

/// `command` fetches this table again, for another page.
pub(super) fn draw_scores(
    out: &mut Output,
    table: &ScoreTable,
    scores: ScorePage,
    number: PageNumber,
    command: &str,
) {
    let ScorePage { spread, rows, own, unranked } = scores;
    let rows = number.fill(rows);
    let (kind, name) = match table {
        ScoreTable::Ratings(kind) => (*kind, kind.to_string()),
        ScoreTable::Course { course, .. } => (course.kind(), course.name.clone()),
    };
    let json = protocol::Scores {
        kind,
        name,
        spread: spread.clone(),
        scores: rows.rows.iter().map(ScoreRow::to_json).collect(),
        own: own.as_ref().map(ScoreRow::to_json),
        unranked,
        more: rows.more,
    };
    out.gap();
    out.info(Topic::Scores(json), |page| {
        page.say_in(Ink::Strong, title(table));
        let is_rating = matches!(table, ScoreTable::Ratings(_));
        if !spread.is_empty() && !is_rating {
            page.say(spread_in_words(kind, &spread));
        }
        let unit = spec(kind).unit;
        let units = format!("{unit}s");
        let headings = if is_rating {
            vec!["rank", "player", "rating", "wins", "game", "date"]
        } else {
            vec!["rank", "player", &units, "game", "date"]
        };
        rows.draw(page, command, &headings, "There are none yet.", |listed| row(kind, listed));
        if let Some(own) = &own
            && !rows.rows.iter().any(|it| it.game == own.game && it.player == own.player)
        {
            let yours = if is_rating { "You have" } else { "Your best is" };
            page.say(format!("{yours} {}, at rank {}.", count(own.score, unit), own.rank));
        }
        if unranked > 0 {
            page.say(why_left_out(table, unranked));
        }
    });
}

fn title(table: &ScoreTable) -> String {
    match table {
        ScoreTable::Ratings(kind) => format!("Ratings at {}", text_of(*kind).title),
        ScoreTable::Course { course, is_daily } => {
            let what = if *is_daily { "First attempts at" } else { "Best results on" };
            format!("{what} the {} {}", course.spec().course_noun, course.name)
        }
    }
}

fn why_left_out(table: &ScoreTable, unranked: u32) -> String {
    let mut text = format!("This leaves out {} of yours.", count(unranked, "result"));
    text += " A hint, an undo, a chosen seed or 'private on' keeps a game out of the scores.";
    if matches!(table, ScoreTable::Course { is_daily: true, .. }) {
        text += " A daily game ranks only your first try.";
    }
    text
}

/// `4 steps by 12 players, 5 by 3 and 7 by 1.`
fn spread_in_words(kind: Kind, spread: &[SpreadRow]) -> String {
    let phrase = |(place, &SpreadRow { score, players }): (usize, &SpreadRow)| match place {
        0 => format!("{} by {}", count(score, spec(kind).unit), count(players, "player")),
        _ => format!("{score} by {players}"),
    };
    let shown = spread.iter().take(SPREAD_SHOWN).enumerate().map(phrase);
    let rest = if spread.len() > SPREAD_SHOWN { Some("others below".into()) } else { None };
    format!("Reached: {}.", list(shown.chain(rest), "and"))
}

fn row(kind: Kind, listed: &ScoreRow) -> Row {
    let ScoreRow { rank, player, name_owner, score, wins, game, date } = listed;
    let player = name_owner.label(player);
    let mut result = count(*score, spec(kind).unit);
    let mut cells = vec![rank.to_string(), player.clone(), score.to_string()];
    if let Some(wins) = *wins {
        result += &format!(" and {}", count(wins, "win"));
        cells.push(wins.to_string());
    }
    cells.extend([game.to_string(), date.clone()]);
    Row { sentence: format!("Rank {rank}: {player}, {result}, in game {game} on {date}."), cells }
}
