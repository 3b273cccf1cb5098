//! A player's own order in a round. No one else is shown it.

use games::words::list;
use protocol::Topic;

use super::{Ink, Output};
use crate::ids::GameId;
use crate::names::{Name, to_strings};

#[derive(Clone)]
pub(crate) struct Order {
    /// In full, as it is stored. The game reads it as the same order again.
    pub line: String,
    pub json: protocol::Order,
}

pub(crate) struct Receipt {
    pub game: GameId,
    pub round: u32,
    pub order: Order,
    /// The others whom the round still waits for.
    pub awaited: Vec<Name>,
}

pub(crate) fn draw_receipt(out: &mut Output, Receipt { game, round, order, awaited }: Receipt) {
    let topic =
        Topic::Order { game: game.0, round, order: order.json, awaited: to_strings(&awaited) };
    out.info(topic, |page| {
        let waiting = match &awaited[..] {
            [] => String::new(),
            others => format!(" Waiting for {}. You can still change it.", list(others, "and")),
        };
        page.say_in(Ink::Faint, format!("Your order: {}.{waiting}", order.line));
    });
}
