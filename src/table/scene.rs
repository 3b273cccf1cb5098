//! Puts a game's own scene together with who is at its table.

use protocol::Phase;

use super::Rounds;
use super::seating::Seating;
use crate::games::Scene;
use crate::games::quest::Folk;
use crate::games::rivals::{self, PartyId};
use crate::model::{Mode, Record, Seat};
use crate::scores;
use crate::view::quest::Flavour;
use crate::view::{SeenSeat, TableScene};

/// With no one at the table, as in a replay.
pub(super) fn past_scene(record: &Record) -> TableScene {
    scene(record, &Seating::new(), None)
}

pub(super) fn scene(record: &Record, seating: &Seating, rounds: Option<&Rounds>) -> TableScene {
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
    if let Scene::Rivals(Some(scene)) = &mut scene {
        name_parties(scene, &record.seats, seating, rounds);
    }
    let missing = rounds.filter(|_| !record.is_gathering()).map(|it| it.missing(record, seating));
    let has_turn = |&(place, _): &(usize, &Seat)| match &missing {
        Some(missing) => missing.iter().any(|party| party.seat() == place),
        None => seating.may_move(record, place),
    };
    let seen = |(place, seat): (usize, &Seat)| SeenSeat {
        player: seat.player,
        name: seat.name.clone(),
        name_owner: seat.name_owner,
        // Whoever moves up to the first seat becomes the hobbit.
        folk: if place == 0 { Folk::Hobbit } else { seat.folk },
        party: PartyId::of_seat(place).filter(|_| record.is_rivals()),
        present: seating.is_present(seat.player),
    };
    TableScene {
        game: header.id,
        kind: header.course.kind(),
        course: header.course.clone(),
        seats: shown.clone().map(seen).collect(),
        shared_seats: shown.clone().filter(|_| shared && !record.is_over()).map(seen).collect(),
        turn: shown.filter(has_turn).map(seen).collect(),
        seq: record.seq,
        phase: if record.is_gathering() { Phase::Wait } else { record.game.phase() },
        shared,
        countdown: rounds.map(|rounds| rounds.countdown(record, seating)),
        ranked: scores::is_ranked_now(header, record.game.progress()),
        example: record.example,
        daily: matches!(header.mode, Mode::Daily(_)),
        race: if let Mode::Race { race, .. } = header.mode { Some(race) } else { None },
        flavour: scene.quest().map(|scene| Flavour::of(header, scene)),
        scene,
    }
}

/// Says who plays each party, and whether they have ordered, but never what.
fn name_parties(
    scene: &mut rivals::Scene,
    seats: &[Seat],
    seating: &Seating,
    rounds: Option<&Rounds>,
) {
    for (party, seat) in scene.parties.iter_mut().zip(seats).filter(|(party, _)| !party.computer) {
        party.name = seat.name_owner.label(&seat.name).into();
        party.player = Some(seat.name.shared());
        if let Some(rounds) = rounds {
            party.away = !seating.is_present(seat.player);
            party.ordered = rounds.orders.contains_key(&party.id);
        }
    }
}
