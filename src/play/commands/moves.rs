//! Making moves, and leaving a game.

use std::sync::Arc;

use games::words::quote;
use protocol::{Code, Phase, Prompt, Refusal};

use crate::ids::Seq;
use crate::screens::draw_receipt;
use crate::session::{Args, Client, CommandResult, Place, Seated, enter, first_word, updates};
use crate::table::Request;
use crate::{history, race};

/// One line takes at most this many moves, however long the corridor.
const MAX_STEPS: usize = 24;

/// A line that is no command.
pub(crate) async fn answer(client: &mut Client, line: &str) -> CommandResult {
    match (&client.place, client.place.prompt()) {
        (_, Prompt::Lobby) if line.is_empty() => Ok(()),
        (_, Prompt::Wait) if line.is_empty() => {
            client.ask_again();
            Ok(())
        }
        (Place::Replaying(_), _) if line.is_empty() => {
            Box::pin(history::commands::replay::forward(client)).await
        }
        (Place::Replaying(_), _) if let Ok(step) = line.parse() => {
            Box::pin(history::commands::replay::show_step(client, step)).await
        }
        (Place::Playing(seat), _) if seat.cursor.current.scene.phase != Phase::Wait => {
            // A program answers the new question at once, and the page's buttons change with it.
            let is_typed = !client.out.style.json && client.is_paced();
            if is_typed && seat.cursor.current.scene.shared {
                seat.cursor.check_typed_in_time(line)?;
            }
            let seen = seat.seen;
            play_line(client, line, seen).await
        }
        (_, prompt) => {
            let advice = match prompt {
                Prompt::Lobby => {
                    "Type 'quest', 'zero' or 'rivals' to play, or 'help' for the rest."
                }
                Prompt::Replay => "Enter shows the next turn, and 'leave' returns to the lobby.",
                Prompt::Watch => "You are only watching, and 'leave' returns to the lobby.",
                _ if client.place.may_start() => {
                    "The game begins when you type 'start', and 'help' lists the rest."
                }
                _ => "The game has not begun yet, and 'help' lists what works here.",
            };
            let word = quote(first_word(line).0);
            Err(Code::UnknownCommand
                .unknown_word(format!("{word} is not a command."))
                .advise(advice))
        }
    }
}

/// A line that walks, such as `go`, is played again for each step. Each is a move of its own.
async fn play_line(client: &mut Client, line: &str, seen: Seq) -> CommandResult {
    act(client, Request::Answer { line, seen }).await?;
    for _ in 1..MAX_STEPS {
        if !seat(client)?.cursor.table.read(|record| record.game.repeats(line)) {
            break;
        }
        match act(client, Request::Answer { line, seen }).await {
            // In a shared Fellowship the walk ends where the way is another's to pick.
            Err(Refusal { code: Code::NotYourTurn | Code::Stale, .. }) => break,
            step => step?,
        }
    }
    Ok(())
}

/// In a replay this steps back. Elsewhere `back` is a direction, so it goes to the game.
pub(crate) async fn back(client: &mut Client, _: Args<'_>) -> CommandResult {
    match client.place {
        Place::Replaying(_) => history::commands::replay::back(client).await,
        _ => answer(client, "back").await,
    }
}

/// What comes of it reaches the screen when the client next catches up.
pub(super) async fn act(client: &mut Client, act: Request<'_>) -> CommandResult {
    if let Some(receipt) =
        client.app.tables.play(client.payer(), &seat(client)?.cursor, act).await?
    {
        draw_receipt(&mut client.out, receipt);
    }
    Ok(())
}

pub(super) fn seat(client: &Client) -> Result<&Seated, Refusal> {
    client
        .place
        .seat()
        .ok_or_else(|| Code::WrongPlace.because("You are not in a game.").advise("Try 'help'."))
}

/// Before the start there is nothing to put aside, so leaving frees the place for another.
pub(crate) async fn leave(client: &mut Client, _: Args<'_>) -> CommandResult {
    let mut because = String::new();
    match &client.place {
        Place::Playing(_) if client.is_local => return act(client, Request::Resign).await,
        Place::Playing(seat) if seat.cursor.current.scene.phase == Phase::Wait => {
            return act(client, Request::FreeSeat).await;
        }
        Place::Playing(seat) => {
            let id = seat.cursor.table.id;
            let scene = &seat.cursor.current.scene;
            let has_company = scene.seats.iter().any(|it| it.present && it.player != seat.player);
            because = if scene.is_in_a_round() && has_company {
                format!(
                    "Game {id} goes on, and your party follows its standing order until you 'resume'."
                )
            } else {
                format!("Game {id} is put aside until you 'resume' it.")
            };
        }
        Place::Race(at_race) if at_race.waiting => {
            let live = Arc::clone(&at_race.attendance.live);
            return race::commands::leave(client, &live).await;
        }
        _ => {}
    }
    enter::lobby(client, &because);
    Ok(())
}

pub(crate) async fn resign(client: &mut Client, _: Args<'_>) -> CommandResult {
    let Place::Race(at_race) = &client.place else { return act(client, Request::Resign).await };
    let live = Arc::clone(&at_race.attendance.live);
    race::commands::resign(client, &live).await
}

/// For a local game, which cannot be put aside.
pub(crate) async fn resign_if_playing(client: &mut Client) -> CommandResult {
    if client.place.seat().is_some() {
        act(client, Request::Resign).await?;
        updates::catch_up(client).await;
    }
    Ok(())
}
