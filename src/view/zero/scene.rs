//! A board's screen, and its events as sentences.

use super::board::{draw_board, read_changes};
use super::items;
use crate::games::zero::{Event, Outcome, Placement, Scene};
use crate::games::{self, Phase};
use crate::player::Name;
use crate::view::{Ink, Page, Role};

const WON: &str = "Congratulation, well done!";
const FINISHED: &str = "Congratulation, you have finished the game... but you can do even better!";
const LOST: &str = "Game Over!";
const BYE: &str = "Bye Bye!";

pub(super) fn spoken(Placement { item, row, col }: Placement) -> String {
    format!("{item} at row {row}, column {col}")
}

/// Whether the scene that follows has this very news, under the board.
pub(in crate::view) fn scene_tells(event: &Event) -> bool {
    matches!(event, Event::Cleared { .. } | Event::Lost | Event::Ended { .. })
}

pub(in crate::view) fn tell(event: &Event, by: Option<&Name>) -> (Ink, String) {
    let text = match (event, by) {
        (Event::Played(play), Some(by)) => format!("{by} plays {}.", spoken(play.placement)),
        (Event::Played(play), None) => format!("{}.", spoken(play.placement)),
        (Event::Undone(play), Some(by)) => format!("{by} takes back {}.", spoken(play.placement)),
        (Event::Undone(play), None) => {
            format!("{} is taken back. This game is unranked.", spoken(play.placement))
        }
        (Event::Restarted, Some(by)) => format!("{by} starts the board again."),
        (Event::Restarted, None) => "The board starts again.".into(),
        (Event::Hinted, Some(by)) => format!("{by} takes a hint, so this game is unranked."),
        (Event::Hinted, None) => "With a hint, this game is unranked.".into(),
        (Event::Cleared { outcome: Outcome::Won, .. }, _) => WON.into(),
        (Event::Cleared { .. }, _) => FINISHED.into(),
        (Event::Lost, _) => LOST.into(),
        (Event::Ended { .. }, _) => BYE.into(),
    };
    (Ink::Plain, text)
}

pub(in crate::view) fn draw(page: &mut Page, name: &str, scene: &Scene, role: Role) {
    page.gap();
    page.heading(name, &format!("steps {}, target {}", scene.steps, scene.target), 39);
    draw_board(page, &scene.board);
    if scene.phase == Phase::Zero && role == Role::Player {
        page.gap();
        if page.style.reader {
            page.say("'items' describes the nine items, and 'row 0' reads one row again.");
        } else {
            items::draw_all(page);
        }
    }
    draw_verdict(page, scene);
}

pub(in crate::view) fn draw_after_move(
    page: &mut Page,
    name: &str,
    scene: &Scene,
    events: &[games::Event],
    role: Role,
) {
    match events.first() {
        Some(games::Event::Zero(Event::Ended { .. })) => {
            if role == Role::Watcher {
                page.say("The board is given up.");
            }
            page.say(BYE);
        }
        Some(games::Event::Zero(Event::Played(play) | Event::Undone(play)))
            if page.style.reader =>
        {
            read_changes(page, &play.changes);
            page.say(format!("Steps {}, target {}.", scene.steps, scene.target));
            draw_verdict(page, scene);
        }
        _ => draw(page, name, scene, role),
    }
}

fn draw_verdict(page: &mut Page, scene: &Scene) {
    let Some(outcome) = scene.outcome else { return };
    page.gap();
    match outcome {
        Outcome::Won => page.say_in(Ink::Good, WON),
        Outcome::Finished => page.say_in(Ink::Good, FINISHED),
        Outcome::Lost => page.say_in(Ink::Bad, LOST),
        Outcome::Resigned => {}
    }
    if scene.phase == Phase::Over {
        page.say(BYE);
    }
}

pub(in crate::view) fn question(scene: &Scene) -> &'static str {
    match scene.phase {
        Phase::Again => "Play again? Type 'yes' or 'no'.",
        _ => "Item, row, column of its top-left corner, such as '5 0 0'.",
    }
}
