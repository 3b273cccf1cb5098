//! Taking a client to a game, to a race, or back to the lobby.

use std::sync::Arc;

use super::{AtRace, Client, Done, Place, Seated};
use crate::hub::LiveRace;
use crate::model::{GameId, Mode};
use crate::table::{After, Cursor, Table};
use crate::view;

/// Sits down to one of this player's games.
/// `source` says where a local game's course came from, and stands in for the game's id.
pub(crate) async fn table(client: &mut Client, table: &Arc<Table>, source: Option<String>) -> Done {
    let (player, header) = (client.me.id(), &table.read(|record| record.header.clone()));
    let race = match header.mode {
        Mode::Race { race, .. } => client.hub.races.load(race).await?,
        _ => None,
    };
    let race = race.map(|live| live.attend(player));
    let cursor = Cursor::sit(table, player)?;
    let seen = cursor.current.scene.seq;
    client.go(Place::Playing(Seated {
        cursor,
        player,
        seen,
        watchers_told: 0,
        race,
        race_told: String::new(),
    }));
    client.hub.followers.offer(table);
    view::lobby::draw_title(&mut client.out, header, source);
    client.show_scene();
    let after = client.hub.tables.open(table).await?;
    report_to_race(client, after).await
}

/// A racer's move is left for the race's next update, but their last brings the standings up to date.
pub(crate) async fn report_to_race(client: &Client, after: After) -> Done {
    let Some(Seated { cursor, player, race: Some(attendance), .. }) = client.place.seat() else {
        return Ok(());
    };
    attendance.live.note_move(cursor.table.latest());
    if after == After::Ended {
        Box::pin(client.hub.races.refresh(&attendance.live, Some(*player))).await?;
    }
    Ok(())
}

/// Goes back to one of this player's games or races.
pub(crate) async fn unfinished(client: &mut Client, id: GameId) -> Done {
    if let Some(loaded) = client.hub.tables.load(id).await? {
        return table(client, &loaded, None).await;
    }
    let live = client.hub.races.load(id).await?.ok_or_else(|| id.not_found())?;
    race(client, &live, true);
    Ok(())
}

/// `taking_part`: as a racer or the referee, and not just to watch.
pub(crate) fn race(client: &mut Client, live: &Arc<LiveRace>, taking_part: bool) {
    let me = client.me.id();
    let attendance = live.attend(me);
    let race = attendance.race();
    // Someone who only watched their own race would miss its next start.
    let taking_part = taking_part || race.keeps_waiting(me) || race.is_refereed_by(me);
    client.go(Place::Race(AtRace::new(attendance, taking_part)));
    client.out.gap();
    view::race::draw_standings(&mut client.out, &race, me, None);
}

pub(crate) fn lobby(client: &mut Client, because: &str) {
    let was_playing = client.place.seat().is_some();
    client.go(Place::Lobby);
    if !client.is_local {
        view::lobby::draw_return(&mut client.out, because, was_playing);
    }
}
