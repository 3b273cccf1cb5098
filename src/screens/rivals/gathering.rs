//! A table of Rivals before its start.

use games::rivals::{DEFAULT_PARTIES, LAST_ROUND, MAX_PARTIES};
use games::words::{count, list};

use crate::screens::{Page, TableScene, Viewpoint};

/// The rules in brief. A line about the clock follows them.
const LESSON: [&str; 8] = [
    "A troll guards the code. Take it, and get it to YOUR door before anyone else.",
    "Orders are secret, one a round: 'north', 'stay', or 'east elf weapon'.",
    "A fight costs its winner 1 damage and its loser 4. At 10, a member dies.",
    "A weapon is a sure kill, but only once, and not against another weapon.",
    "Rivals fight only in the code's cave. Beat its holder, and the code is yours.",
    "There, rivals fight first. Your order's fighter takes only your first fight.",
    "Lose to a rival and you sit out a round. A quiet cave heals 1 a round.",
    "At your door, order 'api': hold the code through that round, and you win.",
];

const SHORT_LESSON: [&str; 5] = [
    LESSON[0],
    LESSON[1],
    "In the code's cave, rivals fight first, and a loser sits out a round.",
    LESSON[7],
    "'rules' has the rest.",
];

pub(super) fn draw_gathering(page: &mut Page, table: &TableScene, viewpoint: Viewpoint) {
    if viewpoint != Viewpoint::Watcher {
        page.gap();
        let lesson = if page.is_small() { &SHORT_LESSON[..] } else { &LESSON };
        lesson.iter().for_each(|line| page.say(line));
        let length = table.countdown.and_then(|countdown| countdown.length);
        let each = length.map(|time| format!(" of {} seconds", time.as_secs_f32()));
        let each = each.unwrap_or_default();
        page.say(format!(
            "There are {LAST_ROUND} rounds{each} at most. Enter makes the obvious move."
        ));
        page.gap();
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
    format!("'start' begins{computers}.{other_sizes}")
}
