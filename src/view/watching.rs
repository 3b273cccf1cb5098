//! What is said around a live game, to its watchers and to its players.

use serde_json::json;

use super::lobby::title;
use super::{Entry, Ink, Output, Role, TableScene, Topic};
use crate::util::words::count;

pub(crate) fn draw_introduction(out: &mut Output, scene: Option<&TableScene>) {
    out.gap();
    let Some(scene) = scene else {
        let text = "Waiting for a game to watch. It will show here as it starts, or 'leave' returns to the lobby.";
        return out.tell(Topic::Watch, json!({ "game": null }), text);
    };
    let (players, title, name, game) =
        (scene.players(), title(scene.kind), &scene.course.name, scene.game);
    out.info(Topic::Watch, json!({ "game": game }), |page| {
        page.say_in(Ink::Strong, format!("Watching {players} in {title}: {name} (game {game})"));
    });
}

pub(crate) fn draw_watchers(out: &mut Output, watchers: usize) {
    let text = match watchers {
        0 => "No one is watching now.".into(),
        _ => format!("{watchers} watching."),
    };
    out.gap();
    out.info(Topic::Watchers, json!({ "watchers": watchers }), |page| {
        page.say_in(Ink::Faint, text)
    });
}

pub(crate) fn draw_status(out: &mut Output, scene: &TableScene, role: Role) {
    out.info(Topic::Status, json!({ "scene": scene }), |page| scene.draw_status(page, role));
}

pub(crate) fn draw_skip(out: &mut Output, latest: &Entry, role: Role) {
    let text = "You fell behind, so some moves were skipped. This is the game now.";
    out.tell(Topic::Skipped, json!({ "game": latest.scene.game }), text);
    out.scene(latest, role);
}

pub(crate) fn draw_missed_messages(out: &mut Output, missed: usize) {
    out.note(Topic::Skipped, format!("You fell behind, and missed {}.", count(missed, "message")));
}

pub(crate) fn draw_how_to_cheer(out: &mut Output) {
    let text = "The players do not hear 'say' from a watcher. 'cheer TEXT' reaches them too.";
    out.prose(|page| page.say_in(Ink::Faint, text));
}
