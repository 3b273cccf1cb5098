//! The first screen, the title of a game, and the rules.

use jiff::civil::Date;
use serde::Serialize;
use serde_json::json;

use super::lists::invitation;
use super::{Ink, Output, Page, Topic};
use crate::games::Kind;
use crate::model::{GameRow, Header, Mode};
use crate::player::Name;

/// What the first screen shows.
#[derive(Serialize)]
pub(crate) struct Facts<'a> {
    pub name: &'a Name,
    pub playing: usize,
    pub watching: usize,
    pub gatherings: &'a [GameRow],
}

impl Facts<'_> {
    pub(crate) fn draw(&self, page: &mut Page, has_account: bool) {
        page.heading(
            "Questline",
            &format!("{} playing, {} watching", self.playing, self.watching),
            74,
        );
        page.gap();
        page.field("  quest", 10, "Fellowship of Code: carry the secret code to Mount Api");
        page.field("  zero", 10, "Set All to Zero: bomb a board of numbers down to nothing");
        page.field("  watch", 10, "look on at a live game");
        page.field("  help", 10, "everything else ('reader on' if you use a screen reader)");
        page.gap();
        for gathering in self.gatherings {
            page.say_in(Ink::Good, invitation(gathering));
        }
        page.gap();
        let rename = if has_account { "" } else { " 'name' changes that." };
        page.say(format!("You are {}.{rename}", self.name));
    }
}

pub(crate) fn title(kind: Kind) -> &'static str {
    match kind {
        Kind::Quest => "Fellowship of Code",
        Kind::Zero => "Set All to Zero",
    }
}

/// A local game gives the `source` of its course in place of an id.
pub(crate) fn draw_title(out: &mut Output, header: &Header, source: Option<String>) {
    let Header { id, course, mode, ranked, .. } = header;
    let about = source.unwrap_or_else(|| match mode {
        Mode::Race { race, .. } => format!("game {id}, in race {race}"),
        Mode::Daily(_) if !ranked => format!("game {id}; only an account's first try is ranked"),
        _ if !ranked => format!("game {id}, unranked"),
        Mode::Daily(_) if course.kind() == Kind::Zero => {
            format!("game {id}, ranked unless you start again")
        }
        _ => format!("game {id}"),
    });
    out.gap();
    out.info(Topic::Game, json!({ "game": id, "ranked": ranked }), |page| {
        page.say_in(Ink::Strong, format!("{}: {} ({about})", title(course.kind()), course.name));
    });
}

/// `ranked`: whether the next attempt at each game would be.
pub(crate) fn draw_daily(out: &mut Output, day: Date, ranked: [bool; 2], has_account: bool) {
    let facts =
        json!({ "day": day.to_string(), "ranked": { "quest": ranked[0], "zero": ranked[1] } });
    out.info(Topic::Daily, facts, |page| {
        page.say(format!("The games of {day} (UTC) are the same for everyone."));
        for (kind, ranked) in Kind::ALL.into_iter().zip(ranked) {
            let standing = if ranked { "your first attempt is ranked" } else { "unranked" };
            page.field(
                &format!("  daily {kind}"),
                16,
                &format!("today's {}: {standing}", kind.ground()),
            );
        }
        page.field("  scores daily", 16, "today's best results");
        if !has_account {
            page.say("To be ranked, 'register' or 'login' before you play.");
        }
    });
}

pub(crate) fn draw_rules(page: &mut Page, kind: Kind) {
    page.gap();
    page.say_in(Ink::Strong, title(kind));
    let rules: &[_] = match kind {
        Kind::Quest => &QUEST,
        Kind::Zero => &ZERO,
    };
    for (label, rule) in rules {
        page.field(label, 10, rule);
    }
}

const QUEST: [(&str, &str); 7] = [
    ("Goal", "Carry the code to Mount Api, in few moves. That exit is closed without the code."),
    (
        "Caves",
        "Three new caves in four hold a goblin (power 3), an orc (5) or a troll (9), which fights \
         each time you enter. A cave with no living creature heals everyone by 1. A passage may \
         lead only one way.",
    ),
    (
        "Fights",
        "One member fights: hobbit (power 3), elf (5) or dwarf (7). Equal powers give a 50% \
         chance, and each point moves it by 10, from 10% to 90%. The winner takes 1 damage and \
         the loser 4. At 10, either dies.",
    ),
    ("Weapons", "The hobbit and each elf have one. It kills, and its user takes no damage."),
    ("Code", "A creature that wins takes it. Leave its cave, come back, and win to regain it."),
    ("Safety", "Once a goblin, an orc and a troll have died, only a thief will fight."),
    ("Failure", "The last member dies, or no route is left that could deliver the code."),
];

const ZERO: [(&str, &str); 5] = [
    ("Goal", "Bring every number to exactly zero, within the target number of steps."),
    (
        "Moves",
        "Type an item, a row and a column, counted from 0. The item's top-left corner goes on \
         that cell, and all of it must be on the board.",
    ),
    ("Bombs", "Items 0 to 5 cost 1 step, and subtract their numbers from the cells under them."),
    ("Super", "SuperBombs, 6 to 8, cost 2 steps, and halve the cells under them, rounding down."),
    ("Failure", "Any number goes below zero. You can then play again."),
];
