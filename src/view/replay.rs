//! Stepping through a finished game.

use std::ops::RangeInclusive;

use serde::Serialize;
use serde_json::json;

use super::lobby::title;
use super::{Entry, Ink, Output, Role, TableScene, Topic};
use crate::games::Kind;
use crate::util::words::count;

pub(crate) fn draw_opening(out: &mut Output, scene: &TableScene, moves: usize) {
    let (game, players, title, name) =
        (scene.game, scene.players(), title(scene.kind), &scene.course.name);
    out.prose(|page| {
        page.say_in(Ink::Strong, format!("Game {game}: {players} in {title}, {name}."));
        let turns = count(moves, "turn");
        page.say(format!(
            "It has {turns}. Enter shows the next; 'back', 'end' and 'leave' work too."
        ));
    });
}

fn facts(entry: &Entry, step: usize, steps: &RangeInclusive<usize>) -> impl Serialize + use<> {
    json!({ "game": entry.scene.game, "step": step, "first": steps.start(), "steps": steps.end() })
}

pub(crate) fn draw_step(
    out: &mut Output,
    entry: &Entry,
    step: usize,
    steps: &RangeInclusive<usize>,
) {
    out.gap();
    out.info(Topic::Replay, facts(entry, step, steps), |page| {
        // A round of Rivals gives its own number, which is not the step's.
        if step > 0 && entry.scene.kind != Kind::Rivals {
            page.say_in(Ink::Faint, format!("Turn {step} of {}", steps.end()));
        }
    });
    if step == 0 { out.scene(entry, Role::Watcher) } else { out.entry(entry, Role::Watcher) }
}

pub(crate) fn draw_edge(
    out: &mut Output,
    entry: &Entry,
    step: usize,
    steps: &RangeInclusive<usize>,
) {
    let edge =
        if step == *steps.end() { "last turn. 'back' goes back," } else { "start. Enter goes on," };
    let text = format!("This is the {edge} and 'leave' returns to the lobby.");
    out.tell(Topic::Replay, facts(entry, step, steps), text);
}
