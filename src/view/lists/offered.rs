//! The labyrinths and boards that can be played.

use serde_json::json;

use super::{Paged, some_of};
use crate::games::Kind;
use crate::model::{CourseRow, Difficulty};
use crate::util::words::count;
use crate::view::page::Row;
use crate::view::{Output, Topic};

pub(crate) fn draw_offered(out: &mut Output, kind: Kind, offered: &Paged<CourseRow>) {
    let (topic, command, headings, advice) = match kind {
        Kind::Quest | Kind::Rivals => (
            Topic::Labyrinths,
            "labyrinths",
            ["name", "size", "win rate", "playing now"],
            "'quest NAME' starts one. The win rate is that of sensible play, simulated.",
        ),
        Kind::Zero => (
            Topic::Boards,
            "boards",
            ["name", "size", "target", "playing now"],
            "'zero NAME' starts one.",
        ),
    };
    out.info(topic, json!({ command: offered.rows, "more": offered.more }), |page| {
        offered.draw(page, command, &headings, "There are none.", |offer| {
            let (size, hardness) = match offer.difficulty {
                Difficulty::Labyrinth { caves, win_rate } => (
                    count(caves, "cave"),
                    win_rate.map_or("unknown".into(), |rate| format!("{rate}%")),
                ),
                Difficulty::Board { height, width, target, best, proven } => {
                    let remark = match (best.cmp(&target), proven) {
                        (std::cmp::Ordering::Equal, true) => "proven best".into(),
                        (std::cmp::Ordering::Equal, false) => "reachable".into(),
                        (std::cmp::Ordering::Less, _) => format!("can be done in {best}"),
                        (std::cmp::Ordering::Greater, true) => {
                            format!("out of reach: best is {best}")
                        }
                        (std::cmp::Ordering::Greater, false) => format!("best found is {best}"),
                    };
                    (format!("{height}x{width}"), format!("{target}, {remark}"))
                }
            };
            let players = some_of(&offer.players, offer.playing);
            let busy = if players.is_empty() {
                String::new()
            } else {
                format!(" Playing now: {players}.")
            };
            Row {
                sentence: format!("{}: {size}, {} {hardness}.{busy}", offer.name, headings[2]),
                cells: vec![offer.name.clone(), size, hardness, players],
            }
        });
        page.say(advice);
    });
}
