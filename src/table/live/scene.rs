//! Puts a game's own scene together with who is at its table.

use games::Occupant;
use protocol::Phase;

use super::Rounds;
use super::seating::Seating;
use crate::screens::{SeenSeat, TableScene};
use crate::table::verdict::is_ranked_now;
use crate::table::{Mode, Record, Seat};

/// The scene of a game with no one at its table, as in a replay.
pub(crate) fn past_scene(record: &Record) -> TableScene {
    scene(record, &Seating::new(), None)
}

pub(crate) fn past_occupants(record: &Record) -> Vec<Occupant> {
    occupants(record, &Seating::new(), None)
}

pub(super) fn scene(record: &Record, seating: &Seating, rounds: Option<&Rounds>) -> TableScene {
    let header = &record.header;
    let missing = match rounds {
        Some(rounds) if !record.is_gathering() => Some(rounds.missing(record, seating)),
        _ => None,
    };
    let seen = |(place, seat): (usize, &Seat)| SeenSeat {
        place,
        player: seat.player,
        name: seat.name.clone(),
        name_owner: seat.name_owner,
        role: record.role_of(place),
        present: seating.is_present(seat.player),
        may_move: match &missing {
            Some(missing) => missing.contains(&place),
            None => seating.may_move(record, place),
        },
    };
    // A finished game names everyone who played in it.
    let shown =
        record.seats.iter().enumerate().filter(|(_, seat)| record.is_over() || !seat.resigned);
    TableScene {
        game: header.id,
        kind: record.kind(),
        course: header.course.clone(),
        seats: shown.map(seen).collect(),
        reserved: seating.reserved(record),
        seq: record.seq,
        phase: if record.is_gathering() { Phase::Wait } else { record.game.phase() },
        shared: header.is_shared(),
        countdown: rounds.map(|rounds| rounds.countdown(record, seating)),
        ranked: is_ranked_now(header, record.game.progress()),
        daily: matches!(header.mode, Mode::Daily(_)),
        assignment: header.mode.assignment(),
        crowd: header.mode.is_crowd(),
        house: header.mode == Mode::House,
        race: header.mode.race(),
        frame: record.game.frame(&occupants(record, seating, rounds)),
    }
}

fn occupants(record: &Record, seating: &Seating, rounds: Option<&Rounds>) -> Vec<Occupant> {
    if !record.header.is_shared() {
        return Vec::new();
    }
    let occupant = |(place, seat): (usize, &Seat)| Occupant {
        name: seat.name.shared(),
        label: seat.name_owner.label(&seat.name).into(),
        has_resigned: seat.resigned,
        is_away: rounds.is_some() && !seating.is_present(seat.player) && !record.is_freshly_dealt(),
        is_bot: seat.entered_as_bot || rounds.is_some_and(|rounds| rounds.is_bot(seat.player)),
        has_ordered: rounds.is_some_and(|rounds| rounds.orders.contains_key(&place)),
    };
    record.seats.iter().enumerate().map(occupant).collect()
}
