//! A quest as a watcher sees it: a line or two for each move, and the map, within 80 by 24.

use games::quest::{Event, Move, Scene};
use games::words::list;
use protocol::Phase;

use super::status::{draw_status, draw_summary, draw_vitals};
use super::{map, scene, story};
use crate::names::Name;
use crate::screens::{Ink, Page};

pub(super) fn draw(page: &mut Page, scene: &Scene) {
    if scene.phase == Phase::Party {
        return page.say("The party is still being chosen.");
    }
    if page.style.reader && scene.summary.is_none() {
        draw_status(page, scene);
    }
    if let Some(foe) = scene.foe() {
        page.say_in(Ink::Strong, scene::threat(scene, foe));
    }
    draw_position(page, scene);
}

pub(super) fn draw_move(
    page: &mut Page,
    scene: &Scene,
    events: &[Event],
    by: Option<&Name>,
    shared: bool,
) {
    let told = events.iter().filter(|event| !story::scene_tells(event));
    let mut sentences = Vec::from_iter(told.map(|event| story::tell(event, by, shared)));
    if events == [Event::Hinted] {
        return page.sentences(&sentences);
    }
    sentences.extend(scene.foe().map(|foe| (Ink::Strong, scene::threat(scene, foe))));
    page.sentences(&sentences);
    draw_position(page, scene);
}

/// A listener has just heard what changed, and has no use for a drawing.
fn draw_position(page: &mut Page, scene: &Scene) {
    if let Some(summary) = &scene.summary {
        page.gap();
        draw_summary(page, summary, scene.moves);
    } else if !page.style.reader {
        page.gap();
        map::draw_surroundings(page, scene);
        draw_vitals(page, scene);
    }
}

/// What the watchers of a crowd's quest are asked.
pub(crate) fn question(scene: &Scene) -> String {
    match scene.phase {
        Phase::Party => {
            "Vote for up to three companions: type 'elf elf dwarf', say, or 'none'.".into()
        }
        Phase::Fight => {
            let fighters = scene.party.iter().filter_map(|seen| Some((seen.member, seen.odds?)));
            let odds = list(
                fighters.clone().map(|(member, odds)| format!("'{}' ({odds}%)", member.id)),
                "or",
            );
            let wielder = fighters.map(|(member, _)| member).find(|member| member.weapon);
            let weapon = wielder.map(|member| format!(" '{} weapon' is a sure kill.", member.id));
            format!("Vote for who fights: type {odds}.{}", weapon.unwrap_or_default())
        }
        _ => {
            let way = |mv: &Move| match mv {
                Move::Go(way) if scene.back == Some(*way) => format!("'{way}' (back)"),
                _ => format!("'{mv}'"),
            };
            format!("Vote for a way: type {}.", list(scene.options.iter().map(way), "or"))
        }
    }
}
