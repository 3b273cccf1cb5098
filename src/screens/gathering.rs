//! How a race or a table that is gathering is named, and how it is joined.

use games::words::{capital, count, list};
use games::{Course, spec};
use protocol::{GameRow, Gathering, Kind};

use super::text_of;
use crate::ids::GameId;

pub(crate) fn table(game: GameId, course: &Course) -> Gathering {
    Gathering { game: game.0, kind: course.kind(), name: course.name.clone(), race: false }
}

pub(crate) fn race(game: GameId, course: &Course) -> Gathering {
    Gathering { race: true, ..table(game, course) }
}

/// `a race on spark`, `a Fellowship in cellar`.
pub(crate) fn describe(Gathering { kind, name, race, .. }: &Gathering) -> String {
    if *race {
        format!("a race on {name}")
    } else {
        format!("{}{}", text_of(*kind).gathering, whereabouts(*kind, name))
    }
}

/// `'join 7'`, or one such line for each role.
pub(crate) fn how_to_join(game: i64, kind: Kind, is_race: bool) -> String {
    let roles = spec(kind).open_roles();
    if is_race || roles.is_empty() {
        return format!("'join {game}'");
    }
    list(roles.iter().map(|role| format!("'join {game} {}'", role.word)), "or")
}

/// The line that a list shows for one that has room.
pub(crate) fn announcement(GameRow { game, kind, name, players, race, .. }: &GameRow) -> String {
    let what = if *race {
        format!("A race on {name} is gathering")
    } else {
        format!("{} is gathering{}", capital(text_of(*kind).gathering), whereabouts(*kind, name))
    };
    format!(
        "{what}, with {}: {}.",
        count(players.len(), "player"),
        how_to_join(*game, *kind, *race)
    )
}

/// Only a scored game is chosen for its course.
fn whereabouts(kind: Kind, course: &str) -> String {
    if spec(kind).is_scored() { format!(" in {course}") } else { String::new() }
}
