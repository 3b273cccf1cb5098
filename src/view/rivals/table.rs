//! What surrounds the rounds: the gathering, a player's own order, and the whole map.

use serde::Serialize;
use serde_json::json;

use super::Cast;
use super::map::{Map, list_caves};
use crate::games::rivals::{DEFAULT_PARTIES, LAST_ROUND, MAX_PARTIES, Order};
use crate::identity::Name;
use crate::model::GameId;
use crate::util::words::{count, list};
use crate::view::{Ink, Output, Page, Role, TableScene, Topic};

/// With the line about the clock, all that a newcomer needs.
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

/// A player's pending order. Only that player is ever sent it.
#[derive(Serialize)]
pub(crate) struct Receipt {
    pub game: GameId,
    pub round: u32,
    pub order: Order,
    /// The others whom the round still waits for.
    pub awaited: Vec<Name>,
}

pub(in crate::view) fn draw_gathering(page: &mut Page, table: &TableScene, role: Role) {
    if role != Role::Watcher {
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
    let invitation = room.then(|| format!(" Others can 'join {}' from the lobby.", table.game));
    page.say(format!("At the table: {}.{}", list(seats, "and"), invitation.unwrap_or_default()));
}

/// What the owner of a table that has gathered this many `people` is asked.
pub(in crate::view) fn how_to_start(people: usize) -> String {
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

pub(crate) fn draw_receipt(out: &mut Output, receipt: &Receipt) {
    let Receipt { order, awaited, .. } = receipt;
    out.info(Topic::Order, receipt, |page| {
        let waiting = match &awaited[..] {
            [] => String::new(),
            others => format!(" Waiting for {}. You can still change it.", list(others, "and")),
        };
        page.say_in(Ink::Faint, format!("Your order: {order}.{waiting}"));
    });
}

pub(crate) fn draw_map(out: &mut Output, table: &TableScene, role: Role) {
    let Some(cast) = Cast::of(table, role) else {
        return out.tell(
            Topic::Map,
            json!({ "cave": null, "caves": [] }),
            "There is no map until the start.",
        );
    };
    let facts = json!({ "cave": cast.mine().map(|mine| mine.cave), "caves": cast.scene.caves });
    out.info(Topic::Map, facts, |page| match Map::new(page, cast).map(Map::numbered) {
        Some(map) => {
            map.draw(page, map.height());
            map.draw_legend(page);
        }
        None => list_caves(page, cast),
    });
}
