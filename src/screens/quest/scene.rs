//! A player's screen for each phase of a quest.

use std::cmp::Reverse;

use games::quest::{
    Advice, Creature, DEADLY_DAMAGE, Event, Holder, MAX_COMPANIONS, Member, Move, Scene,
};
use games::words::{capital, list};
use protocol::{Phase, Topic};

use super::compass::draw_exits;
use super::draw_summary;
use super::status::{draw_progress, draw_safety, draw_status};
use crate::names::Name;
use crate::screens::{Ink, Output, Page, TableScene};

const FIGHT_TABLE_WIDTH: usize = 60;

pub(super) fn draw(page: &mut Page, table: &TableScene, scene: &Scene) {
    if scene.phase == Phase::Party {
        return draw_welcome(page, table);
    }
    if page.style.reader && scene.summary.is_none() {
        draw_status(page, scene);
    }
    draw_choice(page, scene, true);
}

pub(super) fn draw_after_move(page: &mut Page, scene: &Scene, events: &[Event]) {
    // On the way through a safe corridor there is nothing to weigh, and `go` passes many such caves.
    let has_walked = events.iter().any(|event| matches!(event, Event::Moved { .. }));
    if has_walked && scene.onward.is_some() && scene.safe && scene.has_code() {
        return;
    }
    let bears_on_safety =
        |event: &Event| matches!(event, Event::SetOut { .. } | Event::CreatureDied { .. });
    draw_choice(page, scene, !scene.safe && events.iter().any(bears_on_safety));
}

/// A listener has just heard what changed, so they get only what the next choice needs.
fn draw_choice(page: &mut Page, scene: &Scene, with_safety: bool) {
    page.gap();
    if let Some(summary) = &scene.summary {
        draw_summary(page, summary, scene.moves);
    } else if let Some(foe) = scene.foe() {
        draw_fight(page, scene, foe);
    } else {
        if !page.style.reader {
            draw_progress(page, scene);
            if with_safety {
                draw_safety(page, scene);
            }
            page.gap();
        }
        draw_exits(page, scene);
    }
}

fn draw_welcome(page: &mut Page, table: &TableScene) {
    page.say(
        "Welcome. Carry the secret code, on its floppy disk, through the labyrinth to the Java \
         wizard on Mount Api. The creatures in the caves will try to steal it. The winner of a \
         fight takes 1 damage and the loser 4, and 10 is death. 'rules' has the rest.",
    );
    if table.would_be_unranked_by_help() {
        page.say_in(Ink::Faint, "'hint' suggests a move, but makes the game unranked.");
    }
    page.gap();
    page.field("  hobbit", 10, "power 3, one special weapon; starts with the code");
    page.field("  elf", 10, "power 5, one special weapon, which kills without fail");
    page.field("  dwarf", 10, "power 7");
}

pub(super) fn draw_gathering(page: &mut Page, table: &TableScene) {
    let seats = table.seats.iter().map(|seat| {
        let folk = seat.role.map_or("", |role| role.word);
        format!("{} ({folk}{})", seat.name, if seat.present { "" } else { ", away" })
    });
    page.say(format!("A Fellowship is gathering: {}.", list(seats, "and")));
    if table.seats.len() <= MAX_COMPANIONS {
        page.say(format!("Others come along with 'join {0} elf' or 'join {0} dwarf'.", table.game));
    }
}

/// The news that opens a fight.
pub(super) fn threat(scene: &Scene, foe: Creature) -> String {
    let cave = scene.cave.map_or(0, |cave| cave.0);
    let intent = match scene.code {
        Some(Holder::Member(_)) => "comes for the code",
        Some(Holder::Cave(lair)) if lair.0 == cave => "has the code. Win it back",
        _ => "bars the way",
    };
    let who = capital(foe.kind.spoken());
    let power = foe.kind.power();
    format!("Cave {cave}. {who} (power {power}, damage {}) {intent}.", foe.damage)
}

fn draw_fight(page: &mut Page, scene: &Scene, foe: Creature) {
    page.say_in(Ink::Strong, threat(scene, foe));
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
        let Some(odds) = seen.odds else {
            page.line(page.ink(Ink::Faint, format_args!("  {number}  {:<8} dead", member.id)));
            continue;
        };
        let id = member.id;
        let power = member.kind.power();
        let damage = member.damage;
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
    for (seen, number) in scene.party.iter().zip(1..) {
        let member = &seen.member;
        let Some(odds) = seen.odds else { continue };
        let Member { id, damage, weapon, .. } = *member;
        let player = seen.player.as_ref().map(|name| format!(" ({name})")).unwrap_or_default();
        let has = [(weapon, "a weapon"), (scene.code == Some(Holder::Member(id)), "the code")];
        let has = list(has.into_iter().filter_map(|(has, what)| has.then_some(what)), "and");
        let has = if has.is_empty() { has } else { format!(", has {has}") };
        page.wrap(
            Ink::Plain,
            "",
            "   ",
            &format!("{number}. {id}{player}: {odds}% to win, damage {damage}{has}."),
        );
    }
}

/// `player` is who is asked, in a shared Fellowship.
pub(super) fn question(scene: &Scene, player: Option<&Name>) -> String {
    let way = |mv: &Move| match mv {
        Move::Go(way) if scene.back == Some(*way) => format!("{way} (back)"),
        _ => mv.to_string(),
    };
    match (scene.phase, &scene.options[..]) {
        (Phase::Party, _) => "Who comes with the hobbit? Name up to three elves or dwarves, or \
                              'none'. Enter takes 'elf dwarf dwarf'."
            .into(),
        (Phase::Fight, _) => format!("Who fights? {}", how_to_fight(scene, player)),
        (_, [only]) => format!("The only way is {}. Enter takes it, and 'go' keeps on.", way(only)),
        (_, ways) => {
            let go = scene.onward.map(|way| format!(" 'go' keeps on {way}.")).unwrap_or_default();
            format!("Which way: {}?{go}", list(ways.iter().map(way), "or"))
        }
    }
}

/// Offers only lines that would be accepted from this player.
fn how_to_fight(scene: &Scene, player: Option<&Name>) -> String {
    let living = || scene.party.iter().filter(|seen| seen.member.alive);
    let own =
        player.and_then(|name| living().find(|it| it.player.as_deref() == Some(name.as_str())));
    let (fighter, wielder) = match own {
        Some(own) => ("'me' steps forward".into(), own.member.weapon.then_some("me")),
        None => {
            let best = living().rev().max_by_key(|it| (it.odds, Reverse(it.member.damage)));
            let best = best.map_or("", |seen| seen.member.id.as_str());
            let armed = living().rfind(|seen| seen.member.weapon);
            (format!("A number, or a name like '{best}'"), armed.map(|it| it.member.id.as_str()))
        }
    };
    let weapon = wielder.map(|who| format!(" '{who} weapon' is a sure kill."));
    format!("{fighter}.{}", weapon.unwrap_or_default())
}

pub(crate) fn draw_advice(out: &mut Output, Advice { mv, reason }: &Advice) {
    out.tell(
        Topic::QuestHint { r#move: mv.to_string(), reason: reason.to_string() },
        format!("Try '{mv}'. {reason}"),
    );
}
