//! The commands that work everywhere.

use super::Args;
use crate::client::{Client, CommandResult, Place, updates};
use crate::{race, view};

pub(super) fn look(client: &mut Client, _: Args) -> CommandResult {
    match &client.place {
        Place::Lobby => client.show_lobby(),
        Place::Race(at_race) => race::screens::draw_standings(
            &mut client.out,
            &at_race.attendance.race(),
            client.me.id(),
            None,
        ),
        place if place.showing().is_none() => updates::introduce_game(client),
        _ => {
            client.show_scene();
            updates::tell_of_watchers(client, true);
        }
    }
    Ok(())
}

/// Of the game that is named, or else the one in view, or else both.
pub(super) fn rules(client: &mut Client, args: Args) -> CommandResult {
    view::help::draw_rules(&mut client.out, args.optional()?.or(client.place.kind_in_view()));
    Ok(())
}

pub(super) fn quit(client: &mut Client, _: Args) -> CommandResult {
    end_input(client)
}

/// Ctrl-D, which quits from any prompt.
pub(crate) fn end_input(client: &mut Client) -> CommandResult {
    if !client.is_local {
        let (way_back, playing) = (client.way_back(), client.place.seat());
        let playing = playing.map(|seat| seat.cursor.current.scene.kind);
        view::lobby::draw_farewell(&mut client.out, &way_back, playing);
    }
    client.end("quit");
    Ok(())
}
