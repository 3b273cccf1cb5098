//! `review`: the move that gave away the best result on a board.

use games::Layout;
use games::zero::{LastAttempt, Zero};
use protocol::{Code, Kind};

use super::finished_game;
use crate::race;
use crate::screens::zero::draw_review;
use crate::session::{Args, Client, CommandResult};
use crate::table::Header;

pub(crate) async fn review(client: &mut Client, args: Args<'_>) -> CommandResult {
    let mut playback = finished_game(client, args, Some(Kind::Zero)).await?;
    client.viewer().check_may_get_help()?;
    let Header { id, course, mode, .. } = playback.record.header.clone();
    let not_a_board = || {
        Code::Usage
            .because(format!("Game {id} was in a labyrinth, and 'review' is for boards."))
            .advise(format!("Try 'replay {id}'."))
    };
    let Layout::Board(puzzle) = &course.layout else { return Err(not_a_board()) };
    race::commands::check_course_is_not_being_raced(client, mode, &course).await?;
    let mut attempt = LastAttempt::default();
    while playback.next().await?.is_some() {
        for event in playback.record.game.events_of::<Zero>().ok_or_else(not_a_board)? {
            attempt.note(event);
        }
    }
    let review = client
        .app
        .catalog
        .solver
        .review(client.payer(), puzzle.board.clone(), attempt.moves)
        .await?;
    draw_review(&mut client.out, id, &course.name, &review, attempt.cleared);
    Ok(())
}
