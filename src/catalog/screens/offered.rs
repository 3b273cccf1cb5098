//! The labyrinths and boards that can be played.

use std::cmp::Ordering;

use games::spec;
use games::words::count;
use protocol::{CourseRow, Difficulty, Kind, Topic};

use crate::screens::{Output, Paged, Row, some_of};

pub(crate) fn draw_offered(out: &mut Output, kind: Kind, offered: &Paged<CourseRow>) {
    let rows = offered.rows.clone();
    let more = offered.more;
    let mut advice = format!(
        "'{kind} NAME' starts one, and '{kind} new easy', 'normal' or 'hard' makes one that no one has seen."
    );
    let (topic, measure) = if kind == Kind::Zero {
        (Topic::Boards { boards: rows, more }, "target")
    } else {
        advice += " The win rate is that of sensible play, simulated.";
        (Topic::Labyrinths { labyrinths: rows, more }, "win rate")
    };
    let command = format!("{}s", spec(kind).course_noun);
    let headings = ["name", "size", measure, "you", "playing now"];
    out.info(topic, |page| {
        offered.draw(page, &command, &headings, "There are none.", |it| row(kind, measure, it));
        page.say(advice);
    });
}

/// `measure` is what its hardness is given as, such as `win rate`.
fn row(kind: Kind, measure: &str, offer: &CourseRow) -> Row {
    let size = size(offer.difficulty);
    let hardness = hardness(offer.difficulty);
    let mut sentence = format!("{}: {size}, {measure} {hardness}.", offer.name);
    let mut yours = String::new();
    if let Some(best) = offer.own_best {
        let verb = if offer.won { "won" } else { "cleared" };
        yours = format!("{verb} in {best}");
        sentence += &format!(" You {verb} it in {}.", count(best, spec(kind).unit));
    }
    let players = some_of(&offer.players, offer.playing);
    if !players.is_empty() {
        sentence += &format!(" Playing now: {players}.");
    }
    Row { sentence, cells: vec![offer.name.clone(), size, hardness, yours, players] }
}

/// `12 caves`, `4x4`.
pub(super) fn size(difficulty: Difficulty) -> String {
    match difficulty {
        Difficulty::Labyrinth { caves, .. } => count(caves, "cave"),
        Difficulty::Board { height, width, .. } => format!("{height}x{width}"),
    }
}

/// `85%`, `4, proven best`.
fn hardness(difficulty: Difficulty) -> String {
    match difficulty {
        Difficulty::Labyrinth { win_rate: Some(rate), .. } => format!("{rate}%"),
        Difficulty::Labyrinth { win_rate: None, .. } => "unknown".into(),
        Difficulty::Board { target, best, proven, .. } => match (best.cmp(&target), proven) {
            (Ordering::Equal, true) => format!("{target}, proven best"),
            (Ordering::Equal, false) => format!("{target}, reachable"),
            (Ordering::Less, _) => format!("{target}, can be done in {best}"),
            (Ordering::Greater, true) => format!("{target}, out of reach: best is {best}"),
            (Ordering::Greater, false) => format!("{target}, best found is {best}"),
        },
    }
}
