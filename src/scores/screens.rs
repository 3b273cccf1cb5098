//! A table of scores, and the day's games.

use jiff::civil::Date;
use serde_json::json;

use super::{ScoreRow, ScoreTable, Scores, SpreadRow};
use crate::games::Kind;
use crate::util::words::{count, list};
use crate::view::lists::PageNumber;
use crate::view::{Ink, Output, Row, Topic};

/// So many scores of the spread fit on a line.
const SPREAD_SHOWN: usize = 3;

pub(super) fn draw_scores(
    out: &mut Output,
    table: &ScoreTable,
    scores: Scores,
    number: PageNumber,
) {
    let Scores { spread, rows, own, unranked } = scores;
    let rows = number.fill(rows);
    let course = &table.course;
    let kind = course.kind();
    let name = if kind == Kind::Rivals { "rivals" } else { &course.name };
    let title = match kind {
        Kind::Rivals => "Wins at Rivals against other people".into(),
        _ if table.is_daily => format!("First attempts at the {} {name}", kind.ground()),
        _ => format!("Best results on the {} {name}", kind.ground()),
    };
    let facts = json!({
        "kind": kind, "name": name, "spread": spread, "scores": rows.rows, "own": own,
        "unranked": unranked, "more": rows.more,
    });
    out.gap();
    out.info(Topic::Scores, facts, |page| {
        page.say_in(Ink::Strong, title);
        if !spread.is_empty() {
            page.say(spread_in_words(kind, &spread));
        }
        let units = format!("{}s", kind.unit());
        let headings = ["rank", "player", &units, "game", "date"];
        rows.draw(page, &format!("scores {name}"), &headings, "There are none yet.", |it| row(kind, it));
        let is_listed = |own: &ScoreRow| rows.rows.iter().any(|it| it.game == own.game && it.player == own.player);
        if let Some(own) = own.as_ref().filter(|own| !is_listed(own)) {
            let yours = if kind == Kind::Rivals { "You have" } else { "Your best is" };
            page.say(format!("{yours} {}, at rank {}.", count(own.score, kind.unit()), own.rank));
        }
        if unranked > 0 {
            let daily = if table.is_daily { " A daily game ranks only your first try." } else { "" };
            page.say(format!(
                "This leaves out {} of yours. A hint, an undo, a chosen seed or 'private on' keeps a game out of the scores.{daily}",
                count(unranked, "result")
            ));
        }
    });
}

/// `4 steps by 12 players, 5 by 3 and 7 by 1.`
fn spread_in_words(kind: Kind, spread: &[SpreadRow]) -> String {
    let phrase = |(place, &SpreadRow { score, players }): (usize, &SpreadRow)| match place {
        0 => format!("{} by {}", count(score, kind.unit()), count(players, "player")),
        _ => format!("{score} by {players}"),
    };
    let shown = spread.iter().take(SPREAD_SHOWN).enumerate().map(phrase);
    let rest = if spread.len() > SPREAD_SHOWN { Some("others below".into()) } else { None };
    format!("Reached: {}.", list(shown.chain(rest), "and"))
}

fn row(kind: Kind, ScoreRow { rank, player, name_owner, score, game, date }: &ScoreRow) -> Row {
    let player = name_owner.label(player);
    let result = count(*score, kind.unit());
    Row {
        sentence: format!("Rank {rank}: {player}, {result}, in game {game} on {date}."),
        cells: vec![rank.to_string(), player, score.to_string(), game.to_string(), date.clone()],
    }
}

/// `untried` says, for the quest and the board, whether a new attempt would be the first.
pub(super) fn draw_daily(out: &mut Output, day: Date, untried: [bool; 2], is_private: bool) {
    let ranked = untried.map(|is_untried| is_untried && !is_private);
    let facts =
        json!({ "day": day.to_string(), "ranked": { "quest": ranked[0], "zero": ranked[1] } });
    out.info(Topic::Daily, facts, |page| {
        page.say(format!("The games of {day} (UTC) are the same for everyone."));
        for (kind, is_untried) in Kind::SOLO.into_iter().zip(untried) {
            let standing = match (is_untried, is_private) {
                (true, false) => "your first attempt is ranked",
                (true, true) => "to be ranked, type 'private off' first",
                (false, _) => "another attempt is unranked",
            };
            page.field(
                &format!("  daily {kind}"),
                16,
                &format!("today's {}: {standing}", kind.ground()),
            );
        }
        page.field("  scores daily", 16, "today's results");
    });
}
