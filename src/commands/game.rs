//! Making moves, and the commands for the game in view.

use std::sync::Arc;

use protocol::{Code, Phase, Prompt, Refusal};

use super::args::first_word;
use super::{Args, phrases, records, rivals};
use crate::client::{Client, CommandResult, Place, Seated, enter, updates};
use crate::games::{Move, quest, zero};
use crate::table::Act;
use crate::util::words::quote;
use crate::{race, view};

/// A line that is no command.
pub(super) async fn answer(client: &mut Client, line: &str) -> CommandResult {
    match (&client.place, client.place.prompt()) {
        (_, Prompt::Lobby | Prompt::Watch) if line.is_empty() => Ok(()),
        (_, Prompt::Wait) if line.is_empty() => {
            client.ask_again();
            Ok(())
        }
        (Place::Replaying(_), _) if line.is_empty() => Box::pin(records::forward(client)).await,
        (Place::Replaying(_), _) if let Ok(step) = line.parse() => {
            Box::pin(records::show_step(client, step)).await
        }
        (_, Prompt::Order) => Box::pin(rivals::order(client, line)).await,
        (Place::Playing(seat), _) if seat.cursor.current.scene.phase != Phase::Wait => {
            act(client, Act::Answer { line, seen: seat.seen }).await
        }
        (_, prompt) => {
            let advice = match prompt {
                Prompt::Lobby => {
                    "Type 'quest', 'zero' or 'rivals' to play, or 'help' for the rest."
                }
                Prompt::Replay => "Enter shows the next turn, and 'leave' returns to the lobby.",
                Prompt::Watch => "You are only watching, and 'leave' returns to the lobby.",
                _ if phrases::may_start(client) => {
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

/// In a labyrinth it is a way, which the game reads.
pub(super) async fn back(client: &mut Client, _: Args<'_>) -> CommandResult {
    match client.place {
        Place::Replaying(_) => records::back(client).await,
        _ => answer(client, "back").await,
    }
}

/// What comes of it reaches the screen when the client next catches up.
pub(super) async fn act(client: &Client, act: Act<'_>) -> CommandResult {
    client.hub.tables.play(client.payer(), &seat(client)?.cursor, act).await
}

pub(super) fn seat(client: &Client) -> Result<&Seated, Refusal> {
    client
        .place
        .seat()
        .ok_or_else(|| Code::WrongPlace.because("You are not in a game.").advise("Try 'help'."))
}

pub(super) fn status(client: &mut Client, args: Args) -> CommandResult {
    let Some((entry, role)) = client.place.showing() else {
        return super::basics::look(client, args);
    };
    view::watching::draw_status(&mut client.out, &entry.scene, role);
    updates::tell_of_watchers(client, true);
    Ok(())
}

pub(super) fn map(client: &mut Client, args: Args) -> CommandResult {
    let (Some((entry, role)), page) = (client.place.showing(), args.page()?) else { return Ok(()) };
    match entry.scene.scene.quest() {
        Some(quest) => {
            view::quest::draw_map(&mut client.out, &entry.scene.course.name, quest, page)
        }
        None => view::rivals::draw_map(&mut client.out, &entry.scene, role),
    }
    Ok(())
}

pub(super) fn items(client: &mut Client, args: Args) -> CommandResult {
    view::zero::draw_items(&mut client.out, args.text)
}

pub(super) async fn row(client: &mut Client, args: Args<'_>) -> CommandResult {
    // A move may begin with its row: `row 2 column 2 bomb 1`.
    if client.place.prompt() == Prompt::Zero && args.text.contains(' ') {
        return answer(client, &format!("row {}", args.text)).await;
    }
    let zero = client.place.showing().and_then(|(entry, _)| entry.scene.scene.zero());
    let zero = zero.ok_or_else(|| {
        Code::WrongPlace.because("There is no board in view.").advise("Try 'look'.")
    })?;
    view::zero::draw_row(&mut client.out, &zero.board, args.text)
}

/// The game is stored as unranked before the hint is shown, and only if there is one.
pub(super) async fn hint(client: &mut Client, _: Args<'_>) -> CommandResult {
    let none =
        || Code::WrongPlace.because("There is no move to hint at now.").advise("Try 'look'.");
    let entry = Arc::clone(&seat(client)?.cursor.current);
    client.viewer().check_may_get_help()?;
    let line = if let Some(scene) = entry.scene.scene.zero() {
        let hint = client.hub.solver.hint(client.payer(), scene).await?.ok_or_else(none)?;
        act(client, Act::Make(Move::Zero(zero::Move::Hint))).await?;
        view::zero::draw_hint(&mut client.out, &hint, scene.target);
        hint.placement.to_string()
    } else {
        let advice = entry.scene.scene.quest().and_then(quest::advise).ok_or_else(none)?;
        act(client, Act::Make(Move::Quest(quest::Move::Hint))).await?;
        view::quest::draw_advice(&mut client.out, &advice);
        advice.mv.to_string()
    };
    // In company, the game may have moved on by the next line.
    client.hinted_move = (!entry.scene.shared).then(|| line.into());
    Ok(())
}

pub(super) async fn undo(client: &mut Client, _: Args<'_>) -> CommandResult {
    act(client, Act::Make(Move::Zero(zero::Move::Undo))).await
}

pub(super) async fn restart(client: &mut Client, _: Args<'_>) -> CommandResult {
    act(client, Act::Make(Move::Zero(zero::Move::Restart))).await
}

/// Before the start there is nothing to put aside, so leaving frees the place for another.
pub(super) async fn leave(client: &mut Client, _: Args<'_>) -> CommandResult {
    let mut because = String::new();
    match &client.place {
        Place::Playing(_) if client.is_local => return act(client, Act::Resign).await,
        Place::Playing(seat) if seat.cursor.current.scene.phase == Phase::Wait => {
            return act(client, Act::FreeSeat).await;
        }
        Place::Playing(seat) => {
            let id = seat.cursor.table.id;
            let scene = &seat.cursor.current.scene;
            let has_company = scene.seats.iter().any(|it| it.present && it.player != seat.player);
            because = if scene.phase == Phase::Order && has_company {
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

pub(super) async fn resign(client: &mut Client, _: Args<'_>) -> CommandResult {
    let Place::Race(at_race) = &client.place else { return act(client, Act::Resign).await };
    let live = Arc::clone(&at_race.attendance.live);
    race::commands::resign(client, &live).await
}

/// For a local game, which cannot be put aside.
pub(crate) async fn resign_if_playing(client: &mut Client) -> CommandResult {
    if client.place.seat().is_some() {
        act(client, Act::Resign).await?;
        updates::catch_up(client).await;
    }
    Ok(())
}
