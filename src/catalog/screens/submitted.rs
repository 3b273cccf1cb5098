//! What accounts have handed in, and when.

use games::spec;
use protocol::{SubmissionRow, Topic};

use super::offered::size;
use crate::names::Name;
use crate::screens::{Output, Paged, Row};

/// `is_host`: whoever asked may withdraw any of them.
pub(crate) fn draw_submissions(
    out: &mut Output,
    owner: Option<&Name>,
    list: &Paged<SubmissionRow>,
    is_host: bool,
) {
    let command = owner.map_or("submissions".into(), |owner| format!("submissions {owner}"));
    let if_empty = "There are none. An account hands in a labyrinth or a board with 'submit NAME'.";
    let topic =
        Topic::Submissions { submissions: list.rows.clone(), more: list.more, host: is_host };
    out.info(topic, |page| {
        list.draw(page, &command, &["name", "game", "size", "handed in"], if_empty, |row| {
            let SubmissionRow { name, kind, date, .. } = row;
            let size = size(row.difficulty);
            Row {
                sentence: format!(
                    "{name}: a {}, {size}, handed in on {date}.",
                    spec(*kind).course_noun
                ),
                cells: vec![name.clone(), kind.to_string(), size, date.clone()],
            }
        });
        if let Some(SubmissionRow { kind, name, .. }) = list.rows.first() {
            page.say(format!("'{kind} {name}' plays the first."));
        }
    });
}
