//! Puts a game's own scene together with who is at its table.

use super::seating::Seating;
use crate::games::quest::Folk;
use crate::games::{Phase, Scene};
use crate::model::{Mode, Record, Seat};
use crate::view::{SeenSeat, TableScene};

/// With no one at the table, as in a replay.
pub(super) fn past_scene(record: &Record) -> TableScene {
    scene(record, &Seating::new())
}

pub(super) fn scene(record: &Record, seating: &Seating) -> TableScene {
    let (header, mut scene) = (&record.header, record.game.scene());
    let shared = header.mode == Mode::Shared;
    // A finished game names everyone who played in it.
    let shown =
        record.seats.iter().enumerate().filter(|(_, seat)| record.is_over() || !seat.resigned);
    if let (true, Scene::Quest(scene)) = (shared, &mut scene) {
        for (place, seat) in shown.clone() {
            if let Some(seen) = scene.party.get_mut(place) {
                seen.player = Some(seat.name.shared());
            }
        }
    }
    let seen = |(place, seat): (usize, &Seat)| SeenSeat {
        player: seat.player,
        name: seat.name.clone(),
        name_owner: seat.name_owner,
        // Whoever moves up to the first seat becomes the hobbit.
        folk: if place == 0 { Folk::Hobbit } else { seat.folk },
        present: seating.is_present(seat.player),
    };
    TableScene {
        game: header.id,
        kind: header.course.kind(),
        course: header.course.clone(),
        seats: shown.clone().map(seen).collect(),
        shared_seats: shown.clone().filter(|_| shared && !record.is_over()).map(seen).collect(),
        turn: shown.filter(|&(place, _)| seating.may_move(record, place)).map(seen).collect(),
        seq: record.seq,
        phase: if record.is_gathering() { Phase::Wait } else { record.game.phase() },
        shared,
        ranked: header.ranked,
        race: if let Mode::Race { race, .. } = header.mode { Some(race) } else { None },
        scene,
    }
}
