//! Who is banned.

use serde_json::json;

use super::Paged;
use crate::model::BanRow;
use crate::view::{Ink, Output, Row, Topic};

pub(crate) fn draw_bans(out: &mut Output, bans: &Paged<BanRow>) {
    out.info(Topic::Bans, json!({ "bans": bans.rows, "more": bans.more }), |page| {
        let headings = ["name", "is", "address"];
        bans.draw(
            page,
            "bans",
            &headings,
            "No one is banned.",
            |BanRow { player, account, address }| {
                let is = if *account { "an account" } else { "a guest" };
                let address = address.map(|address| address.to_string());
                let with = address.as_ref().map(|address| format!(", with the address {address}"));
                Row {
                    sentence: format!("{player}, {is}, is banned{}.", with.unwrap_or_default()),
                    cells: vec![player.to_string(), is.into(), address.unwrap_or("-".into())],
                }
            },
        );
        if !bans.rows.is_empty() {
            page.say_in(Ink::Faint, "'unban NAME' lifts one.");
        }
    });
}
