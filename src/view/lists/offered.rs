//! The labyrinths and boards that can be played.

use serde_json::json;

use super::{Paged, some_of};
use crate::games::Kind;
use crate::model::{CourseRow, Difficulty};
use crate::util::words::count;
use crate::view::{Output, Row, Topic};

pub(crate) fn draw_offered(out: &mut Output, kind: Kind, offered: &Paged<CourseRow>) {
    let (topic, command, headings, advice) = match kind {
        Kind::Quest | Kind::Rivals => (
            Topic::Labyrinths,
            "labyrinths",
            ["name", "size", "win rate", "you", "playing now"],
            "'quest NAME' starts one, and 'quest new easy', 'normal' or 'hard' makes one that no one has seen. The win rate is that of sensible play, simulated.",
        ),
        Kind::Zero => (
            Topic::Boards,
            "boards",
            ["name", "size", "target", "you", "playing now"],
            "'zero NAME' starts one, and 'zero new easy', 'normal' or 'hard' makes one that no one has seen.",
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
            let verb = if offer.won { "won" } else { "cleared" };
            let (mark, yours) = offer.own_best.map_or_else(Default::default, |best| {
                (
                    format!("{verb} in {best}"),
                    format!(" You {verb} it in {}.", count(best, kind.unit())),
                )
            });
            Row {
                sentence: format!(
                    "{}: {size}, {} {hardness}.{yours}{busy}",
                    offer.name, headings[2]
                ),
                cells: vec![offer.name.clone(), size, hardness, mark, players],
            }
        });
        page.say(advice);
    });
}
