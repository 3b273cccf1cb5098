//! How a quest stands, and how it ended.

use std::fmt::{self, Display};

use games::quest::{Holder, Scene, Summary, Visit};
use games::words::{count, list};

use crate::screens::{Ink, Page};

const COLUMN: usize = 9;
/// A quest may have 10,000 caves. `map` has pages for the rest.
const MAX_VISITS_SHOWN: usize = 60;
/// The longest item of a strip needs this much.
const STRIP_WIDTH: usize = 48;

/// What is known to be in a cave: `empty`, `orc, dead`, `troll, damage 1`.
pub(super) fn occupant(visit: &Visit) -> impl Display {
    fmt::from_fn(move |f| match visit.creature {
        None => f.write_str("empty"),
        Some(dead) if !dead.alive => write!(f, "{}, dead", dead.kind),
        Some(living) => write!(f, "{}, damage {}", living.kind, living.damage),
    })
}

pub(super) fn draw_status(page: &mut Page, scene: &Scene) {
    draw_progress(page, scene);
    draw_safety(page, scene);
}

/// What the rules have a player shown before each move.
pub(super) fn draw_progress(page: &mut Page, scene: &Scene) {
    let earlier = scene.visited.len().saturating_sub(MAX_VISITS_SHOWN);
    if earlier > 0 {
        page.say_in(
            Ink::Faint,
            format!("'map' lists the {} visited before these.", count(earlier, "cave")),
        );
    }
    let visits = scene.visited[earlier..].iter().map(|visit| {
        let ink = if visit.living().is_some() { Ink::Warning } else { Ink::Plain };
        (ink, fmt::from_fn(move |f| write!(f, "{} {}", visit.cave.0, occupant(visit))))
    });
    if page.can_draw(STRIP_WIDTH) {
        page.strip("Visited", COLUMN, visits);
    } else {
        let visits: Vec<String> = visits.map(|(_, visit)| format!("cave {visit}")).collect();
        page.say(format!("Visited: {}.", visits.join("; ")));
    }
    draw_vitals(page, scene);
}

/// Where the code is, and how hurt each member is.
pub(super) fn draw_vitals(page: &mut Page, scene: &Scene) {
    let members = scene.party.iter().map(|seen| {
        let member = seen.member;
        let text = fmt::from_fn(move |f| {
            member.id.fmt(f)?;
            if let Some(player) = &seen.player {
                write!(f, " ({player})")?;
            }
            if member.alive { write!(f, " {}", member.damage) } else { f.write_str(" dead") }
        });
        (if member.alive { Ink::Plain } else { Ink::Bad }, text)
    });
    if page.can_draw(STRIP_WIDTH) {
        page.field("Code", COLUMN, &whereabouts(scene));
        page.strip("Damage", COLUMN, members);
    } else {
        page.say(format!("Code: {}.", whereabouts(scene)));
        page.say(format!("Damage: {}.", list(members.map(|(_, member)| member), "and")));
    }
}

pub(super) fn draw_safety(page: &mut Page, scene: &Scene) {
    if page.can_draw(STRIP_WIDTH) {
        page.field("Safety", COLUMN, &safety(scene));
    } else {
        page.say(format!("Safety: {}.", safety(scene)));
    }
}

fn whereabouts(scene: &Scene) -> String {
    match scene.code {
        Some(Holder::Member(member)) => format!("{} carries it", member.spoken()),
        Some(Holder::Cave(lair)) => {
            let Some(thief) = scene.visit(lair).and_then(Visit::living) else {
                return format!("it lies in {lair}");
            };
            let remedy = match (scene.cave == Some(lair), scene.foe()) {
                (true, Some(_)) => "win this fight",
                (true, None) => "go to another cave, come back, and win",
                (false, _) => "go back there, and win",
            };
            format!("the {} of {lair} has it: {remedy}", thief.kind)
        }
        None => String::new(),
    }
}

fn safety(scene: &Scene) -> String {
    if scene.safe {
        return "the labyrinth is safe: only a thief will fight".into();
    }
    let left = list(scene.left_to_kill.iter().map(|breed| breed.spoken()), "and");
    format!("kill {left}, and the labyrinth turns safe")
}

pub(crate) fn draw_summary(page: &mut Page, summary: &Summary, moves: u32) {
    let Summary { outcome, deliverer, caves, changes, dead, fights, wins } = summary;
    let outcome = <&str>::from(outcome).replace('_', " ");
    let by = deliverer.map(|member| format!(" by {}", member.spoken())).unwrap_or_default();
    let rate = match fights {
        0 => "n/a".into(),
        _ => {
            let percent = f64::from(*wins) * 100.0 / f64::from(*fights);
            format!("{percent:.2}% ({wins} of {})", count(*fights, "fight"))
        }
    };
    let dead = if dead.is_empty() { "no one".into() } else { dead.join(", ") };
    for (label, value) in [
        ("Outcome", format!("{outcome}{by}")),
        ("Moves", moves.to_string()),
        ("Caves visited", caves.to_string()),
        ("Code changed hands", count(*changes, "time")),
        ("Died", dead),
        ("Fight success rate", rate),
    ] {
        page.field(label, 20, &value);
    }
}
