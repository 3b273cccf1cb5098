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
    let game = scene.game;
    let name = &scene.course.name;
    let heading = if scene.crowd {
        let whose = if scene.house { "the house" } else { "a crowd's" };
        format!("Watching {whose} Fellowship: {name} (game {game}, unranked)")
    } else {
        let title = text_of(scene.kind).title;
        format!("Watching {} in {title}: {name} (game {game})", scene.players())
    };
    out.info(Topic::Watch { game: Some(game.0), race: None }, |page| {
        page.say_in(Ink::Strong, heading);
        if scene.house {
            page.say("The computer plays it unless its watchers vote. 'leave' goes to the lobby.");
        } else if scene.crowd {
            let by_link = link.map_or(".".into(), |link| format!(", or at {link}watch/{game}"));
            page.say(format!("Its watchers steer it. Others join with 'watch {game}'{by_link}"));
            if scene.seq == 0 {
                page.say("'hold' gives them two minutes to come.");
            }
        }
    });
}

pub(crate) fn draw_way_to_the_house(out: &mut Output) {
    out.prose(|page| {
        page.say_in(Ink::Faint, "For a quest that you can steer, type 'watch house'.")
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
