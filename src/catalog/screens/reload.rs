//! What came of reading the host's folders again.

use games::spec;
use games::words::count;
use protocol::{CourseName, Reloaded, Topic};

use crate::screens::paged::{MAX_LISTED, first_few};
use crate::screens::{Ink, Output};

pub(crate) fn draw_reload(out: &mut Output, reloaded: &Reloaded) {
    let Reloaded { labyrinths, boards, faults, ignored, added, changed, removed, replaced } =
        reloaded;
    out.info(Topic::Reload(reloaded.clone()), |page| {
        let labyrinths = count(*labyrinths, "labyrinth");
        let boards = count(*boards, "board");
        page.say(format!("{labyrinths} and {boards} are on offer."));
        let changes = [
            ("New", added),
            ("Changed", changed),
            ("Gone", removed),
            ("Your files replace these built-in ones", replaced),
        ];
        for (label, courses) in changes.into_iter().filter(|(_, courses)| !courses.is_empty()) {
            let names = courses
                .iter()
                .map(|CourseName { kind, name }| format!("{} {name}", spec(*kind).course_noun));
            page.say(format!("{label}: {}.", first_few(names, courses.len())));
        }
        if !ignored.is_empty() {
            let files = first_few(ignored, ignored.len());
            page.say_in(
                Ink::Warning,
                format!(
                    "Skipped {files}: only .txt and .csv files are read. Save a spreadsheet as CSV."
                ),
            );
        }
        if !faults.is_empty() {
            let skipped = count(faults.len(), "file");
            page.say(format!("Skipped {skipped}. 'questline check' shows all of a file's faults."));
        }
        for fault in faults.iter().take(MAX_LISTED) {
            page.wrap(Ink::Warning, "  ", "    ", fault);
        }
    });
}
