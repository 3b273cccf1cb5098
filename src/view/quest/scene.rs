//! The screen for each phase of a quest.

use serde_json::json;

use super::compass::draw_exits;
use super::status::{draw_status, draw_summary};
use crate::games::Phase;
use crate::games::quest::{Advice, Creature, DEADLY_DAMAGE, Holder, MOST_COMPANIONS, Scene};
use crate::util::words::{capital, list};
use crate::view::{Ink, Output, Page, Role, TableScene, Topic};

const FIGHT_TABLE_WIDTH: usize = 60;

pub(in crate::view) fn draw(page: &mut Page, scene: &Scene, role: Role) {
    match (scene.phase, role) {
        (Phase::Party, Role::Player) => draw_welcome(page),
        (Phase::Party, Role::Watcher) => page.say("The party is still being chosen."),
        _ => {
            if page.style.reader && scene.summary.is_none() {
                draw_status(page, scene);
            }
            draw_after_move(page, scene);
        }
    }
}

/// A listener has just heard what changed, so they get only what the next choice needs.
pub(in crate::view) fn draw_after_move(page: &mut Page, scene: &Scene) {
    page.gap();
    if let Some(summary) = &scene.summary {
        draw_summary(page, summary, scene.moves);
    } else if let Some(foe) = scene.foe() {
        draw_fight(page, scene, foe);
    } else {
        if !page.style.reader {
            draw_status(page, scene);
            page.gap();
        }
        draw_exits(page, scene);
    }
}

fn draw_welcome(page: &mut Page) {
    page.say(
        "Welcome. Carry the secret code, on its floppy disk, through the labyrinth to the Java \
         wizard on Mount Api. The creatures in the caves will try to steal it. The winner of a \
         fight takes 1 damage and the loser 4, and 10 is death. 'rules' has the rest.",
    );
    page.gap();
    page.field("  hobbit", 10, "power 3, one special weapon; starts with the code");
    page.field("  elf", 10, "power 5, one special weapon, which kills without fail");
    page.field("  dwarf", 10, "power 7");
}

pub(in crate::view) fn draw_gathering(page: &mut Page, table: &TableScene) {
    let seats = table.seats.iter().map(|seat| {
        let folk = seat.folk;
        format!("{} ({folk}{})", seat.name, if seat.present { "" } else { ", away" })
    });
    page.say(format!("A Fellowship is gathering: {}.", list(seats, "and")));
    if table.seats.len() <= MOST_COMPANIONS {
        page.say(format!("Others come along with 'join {0} elf' or 'join {0} dwarf'.", table.game));
    }
}

fn draw_fight(page: &mut Page, scene: &Scene, foe: Creature) {
    let cave = scene.cave.map_or(0, |cave| cave.0);
    let intent = match scene.code {
        Some(Holder::Member(_)) => "comes for the code",
        Some(Holder::Cave(lair)) if lair.0 == cave => "has the code. Win it back",
        _ => "bars the way",
    };
    let (who, power) = (capital(foe.kind.spoken()), foe.kind.power());
    let news = format!("Cave {cave}. {who} (power {power}, damage {}) {intent}.", foe.damage);
    page.say_in(Ink::Strong, news);
    if page.can_draw(FIGHT_TABLE_WIDTH) {
        draw_odds(page, scene);
    } else {
        tell_odds(page, scene);
    }
    if scene.loss_strands {
        page.gap();
        page.say_in(
            Ink::Bad,
            "Beware: lose here and the code is gone for good, which strands the quest.",
        );
    }
}

fn draw_odds(page: &mut Page, scene: &Scene) {
    page.gap();
    page.line(page.ink(Ink::Faint, "     who     power  damage  to win  weapon"));
    for (seen, number) in scene.party.iter().zip(1..) {
        let member = &seen.member;
        let Some(odds) = scene.odds(member) else {
            page.line(page.ink(Ink::Faint, format_args!("  {number}  {:<8} dead", member.id)));
            continue;
        };
        let (id, power, damage) = (member.id, member.kind.power(), member.damage);
        let ink = if odds >= 50 { Ink::Good } else { Ink::Bad };
        page.put(format_args!("  {number}  {id:<8}    {power}    {damage}/{DEADLY_DAMAGE}     "));
        page.put(page.ink(ink, format_args!("{odds}%")));
        page.put_str(match (member.weapon, member.kind.is_armed()) {
            (true, _) => "  ready   ",
            (false, true) => "  used    ",
            (false, false) => "          ",
        });
        let carries = scene.code == Some(Holder::Member(id));
        match &seen.player {
            Some(player) if carries => page.put(format_args!("{player}, with the code")),
            Some(player) => page.put(player),
            None if carries => page.put_str("carries the code"),
            None => {}
        }
        page.end_line();
    }
}

fn tell_odds(page: &mut Page, scene: &Scene) {
    for seen in &scene.party {
        let member = &seen.member;
        let Some(odds) = scene.odds(member) else { continue };
        let player =
            seen.player.as_ref().map(|name| format!(", played by {name},")).unwrap_or_default();
        let weapon = if member.weapon { ", and has a weapon" } else { "" };
        let (id, damage) = (member.id, member.damage);
        page.say(format!("{id}{player} has a {odds}% chance, with damage {damage}{weapon}."));
    }
}

pub(in crate::view) fn question(scene: &Scene, shared: bool) -> String {
    let armed = scene.members().any(|member| member.alive && member.weapon);
    match (scene.phase, &scene.options[..]) {
        (Phase::Party, _) => "Who comes with the hobbit? Name up to three elves or dwarves, or \
                              'none'. Enter takes 'elf dwarf dwarf'."
            .into(),
        (Phase::Fight, _) => {
            let how = if shared { "'me' steps forward." } else { "Type a name or a number." };
            let weapon = if armed { " Add 'weapon' for a sure kill." } else { "" };
            format!("Who fights? {how}{weapon}")
        }
        (_, [only]) => format!("The only way is {only}. Enter takes it."),
        (_, ways) => format!("Which way: {}?", list(ways, "or")),
    }
}

pub(crate) fn draw_advice(out: &mut Output, Advice { mv, reason }: &Advice) {
    out.tell(Topic::Hint, json!({ "move": mv, "reason": reason }), format!("Try '{mv}'. {reason}"));
}
