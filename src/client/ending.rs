//! Takes a player from a finished quest or board to the lobby, with what to play next.

use protocol::Phase;

use super::{Client, Place, enter};
use crate::view::{self, TableScene};

/// A race and a table of Rivals lead on in their own ways.
pub(super) fn is_due(scene: &TableScene) -> bool {
    scene.phase == Phase::Over && scene.kind.is_solo() && scene.race.is_none()
}

pub(super) async fn lead_on(client: &mut Client) {
    let Some(seat) = client.place.seat().filter(|_| !client.is_local) else {
        return enter::lobby(client, "");
    };
    let header = seat.cursor.table.read(|record| record.header.clone());
    match client.hub.ladder.ending(client.payer(), seat.player, header).await {
        Ok(ending) => {
            client.go(Place::Lobby);
            let page = client.hub.page_url.get().map(String::as_str);
            view::ending::draw(&mut client.out, &ending, page);
        }
        // The game is stored all the same, so this is no refusal of its last move.
        Err(_) => enter::lobby(client, ""),
    }
}
