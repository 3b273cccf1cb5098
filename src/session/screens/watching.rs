//! What is said around a live game, to its watchers and to its players.

use games::words::count;
use protocol::Topic;

use crate::screens::{Entry, Ink, Output, TableScene, Viewpoint, text_of};

/// `link` is the web page's address, if there is one.
pub(crate) fn draw_introduction(out: &mut Output, scene: Option<&TableScene>, link: Option<&str>) {
    out.gap();
    let Some(scene) = scene else {
        let text = "Waiting for a game to watch. It will show here as it starts, or 'leave' returns to the lobby.";
        return out.tell(Topic::Watch { game: None, race: None }, text);
    };
    let players = scene.players();
    let title = text_of(scene.kind).title;
    let name = &scene.course.name;
    let game = scene.game;
    out.info(Topic::Watch { game: Some(game.0), race: None }, |page| {
        if scene.house {
            page.say_in(
                Ink::Strong,
                format!("Watching the house Fellowship: {name} (game {game}, unranked)"),
            );
            return page
                .say("The computer plays it unless its watchers vote. 'leave' goes to the lobby.");
        }
        if !scene.crowd {
            return page.say_in(
                Ink::Strong,
                format!("Watching {players} in {title}: {name} (game {game})"),
            );
        }
        page.say_in(
            Ink::Strong,
            format!("Watching a crowd's Fellowship: {name} (game {game}, unranked)"),
        );
        let by_link =
            link.map(|link| format!(", or at {link}watch/{game}")).unwrap_or_else(|| ".".into());
        page.say(format!(
            "Its watchers steer it by vote. Others join with 'watch {game}'{by_link}"
        ));
    });
}

pub(crate) fn draw_watchers(out: &mut Output, watchers: usize) {
    let text = match watchers {
        0 => "No one is watching now.".into(),
        _ => format!("{watchers} watching."),
    };
    out.gap();
    out.info(Topic::Watchers { watchers }, |page| page.say_in(Ink::Faint, text));
}

pub(crate) fn draw_status(out: &mut Output, scene: &TableScene, viewpoint: Viewpoint) {
    let topic = Topic::Status { scene: Box::new(scene.to_json()) };
    out.info(topic, |page| scene.frame.draw_status(page, scene, viewpoint));
}

pub(crate) fn draw_skip(out: &mut Output, latest: &Entry, viewpoint: Viewpoint) {
    let text = "You fell behind, so some moves were skipped. This is the game now.";
    out.tell(Topic::Skipped { game: Some(latest.scene.game.0) }, text);
    out.scene(latest, viewpoint);
}

pub(crate) fn draw_missed_messages(out: &mut Output, missed: usize) {
    out.tell(
        Topic::Skipped { game: None },
        format!("You fell behind, and missed {}.", count(missed, "message")),
    );
}
