//! Warns of the ways that may be one-way, in a labyrinth that runs downhill.

use games::quest::{Direction, MOUNT_API, Scene};
use games::words::{capital, list};
use protocol::Phase;

/// As the party is picked, and then only where there is a choice of a safer way, and it matters. It is worked out from the exits
/// in sight, and so says nothing of which ones really are one-way.
pub(super) fn caution(scene: &Scene) -> Option<String> {
    if scene.phase == Phase::Party && scene.runs_downhill {
        return Some(
            "This labyrinth has drops, after which a lost fight is final. Two elves would bring \
             a weapon for each kind of creature."
                .into(),
        );
    }
    if scene.phase != Phase::Way || !scene.fears_a_drop() {
        return None;
    }
    let unexplored =
        scene.exits.iter().filter(|&(_, to)| to != MOUNT_API && scene.visit(to).is_none());
    let (down, up): (Vec<Direction>, Vec<_>) =
        unexplored.map(|(way, _)| way).partition(|way| way.is_downhill());
    let ways = capital(&list(&down, "or"));
    match (&down[..], &up[..]) {
        ([], _) => None,
        _ if !scene.has_code() => {
            Some(format!("{ways} may be a drop, with no way back to the thief."))
        }
        (_, []) => None,
        _ => Some(format!(
            "{ways} may be a drop: quick, but a lost fight there is final. {} is not.",
            capital(&list(&up, "or"))
        )),
    }
}
