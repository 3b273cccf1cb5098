//! The labyrinths and boards that can be played.

use games::spec;
use games::words::count;
use protocol::{CourseRow, Difficulty, Kind, Topic};

use crate::screens::{Output, Paged, Row, some_of};

pub(crate) fn draw_offered(out: &mut Output, kind: Kind, offered: &Paged<CourseRow>) {
    let rows = offered.rows.clone();
    let more = offered.more;
    let (topic, hardness, remark) = if kind == Kind::Zero {
        (Topic::Boards { boards: rows, more }, "target", "")
    } else {
        (
            Topic::Labyrinths { labyrinths: rows, more },
            "win rate",
            " The win rate is that of sensible play, simulated.",
        )
    };
    let command = &format!("{}s", spec(kind).course_noun);
    let headings = ["name", "size", hardness, "you", "playing now"];
    out.info(topic, |page| {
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
                    format!(" You {verb} it in {}.", count(best, spec(kind).unit)),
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
        page.say(format!("'{kind} NAME' starts one, and '{kind} new easy', 'normal' or 'hard' makes one that no one has seen.{remark}"));
    });
}
