//! Stepping through a finished game.

use super::lobby::title;
use super::{Entry, Ink, Output, Role, TableScene, Topic};
use crate::util::words::count;

pub(crate) fn draw_opening(out: &mut Output, scene: &TableScene, moves: usize) {
    let (game, players, title, name) =
        (scene.game, scene.players(), title(scene.kind), &scene.course.name);
    out.info(Topic::Replay, (), |page| {
        page.say_in(Ink::Strong, format!("Game {game}: {players} in {title}, {name}."));
        let turns = count(moves, "turn");
        page.say(format!(
            "It has {turns}. Enter shows the next; 'back', 'end' and 'leave' work too."
        ));
    });
}

pub(crate) fn draw_step(out: &mut Output, entry: &Entry, step: usize, moves: usize) {
    out.gap();
    out.prose(|page| page.say_in(Ink::Faint, format!("Turn {step} of {moves}")));
    out.entry(entry, Role::Watcher);
}

pub(crate) fn draw_edge(out: &mut Output, at_end: bool) {
    let edge = if at_end { "last turn. 'back' goes back," } else { "start. Enter goes on," };
    out.note(Topic::Replay, format!("This is the {edge} and 'leave' returns to the lobby."));
}
