//! The exits of the Fellowship's cave.

use games::quest::{CaveId, Direction, Holder, MOUNT_API, Scene};

use crate::screens::{Ink, Page};

const PASSAGE: &str = "---";
/// Where the cave sits when nothing to its west pushes it further.
const MARGIN: usize = 15;

/// `cave 2 (clear)`: where an exit leads, with only what has been seen of it.
fn beyond(scene: &Scene, cave: CaveId) -> (Ink, String) {
    let (ink, known) = match scene.visit(cave).map(|visit| visit.living()) {
        _ if cave == MOUNT_API && scene.has_code() => return (Ink::Good, cave.to_string()),
        _ if cave == MOUNT_API => (Ink::Faint, "closed: no code".into()),
        None => (Ink::Plain, "unexplored".into()),
        Some(None) => (Ink::Plain, "clear".into()),
        Some(Some(thief)) if scene.code == Some(Holder::Cave(cave)) => {
            (Ink::Warning, format!("{}, has the code", thief.kind))
        }
        Some(Some(shy)) if scene.safe => (Ink::Plain, format!("{}, hiding", shy.kind)),
        Some(Some(foe)) => (Ink::Warning, foe.kind.to_string()),
    };
    (ink, format!("{cave} ({known})"))
}

pub(super) fn draw_exits(page: &mut Page, scene: &Scene) {
    let Some(cave) = scene.cave else { return };
    let signs = Direction::ALL.map(|way| {
        let (ink, beyond) = beyond(scene, scene.exits.towards(way)?);
        Some((ink, format!("{way}: {beyond}")))
    });
    let [north, east, south, west] = &signs;
    let here = format!("[ {cave} ]");
    let reach = |sign: &Option<(Ink, String)>| sign.as_ref().map_or(0, |(_, text)| text.len());
    let arm = |sign: &Option<_>| sign.as_ref().map_or(0, |_| reach(sign) + 1 + PASSAGE.len());
    let left = MARGIN.max(arm(west));
    let middle = left + here.len() / 2;
    if !page.can_draw((left + here.len() + arm(east)).max(middle + reach(north).max(reach(south))))
    {
        page.say(format!("The exits of {cave}:"));
        return signs
            .iter()
            .flatten()
            .for_each(|(ink, sign)| page.say_in(*ink, format!("{sign}.")));
    }

    let centred = |page: &mut Page, ink, text: &str| {
        page.pad(middle.saturating_sub(text.len() / 2));
        page.put_in(ink, text);
        page.end_line();
    };
    if let Some((ink, sign)) = north {
        centred(page, *ink, sign);
        centred(page, Ink::Plain, "|");
    }
    page.pad(left - arm(west));
    if let Some((ink, sign)) = west {
        page.put(format_args!("{} {PASSAGE}", page.ink(*ink, sign)));
    }
    page.put_in(Ink::Strong, &here);
    if let Some((ink, sign)) = east {
        page.put(format_args!("{PASSAGE} {}", page.ink(*ink, sign)));
    }
    page.end_line();
    if let Some((ink, sign)) = south {
        centred(page, Ink::Plain, "|");
        centred(page, *ink, sign);
    }
}
