//! Lists, a page at a time.

use games::words::list;

use super::{Ink, Page, Row};

/// Names shown beside a game, a labyrinth or a board.
pub(crate) const NAMES_SHOWN: usize = 2;

/// Which part of a long list is wanted, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PageNumber(pub u32);

/// One page of a list.
pub(crate) struct Paged<T> {
    pub rows: Vec<T>,
    pub page: PageNumber,
    pub more: bool,
}

impl PageNumber {
    const ROWS: u32 = 20;

    /// The rows to fetch: one more than fits, to learn whether another page follows.
    pub(crate) fn window(self) -> std::ops::Range<u32> {
        let start = self.0.saturating_sub(1).saturating_mul(Self::ROWS);
        start..start.saturating_add(Self::ROWS + 1)
    }

    /// Makes a page from the rows that `window` selected.
    pub(crate) fn fill<T>(self, mut rows: Vec<T>) -> Paged<T> {
        let more = rows.len() > Self::ROWS as usize;
        rows.truncate(Self::ROWS as usize);
        Paged { rows, page: self, more }
    }

    /// Cuts a page out of the whole list.
    pub(crate) fn of<T>(self, all: impl IntoIterator<Item = T>) -> Paged<T> {
        let window = self.window();
        self.fill(all.into_iter().skip(window.start as usize).take(window.len()).collect())
    }
}

impl<T> Paged<T> {
    /// `command` fetches this list, and `if_empty` stands in for a list with no rows at all.
    pub(crate) fn draw(
        &self,
        page: &mut Page,
        command: &str,
        headings: &[&str],
        if_empty: &str,
        row: impl Fn(&T) -> Row,
    ) {
        match (self.rows.is_empty(), self.page.0) {
            (true, 1) => page.say(if_empty),
            (true, number) => {
                page.say(format!("There is no page {number}. '{command}' shows the first."))
            }
            (false, _) => page.table(headings, self.rows.iter().map(row)),
        }
        if self.more {
            page.say_in(Ink::Faint, format!("'{command} page {}' shows more.", self.page.0 + 1));
        }
    }
}

/// The first few of `total` names, so that a crowd fits on a line.
pub(crate) fn some_of(names: &[impl ToString], total: usize) -> String {
    up_to(NAMES_SHOWN, names.iter().map(ToString::to_string), total)
}

fn up_to(max: usize, items: impl Iterator<Item = String>, total: usize) -> String {
    let mut shown: Vec<String> = items.take(max).collect();
    if total > shown.len() {
        shown.push(format!("{} more", total - shown.len()));
    }
    list(shown, "and")
}

/// The most files or people that a host is shown in one list. JSON has the rest.
pub(crate) const MAX_LISTED: usize = 20;

/// Lists the first of `total` things, up to [`MAX_LISTED`].
pub(crate) fn first_few(things: impl IntoIterator<Item = impl ToString>, total: usize) -> String {
    up_to(MAX_LISTED, things.into_iter().map(|thing| thing.to_string()), total)
}
