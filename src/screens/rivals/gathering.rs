//! A table of Rivals before its start.

use games::rivals::{DEFAULT_PARTIES, MAX_PARTIES};
use games::words::{count, list};

use crate::screens::{Page, TableScene};

pub(super) fn draw_gathering(page: &mut Page, table: &TableScene) {
    if table.course.computers_level().is_some() {
        return;
    }
    let seats = table
        .seats
        .iter()
        .map(|it| format!("{}{}", it.name, if it.present { "" } else { " (away)" }));
    let room = table.seats.len() < MAX_PARTIES;
    let invitation = if room {
        Some(format!(" Others can 'join {}' from the lobby.", table.game))
    } else {
        None
    };
    page.say(format!("At the table: {}.{}", list(seats, "and"), invitation.unwrap_or_default()));
}

/// What the owner of a table that has gathered this many `people` is asked.
pub(super) fn how_to_start(people: usize) -> String {
    let computers = match DEFAULT_PARTIES.saturating_sub(people) {
        0 => String::new(),
        computers => format!(", with {}", count(computers, "computer")),
    };
    let other_sizes = match people.max(2) {
        MAX_PARTIES => String::new(),
        fewest => format!(" 'start N' makes it {fewest} to {MAX_PARTIES} parties."),
    };
    format!("'start' begins{computers}.{other_sizes} Add 'easy' or 'hard' for such computers.")
}
