//! `review`: the worst choice in a quest, or the move that gave away the best result on a board.

use std::sync::Arc;

use games::quest::{Labyrinth, Quest};
use games::zero::{LastAttempt, Puzzle, Zero};
use games::{Layout, scored_kinds};
use protocol::Code;

use super::finished_game;
use crate::race;
use crate::screens::{quest, zero};
use crate::session::{Args, Client, CommandResult};
use crate::table::{Header, Playback};

/// A quest's events are all held while it is reviewed.
const MAX_QUEST_MOVES: usize = 2_000;

pub(crate) async fn review(client: &mut Client, args: Args<'_>) -> CommandResult {
    let playback = finished_game(client, args, scored_kinds().collect()).await?;
    client.viewer().check_may_get_help()?;
    let Header { id, course, mode, .. } = playback.record.header.clone();
    client.app.classes.check_may_get_help(&client.me, &course).await?;
    race::commands::check_course_is_not_being_raced(client, mode, &course).await?;
    match &course.layout {
        Layout::Labyrinth(labyrinth) => review_quest(client, playback, labyrinth).await,
        Layout::Board(puzzle) => review_board(client, playback, puzzle).await,
        Layout::Rivals(_) => Err(Code::Usage
            .because(format!("Game {id} was one of Rivals, and 'review' is for quests and boards."))
            .advise(format!("Try 'replay {id}'."))),
    }
}

async fn review_quest(
    client: &mut Client,
    mut playback: Playback,
    labyrinth: &Arc<Labyrinth>,
) -> CommandResult {
    let Header { id, course, .. } = playback.record.header.clone();
    let too_long = || {
        Code::TooManyMoves
            .because(format!("Game {id} is too long, or its labyrinth too large, to review."))
            .advise(format!("'replay {id}' shows it."))
    };
    if playback.count_moves().await? > MAX_QUEST_MOVES {
        return Err(too_long());
    }
    let mut moves = Vec::new();
    while playback.next().await?.is_some() {
        moves.extend(playback.record.game.events_of::<Quest>().map(<[_]>::to_vec));
    }
    let solver = &client.app.catalog.solver;
    let review = solver.review_quest(client.payer(), id, Arc::clone(labyrinth), moves).await?;
    quest::draw_review(&mut client.out, id, &course.name, &*review.ok_or_else(too_long)?);
    Ok(())
}

async fn review_board(
    client: &mut Client,
    mut playback: Playback,
    puzzle: &Puzzle,
) -> CommandResult {
    let Header { id, course, .. } = playback.record.header.clone();
    let mut attempt = LastAttempt::default();
    while playback.next().await?.is_some() {
        for event in playback.record.game.events_of::<Zero>().into_iter().flatten() {
            attempt.note(event);
        }
    }
    let solver = &client.app.catalog.solver;
    let review = solver.review(client.payer(), puzzle.board.clone(), attempt.moves).await?;
    zero::draw_review(&mut client.out, id, &course.name, &review, attempt.cleared);
    Ok(())
}
