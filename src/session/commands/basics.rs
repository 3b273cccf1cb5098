//! The commands that work everywhere.

use super::Args;
use crate::race;
use crate::session::{Client, CommandResult, Place, screens, updates};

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

pub(super) fn status(client: &mut Client, args: Args) -> CommandResult {
    let Some((entry, viewpoint)) = client.place.showing() else {
        return look(client, args);
    };
    screens::watching::draw_status(&mut client.out, &entry.scene, viewpoint);
    updates::tell_of_watchers(client, true);
    Ok(())
}

/// Shows the rules of the game that is named, or else of the one in view, or else of all.
pub(super) fn rules(client: &mut Client, args: Args) -> CommandResult {
    screens::help::draw_rules(&mut client.out, args.optional()?.or(client.place.kind_in_view()));
    Ok(())
}

pub(super) fn quit(client: &mut Client, _: Args) -> CommandResult {
    end_input(client)
}

/// Ctrl-D, which quits from any prompt.
pub(crate) fn end_input(client: &mut Client) -> CommandResult {
    if !client.is_local {
        let way_back = client.way_back();
        let playing = client.place.seat();
        let playing = playing.map(|seat| seat.cursor.current.scene.kind);
        screens::lobby::draw_farewell(&mut client.out, &way_back, playing);
    }
    client.end("quit");
    Ok(())
}
