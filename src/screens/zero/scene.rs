//! A board's screen, and its events as sentences.

use games::zero::{Event, Outcome, Placement, Scene};
use protocol::Phase;

use super::board::{draw_board, draw_board_beside, read_changes, width_of};
use super::{items, lesson};
use crate::names::Name;
use crate::screens::{Ink, Page, TableScene, Viewpoint};

const WON: &str = "Congratulation, well done!";
const FINISHED: &str = "Congratulation, you have finished the game... but you can do even better!";
const LOST: &str = "Game Over!";
pub(super) const BYE: &str = "Bye Bye!";

pub(super) fn spoken(Placement { item, row, col }: Placement) -> String {
    format!("{item} at row {row}, column {col}")
}

/// Whether the scene that follows has this very news, under the board.
pub(super) fn scene_tells(event: &Event) -> bool {
    matches!(event, Event::Cleared { .. } | Event::Lost | Event::Ended { .. })
}

pub(super) fn tell(event: &Event, by: Option<&Name>) -> String {
    match (event, by) {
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
    }
}

pub(super) fn draw(page: &mut Page, table: &TableScene, scene: &Scene, viewpoint: Viewpoint) {
    let is_asked = scene.phase == Phase::Zero && viewpoint != Viewpoint::Watcher;
    if is_asked && scene.steps == 0 {
        page.gap();
        lesson::draw_goal(page, table, scene);
    }
    draw_position(page, &table.course.name, scene, is_asked);
    if is_asked && page.style.reader {
        page.gap();
        page.say("'bombs' describes the nine bombs, and 'row 0' reads one row again.");
    }
}

/// The bombs go beside the board, where they take no lines. Or else they go above it, so that a
/// low window loses them first.
fn draw_position(page: &mut Page, name: &str, scene: &Scene, with_bombs: bool) {
    let beside = with_bombs && page.can_draw(width_of(&scene.board) + items::KEY_WIDTH);
    if with_bombs && !beside && !page.style.reader {
        page.gap_if_roomy();
        items::draw_key(page);
    }
    page.gap_if_roomy();
    page.heading(name, &format!("steps {}, target {}", scene.steps, scene.target), 39);
    if beside {
        page.gap();
        draw_board_beside(page, &scene.board, items::key_lines());
    } else {
        draw_board(page, &scene.board);
    }
    draw_verdict(page, scene);
}

pub(super) fn draw_after_move(
    page: &mut Page,
    table: &TableScene,
    scene: &Scene,
    events: &[Event],
    viewpoint: Viewpoint,
) {
    match events.first() {
        Some(Event::Ended { outcome }) => {
            // A player knows that they have resigned, and has been told why a race stopped them.
            if viewpoint == Viewpoint::Watcher {
                page.say(how_it_was_left(*outcome));
            }
            page.say(BYE);
        }
        Some(Event::Played(play) | Event::Undone(play)) if page.style.reader => {
            read_changes(page, &play.changes);
            page.say(format!("Steps {}, target {}.", scene.steps, scene.target));
            draw_verdict(page, scene);
        }
        _ => {
            let is_asked = scene.phase == Phase::Zero && viewpoint != Viewpoint::Watcher;
            draw_position(page, &table.course.name, scene, is_asked);
        }
    }
}

fn how_it_was_left(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::OutOfTime => "Time ran out on this board.",
        Outcome::Removed => "Its player was removed from the race.",
        Outcome::Won | Outcome::Finished | Outcome::Lost | Outcome::Resigned => {
            "The board is given up."
        }
    }
}

fn draw_verdict(page: &mut Page, scene: &Scene) {
    let Some(outcome) = scene.outcome else { return };
    page.gap();
    match outcome {
        Outcome::Won => page.say_in(Ink::Good, WON),
        Outcome::Finished => page.say_in(Ink::Good, FINISHED),
        Outcome::Lost => {
            lesson::draw_cause_of_loss(page, &scene.board);
            page.say_in(Ink::Bad, LOST);
        }
        Outcome::Resigned | Outcome::OutOfTime | Outcome::Removed => {}
    }
    if scene.phase == Phase::Over {
        page.say(BYE);
    }
}
