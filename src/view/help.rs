//! `help` and `rules`.

use protocol::Prompt;
use serde_json::json;

use super::lobby::title;
use super::{Ink, Output, Page, Topic};
use crate::games::Kind;
use crate::util::words::list;

/// The commands of one group that work at a prompt.
pub(crate) struct Section {
    pub title: &'static str,
    pub commands: Vec<&'static str>,
    /// Otherwise it is only named, as one to ask about.
    pub is_shown: bool,
}

/// A bot is given every command, shown or not.
pub(crate) fn draw_commands(out: &mut Output, prompt: Prompt, sections: &[Section]) {
    let commands =
        |sections: &[&Section]| Vec::from_iter(sections.iter().flat_map(|it| it.commands.clone()));
    let (shown, named): (Vec<_>, Vec<_>) = sections.iter().partition(|section| section.is_shown);
    out.info(Topic::Help, json!({ "commands": commands(&Vec::from_iter(sections)) }), |page| {
        if let Some(answers) = answers(prompt) {
            page.field("Type", 10, answers);
        }
        for section in &shown {
            page.field(section.title, 10, &section.commands.join(", "));
        }
        if !named.is_empty() {
            let titles = named.iter().map(|section| section.title.to_lowercase());
            page.field(
                "More",
                10,
                &format!("'help all', or 'help' and one of: {}", Vec::from_iter(titles).join(", ")),
            );
        }
        let shown = commands(&shown);
        let aids = shown.iter().filter(|name| matches!(**name, "hint" | "undo"));
        let aids = list(aids.map(|name| format!("'{name}'")), "or");
        if !aids.is_empty() {
            page.say(format!("Using {aids} makes a game unranked, so it is not in the scores."));
        }
        if let Some(first) = shown.first() {
            page.say_in(
                Ink::Faint,
                format!("'help COMMAND' explains one, such as 'help {first}'."),
            );
        }
    });
}

/// What a prompt takes besides commands.
fn answers(prompt: Prompt) -> Option<&'static str> {
    Some(match prompt {
        Prompt::Party => "up to three elves or dwarves: 'elf dwarf', 'e,d,d', '2 elves', or 'none'",
        Prompt::Fight => {
            "who fights: 'dwarf1', '3' or 'dwarf'; 'elf1 weapon' or '2 w' is a sure kill"
        }
        Prompt::Way => {
            "a way: 'north' or 'n', a cave's number, 'back' or 'api'; Enter if there is only one"
        }
        Prompt::Zero => "three numbers: a bomb, then the row and column for its top-left corner",
        Prompt::Again => "'yes' to play again, or 'no'",
        Prompt::Order => {
            "a way, a fighter and 'weapon', or any of them: 'north', 'stay', 'e elf w'; Enter for the standing order"
        }
        Prompt::Replay => "Enter or 'next' for the next move, or a turn's number",
        Prompt::Lobby | Prompt::Watch | Prompt::Wait | Prompt::Password | Prompt::File => {
            return None;
        }
    })
}

pub(crate) fn draw_usage(out: &mut Output, usage: &str, summary: &str) {
    out.info(Topic::Help, json!({ "usage": usage, "summary": summary }), |page| {
        page.say_in(Ink::Strong, usage);
        page.wrap(Ink::Plain, "  ", "  ", summary);
    });
}

/// Of one game, or of all.
pub(crate) fn draw_rules(out: &mut Output, only: Option<Kind>) {
    let kinds = Kind::ALL.into_iter().filter(|&kind| only.is_none_or(|only| only == kind));
    out.info(Topic::Rules, (), |page| kinds.for_each(|kind| draw_rules_of(page, kind)));
}

fn draw_rules_of(page: &mut Page, kind: Kind) {
    page.gap();
    page.say_in(Ink::Strong, title(kind));
    let rules: &[_] = match kind {
        Kind::Quest => &QUEST,
        Kind::Zero => &ZERO,
        Kind::Rivals => &RIVALS,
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
    ("Code", "A creature that wins takes it. Go to another cave, come back, and win."),
    ("Safety", "Once a goblin, an orc and a troll have died, only a thief will fight."),
    ("Failure", "The last member dies, or no route is left that could deliver the code."),
];

const ZERO: [(&str, &str); 5] = [
    ("Goal", "Bring every number to exactly zero, within the target number of steps."),
    (
        "Moves",
        "Type a bomb, a row and a column, counted from 0. The bomb's top-left corner goes on \
         that cell, and all of it must be on the board.",
    ),
    ("Bombs", "Bombs 0 to 5 cost 1 step, and subtract their numbers from the cells under them."),
    ("Super", "SuperBombs, 6 to 8, cost 2 steps, and halve the cells under them, rounding down."),
    ("Failure", "Any number goes below zero. You can then play again."),
];

const RIVALS: [(&str, &str); 8] = [
    (
        "Goal",
        "Take the code from the troll or a rival, and carry it to your own door. There, order \
         'api', and keep the code through that round. After round 60, nobody wins.",
    ),
    (
        "Orders",
        "Each round, everyone secretly gives a way, and may add a fighter and 'weapon'. Enter, or \
         silence, heads for the code, or home with it, and sends your strongest.",
    ),
    (
        "Moves",
        "All move at once. A rival who comes the other way blocks the carrier. A goblin (power \
         3), an orc (5) or a troll (9) fights whoever enters its cave.",
    ),
    (
        "Contest",
        "In the code's cave, rivals fight each other in an order drawn by lot, and the last one \
         fights the holder. Whoever beats the holder has the code.",
    ),
    (
        "Fights",
        "Hobbit (power 3), elf (5) and dwarf (7) win 50% against an equal, and 10% more for each \
         point. The winner takes 1 damage, the loser 4, and 10 kills. Your order covers a round's \
         first fight, and your strongest takes any others.",
    ),
    ("Weapons", "The hobbit and the elf have one each. It kills, unless the foe draws one too."),
    ("Dazed", "Lose to a rival and you are dazed, and miss the next round."),
    ("Healing", "A round with no fight and no creature heals 1. A wiped-out party starts afresh."),
];
