//! What accounts have handed in, and when.

use serde_json::json;

use super::Paged;
use crate::identity::Name;
use crate::model::{Difficulty, Submission};
use crate::util::words::count;
use crate::view::{Output, Row, Topic};

/// `is_host`: whoever asked may withdraw any of them.
pub(crate) fn draw_submissions(
    out: &mut Output,
    owner: Option<&Name>,
    list: &Paged<Submission>,
    is_host: bool,
) {
    let command = owner.map_or("submissions".into(), |owner| format!("submissions {owner}"));
    let if_empty = "There are none. An account hands in a labyrinth or a board with 'submit NAME'.";
    let facts = json!({ "submissions": list.rows, "more": list.more, "host": is_host });
    out.info(Topic::Submissions, facts, |page| {
        list.draw(page, &command, &["name", "game", "size", "handed in"], if_empty, |row| {
            let Submission { name, kind, date, .. } = row;
            let size = match row.difficulty {
                Difficulty::Labyrinth { caves, .. } => count(caves, "cave"),
                Difficulty::Board { height, width, .. } => format!("{height}x{width}"),
            };
            Row {
                sentence: format!("{name}: a {}, {size}, handed in on {date}.", kind.ground()),
                cells: vec![name.clone(), kind.to_string(), size, date.clone()],
            }
        });
        if let Some(Submission { kind, name, .. }) = list.rows.first() {
            page.say(format!("'{kind} {name}' plays the first."));
        }
    });
}
