//! What the solver has to say to a player.

use games::words::count;
use games::zero::{Hint, Reach, Review, Slip};
use protocol::Topic;

use super::board::draw_board;
use super::json;
use super::scene::spoken;
use crate::ids::GameId;
use crate::screens::{Output, Page};

pub(crate) fn draw_hint(out: &mut Output, hint: &Hint, target: u32) {
    let line = hint.placement.to_string();
    let best = count(hint.best, "step");
    let advice = format!("'{line}': {}.", spoken(hint.placement));
    let (reachable, text) = match hint.reach {
        Reach::Within => {
            (Some(true), format!("Try {advice} The board can be cleared in {best} in all."))
        }
        Reach::Beyond => (
            Some(false),
            format!(
                "The target of {target} is out of reach from here: 'undo' or 'restart' goes back. \
                 To finish in {best}, try {advice}"
            ),
        ),
        Reach::Unknown => (
            None,
            format!(
                "Try {advice} It leads to {best} in all. There may be a shorter way: this board is too hard to be sure."
            ),
        ),
    };
    out.tell(Topic::BoardHint { r#move: line, best: hint.best, reachable }, text);
}

pub(crate) fn draw_review(
    out: &mut Output,
    game: GameId,
    name: &str,
    review: &Review,
    cleared: bool,
) {
    let Review { fewest, proven, slip } = review;
    let slip_json = slip.as_ref().map(|slip| protocol::Slip {
        r#move: slip.index + 1,
        played: slip.played.to_string(),
        better: slip.better.to_string(),
        best_after: slip.best_after,
        board: json::grid(&slip.before),
    });
    out.info(
        Topic::Review { game: game.0, fewest: *fewest, proven: *proven, slip: slip_json },
        |page| {
            let surely = if *proven { "and no fewer" } else { "or perhaps fewer" };
            page.say(format!(
                "Game {game}: {name} can be cleared in {}, {surely}.",
                count(*fewest, "step")
            ));
            match slip {
                Some(slip) => draw_slip(page, slip),
                None if !proven => page.say("This board is too hard to prove any move a mistake."),
                None if cleared => page.say("Every move was perfect."),
                None => {
                    page.say("No move gave that away: it was still in reach when play stopped.")
                }
            }
        },
    );
}

fn draw_slip(page: &mut Page, slip: &Slip) {
    page.say(format!("Move {} gave that away. The board before it:", slip.index + 1));
    draw_board(page, &slip.before);
    page.gap();
    let cost = slip.best_after.map_or("which lost the game".into(), |best| {
        format!("after which the best is {}", count(best, "step"))
    });
    page.field("Played", 8, &format!("'{}': {}, {cost}.", slip.played, spoken(slip.played)));
    page.field("Better", 8, &format!("'{}': {}.", slip.better, spoken(slip.better)));
}
